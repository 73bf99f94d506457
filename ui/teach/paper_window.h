#pragma once

#include "ui/teach/paper_table.h"

#include <QDialog>

class QTreeWidget;

namespace fenceline::ui {

class Document;

/// Runs the paper's four experiments side by side, and lists their lines beside its Table 2.
class PaperWindow : public QDialog {
public:
    /// The owner gives the speed, and writes the files.
    PaperWindow(Document& owner, QWidget* parent);
    ~PaperWindow() override;

private:
    void run();
    PaperTable currentTable() const;
    void showTable();
    void exportTable();

    Document& owner_;
    std::vector<Experiment> experiments_ = paperExperiments();
    std::vector<std::unique_ptr<Document>> documents_;
    QWidget* plots_;
    QTreeWidget* ranges_;
    QTreeWidget* lines_;
    std::uint32_t seed_ = 0;
};

} // namespace fenceline::ui
