#pragma once

#include "ui/document/focus.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QMenu;
class QTableView;

namespace fenceline::ui {

class Document;
class RowModel;

/// The table's rows, with the same selection as the plot, and the ways to exclude, restore and export them.
class RowsPanel : public QWidget {
public:
    RowsPanel(Document& document, QWidget* parent);

    QMenu& menu() const { return *menu_; }

private:
    void showEvent(QShowEvent* event) override;
    void setUpTable();
    void addActions(QLayout& buttons);
    RowFilter filter() const;
    void list();
    void takeSelection();
    void showSelection();
    void exportRows();

    Document& document_;
    RowModel* model_;
    QMenu* menu_;
    QComboBox* filter_;
    QLabel* count_;
    QTableView* table_;
    bool isSyncing_ = false; ///< One selection is following the other.
};

} // namespace fenceline::ui
