#pragma once

#include <QWidget>

class QLabel;
class QListView;

namespace fenceline::ui {

class ConstraintModel;
class Document;

/// The list of constraints, and the summary of the result.
class ConstraintsPanel : public QWidget {
public:
    ConstraintsPanel(Document& document, QWidget* parent);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showSelection();

    Document& document_;
    ConstraintModel* model_;
    QListView* list_;
    QLabel* summary_;
};

} // namespace fenceline::ui
