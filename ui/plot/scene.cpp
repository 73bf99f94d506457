#include "ui/plot/scene.h"

#include "engine/geometry/shadow.h"
#include "engine/model/number.h"
#include "engine/solve/decision.h"
#include "engine/study/network_score.h"
#include "ui/document/document.h"
#include "ui/document/subject.h"
#include "ui/plot/cloud.h"
#include "ui/plot/pull_overlay.h"
#include "ui/plot/team_overlay.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QPainter>
#include <QWidget>

#include <QTimer>
#include <numbers>

namespace fenceline::ui {
namespace {

/// Changing more takes a frame of its own, so they are drawn in the next.
constexpr std::size_t mostRowsDrawnAtOnce = 200'000;

void drawQuestion(QPainter& painter, QPointF centre) {
    const double radius = 0.7 * painter.fontMetrics().height();
    painter.setPen(QPen(colours::paper(), 1.5));
    painter.setBrush(colours::selection());
    painter.drawEllipse(centre, radius, radius);
    painter.drawText(QRectF(centre, centre), Qt::AlignCenter | Qt::TextDontClip, "?");
}

bool hasHiddenCurve(const Document& document, std::span<const Constraint> constraints) {
    RowList shown = document.view().shownColumns();
    std::ranges::sort(shown);
    return std::ranges::any_of(constraints, [&](const Constraint& each) {
        return !isLinear(each.form) && !std::ranges::includes(shown, columnsOf(each.form));
    });
}

} // namespace

void drawStar(QPainter& painter, QPointF centre) {
    QPolygonF star;
    for (int corner = 0; corner < 10; ++corner) {
        const double angle = corner * std::numbers::pi / 5;
        star.append(centre + (corner % 2 == 0 ? 11 : 4.6) * QPointF(std::sin(angle), -std::cos(angle)));
    }
    painter.setPen(QPen(colours::paper(), 1.2));
    painter.setBrush(colours::text());
    painter.drawPolygon(star);
}

bool showsDates(const Document& document) {
    return std::ranges::any_of(document.view().shownColumns(),
                               std::bind_front(&Data::isDate, document.data()));
}

bool hidesChosenColumns(const Document& document) {
    std::vector<std::size_t> shown = document.view().shownColumns();
    std::erase_if(shown, std::bind_front(&Data::isDate, document.data()));
    return shown.size() < document.data()->points.width();
}

bool hasShadow(const Document& document) {
    return document.refined() != nullptr && !hasHiddenCurve(document, document.constraints());
}

bool showsSlice(const Document& document) {
    return !document.view().shownColumns().empty() && hidesChosenColumns(document) &&
           (document.view().isSlice || !hasShadow(document));
}

bool canOutlineNetwork(const Document& document) {
    if (document.refined() == nullptr || document.refined()->network.lines.empty() ||
        document.view().mode == ViewState::Mode::Pairs)
        return false;
    // Each head uses all columns, so the shadow of many would hold up the window.
    return showsSlice(document) || (document.data()->points.width() <= mostSampledColumns &&
                                    !hasHiddenCurve(document, networkRegion(*document.refined())));
}

void repaintOnChange(const Document& document, QWidget* plot) {
    for (const auto signal : {&Document::linesChanged, &Document::viewChanged})
        QObject::connect(&document, signal, plot, qOverload<>(&QWidget::update));
    for (const auto signal : {&Focus::litChanged, &Focus::rowsChanged, &Focus::questionChanged})
        QObject::connect(&document.focus(), signal, plot, qOverload<>(&QWidget::update));
}

bool Scene::follow(std::size_t axes) {
    const ViewState& wanted = document_.view();
    const Points& points = document_.data()->points;
    std::vector<std::size_t> columns = wanted.columns;
    columns.resize(std::min(axes, columns.size()));
    auto key = std::tuple(document_.state().data, columns, axes == 2 ? wanted.edgeOn : std::nullopt);
    bool isNew = false;
    if (key != followed_) {
        const auto& [data, shown, edgeOn] = followed_;
        isNew = !data || data->source.identity != document_.data()->source.identity ||
                data->plotted.positions() != document_.data()->plotted.positions() || shown != columns ||
                edgeOn || std::get<2>(key);
        if (data != document_.state().data) { // Or a hidden plot would keep the old table in memory.
            outdated_.reset();
            if (const auto& drawn = marked_.key(); drawn && points.rows() > mostRowsDrawnAtOnce)
                outdated_.emplace(std::get<Place>(drawn->first), std::move(marked_.value()));
            hasWaited_ = false;
            look_ = {};
            cloud_ = {};
            marked_ = {};
        }
        followed_ = std::move(key);
        fitted_ = edgeOn ? edgeOnView(points, *edgeOn) : columnView(document_.data()->plotted, columns);
    }
    isNew = std::exchange(hadEqualScales_, wanted.hasEqualScales) != wanted.hasEqualScales || isNew;
    if (isNew)
        view = fitted_;
    std::ranges::copy(wanted.anchor, fitted_.anchor.begin());
    view.anchor = fitted_.anchor;
    return isNew;
}

void Scene::equalise(const std::array<double, 3>& lengths) {
    if (!hadEqualScales_ || view.axes.size() < 2 || document_.view().edgeOn || showsDates(document_))
        return;
    double magnification = 0;
    double perLength = 0;
    for (std::size_t axis = 0; axis < view.axes.size(); ++axis) {
        magnification = std::max(magnification, fitted_.axes[axis].radius / view.axes[axis].radius);
        perLength = std::max(perLength, fitted_.axes[axis].radius / lengths[axis]);
    }
    for (std::size_t axis = 0; axis < view.axes.size(); ++axis)
        if (const double radius = perLength * lengths[axis] / magnification;
            std::abs(radius / view.axes[axis].radius - 1) > 1e-9)
            view.axes[axis].radius = radius;
}

bool Scene::showsOneLine() const {
    return document_.view().showsOneLine && document_.lit() != nullptr;
}

void Scene::addStrokes(const Constraint& constraint, Stroke pen, std::vector<Stroke>& all) const {
    for (const HalfSpace& side : halfSpaces(constraint)) {
        pen.curve = isLinear(side.form) ? std::nullopt : std::optional(side);
        pen.boundary = pen.curve ? Boundary() : view.slice(side);
        pen.region = constraint.region;
        pen.isUpper = side.form == constraint.form;
        all.push_back(pen);
    }
}

std::vector<Stroke> Scene::strokes() const {
    std::vector<Stroke> all;
    const auto add = [&, isSlice = showsSlice(document_)](const Constraint& constraint, const Stroke& pen) {
        if (isSlice || view.shows(constraint.form))
            addStrokes(constraint, pen, all);
    };
    for (const Constraint& kept : document_.state().edits.keptOn(document_.data()->points))
        add(kept, {0, {}, colours::text(), 0.75, Stroke::Role::Kept});
    if (const std::optional<Constraint> start = document_.state().edits.startOn(document_.data()->points))
        add(*start, {0, {}, document_.colours().of(0), 0.8, Stroke::Role::Ghost});
    const Line* lit = document_.lit();
    for (const Line& line : document_.lines()) {
        const bool isLit = &line == lit;
        const QColor colour = document_.colours().of(line.id);
        if (!isLit && showsOneLine())
            continue;
        if (line.isFading)
            add(line.constraint, {line.id, {}, colour, 0.18, Stroke::Role::Fading});
        else if (isLit && !document_.isOn(line.id))
            add(line.constraint, {line.id, {}, colour, 1, Stroke::Role::Ghost});
        else if (document_.isOn(line.id))
            add(line.constraint,
                {line.id, {}, colour, lit != nullptr && !isLit ? 0.45 : 1, Stroke::Role::Bound, isLit});
    }
    std::ranges::stable_sort(all, {}, &Stroke::isLit);
    return all;
}

std::vector<Constraint> Scene::constraintsOf(Layer layer) const {
    if (layer == Layer::Model)
        return showsOneLine() ? std::vector{document_.lit()->constraint} : document_.constraints();
    if (layer == Layer::Kept)
        return document_.state().edits.keptOn(document_.data()->points);
    if (layer == Layer::Truth && document_.view().showsTruth)
        return document_.data()->truthShown();
    if (layer == Layer::Network && document_.view().showsHeads && canOutlineNetwork(document_))
        return networkRegion(*document_.refined());
    return {};
}

std::vector<Scene::Piece> Scene::piecesOf(Layer layer) {
    const Data& data = *document_.data();
    const std::vector<Constraint> constraints = constraintsOf(layer);
    if (constraints.empty() && (layer != Layer::Model || document_.lines().empty()))
        return {};
    std::vector<Piece> all;
    for (std::vector<Constraint>& piece : pieces(constraints))
        all.push_back({{}, std::move(piece)});
    if (!showsSlice(document_)) {
        const auto trace = [&] {
            std::vector<std::vector<Boundary>> walls(all.size());
            std::ranges::transform(all, walls.begin(), [&](const Piece& piece) {
                return shadowWalls(linearOnes(piece.drawn),
                                   std::span(data.plotted.extents()).first(fitted_.anchor.size()), fitted_);
            });
            return walls;
        };
        const auto& walls =
            walls_.at(static_cast<std::size_t>(layer)).get({constraints, fitted_.axes}, trace);
        for (std::size_t index = 0; index < all.size(); ++index)
            for (const Boundary& wall : walls[index])
                all[index].shadowWalls.push_back(view.place(wall));
        for (Piece& piece : all)
            std::erase_if(piece.drawn, [this](const Constraint& each) { return !view.shows(each.form); });
    }
    return all;
}

std::vector<Boundary> Scene::wallsOf(const Piece& piece) const {
    std::vector<Boundary> walls = piece.shadowWalls;
    for (const HalfSpace& side : halfSpaces(linearOnes(piece.drawn)))
        walls.push_back(view.slice(side));
    return walls;
}

std::size_t Scene::fineness() const {
    return (document_.result() ? 128 : 48) / (view.axes.size() == 3 ? 3 : 1);
}

RowStyle Scene::style() const {
    RowStyle wanted = colouringOf(document_);
    if (showsSlice(document_))
        for (std::size_t column = 0; column < document_.data()->points.width(); ++column)
            if (!view.shows(column))
                wanted.slice.emplace_back(column, view.anchor[column]);
    return wanted;
}

const RowLook& Scene::look() {
    return look_.get({document_.state().data, style()},
                     [&] { return RowLook(document_.data()->points, *document_.data()->table, style()); });
}

const Raster& Scene::rows(const QRectF& area, double pixelRatio, const Projection& projection) {
    const Projection inImage = projection.inImage(area.topLeft(), pixelRatio);
    const Place place{view.axes, inImage, area.size().toSize()};
    if (outdated_ && outdated_->first == place && !std::exchange(hasWaited_, true)) {
        QTimer::singleShot(0, &surface_, qOverload<>(&QWidget::update));
        return outdated_->second;
    }
    outdated_.reset();
    const CloudKey key{document_.state().data, style(), place, colours::point()};
    const std::vector<Marks> marks = marksOf(document_);
    return marked_.get({key, marks}, [&] {
        Raster raster = cloud_.get(key, [&] {
            Raster cloud(area.size().toSize(), pixelRatio);
            Cloud(document_.data()->plotted, look()).draw(cloud, view, inImage);
            return cloud;
        });
        drawMarks(raster, marks, document_.data()->everyRow, view, inImage);
        return raster;
    });
}

void Scene::drawPoints(QPainter& painter, const QRectF& area, const Projection& projection,
                       InSight& inSight) const {
    const Focus& focus = document_.focus();
    if (focus.isSpotlit(PlotPart::Outside)) {
        painter.setPen(QPen(colours::violation(), 2));
        painter.setBrush(colours::violation());
        const RowList refused = refusedRows(document_);
        ringRows(painter, refused, RowPlacer(document_.data()->everyRow, view, projection), 3);
    }
    inSight.probes = showsProbes(document_);
    painter.setOpacity(focus.emphasis(PlotPart::Probes));
    if (inSight.probes)
        drawProbes(painter, document_, view, projection);
    if (const std::optional<Explanation> explanation = explanationOf(document_)) {
        const HalfSpace line = halfSpaces(document_.line(focus.line())->constraint).front();
        inSight.pulls = showsSlice(document_) || view.shows(line.form);
        if (inSight.pulls)
            drawPulls(painter, *explanation, line, document_, view, projection);
    }
    painter.setOpacity(1);
    if (const Decision* decision = document_.decision(); decision != nullptr && decision->hasPoint())
        if (const QPointF centre = projection.point(view.place(decision->solution.point));
            area.contains(centre))
            drawStar(painter, centre);
    if (const std::optional<std::vector<double>>& question = document_.focus().question())
        drawQuestion(painter, projection.point(view.place(*question)));
}

bool Scene::isFitted() const {
    const auto hasSameCentre = [](const Axis& one, const Axis& other) { return one.centre == other.centre; };
    const auto isWider = [](const Axis& one, const Axis& other) { return one.radius > 1.001 * other.radius; };
    return std::ranges::equal(view.axes, fitted_.axes, hasSameCentre) &&
           !std::ranges::equal(view.axes, fitted_.axes, isWider) &&
           !std::ranges::equal(fitted_.axes, view.axes, isWider);
}

void Scene::drawFarRows(QPainter& painter, const QRectF& area, const Projection& projection) const {
    if (fitted_.farRows.empty() || !isFitted())
        return;
    const Points& plotted = document_.data()->plotted;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::text());
    for (const std::size_t place : spreadRows(fitted_.farRows.size(), 300)) {
        Vertex edge = view.place(plotted.row(fitted_.farRows[place]));
        Vertex beyond = edge;
        for (std::size_t axis = 0; axis < edge.size(); ++axis) {
            edge[axis] = std::clamp(edge[axis], -0.99, 0.99);
            beyond[axis] = edge[axis] * (edge[axis] == beyond[axis] ? 1 : 1.1);
        }
        const QLineF outward = QLineF(projection.point(edge), projection.point(beyond)).unitVector();
        const QPointF along = outward.p2() - outward.p1();
        const QPointF aside(-along.y(), along.x());
        if (std::isfinite(along.x() + along.y()))
            painter.drawPolygon(QPolygonF{outward.p1(), outward.p1() - 10 * along + 5 * aside,
                                          outward.p1() - 10 * along - 5 * aside});
    }
    const QString key =
        QObject::tr(" ▲ %1 far off the plot ").arg(qt(counted(fitted_.farRows.size(), "row")));
    const QRectF inner = area.adjusted(0, 0, -14, -4);
    painter.fillRect(painter.boundingRect(inner, Qt::AlignRight | Qt::AlignBottom, key),
                     colours::withAlpha(colours::paper(), 0.85));
    painter.setPen(colours::text());
    painter.drawText(inner, Qt::AlignRight | Qt::AlignBottom, key);
}

void Scene::drawOverlays(QPainter& painter, const QRectF& area, const Projection& projection,
                         bool showsNetwork) {
    drawFarRows(painter, area, projection);
    if (const std::size_t refused = document_.result() ? refusedRows(document_).size() : 0; refused > 0) {
        const QString key =
            (document_.lit() ? QObject::tr(" ● %1 outside this line ") : QObject::tr(" ● %1 outside "))
                .arg(qt(counted(refused, "row")));
        painter.fillRect(painter.boundingRect(area, Qt::AlignLeft, key),
                         colours::withAlpha(colours::paper(), 0.85));
        painter.setPen(colours::violation());
        painter.drawText(area, Qt::AlignLeft, key);
    }
    look().drawLegend(painter, area.topRight() + QPointF(-4, 4));
    InSight inSight{showsNetwork};
    if (!showsDates(document_))
        drawPoints(painter, area, projection, inSight);
    drawLegend(painter, area, document_, inSight);
}

} // namespace fenceline::ui
