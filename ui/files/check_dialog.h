#pragma once

#include "engine/report/check_report.h"
#include "ui/document/source.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QTableView;

namespace fenceline::ui {

class Document;
class Job;

/// Shows which constraints another table breaks most, and which of its rows break which, by how much.
class CheckDialog : public QDialog {
public:
    CheckDialog(Document& document, NamedConstraints model, const Source& source, QWidget* parent);
    ~CheckDialog() override;

private:
    void start(Source source);
    void showCheck(const std::shared_ptr<const Check>& found, const std::vector<BreachCount>& counts);

    NamedConstraints model_;
    std::shared_ptr<const Check> found_;
    QLabel* summary_;
    QTableView* counts_;
    QTableView* breaches_;
    QPushButton* report_ = nullptr;
    QPushButton* export_ = nullptr;
    QPushButton* options_ = nullptr;
    std::unique_ptr<Job> checking_;
};

} // namespace fenceline::ui
