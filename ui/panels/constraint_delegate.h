#pragma once

#include <QStyledItemDelegate>

class QAbstractItemView;

namespace fenceline::ui {

/// Draws a constraint: its colour, its check box, its text and, under that, its details.
class ConstraintDelegate : public QStyledItemDelegate {
public:
    explicit ConstraintDelegate(QAbstractItemView* view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    QAbstractItemView* view_;
};

} // namespace fenceline::ui
