#include "engine/judge/tables/law_evidence.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/data/grain.h"
#include "engine/measure/exceptions.h"

namespace fenceline {
namespace {

std::uint64_t printOf(const Column& column, std::size_t row) {
    const double value = column.values[row];
    return mixed(std::isnan(value) ? std::hash<std::string_view>()(column.texts.find(row).value_or(""))
                                   : bitsOf(value));
}

std::vector<std::size_t> sampleOf(const TablePart& part) {
    std::vector<std::size_t> rows = spreadRows(part.rows(), LawEvidence::mostRows);
    auto skipped = part.withheld.begin();
    std::vector<std::pair<std::uint64_t, std::size_t>> printed;
    for (const std::size_t place : rows) {
        while (skipped != part.withheld.end() && *skipped <= place + (skipped - part.withheld.begin()))
            ++skipped;
        printed.emplace_back(0, place + (skipped - part.withheld.begin()));
    }
    for (const std::size_t column : part.columns)
        for (auto& [print, row] : printed)
            print += printOf((*part.table)[column], row);
    // Shuffled, so that the copies of a row do not stay together.
    std::ranges::sort(printed);
    rows = Random(0).choose(rows.size(), rows.size());
    for (std::size_t& row : rows)
        row = printed[row].second;
    return rows;
}

Profile describe(std::size_t index, const CodedTable& table, std::span<const std::size_t> rows) {
    const Column& column = table[index];
    Profile profile{index, column.type, std::vector<std::uint16_t>(rows.size()), {}, {NAN}, {0}};
    const Codes* codes = isQuantity(column.type) ? nullptr : &table.codes(index);
    std::vector<std::pair<double, std::uint16_t>> ranked;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const double cell = codes ? (*codes)[rows[place]] : column.values[rows[place]];
        if (codes ? cell > 0 : !std::isnan(cell))
            ranked.emplace_back(cell, place);
        else
            profile.order.push_back(static_cast<std::uint16_t>(place));
        if (!codes)
            profile.cells.push_back(cell);
        profile.print += printOf(column, rows[place]);
    }
    std::ranges::sort(ranked);
    profile.counts[0] = rows.size() - ranked.size();
    for (const auto& [cell, place] : ranked) {
        if (cell != profile.values.back()) {
            profile.values.push_back(cell);
            profile.counts.push_back(0);
        }
        ++profile.counts.back();
        profile.order.push_back(place);
        profile.levels[place] = static_cast<std::uint16_t>(profile.distinct());
    }
    if (profile.isNumber())
        profile.grain = grainOf(profile.cells, column.values, column.extent);
    return profile;
}

} // namespace

Expression Profile::among(std::span<const std::size_t> some, const CodedTable& table) const {
    if (isNumber() && some.size() == 1)
        return Expression::comparison(expression(), Relation::Equal, Expression::ofNumber(values[some[0]]));
    std::vector<std::string> labels;
    for (const std::size_t level : some)
        labels.push_back(isNumber() ? numberText(values[level])
                                    : table.codes(column).label(static_cast<Codes::Code>(values[level])));
    if (!isNumber())
        std::ranges::sort(labels);
    return Expression::among(column, labels);
}

Strictness strictnessOf(const Expression& test) {
    return test.is(Operation::Blank) ? Strictness::Blank : Strictness::Test;
}

Strictness strictnessOf(const Law& law) {
    return law.isFormula() || limitsStep(law) ? Strictness::Equation
           : law.tests.empty()                ? Strictness::Key
                                              : strictnessOf(law.tests[0]);
}

LawEvidence::LawEvidence(TablePart whole, const Timeline& times)
    : part(std::move(whole)), timeline(times), rows(sampleOf(part)), profiles(part.columns.size()),
      places(table().names().size()) {
    parallelFor(profiles.size(),
                [&](std::size_t index) { profiles[index] = describe(part.columns[index], table(), rows); });
    std::ranges::sort(profiles, {}, [this](const Profile& each) {
        return std::pair(each.print, std::string_view(table().names()[each.column]));
    });
    for (std::size_t place = 0; place < profiles.size(); ++place)
        places[profiles[place].column] = place;
}

std::size_t LawEvidence::mostSlipsSeen(Strictness strictness, std::size_t count) const {
    const std::size_t most = mostExceptions(count, strictness);
    return most + static_cast<std::size_t>(2 * std::sqrt(static_cast<double>(most) * (1 - 1 / weight())));
}

std::vector<const Profile*> LawEvidence::where(const std::function<bool(const Profile&)>& isWanted,
                                               std::size_t most) const {
    std::vector<const Profile*> some;
    for (const Profile& profile : profiles)
        if (some.size() < most && isWanted(profile))
            some.push_back(&profile);
    return some;
}

} // namespace fenceline
