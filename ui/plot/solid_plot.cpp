#include "ui/plot/solid_plot.h"

#include "engine/geometry/contour.h"
#include "ui/document/document.h"
#include "ui/document/line_text.h"
#include "ui/plot/box_axes.h"
#include "ui/plot/figure.h"
#include "ui/plot/mouse_tool.h"
#include "ui/theme.h"

#include <QPainter>

#include <numbers>

namespace fenceline::ui {

namespace {

constexpr std::size_t noLine = SIZE_MAX;

double dot(const Vertex& first, const Vertex& second) {
    return Boundary{first}.excess(second);
}

Vertex unit(const Vertex& vertex) {
    const double length = std::hypot(vertex[0], vertex[1], vertex[2]) + 1e-300;
    return {vertex[0] / length, vertex[1] / length, vertex[2] / length};
}

double widthOf(const Stroke& stroke) {
    const double thinning = stroke.curve ? 0.6 : 1;
    if (stroke.role == Stroke::Role::Truth)
        return 4.5 * thinning * thinning;
    return thinning * (stroke.isLit ? 2.6 : 1.4 * std::max(stroke.strength, 0.5));
}

} // namespace

SolidPlot::SolidPlot(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), scene_(document, *this) {
    setAccessibleName(tr("3D plot"));
    new MouseTool(document, *this, this);
    connect(&document, &Document::columnsChanged, this, &SolidPlot::fit);
    for (const auto signal : {&Document::dataChanged, &Document::viewChanged})
        connect(&document, signal, this, [this] {
            scene_.follow(3);
            scene_.equalise({1, 1, 1});
        });
    repaintOnChange(document, this);
}

void SolidPlot::drag(QPointF offset, bool alternate) {
    if (alternate) {
        camera_.shift += offset;
    } else {
        camera_.turn += offset.x() / 130;
        camera_.tilt =
            std::clamp(camera_.tilt + offset.y() / 130, -std::numbers::pi / 2, std::numbers::pi / 2);
    }
    update();
}

void SolidPlot::zoom(QPointF about, double factor) {
    factor = std::clamp(camera_.zoom * factor, 0.4, 30.0) / camera_.zoom;
    camera_.zoom *= factor;
    drag((QRectF(rect()).center() + camera_.shift - about) * (factor - 1), true);
}

void SolidPlot::fit() {
    camera_ = {};
    update();
}

Navigable::Pose SolidPlot::pose() const {
    return {camera_.turn, camera_.tilt, camera_.zoom, camera_.shift.x(), camera_.shift.y()};
}

void SolidPlot::setPose(const Pose& pose) {
    if (std::ranges::all_of(pose, [](double each) { return std::abs(each) < 1e5; }))
        camera_ = {pose[0], pose[1], std::clamp(pose[2], 0.4, 30.0), {pose[3], pose[4]}};
    update();
}

Vertex SolidPlot::sightLine() const {
    const auto [origin, axes] = projection();
    return {axes[0].depth, axes[1].depth, axes[2].depth};
}

void SolidPlot::lookAlong(const Form& form) {
    const Vertex normal = unit(view().slice({form}).normal);
    Vertex sight = sightLine();
    const double through = dot(sight, normal);
    for (std::size_t axis = 0; axis < 3; ++axis)
        sight[axis] -= through * normal[axis];
    sight = unit(std::abs(through) < 0.9999 ? sight : Vertex{normal[1], normal[2] - normal[0], -normal[1]});
    camera_.tilt = -std::asin(sight[2]);
    camera_.turn = std::atan2(sight[0], sight[1]);
    update();
}

Projection SolidPlot::projection() const {
    const double scale = camera_.zoom * std::min((width() - 170) / 2.9, (height() - 70) / 3.0);
    const auto axis = [&](double right, double away, double up) {
        const double sine = std::sin(camera_.tilt);
        const double cosine = std::cos(camera_.tilt);
        return Pixel{static_cast<float>(scale * right),
                     static_cast<float>(-scale * (up * cosine + away * sine)),
                     static_cast<float>(away * cosine - up * sine)};
    };
    const QPointF centre = QRectF(rect()).center() + camera_.shift - QPointF(0, 14);
    const double sine = std::sin(camera_.turn);
    const double cosine = std::cos(camera_.turn);
    return {{static_cast<float>(centre.x()), static_cast<float>(centre.y())},
            {axis(cosine, sine, 0), axis(-sine, cosine, 0), axis(0, 0, 1)}};
}

void SolidPlot::addMesh(const Stroke& stroke, std::span<const Constraint> piece,
                        std::vector<Face>& all) const {
    const HalfSpace curve = stroke.curve.value_or(HalfSpace());
    std::vector<Constraint> others(piece.begin(), piece.end());
    std::erase_if(others, [&](const Constraint& each) {
        return each.form == curve.form || each.form == negated(curve.form);
    });
    const auto isShown = [&](const Vertex& place) { return holdAt(others, view().pointAt(place)); };
    const int levels = document_.result() ? 12 : 5;
    for (std::size_t axis = 0; axis < 3; ++axis)
        for (int level = 0; level < levels; ++level) {
            const Grid grid(view(), scene_.fineness(), axis, (2 * level + 1.0) / levels - 1);
            for (const Polygon& line : grid.contours(grid.excess(curve), false))
                for (auto end = line.begin(); end != line.end();) {
                    const auto first = std::find_if(end, line.end(), isShown);
                    end = std::find_if_not(first, line.end(), isShown);
                    all.push_back({stroke, {first, end}});
                }
        }
}

void SolidPlot::addFace(const Stroke& stroke, std::span<const Boundary> walls,
                        std::span<const Constraint> piece, std::vector<Face>& all) const {
    if (stroke.curve)
        return addMesh(stroke, piece, all);
    const Polygon whole = crossCube(stroke.boundary);
    Polygon face = clip(whole, walls);
    // A plane that misses the solid must still show when it is asked for.
    face = face.size() < 3 && stroke.isLit ? whole : face;
    if (face.size() < 3)
        return;
    face.push_back(face.front());
    all.push_back({stroke, face});
}

void SolidPlot::addLayer(Scene::Layer layer, const Stroke& pen, std::vector<Face>& all) {
    for (const Scene::Piece& piece : scene_.piecesOf(layer)) {
        const std::vector<Boundary> walls = scene_.wallsOf(piece);
        Stroke stroke = pen;
        for (const Boundary& wall : walls) {
            stroke.boundary = wall;
            addFace(stroke, walls, {}, all);
        }
        for (const HalfSpace& side : halfSpaces(piece.drawn)) {
            stroke.curve = side;
            if (!isLinear(side.form))
                addMesh(stroke, piece.drawn, all);
        }
    }
}

bool SolidPlot::isOneSolid() const {
    return document_.state().options.method != Method::Paper && !scene_.showsOneLine();
}

std::vector<SolidPlot::Face> SolidPlot::faces() {
    using Role = Stroke::Role;
    std::vector<Face> all;
    addLayer(Scene::Layer::Truth, {noLine, {}, colours::truth(), 1, Role::Truth}, all);
    addLayer(Scene::Layer::Kept, {noLine, {}, colours::text(), 0.6, Role::Kept}, all);

    const std::vector<Scene::Piece> solids =
        isOneSolid() ? scene_.piecesOf(Scene::Layer::Model) : std::vector<Scene::Piece>();
    const std::vector<std::size_t> regions = regionsOf(document_.constraints());
    const std::vector<Stroke> strokes = scene_.strokes();
    for (std::size_t index = 0; index < solids.size(); ++index) {
        const std::vector<Boundary> walls = scene_.wallsOf(solids[index]);
        for (const Boundary& wall : solids[index].shadowWalls)
            addFace({noLine, wall, colours::quietText(), 0.45}, walls, {}, all);
        // Until the heads have closed in, the box closes the solid.
        for (const Boundary& wall : cubeWalls())
            if (document_.refined() == nullptr && areLinear(solids[index].drawn))
                addFace({noLine, wall, colours::quietText(), 0.3}, walls, {}, all);
        for (const Stroke& stroke : strokes)
            if (stroke.role == Role::Bound && (stroke.region == 0 || stroke.region == regions.at(index)))
                addFace(stroke, walls, solids[index].drawn, all);
    }
    for (const Stroke& stroke : strokes)
        if (stroke.role == Role::Ghost || (stroke.role == Role::Bound && solids.empty()))
            addFace(stroke, {}, {}, all);
    addLayer(Scene::Layer::Network, {noLine, {}, colours::network(), 0.7, Role::Network}, all);
    return all;
}

std::vector<Navigable::Outline> SolidPlot::outlines() {
    std::vector<Outline> all;
    for (const Face& face : faces())
        if (face.stroke.role == Stroke::Role::Bound && face.stroke.id != noLine)
            all.push_back({face.stroke, projection().polygon(face.corners)});
    std::ranges::stable_sort(all, {}, [sight = sightLine()](const Outline& outline) {
        return dot(outline.stroke.boundary.normal, sight) > 0;
    });
    return all;
}

void SolidPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (view().axes.size() != 3)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    drawBoxAxes(painter, view(), *document_.data(), projection());
    const Focus& focus = document_.focus();
    Raster frame = scene_.rows(rect(), pixelRatioOf(*this), projection());
    const std::vector<Face> all = faces();
    // Rows and faces hide one another, so they are dimmed as one, and what is spotlit is drawn again on top.
    painter.setOpacity(focus.emphasis(PlotPart::Rows));
    if (!focus.isSpotlit(PlotPart::Rows))
        drawFaces(frame, all);
    frame.paint(painter, {});
    painter.setOpacity(1);
    if (focus.isSpotlit(PlotPart::Lines) || focus.isSpotlit(PlotPart::Region) ||
        focus.isSpotlit(PlotPart::Truth)) {
        std::vector<Face> spotlit = all;
        std::erase_if(spotlit, [&](const Face& face) {
            return (face.stroke.role == Stroke::Role::Truth) != focus.isSpotlit(PlotPart::Truth);
        });
        Raster alone(size(), pixelRatioOf(*this));
        drawFaces(alone, spotlit);
        alone.paint(painter, {});
    }
    const bool showsNetwork = std::ranges::any_of(all, [](const Face& face) {
        return face.stroke.role == Stroke::Role::Network && !face.corners.empty();
    });
    scene_.drawOverlays(painter, rect(), projection(), showsNetwork);
    if (const Line* lit = document_.lit();
        lit != nullptr && document_.view().showsLegend && isLinear(lit->constraint.form))
        drawHaloText(painter, QPointF(width() / 2.0, 2.2 * fontMetrics().height()),
                     printedText(lit->constraint, document_.data()->points,
                                 lit->id < Edits::firstOwnId && document_.refined() == nullptr),
                     document_.colours().of(lit->id));
}

void SolidPlot::drawFaces(Raster& raster, std::span<const Face> all) const {
    const double ratio = pixelRatioOf(*this);
    const Projection project = projection().inImage({}, ratio);
    // Together the planes must not hide the points. Only two faces of a solid ever overlap.
    const auto planes = std::ranges::count_if(
        all, [](const Face& face) { return !face.stroke.curve && face.stroke.role == Stroke::Role::Bound; });
    const double fill = isOneSolid() ? 0.17 : std::min(0.16, 0.9 / static_cast<double>(planes + 1));
    for (const auto& [stroke, polygon] : all) {
        std::vector<Pixel> corners(polygon.size());
        std::ranges::transform(polygon, corners.begin(), project);
        const double facing = 0.6 + 0.6 * std::abs(dot(unit(stroke.boundary.normal), sightLine()));
        if (!stroke.curve && (stroke.isLit || (stroke.role == Stroke::Role::Bound && fill > 0.02)))
            raster.fillPolygon(
                corners, premultiplied(stroke.colour, stroke.isLit ? 0.35 : fill * facing * stroke.strength));
        for (std::size_t index = 1; index < corners.size(); ++index)
            raster.drawLine(corners[index - 1], corners[index], static_cast<float>(ratio * widthOf(stroke)),
                            premultiplied(stroke.colour, stroke.strength * (stroke.curve ? 0.6 : 1)));
    }
}

} // namespace fenceline::ui
