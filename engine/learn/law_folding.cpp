#include "engine/learn/law_folding.h"

namespace fenceline {
namespace {

/// The two columns of a law that takes the blanks of one for those of the other, if they are the very same.
RowList twinsOf(const Law& law, const CodedTable& table) {
    if (law.conditions.size() != 1 || !law.conditions[0].is(Operation::Blank) ||
        !law.tests[0].is(Operation::Blank))
        return {};
    const RowList columns = unitedAll(std::array{columnsOf(law)});
    return table.blanks(columns.front()) == table.blanks(columns.back()) ? columns : RowList();
}

/// Each set of twins takes the place of its first law.
void foldTwins(TakenLaws& taken, const TablePart& part) {
    const CodedTable& table = *part.table;
    std::vector<std::pair<std::size_t, RowList>> sets;
    TakenLaws folded;
    for (auto& each : taken) {
        const RowList twins = twinsOf(each.first, table);
        const auto set = std::ranges::find_if(sets, [&](const auto& other) {
            return !twins.empty() && table.blanks(other.second[0]) == table.blanks(twins[0]);
        });
        if (set != sets.end()) {
            set->second = united(set->second, twins);
            continue;
        }
        if (!twins.empty())
            sets.emplace_back(folded.size(), twins);
        folded.push_back(std::move(each));
    }
    for (const auto& [place, columns] : sets) {
        Law law;
        for (const std::size_t column : std::span(columns).subspan(1))
            law.tests.push_back(Expression::comparison(Expression::blank(columns[0]), Relation::Equal,
                                                       Expression::blank(column)));
        folded[place] = {std::move(law), LawTally{part.rows()}};
    }
    taken = std::move(folded);
}

bool joins(const Law& one, const Law& other) {
    if (one.type == Law::Type::Lookup)
        return other.type == Law::Type::Lookup && one.key == other.key;
    return one.conditions == other.conditions &&
           (!one.conditions.empty() || (isPresence(one) && isPresence(other)));
}

Law joined(std::span<const Law> laws, const TablePart& part) {
    Law all = laws[0];
    if (all.type == Law::Type::Lookup) {
        all.value = {Operation::List};
        for (const Law& law : laws)
            all.value.operands.push_back(law.value);
        std::ranges::sort(all.value.operands, {}, &Expression::column);
        return withEntries(std::move(all), part);
    }
    for (const Law& law : laws.subspan(1))
        all.tests.push_back(law.tests[0]);
    std::ranges::stable_sort(all.tests, {}, [](const Expression& test) {
        return std::tuple(test.operation != Operation::Blank,
                          test.operation == Operation::Blank && test.isNegated(), test.left().column);
    });
    return all;
}

} // namespace

bool isPresence(const Law& law) {
    return law.isAboutSingleColumns() && law.tests[0].operation == Operation::Blank;
}

void fold(TakenLaws& taken, const TablePart& part) {
    foldTwins(taken, part);
    std::vector<std::vector<Law>> groups;
    TakenLaws folded;
    for (auto& [law, found] : taken) {
        auto group = std::ranges::find_if(
            groups, [&law = law](const std::vector<Law>& some) { return joins(law, some[0]); });
        if (group == groups.end()) {
            group = groups.emplace(group);
            folded.emplace_back(Law(), std::move(found));
        }
        group->push_back(std::move(law));
    }
    for (std::size_t place = 0; place < groups.size(); ++place) {
        auto& [law, found] = folded[place];
        law = groups[place].size() == 1 ? std::move(groups[place][0]) : joined(groups[place], part);
        if (groups[place].size() > 1)
            found = tally(law, part);
    }
    taken = std::move(folded);
}

} // namespace fenceline
