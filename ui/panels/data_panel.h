#pragma once

#include <QWidget>

class QLabel;

namespace fenceline::ui {

class ColumnList;
class Document;

/// The columns to learn from, and what was left out.
class DataPanel : public QWidget {
public:
    DataPanel(Document& document, QWidget* parent);

private:
    void showData();
    void chooseChecked();

    Document& document_;
    ColumnList* columns_;
    QLabel* notes_;
};

} // namespace fenceline::ui
