#include "ui/document/view_state.h"

#include "engine/data/row_list.h"
#include "engine/geometry/telling_axes.h"
#include "engine/model/parse.h"
#include "ui/document/state.h"
#include "ui/text.h"

namespace fenceline::ui {
namespace {

constexpr std::array<std::pair<const char*, bool ViewState::*>, 9> viewSwitches{
    {{"slice", &ViewState::isSlice},
     {"truth", &ViewState::showsTruth},
     {"arrays", &ViewState::showsArrays},
     {"heads", &ViewState::showsHeads},
     {"probes", &ViewState::showsProbes},
     {"function", &ViewState::shadesFunction},
     {"legend", &ViewState::showsLegend},
     {"oneLine", &ViewState::showsOneLine},
     {"equalScales", &ViewState::hasEqualScales}}};

} // namespace

bool ViewState::offers(Mode mode, const Data& data) {
    return mode == Mode::Flat || (mode == Mode::Solid ? data.plotted : data.points).width() >= 3;
}

ViewState ViewState::initial(const Data& data) {
    const Points& points = data.points;
    const std::size_t dates = data.plotted.width() - points.width();
    ViewState view{points.width() == 3 ? Mode::Solid : Mode::Flat, tellingAxes(points)};
    // Rows that were drawn from a known shape are there to show it.
    view.showsLegend = !data.truthShown().empty();
    if (view.showsLegend) {
        const auto [narrowest, widest] = std::ranges::minmax(points.extents(), {}, &Extent::span);
        view.hasEqualScales = widest.span() <= 3 * narrowest.span();
    }
    for (std::size_t date = 0; date < dates; ++date)
        view.columns.push_back(points.width() + date);
    if (points.width() == 1 && dates > 0)
        std::swap(view.columns[0], view.columns[1]); // Time runs across.
    view.columns.resize(std::min<std::size_t>(view.columns.size(), 3));
    view.anchor = meansOf(points.extents());
    return view;
}

ViewState ViewState::read(const QVariantMap& map, const Data& data) {
    const Points& points = data.points;
    ViewState view = initial(data);
    if (!map.contains("axes"))
        return view;
    view.mode = map["pairs"].toBool() ? Mode::Pairs : Mode::Solid;
    if (!offers(view.mode, data) || !(map["solid"].toBool() || map["pairs"].toBool()))
        view.mode = Mode::Flat;
    const QVariantList axes = map["axes"].toList();
    for (qsizetype axis = 0; axis < std::min<qsizetype>(axes.size(), std::ssize(view.columns)); ++axis)
        view.setAxis(axis, std::min<std::size_t>(axes.value(axis).toUInt(), data.plotted.width() - 1));
    const QVariantList anchor = map["anchor"].toList();
    for (qsizetype column = 0; column < std::min<qsizetype>(anchor.size(), std::ssize(view.anchor)); ++column)
        if (std::abs(anchor[column].toDouble()) < 1e101)
            view.anchor[column] = anchor[column].toDouble();
    for (const auto& [key, member] : viewSwitches)
        view.*member = map.value(key, ViewState().*member).toBool();
    view.colouring =
        std::clamp(map["colouring"].toInt(), 0, FirstColumn + static_cast<int>(data.colourings.size()) - 1);
    try {
        if (points.width() > 1 && view.mode == Mode::Flat)
            view.edgeOn = parseConstraintsOn(points.names(), map["edgeOn"].toString().toStdString()).front();
        if (view.edgeOn && !isLinear(view.edgeOn->form))
            view.edgeOn.reset();
    } catch (const ParseError&) { // It is empty unless the view was edge-on.
    }
    return view;
}

void ViewState::write(QVariantMap& map, const Points& points) const {
    map["solid"] = mode == Mode::Solid;
    map["pairs"] = mode == Mode::Pairs;
    map["axes"] = variantList(columns);
    map["edgeOn"] = edgeOn ? qt(constraintText(*edgeOn, points.names())) : QString("");
    map["anchor"] = variantList(anchor);
    map["colouring"] = colouring;
    for (const auto& [key, member] : viewSwitches)
        map[key] = this->*member;
}

ViewState ViewState::carried(const Data& from, const Data& to) const {
    const auto placeOf = [&](std::size_t column) {
        return to.plotted.fromTable(from.plotted.toTable(Form{{column, 1}}));
    };
    ViewState view = initial(to);
    if (from.points.width() >= 3 && offers(mode, to))
        view.mode = mode;
    for (std::size_t axis = 0; axis < std::min(columns.size(), view.columns.size()); ++axis)
        for (const Term& place : placeOf(columns[axis]))
            view.setAxis(axis, place.column);
    view.colouring = colouring == Slack ? Slack : Plain;
    if (colouring >= FirstColumn)
        if (const auto same = std::ranges::find(to.colourings, from.colourings.at(colouring - FirstColumn));
            same != to.colourings.end())
            view.colouring = FirstColumn + static_cast<int>(same - to.colourings.begin());
    for (std::size_t column = 0; column < anchor.size(); ++column)
        for (const Term& place : placeOf(column))
            if (!to.isDate(place.column))
                view.anchor[place.column] = anchor[column];
    for (const auto& [key, member] : viewSwitches)
        view.*member = this->*member;
    view.showsArrays = showsArrays || from.arrays.empty();
    return view;
}

std::vector<std::size_t> ViewState::shownColumns() const {
    if (mode == Mode::Pairs || edgeOn)
        return {};
    return {columns.begin(),
            columns.begin() + std::min<std::ptrdiff_t>(std::ssize(columns), mode == Mode::Solid ? 3 : 2)};
}

std::size_t ViewState::firstPaired(std::size_t width) const {
    return std::min(columns.front(), width - std::min(width, mostColumnsInSight));
}

void ViewState::setAxis(std::size_t axis, std::size_t column) {
    std::ranges::replace(columns, column, std::size_t{columns[axis]});
    columns[axis] = column;
    edgeOn.reset();
}

void ViewState::turnTo(const Constraint& constraint) {
    showsArrays = false;
    const std::vector<std::size_t> used = columnsOf(constraint.form);
    const std::vector<std::size_t> shown = shownColumns();
    if (std::ranges::all_of(used, [&](std::size_t column) { return std::ranges::count(shown, column) > 0; }))
        return;
    const bool looksEdgeOn = used.size() > 3 && isLinear(constraint.form);
    mode = used.size() >= 3 && !looksEdgeOn ? Mode::Solid : Mode::Flat;
    for (std::size_t axis = 0; axis < std::min<std::size_t>(used.size(), 3) && !looksEdgeOn; ++axis)
        setAxis(axis, used[axis]);
    if (looksEdgeOn)
        edgeOn = constraint;
}

} // namespace fenceline::ui
