#include "ui/files/check_dialog.h"

#include "engine/base/stop.h"
#include "engine/check/check_file.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/files/cell_model.h"
#include "ui/files/import_dialog.h"
#include "ui/text.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

namespace fenceline::ui {
namespace {

QTableView* cellTable(const QString& name, const QString& title, QWidget* parent) {
    auto* table = new QTableView(parent);
    table->setObjectName(name);
    table->setAccessibleName(title);
    table->setModel(new CellModel(table));
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setWordWrap(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 6);
    table->horizontalHeader()->setResizeContentsPrecision(30);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setStretchLastSection(true);
    table->hide();
    return table;
}

void fill(QTableView& table, const QStringList& headings, std::size_t rows, const CellModel::Cell& cell) {
    static_cast<CellModel*>(table.model())->show(headings, rows, cell);
    table.setVisible(rows > 0);
    table.resizeColumnsToContents();
}

} // namespace

CheckDialog::CheckDialog(Document& document, NamedConstraints model, const Source& source, QWidget* parent)
    : QDialog(parent), model_(std::move(model)), summary_(plainLabel(this)),
      counts_(cellTable("breach-counts", tr("How often each constraint is broken"), this)),
      breaches_(cellTable("breaches", tr("Rows that break a constraint"), this)) {
    setWindowTitle(tr("Check of %1").arg(source.title));
    setAttribute(Qt::WA_DeleteOnClose);
    summary_->setObjectName("check-summary");
    summary_->setMinimumWidth(30 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    const auto addExport = [&](const QString& text, const QString& ending, const QString& kind,
                               std::string (*write)(const Check&)) {
        QPushButton* button = buttons->addButton(text, QDialogButtonBox::ActionRole);
        button->hide();
        connect(button, &QPushButton::clicked, this, [=, this, &document, input = source.path] {
            askWhereToSave(this, QString(text).remove('&').chopped(1),
                           QFileInfo(input).completeBaseName() + ending, {kind},
                           [&document, input, write, found = found_](const QString& path) {
                               document.writeFile(path, [=] {
                                   requireNotInput(path.toStdString(), input.toStdString());
                                   return write(*found);
                               });
                           });
        });
        return button;
    };
    report_ = addExport(tr("&Save Report…"), "-check.html", tr("Report (*.html)"), checkHtml);
    report_->setObjectName("report-breaches");
    export_ = addExport(tr("&Export CSV…"), "-outside.csv", tr("CSV (*.csv)"), checkCsv);
    export_->setObjectName("export-breaches");
    export_->setToolTip(tr("Save these rows, with all of their columns and what each breaks"));
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(summary_);
    layout->addWidget(counts_, 1);
    layout->addWidget(breaches_, 2);
    layout->addWidget(buttons);

    options_ = buttons->addButton(tr("&Reading Options…"), QDialogButtonBox::ActionRole);
    connect(options_, &QPushButton::clicked, this, [this, source] {
        auto* dialog = new ImportDialog(source, {}, this);
        connect(dialog, &QDialog::accepted, this, [this, dialog] { start(dialog->source()); });
        dialog->open();
    });
    start(source);
}

void CheckDialog::start(Source source) {
    summary_->setText(tr("Reading…"));
    options_->hide();
    source.options.progress = [](double) { stopIfAsked(); };
    checking_ = std::make_unique<Job>(
        [this, model = model_, source]() -> Job::Ending {
            const auto found = std::make_shared<Check>(checkFile(model, source.read, source.options));
            found->title = source.title.toStdString();
            return [this, found, counts = breachCounts(*found)] { showCheck(found, counts); };
        },
        [this](const QString& message) {
            summary_->setText(message);
            options_->show();
        });
}

CheckDialog::~CheckDialog() = default;

void CheckDialog::showCheck(const std::shared_ptr<const Check>& found,
                            const std::vector<BreachCount>& counts) {
    found_ = found;
    report_->show();
    QStringList sentences{qt(checkSummary(*found))};
    for (const std::string& note : found->notes)
        sentences.append(qt(note));
    summary_->setText(sentences.join('\n'));
    fill(*counts_, {tr("Rows"), tr("Constraint")}, counts.size(),
         [counts](std::size_t row, std::size_t column) {
             return column == 0 ? QString::number(counts[row].rows) : typeset(qt(counts[row].text));
         });
    QStringList headings{tr("Row"), tr("Breaks"), tr("By")};
    for (const Column& column : found->table->columns)
        headings.append(qt(column.name));
    const auto violations = std::make_shared<const std::vector<Violation>>(violationsIn(*found));
    const auto texts = std::make_shared<const BrokenTexts>(*found, *violations);
    fill(*breaches_, headings, violations->size(),
         [found, violations, texts](std::size_t row, std::size_t column) {
             const Violation& violation = (*violations)[row];
             switch (column) {
             case 0: return QString::number(violation.row);
             case 1:
                 return typeset(
                     qt(oneLine(violation.lawBreach ? texts->withReason(violation) : texts->of(violation))));
             case 2: return violation.breach ? QString::number(violation.breach->amount, 'g', 10) : QString();
             default: return qt(found->table->columns[column - 3].cell(violation.row - 1));
             }
         });
    if (counts.empty())
        return;
    export_->show();
    const QPoint centre = geometry().center();
    resize(820, 540);
    move(centre - rect().center());
}

} // namespace fenceline::ui
