#include "ui/panels/constraints_panel.h"

#include "engine/geometry/likeness.h"
#include "engine/model/number.h"
#include "engine/report/report.h"
#include "engine/study/row_reasons.h"
#include "engine/study/typed.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/keys.h"
#include "ui/panels/constraint_delegate.h"
#include "ui/panels/constraint_model.h"
#include "ui/panels/formula_edit.h"
#include "ui/panels/inspector.h"
#include "ui/panels/network_score_label.h"
#include "ui/panels/remarks_dialog.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>

namespace fenceline::ui {

namespace {

QString summaryOf(const Document& document, bool isBrief) {
    std::vector<std::string> sentences = resultSummary(*document.result(), 4);
    if (isBrief)
        sentences.resize(document.refined() ? 1 : 0);
    QStringList lines{typeset(joined(sentences, ' '))};
    if (const std::vector<Constraint> truth = document.data()->truthShown();
        !truth.empty() && document.view().showsTruth) {
        const EdgeTally edges = edgesFound(truth, document.constraints(), document.data()->points);
        lines.append(
            QObject::tr("Against the green truth: %1% overlap, and %2 of its %3 edges, ranges included.")
                .arg(100 * document.overlap(), 0, 'f', 1)
                .arg(edges.found)
                .arg(edges.all));
    }
    return lines.join('\n').trimmed();
}

/// A button that shows when the result says that several regions would fit far better.
QLayout* offerOfRegions(Document& document, QWidget* parent) {
    QToolButton* button = textButton("offer-regions", QObject::tr("Learn again with this allowed"), parent);
    button->setText(QObject::tr("Allow Several Regions"));
    button->hide();
    QObject::connect(&document, &Document::resultChanged, button, [button, &document] {
        button->setVisible(document.result() != nullptr && document.result()->wantsRegions);
    });
    QObject::connect(button, &QToolButton::clicked, &document,
                     [&document] { setOption(document, findOption("regions"), "auto"); });
    auto* row = new QHBoxLayout;
    row->addWidget(button);
    row->addStretch(1);
    return row;
}

} // namespace

ConstraintsPanel::ConstraintsPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), model_(new ConstraintModel(document, this)),
      menu_(new QMenu(tr("&Constraints"), this)), filter_(new QLineEdit(this)), tools_(new QWidget(this)),
      list_(new QListView(this)),
      entry_(new FormulaEdit(
          document, "constraint-entry", [this](const std::string& text) { give(text); }, this)),
      editing_(plainLabel(this)), summary_(plainLabel(this)),
      outside_(
          textButton("show-outside", tr("List the rows that break something, each with its reason"), this)) {
    filter_->setObjectName("find");
    filter_->setAccessibleName(tr("Find constraints"));
    filter_->setPlaceholderText(tr("Find by column or kind"));
    filter_->setToolTip(tr("List only the constraints that hold all of these words"));
    filter_->setClearButtonEnabled(true);
    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& words) {
        model_->setFilter(words);
        Q_EMIT document_.announced(
            words.isEmpty() ? QString()
                            : tr("Found %1.").arg(qt(counted(model_->rowCount({}), "constraint"))));
    });
    entry_->offerLaws();
    entry_->line().setAccessibleName(tr("Type a constraint"));
    entry_->line().setPlaceholderText(tr("Add a constraint, such as 2*a + b <= 900"));
    entry_->line().setToolTip(tr("Type a rule on the chosen columns, and press Enter. For example:\n"
                                 "total = quantity*price\nif status = \"Open\" then sent is blank\nid is "
                                 "unique\nforall(i in 1..8)(sum(j in 1..7)(x[i,j]) <= 5)"));
    keepKey(&entry_->line(), Qt::Key_Escape, [this] {
        entry_->setText({});
        list_->setFocus();
    });
    connect(&entry_->line(), &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty())
            setEdited(std::nullopt);
    });
    connect(&document, &Document::columnsChanged, this, [this] { entry_->setText({}); });
    // Another run gives the same ids to other lines.
    connect(&document, &Document::linesChanged, this, [this] {
        if (edited_ && model_->textOf(edited_->first) != edited_->second)
            setEdited(std::nullopt);
    });
    editing_->hide();
    summary_->setObjectName("summary");
    connect(outside_, &QToolButton::clicked, this,
            [this] { Q_EMIT document_.focus().panelWanted("bad-rows"); });
    setUpList();

    auto* top = new QHBoxLayout;
    top->addWidget(heading(tr("Constraints"), this));
    top->addWidget(filter_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 8, 10, 4);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(entry_);
    layout->addWidget(editing_);
    tools_->setLayout(addActions());
    layout->addWidget(tools_);
    layout->addWidget(list_, 1);
    layout->addWidget(new Inspector(document, this));
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(summary_, 1);
    bottom->addWidget(outside_, 0, Qt::AlignTop);
    layout->addLayout(bottom);
    layout->addWidget(networkScoreLabel(document, this));
    layout->addLayout(offerOfRegions(document, this));

    connect(&document.focus(), &Focus::linesChanged, this, &ConstraintsPanel::showSelection);
    connect(model_, &QAbstractItemModel::modelReset, this, &ConstraintsPanel::showSelection);
    connect(&document, &Document::resultChanged, this, &ConstraintsPanel::showSummary);
    connect(&document, &Document::viewChanged, this, [this, shown = true]() mutable {
        if (std::exchange(shown, document_.view().showsTruth) != document_.view().showsTruth)
            showSummary();
    });
    connect(&document, &Document::opened, filter_, &QLineEdit::clear);
    showSummary();
}

void ConstraintsPanel::setSpare(bool spare) {
    filter_->setHidden(spare);
    tools_->setHidden(spare);
    showSummary();
}

void ConstraintsPanel::setUpList() {
    list_->setObjectName("constraints");
    list_->setAccessibleName(tr("Constraints"));
    list_->setModel(model_);
    list_->setItemDelegate(new ConstraintDelegate(list_));
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setResizeMode(QListView::Adjust);
    list_->setWordWrap(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setMouseTracking(true);
    list_->viewport()->installEventFilter(this);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list_, &QWidget::customContextMenuRequested, this,
            [this](QPoint place) { menu_->popup(list_->viewport()->mapToGlobal(place)); });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ConstraintsPanel::takeSelection);
    connect(list_, &QListView::clicked, model_, &ConstraintModel::fold);
    keepKey(list_, Qt::Key_Return, [this] { model_->fold(list_->currentIndex()); });
    connect(list_, &QListView::doubleClicked, this, [this](const QModelIndex& index) {
        if (const std::optional<std::size_t> id = model_->idAt(index))
            startTyping(id);
    });
}

QLayout* ConstraintsPanel::addActions() {
    const auto add = [this](const ActionSpec& spec, std::function<void()> act) {
        return ui::addAction(*menu_, spec, std::move(act));
    };
    const auto canHandle = [this] {
        return !selected().empty() && ui::canHandle(document_, std::ranges::min(selected()));
    };
    add({"add", tr("&Add…"), "Ctrl+N"}, [this] { startTyping(std::nullopt); });
    add({"find", tr("&Find…"), "Ctrl+F"}, [this] { filter_->setFocus(Qt::ShortcutFocusReason); });
    add({"to-list", tr("&Go to List"), "Ctrl+G"}, [this] { list_->setFocus(); });
    menu_->addSeparator();
    QAction* pin = add({"pin", tr("&Pin"), "Ctrl+P",
                        tr("The next run keeps a pinned constraint, and learns the rest around it")},
                       [this] { pinLines(document_, selected(), !arePinned()); });
    QAction* edit = add({"edit", tr("&Edit"), "F2", tr("Change the selected constraint")},
                        [this] { startTyping(selected().back()); });
    QAction* remarks =
        add({"remarks", tr("Na&me…"), "Shift+F2", tr("Give the selected constraint a name and a note")},
            [this] { askForRemarks(document_, selected().back(), this); });
    follow(remarks, document_, [this] { return document_.result() != nullptr && !selected().empty(); });
    QAction* remove = add({"delete", tr("&Delete"), "Del", tr("Delete the selected constraints")},
                          [this] { deleteLines(document_, selected()); });
    QAction* only = add({"only", tr("&Only These"), "Ctrl+U",
                         tr("Switch off all but the selected constraints, or all but those found")},
                        [this] { useOnly(); });
    QAction* on = add({"switch", tr("Switched O&n"), "Ctrl+T"},
                      [this] { switchLines(document_, selected(), !document_.isOn(selected().back())); });
    QAction* all = add({"all-on", tr("&Switch All On"), "Ctrl+Shift+U"}, [this] {
        const std::set<std::size_t>& off = document_.state().edits.switchedOff;
        switchLines(document_, std::vector(off.begin(), off.end()), true);
    });
    follow(add({"undelete", tr("&Bring Back Deleted")}, [this] { bringBackDeleted(document_); }), document_,
           [this] { return !document_.state().edits.deleted.empty(); });
    follow(
        pin, document_,
        [this, canHandle] {
            const Line* line = canHandle() ? document_.line(selected().back()) : nullptr;
            return canHandle() && (line == nullptr || line->constraint.region == 0);
        },
        [this] { return arePinned(); });
    follow(edit, document_, canHandle);
    follow(remove, document_, canHandle);
    follow(only, document_, [this] { return document_.result() != nullptr; });
    follow(
        on, document_, [this] { return !selected().empty(); },
        [this] { return !selected().empty() && document_.isOn(selected().back()); });
    follow(all, document_, [this] { return !document_.state().edits.switchedOff.empty(); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QAction* action : {pin, edit, remove, remarks, only}) {
        QToolButton* button = actionButton(action, this);
        if (action != remarks && action != only)
            button->setToolButtonStyle(Qt::ToolButtonIconOnly);
        row->addWidget(button);
    }
    row->addStretch(1);
    return row;
}

std::vector<std::size_t> ConstraintsPanel::selected() const {
    std::vector<std::size_t> ids = document_.focus().lines();
    std::erase_if(ids, [this](std::size_t id) { return !document_.lists(id); });
    return ids;
}

bool ConstraintsPanel::arePinned() const {
    const std::vector<std::size_t> ids = selected();
    return !ids.empty() &&
           std::ranges::all_of(ids, [this](std::size_t id) { return document_.state().edits.isPinned(id); });
}

void ConstraintsPanel::takeSelection() {
    if (isShowing_)
        return;
    std::vector<std::size_t> ids;
    for (const QModelIndex& index : list_->selectionModel()->selectedIndexes())
        if (const std::optional<std::size_t> id = model_->idAt(index))
            ids.push_back(*id);
    document_.focus().selectLines(ids);
    if (ids.size() == 1 && document_.result() != nullptr && document_.line(ids.front()) != nullptr)
        document_.changeView([&](ViewState& view) { view.turnTo(document_.line(ids.front())->constraint); });
}

void ConstraintsPanel::showSelection() {
    QItemSelection wanted;
    for (const std::size_t id : document_.focus().lines())
        if (const QModelIndex index = model_->indexOf(id); index.isValid())
            wanted.select(index, index);
    if (wanted.indexes() == list_->selectionModel()->selectedIndexes())
        return;
    isShowing_ = true;
    list_->selectionModel()->select(wanted, QItemSelectionModel::ClearAndSelect);
    list_->selectionModel()->setCurrentIndex(model_->indexOf(document_.focus().line()),
                                             QItemSelectionModel::NoUpdate);
    list_->scrollTo(list_->currentIndex());
    isShowing_ = false;
}

void ConstraintsPanel::showSummary() {
    const Result* result = document_.result();
    summary_->setText(result ? summaryOf(document_, tools_->isHidden()) : QString());
    summary_->setToolTip(result ? literalHtml(joined(resultSummary(*result, 200), '\n')) : QString());
    const std::size_t bad = result ? document_.reasons()->rows().size() : 0;
    outside_->setVisible(bad > 0 && !tools_->isHidden());
    outside_->setText(tr("%L1 bad\n%2").arg(bad).arg(bad == 1 ? tr("row") : tr("rows")));
}

void ConstraintsPanel::startTyping(std::optional<std::size_t> edited) {
    entry_->setText(edited ? model_->textOf(*edited) : QString());
    setEdited(edited);
    entry_->setFocus();
}

void ConstraintsPanel::setEdited(std::optional<std::size_t> id) {
    edited_ = id && document_.lists(*id) ? std::optional(std::pair(*id, model_->textOf(*id))) : std::nullopt;
    editing_->setVisible(edited_.has_value());
    editing_->setText(tr("Enter replaces %1, and Esc leaves it.")
                          .arg(typeset(qt(excerpt(entry_->line().text().toStdString())))));
}

void ConstraintsPanel::give(const std::string& text) {
    const std::vector<Finding> findings = typedFindings(text, document_.data()->study);
    filter_->clear();
    giveFindings(document_, findings, edited_ ? std::optional(edited_->first) : std::nullopt);
    if (document_.result() != nullptr && !findings.back().law)
        document_.changeView([&](ViewState& view) { view.turnTo(findings.back().constraint); });
    entry_->setText({});
    list_->setFocus();
}

void ConstraintsPanel::useOnly() {
    // One selected line among those found was more likely picked to be looked at.
    std::vector<std::size_t> ids = selected();
    if (ids.empty() && filter_->text().isEmpty()) {
        Q_EMIT document_.announced(tr("First select or find the constraints to keep on."));
        return;
    }
    if (ids.empty() || (ids.size() == 1 && !filter_->text().isEmpty())) {
        ids.clear();
        for (int row = 0; row < model_->rowCount({}); ++row) // What is found has no headings.
            ids.push_back(*model_->idAt(model_->index(row)));
    }
    switchOnOnly(document_, ids);
    Q_EMIT document_.announced(
        tr("Copies and exports now hold %1.").arg(qt(counted(ids.size(), "constraint"))));
}

bool ConstraintsPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove)
        document_.focus().hover(model_->idAt(list_->indexAt(static_cast<QMouseEvent*>(event)->pos())));
    else if (event->type() == QEvent::Leave)
        document_.focus().hover(std::nullopt);
    return false;
}

} // namespace fenceline::ui
