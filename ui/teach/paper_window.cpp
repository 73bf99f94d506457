#include "ui/teach/paper_window.h"

#include "ui/document/document.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/solid_plot.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace fenceline::ui {
namespace {

QTreeWidget* table(const QString& id, const QString& name, const QStringList& headings, int wide,
                   QWidget* parent) {
    auto* tree = new QTreeWidget(parent);
    tree->setObjectName(id);
    tree->setAccessibleName(name);
    tree->setHeaderLabels(headings);
    tree->setRootIsDecorated(false);
    tree->header()->setStretchLastSection(false);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tree->header()->setSectionResizeMode(wide, QHeaderView::Stretch);
    return tree;
}

QString percent(double value) {
    return QString::number(value, 'f', 2) + '%';
}

QString range(double least, double most) {
    return QObject::tr("%1 to %2").arg(least, 0, 'f', 2).arg(percent(most));
}

} // namespace

PaperWindow::PaperWindow(double seconds, QWidget* parent)
    : QDialog(parent), plots_(new QWidget(this)),
      ranges_(table("paper-ranges", tr("Ranges of error"),
                    {tr("Experiment"), tr("Error here"), tr("Published")}, 0, this)),
      lines_(table("paper-lines", tr("Lines"), {tr("#"), tr("Experiment"), tr("Expression"), tr("Error")}, 2,
                   this)) {
    setWindowTitle(tr("The Paper's Experiments"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->size() * 0.96);
    auto* grid = new QGridLayout(plots_);
    grid->setContentsMargins({});
    for (int index = 0; index < std::ssize(experiments_); ++index) {
        const auto& [sample, options, first, least, most] = experiments_[index];
        Document& document = *documents_.emplace_back(std::make_unique<Document>());
        document.learning().setSeconds(seconds);
        connect(&document, &Document::resultChanged, this, &PaperWindow::showTable);
        const QString title = tr("%1: %2 points, γ = %3%4")
                                  .arg(qt(sample.title))
                                  .arg(sample.rows)
                                  .arg(options.tuning.gamma)
                                  .arg(options.tuning.mask > 0 ? "" : tr(", no masking"));
        grid->addWidget(heading(title, plots_), index / 2 * 2, index % 2);
        grid->addWidget(sample.width == 3 ? new SolidPlot(document, plots_)
                                          : static_cast<QWidget*>(new FlatPlot(document, plots_)),
                        index / 2 * 2 + 1, index % 2);
        grid->setRowStretch(index / 2 * 2 + 1, 1);
        grid->setColumnStretch(index % 2, 1);
    }
    ranges_->setFixedHeight(7 * fontMetrics().height() + 4);
    connect(lines_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        for (std::size_t index = 0; index < documents_.size(); ++index) {
            const bool isHere = item != nullptr && item->data(0, Qt::UserRole).toUInt() == index;
            documents_[index]->focus().selectLines(
                std::vector<std::size_t>(isHere ? 1 : 0, isHere ? item->data(1, Qt::UserRole).toUInt() : 0));
        }
    });
    QLabel* note = quietLabel(this);
    note->setText(tr(
        "Error is the share of points that violate a line. The points are drawn anew, so compare the ranges, "
        "not the lines. They differ most on the cube, where more points are left out than was published. "
        "The paper's labels for the sparse square and the circle look swapped, and are given as printed."));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton(tr("&Run from New Weights"), QDialogButtonBox::ActionRole),
            &QPushButton::clicked, this, &PaperWindow::run);

    auto* side = new QVBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{ranges_, lines_, note, buttons})
        side->addWidget(part);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(plots_, 8);
    layout->addLayout(side, 5);
    run();
}

PaperWindow::~PaperWindow() {
    delete lines_;
    delete plots_; // Before the documents that they show.
}

void PaperWindow::run() {
    for (std::size_t index = 0; index < experiments_.size(); ++index) {
        const Source source = sampleSource(experiments_[index].sample);
        Project project = source.read({});
        project.title = experiments_[index].sample.title;
        project.options = experiments_[index].options;
        project.options.seed = seed_;
        documents_[index]->adopt(source, project);
        documents_[index]->changeView([](ViewState& view) { view.showsTruth = false; });
    }
    ++seed_;
}

void PaperWindow::showTable() {
    ranges_->clear();
    lines_->clear();
    for (std::size_t index = 0; index < documents_.size(); ++index) {
        const Experiment& experiment = experiments_[index];
        const Result* result = documents_[index]->result();
        Extent errors;
        for (const Finding& finding : result ? result->findings : std::vector<Finding>()) {
            const double error =
                100 * static_cast<double>(finding.violations) / static_cast<double>(result->rows);
            errors = {std::min(errors.min, error), std::max(errors.max, error)};
            auto* item = new QTreeWidgetItem(
                lines_, {QString::number(experiment.firstResult + finding.id), qt(experiment.sample.title),
                         typeset(qt(constraintText(finding.constraint, result->columns))), percent(error)});
            item->setData(0, Qt::UserRole, static_cast<uint>(index));
            item->setData(1, Qt::UserRole, static_cast<uint>(finding.id));
            item->setData(0, Qt::DecorationRole, documents_[index]->colours().of(finding.id));
        }
        new QTreeWidgetItem(ranges_, {qt(experiment.sample.title),
                                      errors.span() >= 0 ? range(errors.min, errors.max) : tr("training…"),
                                      range(experiment.leastError, experiment.mostError)});
    }
}

} // namespace fenceline::ui
