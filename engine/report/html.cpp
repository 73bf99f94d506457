#include "engine/report/html.h"

#include "engine/report/typeset.h"

#include <QString>
#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr std::string_view pageStyle = R"css(
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2530; max-width: 56em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.7em; margin-bottom: .2em }
h2 { font-size: 1.25em; margin-top: 1.8em; border-bottom: 1px solid #c9d0d8 }
h3 { font-size: 1em; margin: 0 0 .2em }
h2, h3 { break-after: avoid }
p { margin: .35em 0 }
table { border-collapse: collapse; margin: .7em 0; font-size: .9em; font-variant-numeric: tabular-nums; overflow-wrap: break-word }
th, td { padding: .2em .55em; border-bottom: 1px solid #e1e5ea; vertical-align: top }
[align=right] { white-space: nowrap }
th { border-bottom-color: #8793a1 }
tr, figure, article { break-inside: avoid }
article { display: flow-root; padding: .9em 0; border-bottom: 1px solid #e1e5ea }
article figure { float: right; width: 46%; margin: 0 0 0 1.2em }
article ul { margin: .3em 0; padding-left: 1.2em; font-size: .9em }
figure { margin: .8em 0; max-width: 30em }
figcaption, .quiet { color: #566271; font-size: .88em }
.lead { font-size: 1.15em; font-weight: 600 }
.note { font-style: italic; white-space: pre-line }
pre { white-space: pre-wrap; background: #f3f5f7; padding: .7em; font-size: .85em }
svg { width: 100%; font-size: 10.5px; fill: #1d2530 }
@media (max-width: 40em) { article figure { float: none; width: auto; margin: .5em 0 } }
@media print { body { font-size: 10pt; margin: 0; max-width: none } }
@page { margin: 16mm }
)css";

} // namespace

std::string escaped(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text)).toHtmlEscaped().toStdString();
}

std::string element(std::string_view tag, std::string_view text, std::string_view style) {
    return text.empty()
               ? ""
               : fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                             style.empty() ? "" : fmt::format(R"( class="{}")", style), escaped(text));
}

std::string gridHtml(const TextGrid& grid, std::size_t firstNumber) {
    std::string lines;
    for (const std::vector<std::string>& line : grid) {
        const bool isHead = &line == grid.data();
        lines += isHead ? "<thead><tr>" : "<tr>";
        for (std::size_t place = 0; place < line.size(); ++place)
            lines += fmt::format(R"(<{0} align="{1}">{2}</{0}>)", isHead ? "th" : "td",
                                 place < firstNumber ? "left" : "right", escaped(line[place]));
        lines += isHead ? "</tr></thead>\n" : "</tr>\n";
    }
    return grid.empty() ? "" : "<table cellspacing=\"0\">" + lines + "</table>\n";
}

std::string accountHtml(const DecisionText& account) {
    TextGrid trades = account.trades;
    for (std::vector<std::string>& line : trades)
        std::ranges::transform(line, line.begin(), typesetText);
    std::string arrays;
    for (const TextGrid& array : account.arrays)
        arrays += gridHtml(array, 1);
    return element("p", typesetText(account.headline), "lead") +
           element("p", fmt::format("{}", fmt::join(account.remarks, " "))) + gridHtml(account.columns, 1) +
           arrays + gridHtml(trades, 2);
}

std::string pageHtml(std::string_view title, std::string_view body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{}<style>{}</style>
</head>
<body>
{}{}<p class="quiet">Made by Fenceline {}. Rows are counted from 1, after the header.</p>
</body>
</html>
)",
                       element("title", title), pageStyle, element("h1", title), body, FENCELINE_VERSION);
}

} // namespace fenceline
