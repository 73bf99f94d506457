#pragma once

#include "ui/document/loading.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QSpinBox;

namespace fenceline::ui {

class CellModel;
class ColumnList;

/// Reads a source again with other options, types or columns, and previews the result.
class ImportDialog : public QDialog {
public:
    /// `columns` are the ones to check at first; with none, the usual ones are.
    ImportDialog(Source source, std::vector<std::size_t> columns, QWidget* parent);

    const Source& source() const { return source_; }
    /// What was previewed, with the checked columns.
    Project project() const;

private:
    QLayout* makeControls();
    void reread();
    void showTable(const std::shared_ptr<const Table>& table);
    void showSummary();

    Source source_;
    std::vector<std::size_t> firstColumns_;
    std::shared_ptr<const Table> table_;
    Loading loading_;
    QComboBox* sheet_;
    QComboBox* separator_;
    QComboBox* decimalMark_;
    QComboBox* encoding_;
    QComboBox* quotes_;
    QComboBox* dates_;
    QSpinBox* header_;
    ColumnList* columns_;
    CellModel* preview_;
    QLabel* summary_;
    QPushButton* use_ = nullptr;
};

} // namespace fenceline::ui
