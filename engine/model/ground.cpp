#include "engine/model/indexed_grammar.h"
#include "engine/model/lanes.h"

#include <fmt/ranges.h>

namespace fenceline {
namespace {

/// Steps of the loops, and parts that they make.
constexpr std::size_t mostSteps = 20'000'000;

bool isTruth(const Phrase& phrase) {
    const Operation operation = phrase.operation;
    return (operation >= Operation::Compare && operation <= Operation::Implies) ||
           operation >= Operation::AllDifferent;
}

void addColumns(const Ground& ground, std::vector<std::size_t>& columns) {
    if (ground.operation == Operation::Element)
        columns.push_back(ground.place);
    for (const Ground& operand : ground.operands)
        addColumns(operand, columns);
}

void keepEachOnce(std::vector<std::size_t>& columns) {
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
}

class Grounder {
public:
    Grounder(IndexedRule& rule, const CellIndex& cells) : rule_(rule), cells_(cells) {}

    void addSlices(const Phrase& phrase) {
        if (phrase.operation == Operation::Forall)
            return forEach(phrase, 2, [&] { addSlices(phrase.operands[0]); });
        IndexedRule::Slice slice{of(phrase)};
        addColumns(slice.test, slice.columns);
        keepEachOnce(slice.columns);
        for (const auto& [name, value] : indices_)
            slice.indices += fmt::format("{}{} = {}", slice.indices.empty() ? "" : ", ", *name, value);
        rule_.columns.insert(rule_.columns.end(), slice.columns.begin(), slice.columns.end());
        rule_.slices.push_back(std::move(slice));
    }

private:
    void step() {
        if (++steps_ > mostSteps)
            throw Error("Written out, the rule has more than {} parts", fmt::group_digits(mostSteps));
    }

    int whole(const Phrase& phrase) {
        const Ground value = of(phrase);
        if (value.operation != Operation::Number || !isWhole(value.number) || std::abs(value.number) > 1e9)
            throw Error("'{}' must be a whole number that follows from the indices", Phrasing().text(phrase));
        return static_cast<int>(value.number);
    }

    void forEach(const Phrase& loop, std::size_t place, const std::function<void()>& visit) {
        if (place == loop.operands.size())
            return whole(loop.operands[1]) == 0 ? void() : visit();
        const Phrase& index = loop.operands[place];
        const int last = whole(index.operands[1]);
        for (indices_.emplace_back(&index.name, whole(index.operands[0])); indices_.back().second <= last;
             ++indices_.back().second)
            forEach(loop, place + 1, visit);
        indices_.pop_back();
    }

    Ground element(const Phrase& phrase) {
        std::vector<int> at(phrase.operands.size());
        std::ranges::transform(phrase.operands, at.begin(),
                               [this](const Phrase& each) { return whole(each); });
        if (const auto parameter = rule_.parameters.find(phrase.name); parameter != rule_.parameters.end()) {
            const auto& [shape, values] = parameter->second;
            std::size_t place = 0;
            const auto isWithin = [&](int index, std::size_t size) {
                place = place * size + index - 1;
                return index >= 1 && static_cast<std::size_t>(index) <= size;
            };
            if (std::ranges::equal(at, shape, isWithin))
                return {.number = values[place]};
        } else if (const Cell* cell = cells_.find(phrase.name, at)) {
            return {.operation = Operation::Element,
                    .isText = cell->holdsLabels,
                    .place = static_cast<std::uint32_t>(cell->column)};
        }
        if (at.empty())
            throw Error("'{}' is no index, nor a column of whole numbers", phrase.name);
        throw Error("There is no {}[{}]", phrase.name, fmt::join(at, ","));
    }

    /// Labels go only with labels, and only where `mayBeText`.
    static void requireAlike(std::span<const Ground> parts, bool mayBeText, const Phrase& whole) {
        const auto texts = std::ranges::count_if(parts, &Ground::isText);
        if (texts > 0 && (!mayBeText || texts < std::ssize(parts)))
            throw Error("'{}' computes with labels, which can only be equal to or differ from other labels",
                        Phrasing().text(whole));
    }

    Ground label(const std::string& text) {
        const auto place =
            static_cast<std::size_t>(std::ranges::find(rule_.labels, text) - rule_.labels.begin());
        if (place == rule_.labels.size())
            rule_.labels.push_back(text);
        return {.operation = Operation::Label,
                .isText = true,
                .place = static_cast<std::uint32_t>(place),
                .number = labelNumber(text)};
    }

    /// Each place may differ only if all before it are equal.
    static Ground lexical(std::vector<Ground> comparisons, Relation relation) {
        const bool rises = relation < Relation::Equal;
        const auto as = [](Ground comparison, Relation wanted) {
            if (comparison.operation != Operation::Compare)
                throw Error("lex needs a cell on one side");
            comparison.operands[1].relation = wanted;
            return comparison;
        };
        Ground all{Operation::And};
        Ground before{Operation::And};
        for (const Ground& comparison : comparisons) {
            const Relation loose = rises ? Relation::AtMost : Relation::AtLeast;
            all.operands.push_back(
                {.operation = Operation::Implies,
                 .operands = {before,
                              as(comparison, &comparison == &comparisons.back() ? relation : loose)}});
            before.operands.push_back(as(comparison, Relation::Equal));
        }
        return all;
    }

    Ground loop(const Phrase& phrase) {
        constexpr std::size_t longestWord = 200;
        constexpr std::array operations{Operation::Add,   Operation::Add,          Operation::Most,
                                        Operation::Least, Operation::AllDifferent, Operation::Circuit,
                                        Operation::And,   Operation::And,          Operation::Or};
        Ground all{operations.at(static_cast<std::size_t>(phrase.operation) -
                                 static_cast<std::size_t>(Operation::Sum))};
        const Phrase& body = phrase.operands[0];
        if ((phrase.operation == Operation::Count || phrase.operation >= Operation::Forall) && !isTruth(body))
            throw Error("'{}' must be true or false", Phrasing().text(body));
        forEach(phrase, 2, [&] { all.operands.push_back(of(body)); });
        requireAlike(all.operands, phrase.operation == Operation::AllDifferent, phrase);
        all.number = phrase.operation == Operation::Circuit ? whole(phrase.operands[2].operands[0]) : 0;
        if (phrase.operation == Operation::Lexical && all.operands.size() > longestWord)
            throw Error("lex takes at most {} places", longestWord);
        if (all.operands.empty() &&
            (phrase.operation == Operation::Most || phrase.operation == Operation::Least ||
             phrase.operation == Operation::Circuit))
            throw Error("'{}' is of nothing", Phrasing().text(phrase));
        return phrase.operation == Operation::Lexical
                   ? lexical(std::move(all.operands), body.operands[1].relation)
                   : all;
    }

    Ground combination(const Phrase& phrase) {
        Ground all{phrase.operation};
        for (const Phrase& operand : phrase.operands) {
            if (phrase.operation >= Operation::Not && !isTruth(operand))
                throw Error("'{}' must be true or false", Phrasing().text(operand));
            Ground& part = all.operands.emplace_back(of(operand));
            part.relation = operand.relation;
            part.isSubtracted = operand.isSubtracted;
        }
        const bool isEquation = phrase.operation == Operation::Compare && phrase.operands.size() == 2 &&
                                (phrase.operands[1].relation == Relation::Equal ||
                                 phrase.operands[1].relation == Relation::Unequal);
        requireAlike(all.operands, isEquation, phrase);
        const bool divides = phrase.operation == Operation::Divide || phrase.operation == Operation::Modulo;
        if (divides && whole(phrase.operands[1]) <= 0)
            throw Error("div and mod take a divisor of 1 or more");
        return all;
    }

    Ground of(const Phrase& phrase) {
        step();
        switch (phrase.operation) {
        case Operation::Number: return {.number = phrase.number};
        case Operation::Label: return label(phrase.name);
        case Operation::Element: return element(phrase);
        case Operation::Index:
            return {.number = static_cast<double>(
                        std::find_if(indices_.rbegin(), indices_.rend(), [&](const auto& each) {
                            return *each.first == phrase.name;
                        })->second)};
        default: break;
        }
        Ground all = phrase.operation < Operation::Sum ? combination(phrase) : loop(phrase);
        if (std::ranges::any_of(all.operands,
                                [](const Ground& each) { return each.operation != Operation::Number; }))
            return all;
        return {.number = valuesOf<1>(all, [](std::size_t /*column*/) { return Lanes<1>{}; })[0]};
    }

    IndexedRule& rule_;
    const CellIndex& cells_;
    std::vector<std::pair<const std::string*, int>> indices_;
    std::size_t steps_ = 0;
};

} // namespace

void ground(IndexedRule& rule, const CellIndex& cells) {
    Grounder(rule, cells).addSlices(rule.phrase);
    keepEachOnce(rule.columns);
    for (const std::size_t column : rule.columns)
        rule.cells.push_back(cells.at(column));
}

bool isStatement(const IndexedRule& rule) {
    const Phrase* body = &rule.phrase;
    while (body->operation == Operation::Forall)
        body = body->operands.data();
    return isTruth(*body) && !rule.columns.empty();
}

} // namespace fenceline
