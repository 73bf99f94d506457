#include "engine/samples/made_up.h"

#include "engine/base/random.h"
#include "engine/samples/orders.h"

#include <fmt/ranges.h>

#include <array>

namespace fenceline {
namespace {

std::string headerOf(std::string_view name, std::size_t rows, std::size_t columns) {
    std::string text;
    for (std::size_t cell = 0; cell < rows * columns; ++cell)
        text += fmt::format(R"({}"{}[{},{}]")", cell == 0 ? "" : ",", name, cell / columns + 1,
                            cell % columns + 1);
    return text + '\n';
}

constexpr std::size_t nurses = 8;
constexpr std::size_t days = 14;
using Roster = std::array<std::string_view, nurses * days>;

/// Nobody has an early after a night, more than three nights, or five working days running.
bool isBearable(std::span<const std::string_view> shifts) {
    constexpr std::size_t longestRun = 4;
    const bool isRested =
        shifts.size() <= longestRun || std::ranges::count(shifts.last(longestRun + 1), "off") > 0;
    return isRested && std::ranges::count(shifts, "night") <= 3 &&
           (shifts.size() < 2 || shifts.back() != "early" || shifts[shifts.size() - 2] != "night");
}

/// Each day has two on early, one or two on late, and one on night.
bool fillDay(Roster& roster, std::size_t day, Random& random) {
    constexpr int mostTries = 200;
    for (int tries = 0; tries < mostTries; ++tries) {
        const std::array<std::string_view, nurses> shifts{
            "early", "early", "late", random.below(2) == 0 ? "late" : "off", "night", "off", "off", "off"};
        bool fits = true;
        for (std::size_t nurse = 0; const std::size_t shift : random.choose(nurses, nurses)) {
            roster.at(nurse * days + day) = shifts.at(shift);
            fits = fits && isBearable(std::span(roster).subspan(nurse * days, day + 1));
            ++nurse;
        }
        if (fits)
            return true;
    }
    return false;
}

constexpr std::size_t sudokuSide = 9;
using Sudoku = std::array<std::size_t, sudokuSide * sudokuSide>;

bool fillFrom(Sudoku& grid, std::size_t cell, Random& random) {
    const auto blockOf = [](std::size_t place) {
        return place / sudokuSide / 3 * 3 + place % sudokuSide / 3;
    };
    for (const std::size_t digit :
         cell == grid.size() ? std::vector<std::size_t>() : random.choose(sudokuSide, sudokuSide)) {
        grid.at(cell) = digit + 1;
        bool isFree = true;
        for (std::size_t other = 0; other < cell; ++other)
            isFree = isFree && (grid.at(other) != digit + 1 ||
                                (other / sudokuSide != cell / sudokuSide &&
                                 other % sudokuSide != cell % sudokuSide && blockOf(other) != blockOf(cell)));
        if (isFree && fillFrom(grid, cell + 1, random))
            return true;
    }
    return cell == grid.size();
}

} // namespace

std::span<const MadeUpTable> madeUpTables() {
    static constexpr std::array tables{MadeUpTable{"orders", "Orders", sampleOrders, ordersCsv},
                                       MadeUpTable{"mixes", "Concrete Mixes", 600, mixesCsv},
                                       MadeUpTable{"roster", "Roster", 300, rosterCsv},
                                       MadeUpTable{"sudoku", "Sudoku", 40, sudokuCsv}};
    return tables;
}

const MadeUpTable* findMadeUpTable(std::string_view name) {
    const auto found = std::ranges::find(madeUpTables(), name, &MadeUpTable::name);
    return found == madeUpTables().end() ? nullptr : &*found;
}

std::string mixesCsv(std::size_t rows, std::uint64_t seed) {
    constexpr std::array ages{3, 7, 28, 28, 28, 56, 90};
    Random random(seed);
    std::string text = "cement,slag,water,plasticiser,stone,sand,age,strength\n";
    for (std::size_t row = 0; row < rows; ++row) {
        const double binder = 380 * std::exp(0.17 * random.normal());
        const double slag = binder * std::clamp(0.2 + 0.18 * random.normal(), 0.0, 0.8);
        const double plasticiser = std::max(0.0, 4 + 4 * random.normal());
        const double water = 200 - 3.5 * plasticiser + 9 * random.normal();
        const double stone = 1000 + 50 * random.normal();
        // Sand fills what is left of the volume, and strength falls with the water for each part of binder.
        const double sand = 2.65 * (975 - binder / 3.1 - water - stone / 2.7) + 18 * random.normal();
        const int age = ages.at(random.below(ages.size()));
        const double strength = 115 *
                                std::exp(-2.2 * water / (binder - 0.3 * slag) + 0.06 * random.normal()) *
                                age / (4 + 0.85 * age);
        text += fmt::format("{:.1f},{:.1f},{:.1f},{:.1f},{:.1f},{:.1f},{},{:.2f}\n", binder - slag, slag,
                            water, plasticiser, stone, sand, age, strength);
    }
    return text;
}

std::string rosterCsv(std::size_t rows, std::uint64_t seed) {
    constexpr std::size_t slipEvery = 150;
    Random random(seed);
    std::string text = headerOf("shift", nurses, days);
    for (std::size_t row = 0; row < rows; ++row) {
        Roster roster;
        for (std::size_t day = 0; day < days;)
            day = fillDay(roster, day, random) ? day + 1 : 0;
        if (row % slipEvery == slipEvery / 10)
            *std::find(roster.begin() + random.below(roster.size() / 2), roster.end(), "off") = "night";
        text += fmt::format("{}\n", fmt::join(roster, ","));
    }
    return text;
}

std::string sudokuCsv(std::size_t rows, std::uint64_t seed) {
    Random random(seed);
    std::string text = headerOf("x", sudokuSide, sudokuSide);
    for (std::size_t row = 0; row < rows; ++row) {
        Sudoku grid{};
        fillFrom(grid, 0, random);
        text += fmt::format("{}\n", fmt::join(grid, ","));
    }
    return text;
}

} // namespace fenceline
