#include "ui/plot/team_overlay.h"

#include "ui/document/document.h"
#include "ui/plot/scene.h"
#include "ui/theme.h"

#include <QPainter>

namespace fenceline::ui {

bool showsProbes(const Document& document) {
    return document.view().showsProbes && document.snapshot() != nullptr &&
           !document.snapshot()->probes.empty() && !hidesChosenColumns(document) && !showsDates(document);
}

void drawProbes(QPainter& painter, const Document& document, const Viewport& viewport,
                const Projection& projection) {
    const std::size_t width = document.data()->points.width();
    std::map<std::size_t, QList<QLineF>> crosses;
    for (const Probe& probe : document.snapshot()->probes) {
        const QPointF centre = projection.point(viewport.place(std::span(probe.cells).first(width)));
        crosses[probe.owner] << QLineF(-3, 0, 3, 0).translated(centre)
                             << QLineF(0, -3, 0, 3).translated(centre);
    }
    const Line* lit = document.lit();
    for (const auto& [owner, strokes] : crosses) {
        const bool isLit = lit != nullptr && lit->id == owner;
        if (lit != nullptr && !isLit && document.view().showsOneLine)
            continue;
        // The ranges own the rest. They do not move, so their probes stand back.
        const double strength = isLit || (lit == nullptr && owner < mostNetworks) ? 1 : 0.3;
        painter.setPen(QPen(colours::withAlpha(document.colours().of(owner), strength), isLit ? 2 : 1.3));
        painter.drawLines(strokes);
    }
}

bool hasStartedAgain(const Document& document, std::size_t id) {
    constexpr std::size_t epochsAsNew = 16;
    const Snapshot* snapshot = document.snapshot();
    return snapshot != nullptr && id < snapshot->headStates.size() &&
           snapshot->headStates[id].age < std::min(epochsAsNew, snapshot->epoch);
}

} // namespace fenceline::ui
