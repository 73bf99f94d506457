#include "ui/plot/function_shade.h"

#include "engine/geometry/contour.h"
#include "ui/document/document.h"
#include "ui/document/subject.h"
#include "ui/plot/scene.h"
#include "ui/theme.h"

#include <QPainter>

namespace fenceline::ui {
namespace {

constexpr int shadeCells = 200;
constexpr double shadeBands = 6;
constexpr double deepestShade = 0.45;

} // namespace

bool canShadeFunction(const Document& document) {
    const std::optional<Subject> subject = subjectOf(document);
    return subject && document.view().mode == ViewState::Mode::Flat && !showsDates(document) &&
           (!hidesChosenColumns(document) || showsSlice(document)) && !document.view().edgeOn &&
           subject->snapshot->networks[subject->network].shape().isPlain() &&
           std::ranges::count(subject->snapshot->lines, subject->network, &Line::id) > 0;
}

bool shadeFunction(QPainter& painter, const Document& document, const Viewport& viewport,
                   const QRectF& area) {
    const std::optional<Subject> subject = subjectOf(document);
    if (!subject || !document.view().shadesFunction || !canShadeFunction(document) ||
        viewport.axes.size() != 2)
        return false;
    const auto [snapshot, network] = *subject;
    const Argument function = functionOf(*snapshot, network).value_or(Argument());
    const double towardRows = isPositiveAtRows(*snapshot, network) ? 1 : -1;
    Grid::Field depths = Grid(viewport, shadeCells).values(function.form);
    double most = 0;
    for (double& depth : depths) {
        depth = towardRows * (depth + function.offset);
        most = std::isfinite(depth) ? std::max(most, depth) : most;
    }
    constexpr int side = shadeCells + 3;
    QImage image(side, side, QImage::Format_ARGB32);
    const std::array shades{colours::network(), colours::violation()};
    for (int node = 0; node < side * side; ++node) {
        const double depth = depths[node] / most;
        const double band =
            std::isfinite(depth) ? std::min(std::ceil(shadeBands * std::abs(depth)), shadeBands) : 0;
        image.setPixelColor(node % side, side - 1 - node / side,
                            colours::withAlpha(shades[depth > 0 ? 0 : 1], deepestShade * band / shadeBands));
    }
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(area, image, QRectF(1.5, 1.5, shadeCells, shadeCells));
    painter.restore();
    return true;
}

} // namespace fenceline::ui
