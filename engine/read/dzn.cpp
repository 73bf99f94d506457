#include "engine/base/error.h"
#include "engine/data/limits.h"
#include "engine/data/row_list.h"
#include "engine/model/cell_index.h"
#include "engine/model/number.h"
#include "engine/read/solution_files.h"

#include <QRegularExpression>
#include <fmt/ranges.h>

#include <utility>

namespace fenceline {
namespace {

struct Axis {
    int first = 1;
    std::size_t size = 0; ///< 0 if it is only named.
    std::string name;     ///< Such as Mon..Fri.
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

/// The 3 of "3", "K(3)" or "to_enum(P,3)", and what stands around it.
std::pair<std::string, std::optional<int>> numbered(const std::string& index) {
    const std::size_t start = index.find_last_of("(,") + 1;
    const std::size_t end = std::max(start, index.find_last_not_of(')') + 1);
    return {index.substr(0, start), wholeNumber(std::string_view(index).substr(start, end - start))};
}

/// All ways to give the named axes sizes of two or more, so that there are this many cells. Two are enough.
void findShapes(std::vector<Axis> axes, std::size_t cells, std::vector<std::vector<Axis>>& shapes) {
    const auto open = std::ranges::find(axes, 0, &Axis::size);
    std::size_t known = 1;
    for (const Axis& axis : axes)
        known *= std::max<std::size_t>(axis.size, 1);
    if (open == axes.end() && known == cells)
        shapes.push_back(axes);
    // A set that is not given by its ends may have one member.
    for (std::size_t size = open != axes.end() && open->name.find("..") != std::string::npos ? 2 : 1;
         open != axes.end() && size * known <= cells && shapes.size() < 2; ++size) {
        if (cells % (size * known) != 0)
            continue;
        std::vector<Axis> sized = axes;
        for (Axis& axis : sized)
            axis.size = axis.size == 0 && axis.name == open->name ? size : axis.size;
        findShapes(sized, cells, shapes);
    }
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
        return std::move(solution_);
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
        if (set.starts_with('{'))
            return {1, 1 + static_cast<std::size_t>(std::ranges::count(set, ','))};
        const std::size_t points = set.find("..");
        if (points == std::string::npos)
            return {1, 0, set};
        const std::string low = set.substr(0, points);
        const std::string high = set.substr(points + 2);
        const auto [maker, first] = numbered(low);
        if (const auto [other, last] = numbered(high); first && last && maker == other)
            return {maker.empty() ? *first : 1, static_cast<std::size_t>(std::max(0, *last - *first + 1))};
        return {1, low == high ? 1U : 0U, set};
    }

    /// After its opening bracket. Rows end at a bar, and indices stand before a colon. A first row of nothing
    /// but indices heads the columns.
    std::vector<Axis> list(const std::string& name, std::vector<std::string>& items) {
        const bool hasRows = take("|");
        std::array<std::optional<int>, 2> firsts; // Of the rows and of the columns.
        std::vector<std::optional<int>> indices;  // Since the last bar, up to the first item.
        RowList ends{0};
        std::size_t planes = take("|") ? 1 : 0;
        while (!take("]")) {
            const std::string item = until(",|:];");
            if (take(":")) {
                indices.insert(indices.end(), items.empty() ? 1 : 0, wholeNumber(item));
                continue;
            }
            const bool isEmpty = item.empty();
            if (!indices.empty())
                firsts.at(isEmpty ? 1 : 0) = std::exchange(indices, {}).front();
            items.insert(items.end(), isEmpty ? 0 : 1, item);
            requireWithinLimits(1, items.size());
            if (take(","))
                planes += static_cast<std::size_t>(isEmpty);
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
            solution_.cells.emplace_back(name, cellText(until(";")));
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

    void addCells(const std::string& name, std::vector<Axis> axes, std::vector<std::string>& items) {
        std::vector<std::vector<Axis>> shapes;
        findShapes(axes, items.size(), shapes);
        if (shapes.empty())
            throw Error("'{}' has {}, which do not fill its index sets.", name,
                        counted(items.size(), "value"));
        RowList example(axes.size());
        std::ranges::transform(shapes[0], example.begin(), &Axis::size);
        if (shapes.size() > 1)
            solution_.note = fmt::format(
                "The file does not give the sizes of the array '{0}', so it is read as one list. Give them "
                "as in --array '{0}[{1}]', or have MiniZinc write them, with --output-mode json.",
                name, fmt::join(example, ","));
        axes = shapes.size() == 1 ? shapes[0] : std::vector<Axis>{{1, items.size()}};
        CellName cell{name, std::vector<int>(axes.size())};
        for (std::size_t place = 0; place < items.size(); ++place) {
            for (std::size_t axis = axes.size(), rest = place; axis-- > 0; rest /= axes[axis].size)
                cell.indices[axis] = axes[axis].first + static_cast<int>(rest % axes[axis].size);
            solution_.cells.emplace_back(cell.text(), cellText(std::move(items[place])));
        }
    }

    std::string_view rest_;
    SolutionTable::Solution solution_;
};

} // namespace

SolutionTable::Solution readDzn(std::string_view text) {
    return DznReader(text).solution();
}

} // namespace fenceline
