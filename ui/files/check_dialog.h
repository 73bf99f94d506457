#pragma once

#include "engine/model/parse.h"
#include "ui/document/loading.h"

#include <QDialog>

class QLabel;
class QTableView;

namespace fenceline::ui {

class CellModel;

/// Shows which rows of another table break which constraint, and by how much.
class CheckDialog : public QDialog {
public:
    CheckDialog(NamedConstraints model, const Source& source, QWidget* parent);

private:
    void showCheck(const std::shared_ptr<const Table>& table);

    NamedConstraints model_;
    QString report_;
    Loading loading_;
    QLabel* summary_;
    CellModel* breaches_;
    QTableView* table_;
};

} // namespace fenceline::ui
