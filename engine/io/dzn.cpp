#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/data/row_list.h"
#include "engine/io/solution_files.h"
#include "engine/model/cell_index.h"
#include "engine/model/number.h"

#include <QRegularExpression>

#include <numeric>

namespace fenceline {
namespace {

struct Axis {
    int first = 1;
    std::size_t size = 0; ///< 0 if it is only named.
};

std::optional<int> wholeNumber(std::string_view text) {
    const std::optional<double> number = parseNumber(text);
    return number && isWhole(*number) && std::abs(*number) <= 1e6 ? std::optional(static_cast<int>(*number))
                                                                  : std::nullopt;
}

std::string cellText(std::string item) {
    if (item == "true" || item == "false")
        return item == "true" ? "1" : "0";
    if (item.size() < 2 || (item[0] != '"' && item[0] != '\'') || item.back() != item[0])
        return item == "<>" ? "" : item;
    std::string text;
    for (std::size_t place = 1; place + 1 < item.size(); ++place)
        text += item[place] != '\\' ? item[place] : item[++place] == 'n' ? '\n' : item[place];
    return text;
}

class DznReader {
public:
    explicit DznReader(std::string_view text) : rest_(text) {}

    SolutionTable::Solution solution() {
        static const QRegularExpression identifier(R"(\A(\w+|'[^']+')\z)",
                                                   QRegularExpression::UseUnicodePropertiesOption);
        for (skipBlanks(); !rest_.empty(); skipBlanks()) {
            const std::string_view start = rest_;
            const std::string name = until("=;");
            if (!take("=") || !QString::fromStdString(name).contains(identifier))
                throw Error("Expected an assignment such as x = [1, 2];, and not '{}'. MiniZinc writes those "
                            "with --output-mode dzn.",
                            excerpt(start));
            value(cellText(name));
            if (!take(";") && !rest_.empty())
                throw Error("Expected a semicolon after '{}', and not '{}'.", name, excerpt(rest_));
        }
        return std::move(cells_);
    }

private:
    void skipBlanks() {
        for (std::size_t length = 1; length > 0 && !rest_.empty(); rest_.remove_prefix(length)) {
            length =
                rest_.starts_with('%') ? rest_.find_first_of("\r\n") : rest_.find_first_not_of(" \t\r\n");
            length =
                std::min(rest_.starts_with("/*") ? std::min(rest_.find("*/", 2), rest_.size()) + 2 : length,
                         rest_.size());
        }
    }

    bool take(std::string_view text) {
        skipBlanks();
        const bool isThere = rest_.starts_with(text);
        rest_.remove_prefix(isThere ? text.size() : 0);
        return isThere;
    }

    /// Up to one of these, outside of quotes and brackets.
    std::string until(std::string_view ends) {
        skipBlanks();
        std::size_t length = 0;
        int depth = 0;
        for (char quote = 0; length < rest_.size(); ++length) {
            const char each = rest_[length];
            if (quote != 0) {
                length += each == '\\' ? 1 : 0;
                quote = each == quote ? '\0' : quote;
            } else if (depth == 0 && (ends.find(each) != std::string_view::npos || each == '%' ||
                                      rest_.substr(length, 2) == "/*")) {
                break;
            } else {
                quote = each == '"' || each == '\'' ? each : '\0';
                depth += static_cast<int>(each == '(' || each == '{') -
                         static_cast<int>(each == ')' || each == '}');
            }
        }
        const std::string_view text = rest_.substr(0, length);
        rest_.remove_prefix(text.size());
        return std::string(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
    }

    Axis indexSet() {
        const std::string set = until(",");
        take(",");
        const std::size_t points = set.find("..");
        const std::optional<int> first = wholeNumber(set.substr(0, points));
        const std::optional<int> last =
            points == std::string::npos ? std::nullopt : wholeNumber(set.substr(points + 2));
        if (first && last)
            return {*first, static_cast<std::size_t>(std::max(0, *last - *first + 1))};
        return {1, set.starts_with('{') ? 1 + static_cast<std::size_t>(std::ranges::count(set, ',')) : 0};
    }

    /// After its opening bracket. Rows end at a bar, and indices stand before a colon.
    std::vector<Axis> list(const std::string& name, std::vector<std::string>& items) {
        const bool hasRows = take("|");
        std::array<std::optional<int>, 2> firsts; // The index before the first item, and the very first.
        RowList ends{0};
        std::size_t planes = take("|") ? 1 : 0;
        while (!take("]")) {
            const std::string item = until(",|:];");
            if (take(":")) {
                firsts[0] = items.empty() ? wholeNumber(item) : firsts[0];
                firsts[1] = firsts[1].value_or(wholeNumber(item).value_or(1));
                continue;
            }
            const bool isEmpty = item.empty();
            items.insert(items.end(), isEmpty ? 0 : 1, item);
            requireWithinLimits(1, items.size());
            if (take(","))
                planes += isEmpty ? 1 : 0;
            else if (take("|"))
                ends.insert(ends.end(), items.size() > ends.back() ? 1 : 0, items.size());
            else if (!rest_.starts_with(']'))
                throw Error("The array '{}' is cut short.", name);
        }
        return hasRows && !items.empty() ? gridOf(name, ends, planes, firsts)
                                         : std::vector<Axis>{{firsts[0].value_or(1), items.size()}};
    }

    static std::vector<Axis> gridOf(const std::string& name, const RowList& ends, std::size_t planes,
                                    const std::array<std::optional<int>, 2>& firsts) {
        const std::size_t rows = ends.size() - 1;
        if (rows == 0 || std::ranges::adjacent_find(ends, [&](std::size_t one, std::size_t next) {
                             return next - one != ends[1];
                         }) != ends.end())
            throw Error("The rows of '{}' are not all equally long.", name);
        if (planes > 0)
            return {{1, planes}, {1, rows / planes}, {1, ends[1]}};
        return {{firsts[0].value_or(1), rows}, {firsts[1].value_or(1), ends[1]}};
    }

    void value(const std::string& name) {
        std::vector<Axis> axes;
        for (std::size_t count = 1; count <= 2 * mostDimensions && axes.empty(); ++count)
            if (take(fmt::format("array{}d", count)) && take("("))
                std::generate_n(std::back_inserter(axes), count, [this] { return indexSet(); });
        if (!take("[")) {
            cells_.emplace_back(name, cellText(until(";")));
            return;
        }
        std::vector<std::string> items;
        const std::vector<Axis> written = list(name, items);
        if (axes.empty() || !take(")"))
            axes = written;
        if (axes.size() > mostDimensions)
            throw Error("'{}' has more than {} dimensions.", name, mostDimensions);
        if (!items.empty())
            addCells(name, axes, items);
    }

    void addCells(const std::string& name, std::vector<Axis>& axes, std::vector<std::string>& items) {
        const auto cellsOfKnown = [&] {
            return std::accumulate(axes.begin(), axes.end(), std::size_t{1},
                                   [](std::size_t cells, const Axis& axis) {
                                       return cells * std::max<std::size_t>(axis.size, 1);
                                   });
        };
        if (std::ranges::count(axes, 0, &Axis::size) > 1)
            throw Error("The index sets of '{}' are only named, so its shape is unknown. MiniZinc gives it "
                        "with --output-mode json.",
                        name);
        for (Axis& axis : axes)
            axis.size = axis.size == 0 ? items.size() / cellsOfKnown() : axis.size;
        if (cellsOfKnown() != items.size() || std::ranges::count(axes, 0, &Axis::size) > 0)
            throw Error("'{}' has {}, which do not fill its index sets.", name,
                        counted(items.size(), "value"));
        CellName cell{name, std::vector<int>(axes.size())};
        for (std::size_t place = 0; place < items.size(); ++place) {
            for (std::size_t axis = axes.size(), rest = place; axis-- > 0; rest /= axes[axis].size)
                cell.indices[axis] = axes[axis].first + static_cast<int>(rest % axes[axis].size);
            cells_.emplace_back(cell.text(), cellText(std::move(items[place])));
        }
    }

    std::string_view rest_;
    SolutionTable::Solution cells_;
};

} // namespace

SolutionTable::Solution readDzn(std::string_view text) {
    return DznReader(text).solution();
}

} // namespace fenceline
