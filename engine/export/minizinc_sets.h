#pragma once

#include "engine/solve/array_variables.h"

namespace fenceline {

/// The index sets and the sets of values of a model's arrays. Axes that a rule runs over together are one
/// set.
class MiniZincSets {
public:
    struct Set {
        std::string name;
        std::string size; ///< The name of that parameter. A set of values has none.
        int first = 1;
        int last = 0;
    };
    /// Numbers that a rule would need others of at another size, by their new names.
    using Numbers = std::map<std::string, double>;

    explicit MiniZincSets(const ArrayVariables& all);

    /// Past an array's last axis come its values. Null for an axis of a parameter that is no array's.
    const Set* of(const std::string& owner, std::size_t axis) const;
    /// Each once.
    std::vector<Set> sets() const;
    /// The rule with names for its sizes and its limits. A name that is the model's own starts with `mark`.
    Expression generalised(const IndexedRule& rule, const std::string& prefix, Numbers& numbers) const;

    static constexpr char mark = '\0';
    /// What the parameters of the rule at this place begin with.
    static std::string prefixOf(std::size_t place) { return "rule" + std::to_string(place + 1) + '_'; }

private:
    using Axis = std::pair<std::string, std::size_t>;
    class Rewriter;

    void join(const Expression& phrase, const IndexedRule& rule, const std::string& prefix);
    /// Only if the two have the same members.
    void merge(const Axis& axis, std::size_t into);

    std::vector<Set> sets_;
    std::map<Axis, std::size_t> placeOf_;
};

} // namespace fenceline
