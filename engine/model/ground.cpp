#include "engine/base/error.h"
#include "engine/model/functions.h"
#include "engine/model/law_text.h"
#include "engine/model/rewrite.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace fenceline {
namespace {

/// Steps of the loops, and parts that they make.
constexpr std::size_t mostSteps = 20'000'000;

void keepEachOnce(std::vector<std::size_t>& columns) {
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
}

void rename(Expression& phrase, const std::string& name, const std::string& other, bool isArrayToo) {
    if (phrase.is(Operation::Element) && phrase.name == name && !phrase.operands.empty() &&
        !(phrase.isQuoted && isArrayToo))
        phrase.name = other;
    for (Expression& operand : phrase.operands)
        rename(operand, name, other, isArrayToo);
}

/// So that none hides a column or an array: beside the column cost, the parameter is cost2.
void renameParameters(IndexedRule& rule, const CellIndex& cells) {
    std::map<std::string, Parameter> renamed;
    for (auto& [name, parameter] : rule.parameters) {
        std::string free = name;
        for (int copy = 2;
             cells.has(free) || (free != name && (rule.parameters.contains(free) || renamed.contains(free)));
             ++copy)
            free = name + std::to_string(copy);
        if (free != name)
            rename(rule.phrase, name, free, cells.find(name, {}) == nullptr);
        renamed[free] = std::move(parameter);
    }
    rule.parameters = std::move(renamed);
}

class Grounder {
public:
    Grounder(IndexedRule& rule, const CellIndex& cells) : rule_(rule), cells_(cells) {}

    void addSlices(const Expression& phrase) {
        if (phrase.operation == Operation::Forall)
            return forEach(phrase, 2, [&] { addSlices(phrase.operands[0]); });
        IndexedRule::Slice slice{of(phrase)};
        slice.test.forEachPart([&](const Expression& part) {
            if (part.isColumn())
                slice.columns.push_back(part.column);
        });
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

    int whole(const Expression& phrase) {
        const Expression value = of(phrase);
        if (value.operation != Operation::Number || !isWhole(value.number) || std::abs(value.number) > 1e9)
            throw Error("'{}' must be a whole number that follows from the indices", expressionText(phrase));
        return static_cast<int>(value.number);
    }

    void forEach(const Expression& loop, std::size_t place, const std::function<void()>& visit) {
        if (place == loop.operands.size())
            return whole(loop.operands[1]) == 0 ? void() : visit();
        const Expression& index = loop.operands[place];
        const int last = whole(index.operands[1]);
        for (indices_.emplace_back(&index.name, whole(index.operands[0])); indices_.back().second <= last;
             ++indices_.back().second)
            forEach(loop, place + 1, visit);
        indices_.pop_back();
    }

    Expression cellAt(const std::string& name, std::span<const int> at) const {
        if (const auto parameter = rule_.parameters.find(name); parameter != rule_.parameters.end()) {
            const auto& [shape, values] = parameter->second;
            std::size_t place = 0;
            const auto isWithin = [&](int index, std::size_t size) {
                place = place * size + index - 1;
                return index >= 1 && static_cast<std::size_t>(index) <= size;
            };
            if (std::ranges::equal(at, shape, isWithin))
                return Expression::ofNumber(values[place]);
        } else if (const Cell* cell = cells_.find(name, at)) {
            return Expression::ofColumn(cell->column,
                                        cell->holdsLabels ? ValueType::Text : ValueType::Number);
        }
        if (at.empty())
            throw Error("'{}' is no index, nor a column of whole numbers", name);
        throw Error("There is no {}[{}]", name, fmt::join(at, ","));
    }

    /// An index of an element, and the values that it may have.
    struct Subscript {
        Expression index;
        int first = 0;
        int last = 0;
    };

    /// Where cells give an index, its range is halved until one cell is left.
    Expression picked(const std::string& name, std::vector<Subscript>& subscripts) {
        const auto open =
            std::ranges::find_if(subscripts, [](const Subscript& each) { return each.first < each.last; });
        if (open == subscripts.end()) {
            std::vector<int> at(subscripts.size());
            std::ranges::transform(subscripts, at.begin(), &Subscript::first);
            return cellAt(name, at);
        }
        open->index.forEachPart([this](const Expression& /*part*/) { step(); });
        const int first = open->first;
        const int middle = std::midpoint(first, open->last);
        std::vector<Expression> parts;
        parts.push_back(Expression::comparison(open->index, Relation::AtMost, Expression::ofNumber(middle)));
        const int last = std::exchange(open->last, middle);
        parts.push_back(picked(name, subscripts));
        open->first = middle + 1;
        open->last = last;
        parts.push_back(picked(name, subscripts));
        open->first = first;
        return Expression::of(Operation::Choice, std::move(parts));
    }

    Expression element(const Expression& phrase) {
        std::vector<Subscript> subscripts;
        for (const Expression& written : phrase.operands) {
            const std::size_t axis = subscripts.size();
            auto& [index, first, last] = subscripts.emplace_back(Subscript{of(written)});
            if (index.is(Operation::Number)) {
                first = last = static_cast<int>(std::clamp(index.number, -largestCell, largestCell));
                continue;
            }
            std::tie(first, last) = cells_.rangeOf(phrase.name, axis);
            if (const auto own = rule_.parameters.find(phrase.name);
                own != rule_.parameters.end() && axis < own->second.shape.size())
                std::tie(first, last) = std::pair(1, static_cast<int>(own->second.shape[axis]));
            if (first > last)
                throw Error("There is no {}", expressionText(phrase));
            inRange_.push_back(Expression::comparison(index, Relation::AtLeast, Expression::ofNumber(first)));
            inRange_.push_back(Expression::comparison(index, Relation::AtMost, Expression::ofNumber(last)));
        }
        return picked(phrase.name, subscripts);
    }

    /// Each place may differ only if all before it are equal.
    static Expression lexical(const std::vector<Expression>& comparisons, Relation relation) {
        constexpr std::size_t longestWord = 200;
        if (comparisons.size() > longestWord)
            throw Error("lex takes at most {} places", longestWord);
        const auto as = [](Expression comparison, Relation wanted) {
            if (!comparison.is(Operation::Compare))
                throw Error("lex needs a cell on one side, whose index follows from the loops");
            comparison.relation = wanted;
            return comparison;
        };
        const Relation loose = relation < Relation::Equal ? Relation::AtMost : Relation::AtLeast;
        std::vector<Expression> all;
        std::vector<Expression> before;
        for (const Expression& comparison : comparisons) {
            all.push_back(Expression::of(
                Operation::Implies, {folded(Expression::of(Operation::And, before)),
                                     as(comparison, &comparison == &comparisons.back() ? relation : loose)}));
            before.push_back(as(comparison, Relation::Equal));
        }
        return Expression::of(Operation::And, std::move(all));
    }

    Expression loop(const Expression& phrase) {
        Expression all{phrase.operation, phrase.type};
        forEach(phrase, 2, [&] { all.operands.push_back(of(phrase.left())); });
        if (all.operands.empty() &&
            (phrase.is(Operation::Most) || phrase.is(Operation::Least) || phrase.is(Operation::Circuit)))
            throw Error("'{}' is of nothing", expressionText(phrase));
        switch (phrase.operation) {
        case Operation::Sum:
        case Operation::Count: all.operation = Operation::Add; break;
        case Operation::Most: return called("max", std::move(all.operands));
        case Operation::Least: return called("min", std::move(all.operands));
        case Operation::Circuit: all.number = whole(phrase.operands[2].left()); break;
        case Operation::Lexical: return lexical(all.operands, phrase.left().relation);
        case Operation::Exists: all.operation = Operation::Or; break;
        case Operation::Forall: all.operation = Operation::And; break;
        default: break;
        }
        return all;
    }

    Expression combination(const Expression& phrase) {
        Expression all{phrase.operation, phrase.type, phrase.relation, phrase.secondRelation};
        all.function = phrase.function;
        all.operands.reserve(phrase.operands.size());
        for (const Expression& operand : phrase.operands)
            all.operands.emplace_back(of(operand)).isInverse = operand.isInverse;
        // So it is defined for all cells, and whole.
        if (all.function != nullptr && !all.function->domain.empty() && whole(phrase.right()) <= 0)
            throw Error("div, mod and ^ take a constant of 1 or more on their right");
        return all;
    }

    Expression of(const Expression& phrase) {
        step();
        switch (phrase.operation) {
        case Operation::Label:
            if (std::ranges::count(rule_.labels, phrase.name) == 0)
                rule_.labels.push_back(phrase.name);
            return Expression::ofLabel(phrase.name);
        case Operation::Number: return {.type = phrase.type, .number = phrase.number};
        case Operation::Element: return element(phrase);
        case Operation::Among: return of(expanded(phrase));
        case Operation::Index:
            return Expression::ofNumber(
                std::find_if(indices_.rbegin(), indices_.rend(), [&](const auto& each) {
                    return *each.first == phrase.name;
                })->second);
        default: break;
        }
        const auto outer = std::ssize(inRange_);
        Expression all = folded(phrase.isLoop() ? loop(phrase) : combination(phrase));
        if (all.type != ValueType::Truth || outer == std::ssize(inRange_))
            return all;
        // As in MiniZinc, an index outside its range makes the nearest test false.
        std::vector<Expression> parts(inRange_.begin() + outer, inRange_.end());
        inRange_.resize(outer);
        parts.push_back(std::move(all));
        return Expression::of(Operation::And, std::move(parts));
    }

    IndexedRule& rule_;
    const CellIndex& cells_;
    std::vector<std::pair<const std::string*, int>> indices_;
    std::vector<Expression> inRange_; ///< What the indices that cells give must keep.
    std::size_t steps_ = 0;
};

} // namespace

void ground(IndexedRule& rule, const CellIndex& cells) {
    renameParameters(rule, cells);
    Grounder(rule, cells).addSlices(rule.phrase);
    keepEachOnce(rule.columns);
    for (const std::size_t column : rule.columns)
        rule.cells.push_back(cells.at(column));
}

bool isStatement(const IndexedRule& rule) {
    return rule.phrase.type == ValueType::Truth && !rule.columns.empty();
}

} // namespace fenceline
