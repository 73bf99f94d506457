#include "ui/plot/plot_area.h"

#include "ui/document/document.h"
#include "ui/panels/labels.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/solid_plot.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QStackedWidget>

#include <numeric>

namespace fenceline::ui {

PlotArea::PlotArea(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), flat_(new FlatPlot(document, this)),
      solid_(new SolidPlot(document, this)), stack_(new QStackedWidget(this)), bar_(new QWidget(this)),
      caption_(quietLabel(this)) {
    stack_->addWidget(flat_);
    stack_->addWidget(solid_);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setMinimumSize(360, 260);

    auto* row = new QHBoxLayout(bar_);
    row->setContentsMargins(10, 8, 10, 0);
    const std::array names{tr("First axis"), tr("Second axis"), tr("Third axis")};
    for (std::size_t axis = 0; axis < pickers_.size(); ++axis) {
        pickers_[axis] = new QComboBox(bar_);
        pickers_[axis]->setAccessibleName(names[axis]);
        pickers_[axis]->setToolTip(tr("%1: the column to show on it").arg(names[axis]));
        pickers_[axis]->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        pickers_[axis]->setMaximumWidth(170);
        connect(pickers_[axis], &QComboBox::activated, this,
                [this, axis](int column) { pick(axis, column); });
        row->addWidget(pickers_[axis]);
    }
    row->addWidget(caption_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar_);
    layout->addWidget(stack_, 1);

    auto* modes = new QActionGroup(this);
    actions_ = {modes->addAction(themedIcon("flat"), tr("&2D")),
                modes->addAction(themedIcon("solid"), tr("&3D")),
                new QAction(themedIcon("fit"), tr("&Fit"), this)};
    actions_[0]->setToolTip(tr("Plot two columns. Drag to pan, and turn the wheel to zoom."));
    actions_[1]->setToolTip(
        tr("Plot three columns. Drag to orbit, Shift-drag to pan, and turn the wheel to zoom."));
    actions_[2]->setToolTip(tr("Bring all points back into view. A double click on the plot does the same."));
    actions_[0]->setShortcut(tr("Ctrl+2"));
    actions_[1]->setShortcut(tr("Ctrl+3"));
    actions_[2]->setShortcut(tr("Ctrl+0"));
    for (QAction* mode : modes->actions())
        mode->setCheckable(true);
    connect(modes, &QActionGroup::triggered, this, &PlotArea::showAxes);
    connect(actions_[2], &QAction::triggered, this, [this] {
        flat_->fit();
        solid_->fit();
    });
    connect(&document, &Document::dataChanged, this, &PlotArea::showData);
    connect(&document, &Document::aboutToSave, this, &PlotArea::saveView);
    connect(&document, &Document::opened, this, &PlotArea::restoreView);
    connect(&document, &Document::selectionChanged, this, &PlotArea::turnToSelection);
    for (const auto signal : {&Document::linesChanged, &Document::litChanged})
        connect(&document, signal, this, &PlotArea::showCaption);
    for (QAction* action : actions_)
        action->setEnabled(false);
    bar_->hide();
}

void PlotArea::showData() {
    const Points& points = document_.data()->points;
    for (QComboBox* picker : pickers_) {
        picker->clear();
        for (const std::string& name : points.names())
            picker->addItem(qt(name));
    }
    axes_.resize(std::min(points.width(), pickers_.size()));
    std::iota(axes_.begin(), axes_.end(), 0);
    for (QAction* action : actions_)
        action->setEnabled(action != actions_[1] || points.width() >= 3);
    actions_[points.width() == 3 ? 1 : 0]->setChecked(true);
    solid_->fit();
    showAxes();
}

QWidget& PlotArea::plot() const {
    return *stack_->currentWidget();
}

void PlotArea::saveView() {
    const auto listOf = [](const auto& numbers) {
        QVariantList list;
        for (const auto number : numbers)
            list.append(static_cast<double>(number));
        return list;
    };
    document_.view["axes"] = listOf(axes_);
    document_.view["solid"] = actions_[1]->isChecked();
    document_.view["flatPose"] = listOf(flat_->pose());
    document_.view["solidPose"] = listOf(solid_->pose());
    document_.view["heads"] = document_.showsHeads();
}

void PlotArea::restoreView() {
    const QVariantMap& view = document_.view;
    if (!view.contains("axes"))
        return;
    actions_[view["solid"].toBool() && axes_.size() == 3 ? 1 : 0]->setChecked(true);
    const QVariantList axes = view["axes"].toList();
    for (std::size_t axis = 0; axis < axes_.size(); ++axis)
        pick(axis, std::min<std::size_t>(axes.value(static_cast<qsizetype>(axis)).toUInt(),
                                         document_.data()->points.width() - 1));
    const auto poseIn = [&](const char* key) {
        Navigable::Pose pose{};
        for (qsizetype index = 0; index < std::ssize(pose); ++index)
            pose[index] = view[key].toList().value(index).toDouble();
        return pose;
    };
    flat_->setPose(poseIn("flatPose"));
    solid_->setPose(poseIn("solidPose"));
    document_.showHeads(view["heads"].toBool());
}

void PlotArea::pick(std::size_t axis, std::size_t column) {
    std::ranges::replace(axes_, column, std::size_t{axes_[axis]});
    axes_[axis] = column;
    showAxes();
}

void PlotArea::showAxes() {
    const bool isSolid = actions_[1]->isChecked();
    const std::size_t shown = std::min<std::size_t>(axes_.size(), isSolid ? 3 : 2);
    for (std::size_t axis = 0; axis < pickers_.size(); ++axis) {
        pickers_[axis]->setVisible(axis < shown);
        pickers_[axis]->setCurrentIndex(axis < shown ? static_cast<int>(axes_[axis]) : -1);
    }
    flat_->setAxes({axes_.begin(), axes_.begin() + std::min<std::ptrdiff_t>(2, std::ssize(axes_))});
    solid_->setAxes(axes_);
    stack_->setCurrentIndex(isSolid ? 1 : 0);
    bar_->setVisible(document_.data()->points.width() > shown);
    showCaption();
}

void PlotArea::showCaption() {
    if (!document_.refined())
        caption_->setText(
            tr("All rows are shown. Lines are a slice, with the other columns at their means."));
    else if (document_.showsHeads())
        caption_->setText(tr("Grey lines are a slice, with the other columns at their means."));
    else if (actions_[1]->isChecked())
        caption_->setText(tr("Planes are the constraints on these columns alone."));
    else
        caption_->setText(
            tr("Shading is the region's shadow. Lines are the constraints on these columns alone."));
}

void PlotArea::turnToSelection() {
    const auto line = std::ranges::find(document_.lines(), document_.selected(),
                                        [](const Line& each) { return std::optional(each.id); });
    if (document_.refined() == nullptr || line == document_.lines().end())
        return;
    const Form& form = line->constraint.form;
    const std::span shown(axes_.data(),
                          std::min<std::size_t>(axes_.size(), actions_[1]->isChecked() ? 3 : 2));
    if (form.size() > 3 || std::ranges::all_of(form, [&](const Term& term) {
            return std::ranges::count(shown, term.column) > 0;
        }))
        return;
    actions_[form.size() == 3 ? 1 : 0]->setChecked(true);
    for (std::size_t axis = 0; axis < form.size(); ++axis)
        pick(axis, form[axis].column);
}

} // namespace fenceline::ui
