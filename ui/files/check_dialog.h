#pragma once

#include "engine/model/check.h"
#include "ui/document/source.h"

#include <QDialog>

class QLabel;
class QTableView;

namespace fenceline::ui {

class CellModel;
class Job;

/// Shows which rows of another table break which constraint, and by how much.
class CheckDialog : public QDialog {
public:
    CheckDialog(NamedConstraints model, const Source& source, QWidget* parent);
    ~CheckDialog() override;

private:
    void showCheck(const std::shared_ptr<const Check>& found);

    QString report_;

    QLabel* summary_;
    CellModel* breaches_;
    QTableView* table_;
    std::unique_ptr<Job> checking_;
};

} // namespace fenceline::ui
