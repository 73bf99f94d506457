#pragma once

#include "engine/samples/experiments.h"

#include <QDialog>

class QLabel;
class QTreeWidget;

namespace fenceline::ui {

class Document;

/// Runs the paper's four experiments side by side, and lists their lines as its Table 2 does.
class PaperWindow : public QDialog {
public:
    /// `seconds` is how long the training should take.
    PaperWindow(double seconds, QWidget* parent);
    ~PaperWindow() override;

private:
    void run();
    void showTable();

    std::vector<Experiment> experiments_ = paperExperiments();
    std::vector<std::unique_ptr<Document>> documents_;
    QWidget* plots_;
    QTreeWidget* ranges_;
    QTreeWidget* lines_;
    std::uint32_t seed_ = 0;
};

} // namespace fenceline::ui
