#include "engine/data/arrays.h"
#include "engine/report/html.h"
#include "engine/report/typeset.h"
#include "engine/solve/ticks.h"
#include "engine/study/law_picture.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

constexpr double figureWidth = 400;
constexpr std::string_view keptInk = "#3f7fb5";
constexpr std::string_view brokenInk = "#d02c2c";

std::string svgLabel(double x, double y, std::string_view anchor, const QString& text, qsizetype longest,
                     std::string_view more = {}) {
    return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}"{}>{}</text>)", x, y, anchor, more,
                       escaped((text.size() > longest ? text.left(longest - 1) + "…" : text).toStdString()));
}

std::string svgPath(const std::string& steps, std::string_view ink, double width,
                    std::string_view more = {}) {
    return steps.empty()
               ? ""
               : fmt::format(
                     R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round"{}/>)",
                     steps, ink, width, more);
}

std::pair<std::string, double> scatterSvg(const LawPicture& picture) {
    constexpr double left = 66;
    constexpr double right = figureWidth - 14;
    constexpr double top = 8;
    constexpr double bottom = 188;
    const std::array<Extent, 2> spans = picture.spans();
    const auto xOf = [&](double value) {
        return std::lerp(left, right, std::clamp((value - spans[0].min) / spans[0].span(), 0.0, 1.0));
    };
    const auto yOf = [&](double value) {
        return std::lerp(bottom, top, std::clamp((value - spans[1].min) / spans[1].span(), 0.0, 1.0));
    };
    const auto place = [&](double across, double up) {
        return fmt::format("{:.1f} {:.1f}", xOf(across), yOf(up));
    };
    std::string grid;
    std::string labels;
    const Ticks across(spans[0].min, spans[0].max, 4, picture.axes[0].isDate);
    for (const double value : across.values) {
        grid += fmt::format("M{}V{}", place(value, -infinity), top);
        labels += svgLabel(xOf(value), bottom + 14, "middle", across.label(value), 14);
    }
    const Ticks up(spans[1].min, spans[1].max, 4, picture.axes[1].isDate);
    for (const double value : up.values) {
        grid += fmt::format("M{}H{}", place(-infinity, value), right);
        labels += svgLabel(left - 4, yOf(value) + 4, "end", up.label(value), 9);
    }
    const auto titleOf = [&](std::size_t axis) {
        return typeset(QString::fromStdString(picture.axes.at(axis).title));
    };
    labels += svgLabel((left + right) / 2, bottom + 31, "middle", titleOf(0), 56) +
              svgLabel(-(top + bottom) / 2, 10, "middle", titleOf(1), 32, R"x( transform="rotate(-90)")x");
    std::array<std::string, 2> dots;
    for (const LawPicture::Point& point : picture.points)
        dots.at(point.isBroken ? 1 : 0) += 'M' + place(point.across, point.up) + "h0";
    std::string edges;
    for (const auto& [from, to] : picture.edges())
        edges += 'M' + place(from.across, from.up) + 'L' + place(to.across, to.up);
    std::string curve;
    for (const LawPicture::Point& point : picture.curve)
        curve += (curve.empty() ? 'M' : 'L') + place(point.across, point.up);
    return {svgPath(grid, "#e1e5ea", 1) + labels + svgPath(dots[0], keptInk, 3.2, R"( opacity=".6")") +
                svgPath(edges, "#1d2530", 1, R"( stroke-dasharray="5 4")") + svgPath(dots[1], brokenInk, 7) +
                svgPath(curve, "#1d2530", 2) +
                svgPath(picture.chosen ? 'M' + place(picture.chosen->across, picture.chosen->up) + "h0" : "",
                        "#e08a00", 11),
            bottom + 36};
}

std::pair<std::string, double> barsSvg(const LawPicture& picture) {
    constexpr double line = 16;
    constexpr double start = 340;
    std::size_t longest = 1;
    for (const LawPicture::Bar& bar : picture.bars)
        longest = std::max(longest, bar.rows());
    std::string drawing;
    double y = 0;
    for (const LawPicture::Bar& bar : picture.bars) {
        y += line;
        drawing += svgLabel(0, y - 4, "start", typeset(QString::fromStdString(bar.label)),
                            bar.detail.empty() ? 34 : 19) +
                   svgLabel(114, y - 4, "start", QString::fromStdString(bar.detail), 19) +
                   svgLabel(start - 6, y - 4, "end", QString::fromStdString(bar.countText()), 24);
        double x = start;
        for (const auto& [rows, ink] :
             {std::pair{bar.kept, keptInk}, {bar.broken, brokenInk}, {bar.other, "#c9d0d8"}})
            if (rows > 0) {
                const double length = std::max(2.0, (figureWidth - start - 4) * static_cast<double>(rows) /
                                                        static_cast<double>(longest));
                drawing += fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="10" fill="{}"/>)", x,
                                       y - 13, length, ink);
                x += length;
            }
    }
    return {drawing, y};
}

std::string captionedSvg(const std::pair<std::string, double>& drawing, std::string_view caption) {
    return fmt::format("<figure><svg viewBox=\"0 0 {} {}\" role=\"img\">{}</svg>\n{}</figure>\n", figureWidth,
                       drawing.second, drawing.first, element("figcaption", caption));
}

} // namespace

std::string figureHtml(const LawPicture& picture) {
    if (picture.points.empty() && picture.bars.empty())
        return {};
    return captionedSvg(picture.points.empty() ? barsSvg(picture) : scatterSvg(picture), picture.caption);
}

std::string figureHtml(const Array& array, const Table& table, std::size_t row, const RowList& lit,
                       bool isBroken, std::string_view caption) {
    constexpr double height = 16;
    const std::size_t length = array.shape.back();
    const double width = std::min(figureWidth / static_cast<double>(length), array.hasLabels ? 60.0 : 30.0);
    std::string drawing;
    double y = -height;
    for (std::size_t place = 0; place < array.columns.size(); ++place) {
        const std::size_t column = array.columns[place];
        const double x = width * static_cast<double>(place % length);
        y += x == 0 ? height : 0;
        const std::string_view ink = isBroken ? "#f3b4b4" : "#b9d4ea";
        drawing +=
            fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" fill="{}"/>)", x, y, width - 1,
                        height - 1, std::ranges::binary_search(lit, column) ? ink : "#f3f5f7") +
            svgLabel(x + width / 2, y + 11, "middle", QString::fromStdString(table.columns[column].cell(row)),
                     std::max<qsizetype>(2, static_cast<qsizetype>(width / 5.5)));
    }
    return captionedSvg({drawing, y + height}, caption);
}

} // namespace fenceline
