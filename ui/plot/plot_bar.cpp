#include "ui/plot/plot_bar.h"

#include "engine/model/number.h"
#include "engine/model/text.h"
#include "ui/actions.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/plot/pair_matrix.h"
#include "ui/plot/scene.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace fenceline::ui {
namespace {

QComboBox* picker(const QString& id, const QString& name, const QString& tip, QWidget* parent) {
    auto* box = new QComboBox(parent);
    box->setObjectName(id);
    box->setAccessibleName(name);
    box->setToolTip(tip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(50);
    box->setMaximumWidth(12 * box->fontMetrics().height());
    box->view()->setMinimumWidth(box->maximumWidth() + 40);
    return box;
}

/// A line that has no shown column, and so is not drawn, yet refuses the whole slice.
const Line* emptiesSlice(const Document& document) {
    const std::vector<std::size_t> shown = document.view().shownColumns();
    const auto isShown = [&](std::size_t column) { return std::ranges::count(shown, column) > 0; };
    for (const Line& line : document.lines())
        if (document.isOn(line.id) && line.constraint.region == 0 &&
            std::ranges::none_of(columnsOf(line.constraint.form), isShown) &&
            !holdAt({&line.constraint, 1}, document.view().anchor))
            return &line;
    return nullptr;
}

} // namespace

PlotBar::PlotBar(Document& document, QWidget* parent)
    : QWidget(parent), document_(document),
      hidden_(picker("hidden", tr("Hidden Columns"),
                     tr("A shadow lets the hidden columns take any feasible value. A slice holds them at the "
                        "sliders' values."),
                     this)),
      colouring_(picker(
          "colouring", tr("Colour Points"),
          tr("Colour the points by a column, or by how far inside the selected constraint they lie"), this)),
      caption_(quietLabel(this)), tools_(new QWidget(this)) {
    auto* row = new QHBoxLayout;
    const std::array names{tr("First Axis"), tr("Second Axis"), tr("Third Axis")};
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        axes_[axis] = picker(QString("axis-%1").arg(axis), names[axis], tr("The column on this axis"), this);
        connect(axes_[axis], &QComboBox::activated, this, [this, axis](int column) {
            document_.changeView([&](ViewState& view) { view.setAxis(axis, column); });
        });
        row->addWidget(axes_[axis]);
    }
    (new QHBoxLayout(tools_))->setContentsMargins({});
    row->addWidget(tools_);
    row->addStretch(1);
    row->addWidget(hidden_);
    row->addWidget(colouring_);
    caption_->setObjectName("caption");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 5, 10, 0);
    layout->setSpacing(2);
    layout->addLayout(row);
    layout->addWidget(caption_);

    hidden_->addItems({tr("Shadow"), tr("Slice")});
    connect(hidden_, &QComboBox::activated, this, [this](int index) {
        document_.changeView([index](ViewState& view) { view.isSlice = index == 1; });
        if (index == 1)
            Q_EMIT document_.focus().panelWanted("slice");
    });
    connect(colouring_, &QComboBox::activated, this, [this](int index) {
        document_.changeView([index](ViewState& view) { view.colouring = index; });
    });
    connect(&document, &Document::columnsChanged, this, &PlotBar::showColumns);
    for (const auto signal : {&Document::viewChanged, &Document::linesChanged})
        connect(&document, signal, this, &PlotBar::showView);
    hide();
}

void PlotBar::addDrawingTools(QMenu& menu) {
    Focus& focus = document_.focus();
    const auto isFlat = [this] {
        return document_.data() != nullptr && document_.data()->points.width() == 2 && !showsDates(document_);
    };
    const auto add = [&](const ActionSpec& spec, Tool tool) {
        QAction* action = ui::addAction(
            menu, spec, [&focus, tool] { focus.setTool(focus.tool() == tool ? Tool::Hand : tool); });
        follow(action, document_, isFlat, [&focus, tool] { return focus.tool() == tool; });
        QToolButton* button = actionButton(action, this);
        button->setAutoRaise(true);
        tools_->layout()->addWidget(button);
    };
    add({"paint", tr("&Paint"), "Ctrl+Shift+P", tr("Drag to add points")}, Tool::Paint);
    add({"erase", tr("&Erase"), "Ctrl+Shift+D", tr("Drag to take points out of the table")}, Tool::Erase);
    add({"start-line", tr("&Starting Line"), "Ctrl+Shift+L",
         tr("Draw the line that the first network starts from")},
        Tool::Start);
    follow(ui::addAction(menu, {"clear-start", tr("&Clear Starting Line")},
                         [this] { startFrom(document_, std::nullopt); }),
           document_, [this] { return document_.state().edits.start.has_value(); });
}

void PlotBar::fill(QMenu& menu) const {
    for (QComboBox* box : {axes_[0], axes_[1], axes_[2], hidden_, colouring_}) {
        QMenu* choices = menu.addMenu(box->accessibleName());
        connect(&menu, &QMenu::aboutToShow, choices, [box, choices] {
            choices->clear();
            choices->setEnabled(box->isVisible() && box->isEnabled());
            for (int index = 0; index < box->count(); ++index) {
                QAction* choice = choices->addAction(box->itemText(index).replace('&', "&&"), box,
                                                     [box, index] { Q_EMIT box->activated(index); });
                choice->setCheckable(true);
                choice->setChecked(index == box->currentIndex());
            }
        });
    }
}

void PlotBar::setSpare(bool spare) {
    isSpare_ = spare;
    showView();
}

void PlotBar::showColumns() {
    const Data& shown = *document_.data();
    QStringList colourings{tr("One colour"), tr("By distance inside")};
    for (const std::size_t position : shown.colourings)
        colourings.append(tr("By %1").arg(qt(shown.table->columns[position].name)));
    colouring_->clear();
    colouring_->addItems(colourings);
    QStringList names;
    for (const std::string& name : shown.plotted.names())
        names.append(qt(name));
    for (QComboBox* axis : axes_) {
        axis->clear();
        axis->addItems(names);
    }
    show();
}

void PlotBar::showView() {
    if (!document_.data())
        return;
    const ViewState& view = document_.view();
    std::vector<std::size_t> shown = view.shownColumns();
    const bool hasAxes = !shown.empty();
    if (view.mode == ViewState::Mode::Pairs && document_.data()->points.width() > mostColumnsInSight)
        shown = {view.columns.front()};
    const bool hidesColumns = hidesChosenColumns(document_);
    const bool hasChoice = shown.size() < document_.data()->plotted.width();
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        axes_[axis]->setVisible(hasChoice && axis < (view.edgeOn ? 2 : shown.size()));
        axes_[axis]->setPlaceholderText(tr("Edge-on"));
        axes_[axis]->setCurrentIndex(axis < shown.size() ? static_cast<int>(shown[axis]) : -1);
    }
    hidden_->setVisible(hidesColumns && hasAxes && !isSpare_);
    hidden_->setEnabled(hasShadow(document_));
    hidden_->setCurrentIndex(showsSlice(document_) ? 1 : 0);
    colouring_->setCurrentIndex(view.colouring);
    colouring_->setHidden(isSpare_);
    tools_->setVisible(!isSpare_ && document_.data()->points.width() == 2);
    caption_->setVisible(hidesColumns);
    caption_->setText(caption());
}

QString PlotBar::caption() const {
    const ViewState& view = document_.view();
    if (view.mode == ViewState::Mode::Pairs) {
        const Points& points = document_.data()->points;
        const std::size_t most = PairMatrix::mostRows(points.width());
        const std::size_t first = view.firstPaired(points.width());
        const QString stretch = points.width() <= mostColumnsInSight
                                    ? QString()
                                    : tr("These are the %1 columns from %2 to %3. ")
                                          .arg(QString::number(mostColumnsInSight), qt(points.names()[first]),
                                               qt(points.names()[first + mostColumnsInSight - 1]));
        return stretch +
               (areLinear(document_.constraints())
                    ? tr("Click a pair to open it. Shading is what the constraints allow.")
                    : tr("Click a pair to open it.")) +
               (points.rows() > most ? tr(" A sample of %1 is drawn.").arg(qt(counted(most, "row")))
                                     : QString());
    }
    if (view.edgeOn)
        return tr("Edge-on: height is the constraint's left side. ") +
               (areLinear(document_.constraints()) ? tr("Shading is what the constraints allow.")
                                                   : tr("Shading is what the straight constraints allow."));
    if (const Line* blocker =
            showsSlice(document_) && document_.refined() != nullptr ? emptiesSlice(document_) : nullptr)
        return tr("Slice: it is empty, as the Slice tab's values break %1.")
            .arg(typeset(qt(constraintText(blocker->constraint, document_.data()->points.names()))));
    if (showsSlice(document_))
        return tr("Slice: hidden columns are held at the Slice tab's values. Far points are dimmed.");
    if (view.mode == ViewState::Mode::Solid)
        return tr("The solid is what the constraints allow. Grey faces follow from the other columns.");
    return tr("Shading is what the constraints allow, for some values of the other columns.");
}

} // namespace fenceline::ui
