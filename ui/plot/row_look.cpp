#include "ui/plot/row_look.h"

#include "engine/base/parallel.h"
#include "engine/geometry/domain.h"
#include "engine/measure/slack.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QPainter>

#include <map>

namespace fenceline::ui {
namespace {

constexpr std::size_t stretch = 16'384;

std::vector<std::uint8_t> bytesOf(const Points& points, const auto& byteAt) {
    std::vector<std::uint8_t> bytes(points.rows());
    parallelStretches(bytes.size(), stretch, [&](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row)
            bytes[row] = static_cast<std::uint8_t>(byteAt(row));
    });
    return bytes;
}

double quantileAmong(const auto& valueAt, const Points& points, double share) {
    std::vector<double> some;
    for (const std::size_t row : points.spread(2000))
        if (const double value = valueAt(row); std::isfinite(value))
            some.push_back(value);
    std::ranges::sort(some);
    return some.empty() ? 0 : some[static_cast<std::size_t>(share * static_cast<double>(some.size() - 1))];
}

/// Infinite for a row that none of them can judge.
std::vector<double> leastSlacks(std::span<const Constraint> constraints, const Points& points) {
    std::vector<double> slacks(points.rows(), infinity);
    for (const Constraint& constraint : constraints) {
        const double spread = quantileSpan(constraint.form, points);
        const double unit = constraints.size() > 1 && spread > 0 ? spread : 1;
        parallelStretches(slacks.size(), stretch, [&](std::size_t first, std::size_t end) {
            std::vector<double> values(end - first);
            points.evaluate(constraint.form, first, values);
            for (std::size_t row = first; row < end; ++row)
                slacks[row] = std::min(slacks[row], slackOf(constraint, values[row - first]) * (1 / unit));
        });
    }
    return slacks;
}

/// In many columns no row is close, so the nearest tenth set the scale. A blank is as far off as the rest of
/// its row.
std::vector<std::uint8_t> nearness(std::span<const std::pair<std::size_t, double>> slice,
                                   const Points& points) {
    std::vector<double> scales(slice.size());
    std::ranges::transform(slice, scales.begin(),
                           [&](const auto& held) { return 1 / unitOf(points.extents()[held.first]); });
    const auto squareAt = [&](std::size_t row) {
        double sum = 0;
        double known = 0;
        for (std::size_t index = 0; index < slice.size(); ++index)
            if (const double cell = points.column(slice[index].first)[row]; !std::isnan(cell)) {
                sum += std::pow((cell - slice[index].second) * scales[index], 2);
                ++known;
            }
        return known > 0 ? sum * static_cast<double>(slice.size()) / known : infinity;
    };
    const double perSquare = 1 / std::max(quantileAmong(squareAt, points, 0.1), 1e-4);
    return bytesOf(
        points, [&](std::size_t row) { return 255 * std::clamp(2 - squareAt(row) * perSquare, 0.16, 1.0); });
}

} // namespace

RowStyle colouringOf(const Document& document) {
    const int colouring = document.view().colouring;
    if (colouring >= ViewState::FirstColumn)
        return {document.data()->colourings.at(colouring - ViewState::FirstColumn)};
    if (colouring == ViewState::Plain || document.result() == nullptr)
        return {};
    if (const Line* selected = document.line(document.focus().line()))
        return {{}, {selected->constraint}};
    // Every row is on an equality, which would hide all other slack.
    std::vector<Constraint> bounds = document.constraints();
    std::erase_if(bounds, [](const Constraint& constraint) { return constraint.isEquality(); });
    return {{}, bounds};
}

RowLook::RowLook(const Points& points, const Table& table, const RowStyle& style) {
    if (!style.slice.empty())
        strengths = nearness(style.slice, points);
    if (!style.column && style.slackOf.empty())
        return;
    title = style.slackOf.size() > 1 ? QObject::tr("Least slack, as a share") : QObject::tr("Slack");
    const std::size_t place =
        std::ranges::find(points.positions(), style.column) - points.positions().begin();
    if (style.column) {
        title = qt(table.columns[*style.column].name);
        if (place == points.width()) {
            shadeByLabels(points, table.columns[*style.column]);
            return;
        }
    }
    const std::vector<double> slacks =
        style.column ? std::vector<double>() : leastSlacks(style.slackOf, points);
    const std::span<const double> values = style.column ? points.column(place) : slacks;
    const auto valueAt = [values](std::size_t row) { return values[row]; };
    // A few far rows must not use up the ramp.
    low = style.column ? quantileAmong(valueAt, points, 0.01) : 0;
    high = std::max(low, quantileAmong(valueAt, points, 0.99));
    if (high == low)
        for (const double value : values)
            high = std::isfinite(value) ? std::max(high, value) : high;
    const double perUnit = high > low ? 1 / (high - low) : 0;
    shades = bytesOf(points, [&](std::size_t row) {
        return std::isfinite(values[row])
                   ? (blankShade - 1) * std::clamp((values[row] - low) * perUnit, 0.0, 1.0)
                   : blankShade;
    });
    hasBlanks = std::ranges::find(shades, blankShade) != shades.end();
}

void RowLook::shadeByLabels(const Points& points, const Column& column) {
    std::map<std::string, std::size_t> counts;
    for (const std::size_t row : points.spread(20'000))
        ++counts[column.label(points.tableRow(row))];
    counts.erase("");
    // The commonest get colours of their own, in the order of the alphabet.
    std::vector<std::string> own;
    own.reserve(counts.size());
    for (const auto& [label, count] : counts)
        own.push_back(label);
    std::ranges::stable_sort(own, std::greater(), [&](const std::string& label) { return counts.at(label); });
    own.resize(ownColours_ = std::min(own.size(), colours::lineCount - 1));
    std::ranges::sort(own);
    shades.resize(points.rows());
    parallelStretches(shades.size(), stretch, [&](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row)
            shades[row] = static_cast<std::uint8_t>(
                shadesPerLabel * (std::ranges::find(own, column.label(points.tableRow(row))) - own.begin()));
    });
    for (const std::string& label : own)
        labels.append(qt(excerpt(label)));
    if (std::ranges::count(shades, shadesPerLabel * own.size()) > 0)
        labels.append(counts.size() > own.size() || points.rows() > 20'000 ? QObject::tr("other or blank")
                                                                           : QObject::tr("blank"));
}

QColor RowLook::colourOf(std::uint8_t shade) const {
    if (shades.empty())
        return colours::point();
    if (labels.isEmpty() && shade < blankShade)
        return colours::ramp(shade / static_cast<double>(blankShade - shadesPerLabel));
    const std::size_t label = shade / shadesPerLabel;
    return label < ownColours_ ? colours::category(label) : colours::quietText();
}

void RowLook::drawLabelLegend(QPainter& painter, QPointF corner) const {
    const QFontMetrics metrics = painter.fontMetrics();
    const double line = metrics.height();
    int width = metrics.horizontalAdvance(title);
    for (const QString& label : labels)
        width = std::max(width, metrics.horizontalAdvance(label) + metrics.height());
    width = std::min(width + 2, 10 * metrics.height());
    const QRectF box(corner.x() - width - 12, corner.y(), width + 12,
                     static_cast<double>(labels.size() + 1) * line + 6);
    painter.fillRect(box, colours::withAlpha(colours::paper(), 0.85));
    QRectF row(box.left() + 6, box.top() + 3, width, line);
    painter.setPen(colours::quietText());
    painter.drawText(row, metrics.elidedText(title, Qt::ElideRight, width));
    for (qsizetype index = 0; index < labels.size(); ++index) {
        row.translate(0, line);
        painter.setPen(QPen(colourOf(static_cast<std::uint8_t>(shadesPerLabel * index)), line / 2,
                            Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(QPointF(row.left() + line / 3, row.center().y()));
        painter.setPen(colours::text());
        painter.drawText(row.adjusted(line, 0, 0, 0),
                         metrics.elidedText(labels[index], Qt::ElideRight, width - metrics.height()));
    }
}

void RowLook::drawLegend(QPainter& painter, QPointF corner) const {
    if (!labels.isEmpty())
        drawLabelLegend(painter, corner);
    if (shades.empty() || !labels.isEmpty())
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
    if (hasBlanks)
        painter.drawText(inner, Qt::AlignBottom | Qt::AlignHCenter, QObject::tr("● blank"));
}

} // namespace fenceline::ui
