#include "engine/solve/linearised.h"

#include "engine/geometry/domain.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// A cell with no more values gets a switch for each.
constexpr double mostSwitches = 256;

struct Affine {
    std::map<std::size_t, double> weights;
    double constant = 0;

    Affine plus(const Affine& other, double times = 1) && {
        for (const auto& [variable, weight] : other.weights)
            if ((weights[variable] += times * weight) == 0)
                weights.erase(variable);
        constant += times * other.constant;
        return std::move(*this);
    }
};

Affine numberOf(double value) {
    return {{}, value};
}

Affine difference(Affine left, const Affine& right) {
    return std::move(left).plus(right, -1);
}

class Lineariser {
public:
    Lineariser(const ArrayVariables& arrays, const Result& result, Linearised& model)
        : arrays_(arrays), model_(model) {
        for (std::size_t place = 0; place < result.positions.size(); ++place)
            variableOf_[result.positions[place]] = place;
        for (const ArrayVariables::Declared& each : arrays.arrays)
            for (const std::size_t column : each.array.columns) {
                variableOf_[column] = model.variables.size();
                model.variables.push_back(
                    {arrays.names.at(column), each.array.extent.min, each.array.extent.max});
            }
    }

    void add(const Finding& finding) {
        model_.rules.push_back({&finding});
        for (const IndexedRule::Slice& slice : finding.law->overArrays()->slices)
            require(slice.test);
    }

private:
    /// The sum is at most 0, or else just 0. It is left out if the domains see to that.
    void addRow(const Affine& sum, bool isEquation = false) {
        if (const auto [low, high] = rangeOf(sum); high <= 0 && (!isEquation || low == 0))
            return;
        Constraint row{{}, isEquation ? 0 - sum.constant : -infinity, 0 - sum.constant};
        // One that is false of no variable needs one all the same.
        for (const auto& [variable, weight] : sum.weights.empty() ? fresh(0, 0).weights : sum.weights)
            row.form.push_back({variable, weight});
        model_.rules.back().rows.push_back(std::move(row));
    }

    Affine fresh(double low, double high) {
        model_.variables.push_back({fmt::format("aid{}", ++aids_), low, high});
        return {{{model_.variables.size() - 1, 1}}};
    }

    std::pair<double, double> rangeOf(const Affine& sum) const {
        std::pair range{sum.constant, sum.constant};
        for (const auto& [variable, weight] : sum.weights) {
            const auto [low, high] = std::minmax(
                {weight * model_.variables[variable].low, weight * model_.variables[variable].high});
            range = {range.first + low, range.second + high};
        }
        return range;
    }

    /// 1 just where the sum is at most 0.
    Affine isAtMostZero(const Affine& sum) {
        const auto [low, high] = rangeOf(sum);
        if (high <= 0 || low > 0)
            return numberOf(high <= 0 ? 1 : 0);
        if (high - low == 1)
            return difference(numberOf(1), sum);
        Affine holds = fresh(0, 1);
        addRow(Affine(sum).plus(holds, high).plus(numberOf(-high)));
        addRow(difference(numberOf(1), sum).plus(holds, low - 1));
        return holds;
    }

    bool hasSwitches(const Affine& sum) const {
        const auto [low, high] = rangeOf(sum);
        return sum.weights.size() == 1 && std::abs(sum.weights.begin()->second) == 1 &&
               high - low < mostSwitches;
    }

    Affine isZero(const Affine& sum) {
        const auto [low, high] = rangeOf(sum);
        if (!hasSwitches(sum) || high - low <= 1)
            return isAtMostZero(sum).plus(isAtMostZero(difference({}, sum))).plus(numberOf(-1));
        const auto [variable, weight] = *sum.weights.begin();
        std::map<double, Affine>& switches = switches_[variable];
        if (const Linearised::Variable cell = model_.variables[variable]; switches.empty()) {
            Affine count = numberOf(-1);
            Affine value{{{variable, -1}}};
            for (int step = 0; step <= cell.high - cell.low; ++step) {
                const Affine& own = switches[cell.low + step] = fresh(0, 1);
                count = std::move(count).plus(own);
                value = std::move(value).plus(own, cell.low + step);
            }
            addRow(count, true);
            addRow(value, true);
        }
        const auto found = switches.find(-sum.constant / weight);
        return found == switches.end() ? Affine() : found->second;
    }

    /// What is at most 0 if the order holds.
    static Affine excess(const Affine& rise, Relation relation) {
        const bool isStrict = relation == Relation::Less || relation == Relation::More;
        return numberOf(isStrict ? 1 : 0).plus(rise, relation < Relation::Equal ? 1 : -1);
    }

    Affine holds(const Affine& rise, Relation relation) {
        if (relation == Relation::Equal || relation == Relation::Unequal)
            return relation == Relation::Equal ? isZero(rise) : difference(numberOf(1), isZero(rise));
        return isAtMostZero(excess(rise, relation));
    }

    Affine larger(const Affine& one, const Affine& other) {
        const auto [low, high] = rangeOf(difference(one, other));
        const Affine isOther = isAtMostZero(difference(one, other));
        Affine most = fresh(std::max(rangeOf(one).first, rangeOf(other).first),
                            std::max(rangeOf(one).second, rangeOf(other).second));
        addRow(difference(one, most));
        addRow(difference(other, most));
        addRow(difference(most, one).plus(isOther, std::min(low, 0.0)));
        addRow(difference(most, other).plus(difference(numberOf(1), isOther), -std::max(high, 0.0)));
        return most;
    }

    Affine sumOf(std::span<const Expression> parts) {
        Affine sum;
        for (const Expression& part : parts)
            sum = std::move(sum).plus(of(part), part.isInverse ? -1 : 1);
        return sum;
    }

    Affine absolute(const Affine& sum) { return larger(sum, difference({}, sum)); }

    /// All of them but one are numbers.
    Affine productOf(std::span<const Expression> parts) {
        Affine rest;
        double factor = 1;
        for (const Expression& part : parts)
            if (part.is(Operation::Number))
                factor *= part.number;
            else
                rest = of(part);
        return Affine().plus(rest, factor);
    }

    /// How many of the comparisons that make it up are false.
    Affine faultsOf(const Expression& ground) {
        std::vector<Affine> values;
        for (const Expression& part : ground.operands)
            values.push_back(of(part));
        Affine faults;
        const bool isChain = ground.operation == Operation::Compare;
        for (std::size_t next = 1; next < values.size(); ++next)
            for (std::size_t before = isChain ? next - 1 : 0; before < next; ++before)
                faults = std::move(faults)
                             .plus(numberOf(1))
                             .plus(holds(difference(values[before], values[next]),
                                         isChain ? ground.relationAt(next) : Relation::Unequal),
                                   -1);
        return faults;
    }

    Affine extremeOf(std::span<const Expression> parts, double sign) {
        Affine most = Affine().plus(of(parts[0]), sign);
        for (const Expression& part : parts.subspan(1))
            most = larger(most, Affine().plus(of(part), sign));
        return Affine().plus(most, sign);
    }

    /// What is at most 0 if the truth holds.
    Affine shortfallOf(const Expression& ground) {
        const std::span<const Expression> parts = ground.operands;
        switch (ground.operation) {
        case Operation::Number: return numberOf(1 - ground.number);
        case Operation::Not: return of(parts[0]);
        case Operation::And: return difference(numberOf(static_cast<double>(parts.size())), sumOf(parts));
        case Operation::Or: return difference(numberOf(1), sumOf(parts));
        case Operation::Implies: return difference(of(parts[0]), of(parts[1]));
        default: return faultsOf(ground);
        }
    }

    Affine of(const Expression& ground) {
        const std::span<const Expression> parts = ground.operands;
        switch (ground.operation) {
        case Operation::Number: return numberOf(ground.number);
        case Operation::Label: return numberOf(arrays_.numberOf(ground.name));
        case Operation::Column: return {{{variableOf_.at(ground.column), 1}}};
        case Operation::Add: return sumOf(parts);
        case Operation::Multiply: return productOf(parts);
        case Operation::Call:
            return ground.calls("abs") ? absolute(of(parts[0]))
                                       : extremeOf(parts, ground.calls("max") ? 1 : -1);
        default: break;
        }
        const Affine shortfall = shortfallOf(ground);
        return ground.operation == Operation::Compare && parts.size() == 2
                   ? difference(numberOf(1), shortfall)
                   : isAtMostZero(shortfall);
    }

    /// Each value at most once, if the cells have switches.
    bool requireDifferent(std::span<const Expression> parts) {
        std::map<double, Affine> uses;
        std::vector<Affine> values;
        for (const Expression& part : parts)
            if (!hasSwitches(values.emplace_back(of(part))))
                return false;
        for (const Affine& value : values) {
            const auto [low, high] = rangeOf(value);
            for (int step = 0; step <= high - low; ++step)
                uses[low + step] =
                    std::move(uses[low + step]).plus(isZero(difference(value, numberOf(low + step))));
        }
        for (const auto& [value, count] : uses)
            addRow(difference(count, numberOf(1)));
        return true;
    }

    void require(const Expression& ground) {
        const std::span<const Expression> parts = ground.operands;
        if (ground.operation == Operation::And) {
            for (const Expression& part : parts)
                require(part);
        } else if (ground.is(Operation::Compare) && !ground.isNegated() &&
                   ground.secondRelation != Relation::Unequal) {
            Affine before = of(parts[0]);
            for (std::size_t side = 1; side < parts.size(); ++side) {
                const Affine next = of(parts[side]);
                const Affine rise = difference(before, next);
                const Relation relation = ground.relationAt(side);
                addRow(relation == Relation::Equal ? rise : excess(rise, relation),
                       relation == Relation::Equal);
                before = next;
            }
        } else if (ground.operation != Operation::AllDifferent || !requireDifferent(parts)) {
            addRow(shortfallOf(ground));
        }
    }

    const ArrayVariables& arrays_;
    Linearised& model_;
    std::map<std::size_t, std::size_t> variableOf_;            ///< By column.
    std::map<std::size_t, std::map<double, Affine>> switches_; ///< By variable and value.
    std::size_t aids_ = 0;
};

bool isStraight(const Expression& ground) {
    const auto numbers = std::ranges::count(ground.operands, Operation::Number, &Expression::operation);
    if (ground.is(Operation::Circuit) || ground.is(Operation::Choice) ||
        (ground.is(Operation::Call) && !ground.calls("abs") && !ground.calls("max") &&
         !ground.calls("min")) ||
        (ground.is(Operation::Multiply) && numbers + 1 < std::ssize(ground.operands)))
        return false;
    return std::ranges::all_of(ground.operands, isStraight);
}

} // namespace

Linearised::Linearised(const Result& result, std::vector<Variable> known) : variables(std::move(known)) {
    const ArrayVariables arrays(result);
    legend = arrays.legend("\\");
    Lineariser lineariser(arrays, result, *this);
    for (const Finding* finding : arrays.rules)
        if (isLinearisable(*finding->law->overArrays()))
            lineariser.add(*finding);
}

std::vector<Linearised::Variable> boxOf(const Result& result) {
    std::vector<Linearised::Variable> all;
    for (const Domain& domain :
         result.laws.empty() ? std::vector<Domain>() : domains(result.constraints(), result.extents))
        all.push_back({{}, std::floor(domain.low), std::ceil(domain.high)});
    all.resize(result.columns.size());
    return all;
}

bool isLinearisable(const IndexedRule& rule) {
    return std::ranges::all_of(rule.slices, isStraight, &IndexedRule::Slice::test);
}

} // namespace fenceline
