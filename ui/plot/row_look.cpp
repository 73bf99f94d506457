#include "ui/plot/row_look.h"

#include "engine/geometry/domain.h"
#include "engine/model/slack.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QPainter>

namespace fenceline::ui {
namespace {

std::uint8_t byteOf(double share) {
    return static_cast<std::uint8_t>(share > 0 ? 255 * std::min(share, 1.0) : 0);
}

double quantileAmong(std::span<const double> values, const Points& points, double share) {
    std::vector<double> some;
    for (const std::size_t row : points.spread(2000))
        some.push_back(values[row]);
    std::ranges::sort(some);
    return some[static_cast<std::size_t>(share * static_cast<double>(some.size() - 1))];
}

std::vector<double> leastSlacks(std::span<const Constraint> constraints, const Points& points) {
    std::vector<double> slacks(points.rows(), infinity);
    for (const Constraint& constraint : constraints) {
        const double spread = quantileOf(constraint.form, points, 1) - quantileOf(constraint.form, points, 0);
        const double unit = constraints.size() > 1 && spread > 0 ? spread : 1;
        points.scan(constraint.form, [&](std::size_t first, std::span<const double> values) {
            for (std::size_t offset = 0; offset < values.size(); ++offset)
                slacks[first + offset] =
                    std::min(slacks[first + offset], slackOf(constraint, values[offset]) / unit);
        });
    }
    return slacks;
}

/// In many columns no row is close, so the nearest tenth set the scale.
std::vector<std::uint8_t> nearness(std::span<const std::pair<std::size_t, double>> slice,
                                   const Points& points) {
    std::vector<double> squares(points.rows());
    for (const auto& [column, value] : slice) {
        const double scale = 1 / unitOf(points.extents()[column]);
        const std::span<const double> cells = points.column(column);
        for (std::size_t row = 0; row < squares.size(); ++row)
            squares[row] += std::pow((cells[row] - value) * scale, 2);
    }
    const double near = std::max(quantileAmong(squares, points, 0.1), 1e-4);
    std::vector<std::uint8_t> strengths(squares.size());
    std::ranges::transform(squares, strengths.begin(),
                           [near](double square) { return byteOf(std::max(0.16, 2 - square / near)); });
    return strengths;
}

} // namespace

RowStyle colouringOf(const Document& document) {
    const int colouring = document.view().colouring;
    if (colouring >= ViewState::FirstColumn)
        return {colouring - ViewState::FirstColumn};
    if (colouring == ViewState::Plain || document.result() == nullptr)
        return {};
    if (const Line* selected = document.line(document.focus().line()))
        return {{}, {selected->constraint}};
    // Every row is on an equality, which would hide all other slack.
    std::vector<Constraint> bounds = document.constraints();
    std::erase_if(bounds, [](const Constraint& constraint) { return constraint.isEquality(); });
    return {{}, bounds};
}

RowLook::RowLook(const Points& points, const RowStyle& style) {
    if (!style.slice.empty())
        strengths = nearness(style.slice, points);
    if (!style.column && style.slackOf.empty())
        return;
    const std::vector<double> slacks =
        style.column ? std::vector<double>() : leastSlacks(style.slackOf, points);
    const std::span<const double> values = style.column ? points.column(*style.column) : slacks;
    title = style.slackOf.size() > 1 ? QObject::tr("Least slack, as a share") : QObject::tr("Slack");
    if (style.column)
        title = qt(points.names()[*style.column]);
    // A few far rows must not use up the ramp.
    low = style.column ? quantileAmong(values, points, 0.01) : 0;
    high = std::max(low, quantileAmong(values, points, 0.99));
    if (high == low)
        high = std::max(low, std::ranges::max(values));
    shades.resize(values.size());
    std::ranges::transform(values, shades.begin(), [&](double value) {
        return byteOf(high > low ? (value - low) / (high - low) : 0);
    });
}

void RowLook::drawLegend(QPainter& painter, QPointF corner) const {
    if (shades.empty())
        return;
    const double line = painter.fontMetrics().height();
    const QRectF box(corner.x() - 10.5 * line, corner.y(), 10.5 * line, 2 * line + 16);
    const QRectF inner = box.adjusted(6, 3, -6, -3);
    painter.fillRect(box, colours::withAlpha(colours::paper(), 0.85));
    constexpr int steps = 48;
    for (int step = 0; step < steps; ++step)
        painter.fillRect(QRectF(inner.left() + step * inner.width() / steps, inner.center().y() - 4,
                                inner.width() / steps + 0.5, 8),
                         colours::ramp(step / (steps - 1.0)));
    painter.setPen(colours::quietText());
    painter.drawText(
        inner, Qt::AlignTop | Qt::AlignHCenter,
        painter.fontMetrics().elidedText(title, Qt::ElideRight, static_cast<int>(inner.width())));
    painter.drawText(inner, Qt::AlignBottom | Qt::AlignLeft, QString::number(low, 'g', 4));
    painter.drawText(inner, Qt::AlignBottom | Qt::AlignRight, QString::number(high, 'g', 4));
}

} // namespace fenceline::ui
