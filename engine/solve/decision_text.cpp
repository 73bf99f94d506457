#include "engine/solve/decision_text.h"

#include "engine/base/error.h"
#include "engine/data/arrays.h"
#include "engine/geometry/domain.h"
#include "engine/measure/slack.h"
#include "engine/model/number.h"
#include "engine/solve/decision.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

constexpr std::size_t mostBlendedShown = 6;

/// To six digits of itself or of a smaller span, but with all that stand before the point.
std::string briefly(double value, double span) {
    return numberText(
        roundTo(value, std::min(decade(span > 0 ? std::min(std::abs(value), 10 * span) : value) - 5, 0)) +
        0.0);
}

std::string valueText(double value, const Result& result) {
    return briefly(value,
                   quantileSpan(result.goal.objective.value_or(Objective()).form, result.points.value()));
}

std::string percentage(double share) {
    return numberText(roundToDigits(100 * share, 2)) + '%';
}

std::string failure(const Decision& decision) {
    if (decision.solution.status == Solution::Status::Unbounded)
        return "There is no optimum: no constraint that is switched on limits this objective.";
    if (decision.solution.status != Solution::Status::Infeasible)
        return "No feasible point was found.";
    const std::string conflict = fmt::format("{}", fmt::join(decision.conflict, "; "));
    if (decision.warrant == Warrant::Rows)
        return fmt::format("There is no optimum: no row, and no blend of rows, {}.",
                           conflict.empty() ? "keeps the constraints" : "has " + conflict);
    if (decision.conflict.size() < 2)
        return fmt::format("There is no optimum: no point with whole numbers where the rows have them, and "
                           "within the rules, {}.",
                           conflict.empty() ? "was found" : "has " + conflict);
    return fmt::format("There is no optimum, as these cannot all hold: {}.", conflict);
}

std::string whereabouts(const Decision& decision) {
    const std::string outside =
        fmt::format("outside the rows by {} of a column's range", percentage(decision.distance));
    if (decision.warrant == Warrant::Arrays)
        return "It keeps the rules over the arrays.";
    if (std::isinf(decision.distance))
        return "No row is like it, so it may not be real.";
    if (decision.distance > 0)
        return decision.warrant == Warrant::SharpLimits
                   ? fmt::format("Only sharp limits hold it, so it is their corner. That is {}.", outside)
                   : fmt::format("It is {}, where nothing was observed, so it may not be real.", outside);
    return decision.shares.size() == 1
               ? fmt::format("It is row {}.", decision.shares[0].row + 1)
               : fmt::format("It is among the rows: a blend of {} of them.", decision.shares.size());
}

void addRemarksOnLaws(const Decision& decision, const Result& result, std::vector<std::string>& all) {
    std::vector<std::string> names;
    for (const std::size_t column : decision.held)
        names.push_back(result.table->names()[column]);
    if (!names.empty())
        all.push_back(fmt::format("To keep the laws, only rows with the same {} were blended.",
                                  fmt::join(names, ", ")));
    names.clear();
    for (const std::vector<Finding>* some : {&result.laws, &result.goal.supposed})
        for (const Finding& law : *some)
            if (std::ranges::count(decision.leftOut, law.id) > 0)
                names.push_back(excerpt(result.textOf(law)));
    if (!names.empty())
        all.push_back(
            fmt::format(fmt::runtime(decision.warrant == Warrant::Arrays
                                         ? "The search cannot use {}, so the MiniZinc export may find better."
                                         : "This point breaks: {}."),
                        fmt::join(names, "; ")));
}

void addRemarksOnReliance(const Reliance& reliance, const Result& result, std::vector<std::string>& all) {
    const auto& [row, weight] = reliance.share;
    if (weight < 1)
        all.push_back(fmt::format("It rests mostly on one row: {} of it is row {}.",
                                  percentage(std::min(weight, 0.99)), row + 1));
    for (const std::size_t place : reliance.neighbours.empty() ? RowList() : reliance.columns) {
        const Column& column = (*result.table)[result.positions[place]];
        std::vector<std::string> cells;
        for (const std::size_t neighbour : reliance.neighbours)
            cells.push_back(excerpt(column.cell(neighbour)));
        all.push_back(fmt::format("In row {}, {} is {}. In the rows most like it (rows {}), it is {}.",
                                  row + 1, column.name, excerpt(column.cell(row)),
                                  fmt::join(rowNumbers(reliance.neighbours), ", "), fmt::join(cells, "; ")));
    }
}

std::vector<std::string> remarksOn(const Decision& decision, const Result& result) {
    std::vector<std::string> all;
    if (decision.hasPoint())
        all.push_back(whereabouts(decision));
    else if (decision.warrant == Warrant::Rows && std::isfinite(decision.distance) && decision.distance > 0)
        // Rounded up.
        all.push_back(fmt::format("A leeway of {} would allow it.", percentage(decision.distance * 1.05)));
    for (const std::size_t column :
         decision.hasPoint() ? RowList() : columnsOf(result.goal.objective.value_or(Objective()).form))
        if (result.extents[column].count < result.rows)
            all.push_back(fmt::format("Only rows with a number in {} count.", result.columns[column]));
    if (decision.amongRows && decision.distance > 0)
        all.push_back(fmt::format(
            "Among the rows it is {}, so the leeway gains {}.", valueText(*decision.amongRows, result),
            numberText(roundToDigits(std::abs(*decision.amongRows - decision.solution.value), 4))));
    const bool isThatRow =
        decision.distance == 0 && decision.shares.size() == 1 && decision.shares[0].row == decision.bestRow;
    if (decision.bestRow && !isThatRow)
        all.push_back(fmt::format("The best real row{} is row {}, at {}.",
                                  result.goal.supposed.empty() ? "" : " that meets the conditions",
                                  *decision.bestRow + 1, valueText(decision.bestRowValue, result)));
    else if (decision.hasPoint() && !decision.bestRow)
        all.emplace_back("No single row meets the conditions.");
    if (decision.reliance)
        addRemarksOnReliance(*decision.reliance, result, all);
    addRemarksOnLaws(decision, result, all);
    return all;
}

TextGrid columnGrid(const Decision& decision, const Result& result) {
    const Table& table = result.table->table();
    RowList rows;
    TextGrid grid{{"Column", "Optimum"}};
    const std::span shares = std::span(decision.shares)
                                 .first(decision.warrant == Warrant::Rows || decision.distance == 0
                                            ? std::min(decision.shares.size(), mostBlendedShown)
                                            : 0);
    if (decision.bestRow && std::ranges::count(shares, *decision.bestRow, &Share::row) == 0) {
        rows.push_back(*decision.bestRow);
        grid[0].push_back(fmt::format("Best row ({})", rows[0] + 1));
    }
    for (const auto& [row, weight] : shares) {
        rows.push_back(row);
        grid[0].push_back(shares.size() == 1 ? fmt::format("Row {}", row + 1)
                                             : fmt::format("{} of row {}", percentage(weight), row + 1));
    }
    CellsOfRow cells = decision.cells;
    for (std::size_t place = 0; place < result.positions.size(); ++place)
        cells.try_emplace(result.positions[place],
                          briefly(decision.solution.point[place], unitOf(result.extents[place])));
    for (const std::size_t column :
         except(result.part.columns, cellsOf(findArrays(result.part, result.positions)))) {
        grid.push_back({oneLine(table.columns[column].name), excerpt(cells[column])});
        for (const std::size_t row : rows)
            grid.back().push_back(excerpt(table.columns[column].cell(row)));
    }

    const Objective goal = result.goal.objective.value_or(Objective());
    const Points& points = result.points.value();
    grid.insert(grid.begin() + 1, {"Objective", valueText(decision.solution.value, result)});
    for (const std::size_t row : rows)
        grid[1].push_back(
            valueText(points.valueOf(goal.form, points.rowAt(row).value_or(0)) + goal.constant, result));
    return grid;
}

TextGrid tradeGrid(const Decision& decision, const Result& result) {
    TextGrid grid{{"What holds it back", "Loosened to", "Optimum", "Change"}};
    const auto addLine = [&](const std::string& limit, const std::string& loosened, double value) {
        if (const double change = value - decision.solution.value; change != 0)
            grid.push_back({limit, loosened, valueText(value, result),
                            (change > 0 ? "+" : "") + numberText(roundToDigits(change, 3))});
    };
    for (const auto& [limit, loosened, value] : decision.trades)
        addLine(limit, loosened, value);
    if (decision.fartherOut)
        addLine("staying near the rows", "a leeway of " + leewayText(decision.nextLeeway),
                *decision.fartherOut);
    return grid.size() > 1 ? grid : TextGrid();
}

std::vector<TextGrid> arrayGrids(const Decision& decision, const Result& result) {
    std::vector<TextGrid> grids;
    for (const Array& array : findArrays(result.part, result.positions))
        if (std::ranges::all_of(array.columns,
                                [&](std::size_t column) { return decision.cells.contains(column); }))
            grids.push_back(arrayGrid(array, [&](std::size_t column) { return decision.cells.at(column); }));
    return grids;
}

TextGrid sweepGrid(const Result& result) {
    if (!result.goal.sweep)
        return {};
    TextGrid grid{{formText(result.goal.sweep->form, result.columns), "Optimum"}};
    for (const auto& [limit, value] : result.goal.sweep->steps)
        grid.push_back({numberText(limit), valueText(value, result)});
    return grid;
}

} // namespace

DecisionText accountOf(const Result& result) {
    const Decision& decision = *result.goal.decision;
    if (!decision.hasPoint())
        return {failure(decision), remarksOn(decision, result), {}, {}, sweepGrid(result)};
    return {
        fmt::format("The {} is {}.",
                    decision.solution.status == Solution::Status::Optimal ? "optimum" : "best value found",
                    valueText(decision.solution.value, result)),
        remarksOn(decision, result),
        columnGrid(decision, result),
        tradeGrid(decision, result),
        sweepGrid(result),
        arrayGrids(decision, result)};
}

TextGrid arrayGrid(const Array& array, const std::function<std::string(std::size_t column)>& cellOf) {
    const std::size_t length = array.shape.back();
    TextGrid grid{{oneLine(array.name)}};
    for (std::size_t place = 0; place < array.columns.size(); ++place) {
        const std::vector<int> indices = array.cellAt(place).indices;
        if (place < length)
            grid[0].push_back(std::to_string(indices.back()));
        if (place % length == 0)
            grid.push_back({fmt::format("{}", fmt::join(indices.begin(), indices.end() - 1, ","))});
        grid.back().push_back(excerpt(cellOf(array.columns[place])));
    }
    return grid;
}

std::string gridText(const TextGrid& grid) {
    std::vector<std::size_t> widths(grid.empty() ? 0 : grid[0].size());
    for (const std::vector<std::string>& line : grid)
        for (std::size_t place = 0; place < line.size(); ++place)
            widths[place] = std::max(widths[place], line[place].size());
    std::string text;
    for (const std::vector<std::string>& line : grid) {
        text += fmt::format("{:{}}", line[0], widths[0]);
        for (std::size_t place = 1; place < line.size(); ++place)
            text += fmt::format("  {:>{}}", line[place], widths[place]);
        text += '\n';
    }
    return text;
}

std::string leewayText(double leeway) {
    return std::isinf(leeway) ? "free" : numberText(roundToDigits(100 * leeway, 12)) + '%';
}

double parseLeeway(std::string_view text) {
    if (text == "free")
        return infinity;
    const std::optional<double> number =
        parseNumber(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
    if (!number || *number < 0 || *number > 100)
        throw Error("The leeway is a percentage from 0 to 100, or 'free', and not '{}'.", text);
    return *number / 100;
}

} // namespace fenceline
