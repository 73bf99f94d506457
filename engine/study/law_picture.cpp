#include "engine/study/law_picture.h"

#include "engine/model/law_text.h"

#include <fmt/format.h>

#include <map>

namespace fenceline {
namespace {

constexpr std::size_t mostPoints = 1500;
constexpr std::size_t mostBars = 14;

LawPicture captioned(LawPicture picture, std::size_t rows) {
    if (rows > mostPoints)
        picture.caption += fmt::format(" This is a sample of {}.", counted(picture.points.size(), "row"));
    if (std::ranges::any_of(picture.points, [spans = picture.spans()](const LawPicture::Point& point) {
            return point.across < spans[0].min || point.across > spans[0].max || point.up < spans[1].min ||
                   point.up > spans[1].max;
        }))
        picture.caption += " A red point at the edge lies farther out.";
    return picture;
}

/// What orders the rows, if it looks at other rows.
std::size_t columnToShow(const Expression& test) {
    std::size_t column = columnsOf(test).back();
    test.forEachPart([&](const Expression& part) {
        if (part.is(Operation::Window)) {
            const RowList order = columnsOf(part.right());
            column = order.empty() ? columnsOf(test).front() : order.front();
        }
    });
    return column;
}

LawPicture scatterOf(const Expression& test, const LawTally& found, const TablePart& part) {
    const CodedTable& table = *part.table;
    const auto isDate = [&](const Expression& each) {
        return each.isColumn() ? table[each.column].type == ColumnType::Date
                               : each.function && each.type == ValueType::Date;
    };
    Expression across = test.right();
    Expression up = test.left();
    Relation relation = test.relation;
    LawPicture picture;
    const auto isNumber = [](const Expression& side) { return !side.has(&Expression::isColumn); };
    const bool isBand = test.operands.size() == 3 && isNumber(test.left()) && isNumber(test.right());
    // The lag between two dates is small beside the dates themselves, so it gets an axis of its own.
    if (isDate(test.left()) && isDate(test.right())) {
        across = test.left();
        up = Expression::of(Operation::Add, {test.right(), test.left().inverse()});
        relation = relation == Relation::Equal ? relation : test.negated().relation;
        picture.levels = {0};
    } else if (isNumber(test.right())) {
        across = Expression::ofColumn(columnToShow(test));
        picture.levels = {BoundExpression(test.right(), table)({})};
        if (isBand) {
            up = test.operands[1];
            picture.levels.push_back(BoundExpression(test.left(), table)({}));
        }
    }
    picture.axes = {{{expressionText(across, table.names()), isDate(across)},
                     {expressionText(up, table.names()), isDate(up)}}};
    const std::string_view side = relation < Relation::Equal ? "up to" : "down to";
    picture.caption = isBand ? "Each row is a point. The law lets them lie between the dashed lines."
                             : fmt::format("Each row is a point. The law lets them lie {} the dashed line.",
                                           relation == Relation::Equal ? "only on" : side);
    RowList broken = spreadRows(found.faults.size(), mostPoints / 3);
    for (std::size_t& row : broken)
        row = found.faults[row].row;
    const BoundExpression acrossAt(across, table);
    const BoundExpression upAt(up, table);
    for (const std::size_t row : united(except(spreadRows(table.rows(), mostPoints), part.withheld), broken))
        if (const LawPicture::Point point{acrossAt({row}), upAt({row}), found.find(row) != nullptr};
            std::isfinite(point.across + point.up))
            picture.points.push_back(point);
    return captioned(picture, table.rows());
}

/// Of so many sides of a key or a lookup.
std::string labelsAt(const RowTests& keys, std::size_t first, std::size_t count, std::size_t row) {
    std::string text;
    for (std::size_t side = first; side < first + count; ++side) {
        const Codes& codes = keys.codesOf(side);
        text += (side == first ? "" : ", ") + (codes[row] == 0 ? "blank" : codes.label(codes[row]));
    }
    return excerpt(text);
}

/// A bar for each value of the key. Those with broken rows come first, and then the most common.
LawPicture valuesOf(const Law& law, const LawTally& found, const TablePart& part) {
    const CodedTable& table = *part.table;
    const RowTests keys(law, table);
    const std::size_t value = law.key.size();
    std::vector<std::pair<std::uint64_t, std::size_t>> rows;
    part.forEachRow(0, table.rows(), [&](std::size_t row) {
        if (const std::uint64_t each = keys.keyAt({row}); each != 0)
            rows.emplace_back(each, row);
    });
    if (!std::ranges::is_sorted(rows))
        std::ranges::sort(rows);
    std::vector<std::tuple<std::size_t, std::size_t, std::size_t>>
        groups; // Broken, kept, and one of its rows.
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::size_t row = rows[index].second;
        if (index == 0 || rows[index].first != rows[index - 1].first)
            groups.emplace_back(0, 0, row);
        auto& [broken, kept, example] = groups.back();
        const bool isBroken = found.find(row) != nullptr;
        ++(isBroken ? broken : kept);
        example =
            isBroken || (law.type == Law::Type::Lookup && keys.codesOf(value)[row] == 0) ? example : row;
    }
    const std::size_t shown = std::min(groups.size(), mostBars);
    std::ranges::partial_sort(groups, groups.begin() + static_cast<std::ptrdiff_t>(shown), std::greater());
    LawPicture picture{
        fmt::format("The rows for {} of {}{}.", shown == groups.size() ? "each" : std::to_string(shown),
                    counted(groups.size(), "value"), shown == groups.size() ? "" : ", the most common")};
    for (const auto& [broken, kept, row] : std::span(groups).first(shown))
        picture.bars.push_back(
            {labelsAt(keys, 0, value, row),
             law.type == Law::Type::Lookup ? "→ " + labelsAt(keys, value, law.values().size(), row) : "",
             kept, broken});
    return picture;
}

/// For each test: the rows that meet the condition, and the others.
LawPicture splitOf(const Law& law, const TablePart& part) {
    const CodedTable& table = *part.table;
    const RowTests tests(law, table);
    const bool hasOthers = !law.conditions.empty();
    const std::size_t count = std::min(law.tests.size(), hasOthers ? mostBars / 2 : mostBars);
    LawPicture picture{hasOthers ? fmt::format("How often it is true where {}, and how often elsewhere.",
                                               excerpt(testsText(law.conditions, table.names())))
                                 : "The rows in which it is true."};
    if (count < law.tests.size())
        picture.caption += fmt::format(" These are the first {} of its {} parts.", count, law.tests.size());
    for (const Expression& test : std::span(law.tests).first(count)) {
        picture.bars.push_back(
            {excerpt(testsText({&test, 1}, table.names())), hasOthers ? "under the condition" : ""});
        picture.bars.push_back({"", "in the other rows"});
    }
    part.forEachRow(0, table.rows(), [&](std::size_t row) {
        const bool applies = tests.meetsConditions({row});
        for (std::size_t index = 0; index < count; ++index) {
            LawPicture::Bar& bar = picture.bars[2 * index + (applies ? 0 : 1)];
            const Truth truth = tests.ofTest(index, {row});
            bar.kept += truth == Truth::True ? 1 : 0;
            (applies ? bar.broken : bar.other) += truth == Truth::False ? 1 : 0;
        }
    });
    std::erase_if(picture.bars, [&](const LawPicture::Bar& bar) { return !hasOthers && bar.label.empty(); });
    return picture;
}

} // namespace

std::string LawPicture::Bar::countText() const {
    return rows() == kept ? counted(kept, "row")
                          : fmt::format("{} of {}", fmt::group_digits(kept), counted(rows(), "row"));
}

std::array<Extent, 2> LawPicture::spans() const {
    const bool allBreak = std::ranges::all_of(points, &Point::isBroken);
    const bool isSquare = levels.empty() && curve.empty();
    std::array<std::vector<double>, 2> values{{{}, levels}};
    for (const std::vector<Point>* some : {&points, &curve})
        for (const Point& point : *some)
            if (!point.isBroken || allBreak) {
                values[0].push_back(point.across);
                values.at(isSquare ? 0 : 1).push_back(point.up);
            }
    std::array extents{extentOf(values[0]), extentOf(values.at(isSquare ? 0 : 1))};
    for (Extent& extent : extents) {
        const double margin =
            extent.span() > 0 ? 0.08 * extent.span() : std::max(1.0, extent.magnitude() / 10);
        extent = {extent.min - margin, extent.max + margin};
    }
    return extents;
}

std::vector<std::array<LawPicture::Point, 2>> LawPicture::edges() const {
    std::vector<std::array<Point, 2>> all;
    for (const double level : levels)
        all.push_back({{{-infinity, level}, {infinity, level}}});
    if (levels.empty() && curve.empty())
        all.push_back({{{-infinity, -infinity}, {infinity, infinity}}});
    return all;
}

LawPicture pictureOf(const Constraint& constraint, const RowList& broken, const Points& points) {
    const RowList columns = columnsOf(constraint.form);
    const Form across{{columns.front(), 1}};
    const bool isAlone = columns.size() == 1;
    LawPicture picture{"Each row is a point, and the limit is dashed.",
                       {{{isAlone ? "Row" : formText(across, points.names())},
                         {formText(constraint.form, points.names())}}}};
    for (const double level : {constraint.lower, constraint.upper})
        if (std::isfinite(level))
            picture.levels.push_back(level);
    RowList rows = spreadRows(broken.size(), mostPoints / 3);
    for (std::size_t& row : rows)
        row = points.rowAt(broken[row]).value_or(0);
    for (const std::size_t row : united(points.spread(mostPoints), rows))
        if (const LawPicture::Point point{isAlone ? static_cast<double>(points.tableRow(row) + 1)
                                                  : points.valueOf(across, row),
                                          points.valueOf(constraint.form, row),
                                          std::ranges::binary_search(broken, points.tableRow(row))};
            std::isfinite(point.across + point.up))
            picture.points.push_back(point);
    return captioned(picture, points.rows());
}

LawPicture pictureOf(const Law& law, const LawTally& found, const TablePart& part) {
    if (law.type != Law::Type::Tests)
        return valuesOf(law, found, part);
    if (!law.conditions.empty() || law.tests.size() != 1 || law.tests[0].is(Operation::Blank) ||
        law.tests[0].tiesBlanks())
        return splitOf(law, part);
    const Expression& only = law.tests[0];
    if (law.isAboutSingleColumns() && (only.left().isColumn() || only.right().isColumn()))
        return valuesOf(Law::ofKey(columnsOf(only)), found, part);
    const bool isOrder =
        only.is(Operation::Compare) && !only.isNegated() && only.left().type != ValueType::Text;
    return isOrder ? scatterOf(only, found, part) : splitOf(law, part);
}

} // namespace fenceline
