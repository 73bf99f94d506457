#include "ui/files/check_dialog.h"

#include "engine/io/check_report.h"
#include "engine/model/text.h"
#include "engine/stop.h"
#include "ui/document/job.h"
#include "ui/files/cell_model.h"
#include "ui/panels/labels.h"
#include "ui/text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace fenceline::ui {

CheckDialog::CheckDialog(NamedConstraints model, const Source& source, QWidget* parent)
    : QDialog(parent), summary_(plainLabel(this)), breaches_(new CellModel(this)),
      table_(new QTableView(this)) {
    setWindowTitle(tr("Check of %1").arg(source.title));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(620, 440);
    summary_->setObjectName("check-summary");
    summary_->setText(tr("Reading…"));
    table_->setObjectName("breaches");
    table_->setAccessibleName(tr("Broken constraints"));
    table_->setModel(breaches_);
    table_->verticalHeader()->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    connect(buttons->addButton(tr("C&opy List"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(report_); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(summary_);
    layout->addWidget(table_, 1);
    layout->addWidget(buttons);

    checking_ = std::make_unique<Job>(
        [this, model = std::move(model), source]() -> Job::Ending {
            const auto found = std::make_shared<const Check>(
                check(model, source.read({.progress = [](double) { stopIfAsked(); }}).table));
            return [this, found, report = qt(checkText(*found))] {
                report_ = report;
                showCheck(found);
            };
        },
        [this](const QString& message) { summary_->setText(message); });
}

CheckDialog::~CheckDialog() = default;

void CheckDialog::showCheck(const std::shared_ptr<const Check>& found) {
    summary_->setText(qt(checkSummary(*found)));
    breaches_->show(
        {tr("Row"), tr("Breaks"), tr("By")}, found->breaches.size(),
        [found](std::size_t row, std::size_t column) {
            const Breach& breach = found->breaches[row];
            if (column == 1)
                return qt(constraintText(found->model.constraints[breach.constraint], found->model.names));
            return column == 0 ? QString::number(breach.row) : QString::number(breach.amount, 'g', 10);
        });
    table_->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
}

} // namespace fenceline::ui
