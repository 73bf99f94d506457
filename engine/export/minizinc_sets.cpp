#include "engine/export/minizinc_sets.h"

#include "engine/model/functions.h"
#include "engine/model/law_text.h"

#include <fmt/format.h>

#include <set>

namespace fenceline {
namespace {

/// Where an index stands.
struct Use {
    /// As in x[i], x[i + w], x[3*i + w], x[w + i] and x[w] = i.
    enum class Role : std::uint8_t { Bare, Shifted, Scaled, Offset, Value };

    Role role = Role::Bare;
    const Expression* element = nullptr;
    std::size_t axis = 0;
    double scale = 0; ///< The 3 of x[3*a + w], for both indices.
};

bool isIndex(const Expression& phrase, const std::string& name) {
    return phrase.operation == Operation::Index && phrase.name == name;
}

double scaleOf(const Expression& subscript) {
    const bool isScaled =
        subscript.operation == Operation::Add && subscript.operands[0].operation == Operation::Multiply;
    return isScaled ? subscript.operands[0].operands[0].number : 0;
}

std::optional<Use::Role> roleIn(const Expression& subscript, const std::string& index) {
    if (subscript.operation != Operation::Add)
        return isIndex(subscript, index) ? std::optional(Use::Role::Bare) : std::nullopt;
    if (isIndex(subscript.operands[0], index))
        return Use::Role::Shifted;
    if (scaleOf(subscript) > 0 && isIndex(subscript.operands[0].operands[1], index))
        return Use::Role::Scaled;
    return isIndex(subscript.operands.back(), index) ? std::optional(Use::Role::Offset) : std::nullopt;
}

void addUses(const Expression& phrase, const std::string& index, std::vector<Use>& uses) {
    const std::vector<Expression>& parts = phrase.operands;
    for (std::size_t axis = 0; axis < parts.size() && phrase.operation == Operation::Element; ++axis)
        if (const std::optional<Use::Role> role = roleIn(parts[axis], index))
            uses.push_back({*role, &phrase, axis, scaleOf(parts[axis])});
    if (phrase.operation == Operation::Compare && parts[0].operation == Operation::Element &&
        isIndex(parts[1], index))
        uses.push_back({Use::Role::Value, parts.data(), parts[0].operands.size()});
    if (phrase.operation == Operation::Circuit && parts[0].operation == Operation::Element)
        uses.push_back({Use::Role::Value, parts.data(), parts[0].operands.size()});
    for (const Expression& part : parts)
        addUses(part, index, uses);
}

/// The most telling first.
std::vector<Use> usesOf(const Expression& loop, const std::string& index) {
    std::vector<Use> uses;
    addUses(loop, index, uses);
    std::ranges::stable_sort(uses, {}, &Use::role);
    return uses;
}

std::string ownerOf(const Use& use, const IndexedRule& rule, const std::string& prefix) {
    return rule.parameters.contains(use.element->name) ? MiniZincSets::mark + prefix + use.element->name
                                                       : use.element->name;
}

Expression named(const std::string& text) {
    return {.operation = Operation::Element, .name = MiniZincSets::mark + text};
}

Expression shifted(const std::string& name, double by) {
    return by == 0 ? named(name)
                   : Expression{.operation = Operation::Add,
                                .operands = {named(name), {.isInverse = by < 0, .number = std::abs(by)}}};
}

bool isNumber(const Expression& phrase, double value) {
    return phrase.operation == Operation::Number && phrase.number == value;
}

} // namespace

class MiniZincSets::Rewriter {
public:
    Rewriter(const MiniZincSets& sets, const IndexedRule& rule, const std::string& prefix, Numbers& numbers)
        : sets_(sets), rule_(rule), prefix_(prefix), numbers_(numbers) {}

    Expression operator()(const Expression& old) {
        Expression phrase = old;
        std::ranges::transform(old.operands, phrase.operands.begin(), std::ref(*this));
        for (std::size_t place = 2; place < old.operands.size() && old.operation >= Operation::Sum; ++place)
            if (!nameDiagonals(phrase.operands[place], phrase.operands[0]))
                nameRange(phrase.operands[place].operands, usesOf(old, old.operands[place].name),
                          old.operands[place].name);
        for (std::size_t axis = 0; axis < old.operands.size() && old.operation == Operation::Element; ++axis)
            nameSubscript(phrase.operands[axis], sets_.of(old.name, axis), axis);
        if (old.operation == Operation::Compare)
            nameLimits(phrase);
        if (old.operation == Operation::Multiply && old.operands[0].operation == Operation::Number &&
            old.operands[1].operation == Operation::Element)
            phrase.operands[0] = lifted("factor", old.operands[0].number);
        return phrase;
    }

private:
    Expression lifted(const std::string& word, double number) {
        std::string name = prefix_ + word;
        for (int copy = 2; rule_.parameters.contains(name.substr(prefix_.size())) ||
                           numbers_.emplace(name, number).first->second != number;
             ++copy)
            name = fmt::format("{}{}{}", prefix_, word, copy);
        return named(name);
    }

    Expression blockSize(std::size_t axis, double size) {
        return lifted(axis == 0 ? "height" : "width", size);
    }

    /// Those that bound a sum or a count.
    void nameLimits(Expression& test) {
        std::vector<Expression>& chain = test.operands;
        const auto measure = std::ranges::find_if(
            chain, [](const Expression& part) { return part.operation >= Operation::Sum; });
        for (auto part = chain.begin(); part != chain.end() && measure != chain.end(); ++part) {
            if (part->operation != Operation::Number)
                continue;
            const Relation relation = test.relationAt(part - chain.begin() + (part < measure ? 1 : 0));
            const bool isLeast = (relation < Relation::Equal) == (part < measure);
            *part = lifted(relation == Relation::Equal ? "total" : isLeast ? "least" : "most", part->number);
        }
    }

    void nameSubscript(Expression& subscript, const Set* set, std::size_t axis) {
        if (set == nullptr || set->size.empty() || subscript.operation != Operation::Add)
            return;
        Expression& lead = subscript.operands[0];
        if (const double scale = scaleOf(subscript); scale > 0)
            lead.operands[0] = blockSize(axis, scale);
        else if (isNumber(lead, set->first + set->last) && !lead.isInverse) // Counted from the far end.
            lead = shifted(set->size, 2 * set->first - 1);
    }

    /// An index that a loop inside equates with i + j or i - j runs over all that this can be.
    bool nameDiagonals(Expression& index, const Expression& inner) {
        if (inner.operation < Operation::Sum)
            return std::ranges::any_of(inner.operands,
                                       [&](const Expression& part) { return nameDiagonals(index, part); });
        const std::vector<Expression>& filter = inner.operands[1].operands;
        if (inner.operands.size() != 4 || filter.size() != 2 || !isIndex(filter[1], index.name) ||
            filter[0].operands.size() != 2)
            return false;
        const std::vector<Set> all = sets_.sets();
        const auto setOf = [&](std::size_t place) {
            return std::ranges::find(all, inner.operands[place].operands[0].name,
                                     [](const Set& set) { return mark + set.name; });
        };
        const auto down = setOf(2);
        const auto across = setOf(3);
        const bool falls = filter[0].operands[1].isInverse;
        if (down == all.end() || across == all.end() ||
            expressionText(index.operands[0]) !=
                std::to_string(down->first + (falls ? -across->last : across->first)) ||
            expressionText(index.operands[1]) !=
                std::to_string(down->last + (falls ? -across->first : across->last)))
            return false;
        const auto end = [&](std::string_view own, std::string_view other) {
            return named(fmt::format("{}({}) {} {}({})", own, down->name, falls ? '-' : '+',
                                     falls ? other : own, across->name));
        };
        index.operands = {end("min", "max"), end("max", "min")};
        return true;
    }

    void nameRange(std::vector<Expression>& ends, const std::vector<Use>& uses, const std::string& index) {
        const auto setOf = [this](const Use& use) {
            return sets_.of(ownerOf(use, rule_, prefix_), use.axis);
        };
        for (const Use& use : uses)
            if (const Set* set = setOf(use); set != nullptr &&
                                             (use.role == Use::Role::Bare || use.role == Use::Role::Value) &&
                                             isNumber(ends[0], set->first) && isNumber(ends[1], set->last)) {
                ends = {named(set->name)};
                return;
            }
        const auto onArray = std::ranges::find_if(
            uses, [&](const Use& use) { return setOf(use) != nullptr && !setOf(use)->size.empty(); });
        if (onArray != uses.end())
            return nameEnd(ends, *onArray, *setOf(*onArray));
        if (!uses.empty() && uses[0].role == Use::Role::Bare &&
            rule_.parameters.contains(uses[0].element->name)) {
            const RowList& shape = rule_.parameters.at(uses[0].element->name).shape;
            if (isNumber(ends[0], 1) && isNumber(ends[1], static_cast<double>(shape[uses[0].axis])))
                ends = {{.operation = Operation::Element,
                         .operands = {{.operation = Operation::Element, .name = uses[0].element->name}},
                         .name = mark + (shape.size() == 1 ? "index_set"
                                                           : fmt::format("index_set_{}of{}", uses[0].axis + 1,
                                                                         shape.size()))}};
            return;
        }
        liftEnds(ends, index);
    }

    void liftEnds(std::vector<Expression>& ends, const std::string& index) {
        for (std::size_t side = 0; side < 2; ++side)
            if (ends[side].is(Operation::Number))
                ends[side] = lifted(index + (side == 0 ? "_first" : "_last"), ends[side].number);
    }

    void nameEnd(std::vector<Expression>& ends, const Use& use, const Set& set) {
        Expression& end = ends[1].operation == Operation::Add && !ends[1].operands[0].isInverse
                              ? ends[1].operands[0]
                              : ends[1];
        const double size = set.last - set.first + 1;
        if (end.operation != Operation::Number ||
            (isNumber(ends[0], end.number) && use.role == Use::Role::Bare && end.number < set.last - 1))
            return;
        if (use.role == Use::Role::Scaled && use.scale * (end.number + 1) == size)
            end = {.operation = Operation::Add,
                   .operands = {called("div", {named(set.size), blockSize(use.axis, use.scale)}),
                                Expression::ofNumber(1).inverse()}};
        else if (use.role == Use::Role::Offset && use.scale > 0)
            end = shifted(blockSize(use.axis, use.scale).name.substr(1), end.number - use.scale);
        else if (use.role < Use::Role::Scaled || (use.role == Use::Role::Offset && end.number == size - 1))
            end = shifted(set.size, end.number - size);
    }

    const MiniZincSets& sets_;
    const IndexedRule& rule_;
    const std::string& prefix_;
    Numbers& numbers_;
};

MiniZincSets::MiniZincSets(const ArrayVariables& all) {
    for (const auto& [array, name, labels, domain] : all.arrays) {
        const std::string stem = name.substr(2);
        for (std::size_t axis = 0; axis <= array.shape.size(); ++axis) {
            placeOf_[{array.name, axis}] = sets_.size();
            const std::string word =
                array.shape.size() == 1 ? "Places" : std::array{"Rows", "Columns", "Layers", ""}.at(axis);
            if (axis < array.shape.size())
                sets_.push_back(
                    {fmt::format("{}_{}", word, stem),
                     fmt::format("{}{}_{}", static_cast<char>(word[0] | 0x20), word.substr(1), stem),
                     array.firsts[axis], array.last(axis)});
            else
                sets_.push_back({"Values_" + stem,
                                 {},
                                 static_cast<int>(array.extent.min),
                                 static_cast<int>(array.hasLabels ? 0 : array.extent.max)});
        }
    }
    for (std::size_t place = 0; place < all.rules.size(); ++place)
        join(all.rules[place]->law->overArrays()->phrase, *all.rules[place]->law->overArrays(),
             prefixOf(place));
}

void MiniZincSets::join(const Expression& phrase, const IndexedRule& rule, const std::string& prefix) {
    for (const Expression& part : phrase.operands)
        join(part, rule, prefix);
    for (std::size_t place = 2; place < phrase.operands.size() && phrase.operation >= Operation::Sum;
         ++place) {
        std::vector<Use> uses = usesOf(phrase, phrase.operands[place].name);
        std::erase_if(
            uses, [](const Use& use) { return use.role != Use::Role::Bare && use.role != Use::Role::Value; });
        const auto lead = std::ranges::find_if(uses, [&](const Use& use) {
            return placeOf_.contains({ownerOf(use, rule, prefix), use.axis});
        });
        for (const Use& use : lead == uses.end() ? std::span<const Use>() : uses) {
            const std::size_t own = placeOf_.at({ownerOf(*lead, rule, prefix), lead->axis});
            const Axis axis{ownerOf(use, rule, prefix), use.axis};
            if (const auto parameter = rule.parameters.find(use.element->name);
                parameter != rule.parameters.end()) {
                if (use.role == Use::Role::Bare && sets_[own].first == 1 &&
                    static_cast<std::size_t>(sets_[own].last) == parameter->second.shape[use.axis])
                    placeOf_[axis] = own;
            } else {
                merge(axis, own);
            }
        }
    }
}

void MiniZincSets::merge(const Axis& axis, std::size_t into) {
    if (const Set* set = of(axis.first, axis.second);
        set == nullptr || set->first != sets_[into].first || set->last != sets_[into].last)
        return;
    const std::size_t old = placeOf_.at(axis);
    for (auto& [other, place] : placeOf_)
        place = place == old ? into : place;
}

const MiniZincSets::Set* MiniZincSets::of(const std::string& owner, std::size_t axis) const {
    const auto found = placeOf_.find({owner, axis});
    return found == placeOf_.end() ? nullptr : &sets_[found->second];
}

std::vector<MiniZincSets::Set> MiniZincSets::sets() const {
    std::set<std::size_t> used;
    for (const auto& [axis, place] : placeOf_)
        used.insert(place);
    std::vector<Set> all;
    for (const std::size_t place : used)
        if (sets_[place].first <= sets_[place].last)
            all.push_back(sets_[place]);
    return all;
}

Expression MiniZincSets::generalised(const IndexedRule& rule, const std::string& prefix,
                                     Numbers& numbers) const {
    return Rewriter(*this, rule, prefix, numbers)(rule.phrase);
}

} // namespace fenceline
