#include "engine/solve/law_variables.h"

#include "engine/solve/identifiers.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

bool isPresence(const Expression& test, const Law& law) {
    return test.is(Operation::Blank) && test.left().isColumn() && test.isNegated() && law.conditions.empty();
}

std::set<std::size_t> blankable(const Result& result) {
    std::set<std::size_t> columns;
    for (const Finding& finding : result.laws)
        for (const Expression& whole : finding.law->expressions())
            whole.forEachPart([&](const Expression& part) {
                if (part.is(Operation::Total) ||
                    (part.is(Operation::Blank) && !isPresence(whole, *finding.law)))
                    std::ranges::copy(columnsOf(part), std::inserter(columns, columns.end()));
            });
    return columns;
}

} // namespace

bool fitsVariables(const Law& law) {
    // Each column of labels is an enumeration of its own, and no text.
    const auto takesText = [](const Expression& part) {
        const bool isOfColumn = part.is(Operation::Among) || part.is(Operation::Blank);
        return !(isOfColumn && part.left().isColumn()) &&
               (std::ranges::count(part.operands, ValueType::Text, &Expression::type) > 0 ||
                (part.type == ValueType::Text && !part.operands.empty()));
    };
    return law.isAboutOneRow() && std::ranges::none_of(law.expressions(), [&](const Expression& each) {
               return each.has(takesText);
           });
}

std::vector<std::string> LawVariables::Variable::memberNames() const {
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const auto& [label, member] : members)
        names.push_back(member);
    return names;
}

LawVariables::LawVariables(const Result& result, Names given) {
    const std::set<std::size_t> mayBeBlank = blankable(result);
    for (const Finding& finding : result.laws) {
        Law law = *finding.law;
        std::erase_if(law.tests, [&](const Expression& test) {
            return isPresence(test, law) && !mayBeBlank.contains(test.left().column);
        });
        if ((law.tests.empty() && law.type != Law::Type::Lookup) || !fitsVariables(law))
            continue;
        for (const std::size_t column : columnsOf(law))
            variables[column].column = &(*result.table)[column];
        for (const Expression& whole : law.expressions())
            whole.forEachPart([this](const Expression& part) {
                if (part.is(Operation::Among) && part.left().isColumn())
                    for (const Expression& label : std::span(part.operands).subspan(1))
                        variables[part.left().column].members[label.name];
            });
        const std::vector<Expression> sides = law.sides();
        for (std::size_t place = 0; place < law.entries.size(); ++place)
            if (const Expression& side = sides[place % sides.size()];
                side.isColumn() && !law.entries[place].empty())
                variables[side.column].members[law.entries[place]];
        laws.emplace_back(&finding, std::move(law));
    }
    giveNames(result, mayBeBlank);
    // The shares of a blend are named too, but are no columns of the table.
    for (std::size_t place = 0; place < std::min(given.size(), result.positions.size()); ++place)
        if (const auto found = variables.find(result.positions[place]); found != variables.end())
            found->second.name = given[place];
}

void LawVariables::giveNames(const Result& result, const std::set<std::size_t>& mayBeBlank) {
    // All are named in one go, so that no two clash.
    words = result.columns;
    std::vector<std::pair<std::string*, std::size_t>> places;
    const auto want = [&](std::string& name, std::string word) {
        places.emplace_back(&name, words.size());
        words.push_back(std::move(word));
    };
    for (auto& [index, variable] : variables) {
        const std::string& name = variable.column->name;
        const auto declared = std::ranges::find(result.positions, index);
        variable.isDeclared = declared != result.positions.end();
        if (variable.isDeclared)
            places.emplace_back(&variable.name, declared - result.positions.begin());
        else
            want(variable.name, name);
    }
    for (auto& [index, variable] : variables) {
        const std::string stem = excerpt(variable.column->name).substr(0, 24);
        if (mayBeBlank.contains(index))
            want(variable.blank, stem + " is blank");
        if (isQuantity(variable.column->type)) {
            variable.members.clear();
            continue;
        }
        want(variable.type, stem + " labels");
        const Codes& codes = result.table->codes(index);
        for (Codes::Code code = 1; code < codes.size(); ++code)
            variable.members[codes.label(code)];
        for (auto& [label, member] : variable.members)
            want(member, fmt::format("{} {}", stem, label));
    }
    const std::vector<std::string> names = identifiers(words);
    for (const auto& [name, place] : places)
        *name = names[place];
}

} // namespace fenceline
