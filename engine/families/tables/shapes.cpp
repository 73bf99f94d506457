#include "engine/families/tables/shapes.h"

#include "engine/measure/thresholds.h"

#include <Eigen/Core>

namespace fenceline {
namespace {

using Cells = Eigen::Array<double, std::tuple_size_v<Witnesses>, 1>;
/// Logarithms less their mean. Those of a product add up, whatever number it is multiplied by.
using Signature = Eigen::Array<float, std::tuple_size_v<Witnesses>, 1>;

/// Columns that are all but copies of one another would match without end.
constexpr std::size_t mostShapes = 400;
/// Inputs that were rounded to three digits are this far off.
constexpr double roughness = 0.005;

Cells cellsOf(const Profile& profile, const Witnesses& witnesses) {
    return Cells::NullaryExpr([&](Eigen::Index index) { return profile.cells[witnesses.at(index)]; });
}

Signature signatureOf(const Cells& cells) {
    const Signature logs = cells.abs().cast<float>().log();
    return logs - logs.mean();
}

/// Its weights differ so that few signatures share it, and their sizes add up to 1.
float keyOf(const Signature& signature) {
    return (signature * Signature(0.23F, -0.19F, 0.17F, -0.11F, 0.1F, -0.2F)).sum();
}

/// first + sign*second + constant. Either column may be missing.
struct Factor {
    const Profile* first = nullptr;
    const Profile* second = nullptr;
    double sign = 1;
    double constant = 0;
    bool isNegative = false;
    Signature signature = Signature::Zero();
    float key = 0;

    bool isColumn() const { return first != nullptr && second == nullptr && constant == 0; }

    Expression expression() const {
        std::vector<Expression> terms;
        if (first)
            terms.push_back(first->expression());
        if (second)
            terms.push_back(sign < 0 ? second->expression().inverse() : second->expression());
        if (constant != 0)
            terms.insert(first ? terms.end() : terms.begin(), Expression::ofNumber(constant));
        if (first != nullptr && second != nullptr && sign > 0 && second->column < first->column)
            std::swap(terms[0], terms[1]);
        if (isNegative && terms.size() == 2 && sign < 0)
            terms = {terms[1].inverse(), terms[0].inverse()};
        return Expression::of(Operation::Add, std::move(terms));
    }
};

struct Power {
    const Factor* factor = nullptr;
    float exponent = 1;
};

Expression productOf(std::vector<Power> powers) {
    std::ranges::stable_sort(powers, {}, [](const Power& each) {
        return std::pair(-each.exponent, each.factor->isColumn() ? each.factor->first->column : SIZE_MAX);
    });
    std::vector<Expression> factors;
    if (powers[0].exponent < 0)
        factors.push_back(Expression::ofNumber(1));
    for (const Power& power : powers)
        factors.push_back(power.exponent < 0 ? power.factor->expression().inverse()
                                             : power.factor->expression());
    // a/(b*c) reads better than a/b/c.
    if (const auto below = std::ranges::find_if(factors, &Expression::isInverse); factors.end() - below > 1) {
        std::vector<Expression> divisors(factors.end() - below);
        std::transform(below, factors.end(), divisors.begin(), std::mem_fn(&Expression::inverse));
        factors.erase(below, factors.end());
        factors.push_back(Expression::of(Operation::Multiply, std::move(divisors)).inverse());
    }
    return Expression::of(Operation::Multiply, std::move(factors));
}

class ShapeSearch {
public:
    ShapeSearch(const Profile& target, std::span<const Profile* const> inputs, const Witnesses& witnesses)
        : cells_(cellsOf(target, witnesses)), grain_(target.grain),
          window_(static_cast<float>(roughness + target.grain / cells_.abs().minCoeff())) {
        for (const Profile* input : inputs)
            if (const Cells cells = cellsOf(*input, witnesses); cells.allFinite() && (cells != 0).any())
                inputs_.emplace_back(input, cells);
        for (auto first = inputs_.begin(); first != inputs_.end(); ++first) {
            addFactorsOf(*first);
            for (auto second = inputs_.begin(); second != first; ++second)
                addSumsOf(*first, *second);
        }
        std::ranges::sort(factors_, {}, &Factor::key);
        for (const Factor& factor : factors_)
            keys_.push_back(factor.key);
    }

    void findProducts() {
        std::vector<Power> powers;
        for (const Factor& factor : factors_)
            if (factor.isColumn())
                powers.insert(powers.end(), {{&factor, 1}, {&factor, -1}});
        const Signature wanted = signatureOf(cells_);
        complete(wanted, {});
        for (auto first = powers.begin(); first != powers.end(); ++first) {
            const Signature rest = wanted - first->exponent * first->factor->signature;
            complete(rest, {*first});
            for (auto second = first; second != powers.end(); ++second)
                if (second == first || second->factor != first->factor)
                    complete(rest - second->exponent * second->factor->signature, {*first, *second});
        }
    }

    void findSums() {
        std::vector<Input> numbers = inputs_;
        std::erase_if(numbers, [](const Input& each) { return !each.first->isNumber(); });
        std::ranges::sort(numbers, {}, [](const Input& each) { return std::abs(each.second[0]); });
        for (const Input& first : numbers)
            for (const Input& second : numbers) {
                if (&first != &second)
                    addBeside(first, second, true, numbers);
                if (first.first->column < second.first->column)
                    addBeside(first, second, false, numbers);
            }
    }

    std::vector<Expression> shapes;

private:
    using Input = std::pair<const Profile*, Cells>;

    bool isAlike(const Signature& one, const Signature& other) const {
        return ((one - other).abs() <= window_).all();
    }

    /// One that is as good as constant, or as one of its parts, would fit into any product.
    void add(Factor factor, const Cells& cells, std::initializer_list<const Cells*> parts = {}) {
        const auto isNegligible = [&](const Cells* part) {
            return (part->abs() < window_ * cells.abs()).all();
        };
        if ((cells == 0).any() || std::ranges::any_of(parts, isNegligible))
            return;
        factor.signature = signatureOf(cells);
        factor.key = keyOf(factor.signature);
        factor.isNegative = (cells * cells_ < 0).all();
        if (factor.signature.allFinite() && !isAlike(factor.signature, Signature::Zero()))
            factors_.push_back(factor);
    }

    void addFactorsOf(const Input& input) {
        const auto& [profile, cells] = input;
        if (!profile->isNumber())
            return;
        add({profile}, cells);
        for (const double constant : {1, 100})
            for (const double sign : {1, -1})
                if (const Cells whole = Cells::Constant(constant);
                    (cells.abs() <= threshold::largestRate * constant).all())
                    add({nullptr, profile, sign, constant}, constant + sign * cells, {&whole});
    }

    void addSumsOf(const Input& one, const Input& other) {
        if (one.first->type != other.first->type)
            return;
        if (one.first->isNumber()) {
            for (const double sign : {1, -1})
                add({one.first, other.first, sign}, one.second + sign * other.second,
                    {&one.second, &other.second});
            return;
        }
        // A duration may count both its first day and its last.
        const auto& [early, late] =
            (one.second - other.second).sum() < 0 ? std::tie(one, other) : std::tie(other, one);
        for (const double both : {0, 1})
            add({late.first, early.first, -1, both}, late.second - early.second + both);
    }

    void complete(const Signature& rest, std::initializer_list<Power> powers) {
        for (const float exponent : {1.0F, -1.0F}) {
            const Signature wanted = exponent * rest;
            const float key = keyOf(wanted);
            for (auto next = std::ranges::lower_bound(keys_, key - window_);
                 next != keys_.end() && *next <= key + window_ && shapes.size() < mostShapes; ++next)
                if (const Factor& last = factors_[next - keys_.begin()]; isAlike(last.signature, wanted))
                    offer(powers, {&last, exponent});
        }
    }

    void offer(std::vector<Power> powers, const Power& last) {
        const Factor& factor = *last.factor;
        const bool isStraight =
            powers.empty() && last.exponent > 0 && (factor.first ? factor.first : factor.second)->isNumber();
        const auto isRepeat = [&](const Power& each) {
            return factor.isColumn() &&
                   (each.factor > &factor || (each.factor == &factor && each.exponent != last.exponent));
        };
        // A sum that is a column of its own is written as that column.
        const auto isSame = [&](const Signature& other) {
            return ((other - factor.signature).abs() < static_cast<float>(threshold::sameFactor)).all();
        };
        if (isStraight || std::ranges::any_of(powers, isRepeat) ||
            (!factor.isColumn() && !powers.empty() &&
             (isSame(signatureOf(cells_)) || std::ranges::any_of(inputs_, [&](const Input& each) {
                  return isSame(signatureOf(each.second));
              }))))
            return;
        powers.push_back(last);
        shapes.push_back(productOf(std::move(powers)));
    }

    /// The numbers are in the order of their first cell's size.
    void addBeside(const Input& first, const Input& second, bool divides, std::span<const Input> numbers) {
        const Cells product =
            divides ? Cells(first.second / second.second) : Cells(first.second * second.second);
        for (const double scale : {1.0, -1.0, 0.01, -0.01}) {
            const Cells rest = cells_ - scale * product;
            const double slack = grain_ + threshold::relativeMiss * std::abs(cells_[0]);
            const auto sizeOf = [](const Input& each) { return std::abs(each.second[0]); };
            for (auto third = std::ranges::lower_bound(numbers, std::abs(rest[0]) - slack, {}, sizeOf);
                 third != numbers.end() && sizeOf(*third) <= std::abs(rest[0]) + slack; ++third)
                for (const double sign : {1, -1})
                    if (((rest - sign * third->second).abs() <=
                         grain_ + threshold::relativeMiss * cells_.abs())
                            .all() &&
                        ((scale * product).abs() > threshold::clearOfRounding * slack).any() &&
                        shapes.size() < mostShapes)
                        shapes.push_back(
                            sumOf(*first.first, *second.first, divides, scale, *third->first, sign));
        }
    }

    static Expression sumOf(const Profile& first, const Profile& second, bool divides, double scale,
                            const Profile& third, double sign) {
        Expression product =
            Expression::of(Operation::Multiply, {first.expression(), divides ? second.expression().inverse()
                                                                             : second.expression()});
        if (std::abs(scale) != 1)
            product.operands.push_back(Expression::ofNumber(100).inverse());
        const Expression other = sign < 0 ? third.expression().inverse() : third.expression();
        return Expression::of(Operation::Add, scale > 0 ? std::vector{product, other}
                                                        : std::vector{other, product.inverse()});
    }

    Cells cells_;
    double grain_;
    float window_;
    std::vector<Input> inputs_;
    std::vector<Factor> factors_; ///< By key.
    std::vector<float> keys_;
};

} // namespace

std::vector<Expression> shapesFor(const Profile& target, std::span<const Profile* const> inputs,
                                  const Witnesses& witnesses) {
    ShapeSearch search(target, inputs, witnesses);
    search.findSums();
    search.findProducts();
    return std::move(search.shapes);
}

} // namespace fenceline
