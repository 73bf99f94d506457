#include "ui/teach/paper_window.h"

#include "ui/document/document.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/solid_plot.h"
#include "ui/text.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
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

} // namespace

PaperWindow::PaperWindow(Document& owner, QWidget* parent)
    : QDialog(parent), owner_(owner), plots_(new QWidget(this)),
      ranges_(
          table("paper-ranges", tr("Ranges of error"),
                {tr("Data"), tr("Published error, %"), tr("Here"), tr("Published on the cut"), tr("Here")}, 0,
                this)),
      lines_(table("paper-lines", tr("Lines"), PaperTable::headings(), 4, this)) {
    setWindowTitle(tr("The Paper's Experiments"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->size() * 0.96);
    auto* grid = new QGridLayout(plots_);
    grid->setContentsMargins({});
    for (int index = 0; index < std::ssize(experiments_); ++index) {
        const auto& [sample, options, published] = experiments_[index];
        Document& document = *documents_.emplace_back(std::make_unique<Document>());
        document.learning().setSeconds(owner.learning().seconds());
        connect(&document, &Document::resultChanged, this, &PaperWindow::showTable);
        grid->addWidget(heading(tr("%1, γ = %2").arg(qt(sample.title)).arg(options.tuning.gamma), plots_), 0,
                        index);
        grid->addWidget(sample.width == 3 ? new SolidPlot(document, plots_)
                                          : static_cast<QWidget*>(new FlatPlot(document, plots_)),
                        1, index);
        grid->setRowStretch(1, 1);
        grid->setColumnStretch(index, sample.width == 3 ? 5 : 4);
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
    note->setText(tr("Error is the share of points that violate a line. The points and the starts are drawn "
                     "anew, so compare the "
                     "ranges, not row by row. Ours are higher, since the authors' code takes a wider border "
                     "than their text. Published lines are "
                     "as printed, though some face away from the data. The circle's and the sparse square's "
                     "are given to the data that they fit."));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton(tr("&Run from New Weights"), QDialogButtonBox::ActionRole),
            &QPushButton::clicked, this, &PaperWindow::run);

    QPushButton* save = buttons->addButton(tr("&Export…"), QDialogButtonBox::ActionRole);
    save->setObjectName("export-table");
    connect(save, &QPushButton::clicked, this, &PaperWindow::exportTable);

    auto* bottom = new QGridLayout;
    bottom->addWidget(ranges_, 0, 0, 2, 1);
    bottom->addWidget(note, 0, 1);
    bottom->addWidget(buttons, 1, 1);
    bottom->setColumnStretch(0, 6);
    bottom->setColumnStretch(1, 5);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plots_, 6);
    layout->addWidget(lines_, 5);
    layout->addLayout(bottom);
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
        documents_[index]->changeView([](ViewState& view) { view.showsTruth = view.showsLegend = false; });
    }
    ++seed_;
}

PaperTable PaperWindow::currentTable() const {
    PaperTable all;
    for (std::size_t index = 0; index < documents_.size() && documents_[index]->data() != nullptr; ++index)
        all.add(experiments_[index], documents_[index]->result(), documents_[index]->data()->points);
    return all;
}

void PaperWindow::showTable() {
    ranges_->clear();
    lines_->clear();
    const PaperTable all = currentTable();
    for (auto [cells, experiment, run] : all.rows()) {
        std::ranges::transform(cells, cells.begin(), typeset);
        auto* item = new QTreeWidgetItem(lines_, cells);
        item->setData(0, Qt::UserRole, static_cast<uint>(experiment));
        item->setData(1, Qt::UserRole, static_cast<uint>(run));
        item->setData(4, Qt::DecorationRole, documents_[experiment]->colours().of(run));
    }
    for (const QStringList& cells : all.summaries())
        new QTreeWidgetItem(ranges_, cells);
}

void PaperWindow::exportTable() {
    askWhereToSave(this, tr("Export Table"), tr("Table 2"), {tr("CSV (*.csv)"), tr("LaTeX (*.tex)")},
                   [this](const QString& path) {
                       const bool isLatex = QFileInfo(path).suffix().toLower() == "tex";
                       owner_.writeFile(path, std::bind_front(isLatex ? &PaperTable::latex : &PaperTable::csv,
                                                              currentTable()));
                   });
}

} // namespace fenceline::ui
