#include "ui/panels/constraint_delegate.h"

#include "ui/panels/constraint_model.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QAbstractItemView>
#include <QPainter>

namespace fenceline::ui {
namespace {

constexpr int indent = 34;
constexpr int padding = 4;

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

QString textOf(const QModelIndex& index) {
    // A bound is not left alone on a line.
    const QString title = index.data(ConstraintModel::TitleRole).toString();
    return (title.isEmpty() ? title : title + ": ") +
           typeset(index.data().toString()).replace("≤ ", "≤\u00A0").replace("≥ ", "≥\u00A0");
}

/// Room for the pin at the right.
int pinWidth(const QModelIndex& index) {
    return index.data(ConstraintModel::PinnedRole).toBool() ? 18 : 0;
}

int heightOf(const QString& text, const QFont& font, int width) {
    return QFontMetrics(font).boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).height();
}

} // namespace

ConstraintDelegate::ConstraintDelegate(QAbstractItemView* view) : QStyledItemDelegate(view), view_(view) {}

QSize ConstraintDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QString details = index.data(ConstraintModel::DetailsRole).toString();
    const int width = view_->viewport()->width() - indent - padding - pinWidth(index);
    // Text that is still changing stays on one line, so that the rows do not jump.
    const int height = details.isEmpty() ? option.fontMetrics.height()
                                         : heightOf(textOf(index), option.font, width) +
                                               heightOf(details, smaller(option.font), width);
    return {width, height + 2 * padding};
}

void ConstraintDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                               const QModelIndex& index) const {
    if (index.data(ConstraintModel::HeadingRole).toBool()) {
        QStyleOptionViewItem heading = option;
        heading.font.setBold(true);
        QStyledItemDelegate::paint(painter, heading, index);
        return;
    }
    const auto colour = index.data(Qt::DecorationRole).value<QColor>();
    const bool isOn = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected) || index.data(ConstraintModel::LitRole).toBool())
        painter->fillRect(option.rect, colours::withAlpha(colour, 0.18));
    painter->fillRect(QRect(option.rect.left() + indent - 11, option.rect.top() + padding, 4,
                            option.rect.height() - 2 * padding),
                      colours::withAlpha(colour, isOn ? 1 : 0.3));

    QStyleOptionViewItem box = option;
    initStyleOption(&box, index);
    box.rect = view_->style()->subElementRect(QStyle::SE_ItemViewItemCheckIndicator, &box, view_);
    box.state = QStyle::State_Enabled | (isOn ? QStyle::State_On : QStyle::State_Off);
    view_->style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter, view_);

    const QRect area = option.rect.adjusted(indent, padding, -padding - pinWidth(index), -padding);
    if (pinWidth(index) > 0)
        themedIcon("pin").paint(painter, {area.right() + 2, area.top(), 16, 16});
    const QString details = index.data(ConstraintModel::DetailsRole).toString();
    const QString text = textOf(index);
    painter->setPen(isOn ? option.palette.text().color() : colours::quietText());
    painter->drawText(area, Qt::TextWordWrap,
                      details.isEmpty() ? option.fontMetrics.elidedText(text, Qt::ElideMiddle, area.width())
                                        : text);
    painter->setPen(index.data(ConstraintModel::ContradictsRole).toBool() ? colours::violation()
                                                                          : colours::quietText());
    painter->setFont(smaller(option.font));
    painter->drawText(area, Qt::TextWordWrap | Qt::AlignBottom, details);
    painter->restore();
}

} // namespace fenceline::ui
