#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace fenceline::ui {

class Document;

/// The table's columns, each with a check box, and what was left out.
class DataPanel : public QWidget {
public:
    DataPanel(Document& document, QWidget* parent);

private:
    void showData();
    void chooseChecked();

    Document& document_;
    QListWidget* columns_;
    QLabel* notes_;
};

} // namespace fenceline::ui
