#include "engine/families/tables/formula_fit.h"

#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/exceptions.h"
#include "engine/measure/row_tests.h"
#include "engine/measure/thresholds.h"
#include "engine/model/evaluator.h"

namespace fenceline {
namespace {

/// Most shapes fail within this many rows.
constexpr std::size_t glanced = 24;
/// And most of the others within this many.
constexpr std::size_t skimmed = 256;
/// A few roundings in single precision.
constexpr double singleError = 0x1p-21;
/// The rounding of the inputs may blur a formula by this share of what its target varies.
constexpr double mostUncertainty = 0.02;

double spreadOf(const Profile& profile) {
    return profile.values[1 + profile.distinct() * 3 / 4] - profile.values[1 + profile.distinct() / 4];
}

double medianOf(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// How far the rounding of its cells may move a value. Small whole numbers are counts, and exact.
double uncertaintyOf(const Expression& expression, const LawEvidence& evidence, std::size_t row) {
    if (expression.isColumn()) {
        const Profile& profile = evidence.profileOf(expression.column);
        const bool isCount = profile.grain == 1 &&
                             std::abs(profile.values[1 + profile.distinct() / 2]) < threshold::largestCount;
        return profile.isNumber() && !isCount && profile.distinct() > glanced ? profile.grain / 2 : 0;
    }
    const bool isProduct = expression.operation == Operation::Multiply;
    double uncertainty = 0;
    for (const Expression& operand : expression.operands)
        if (const double own = uncertaintyOf(operand, evidence, row); own > 0)
            uncertainty +=
                isProduct ? own / std::max(own, std::abs(valueOf(operand, evidence.table(), {row}))) : own;
    return isProduct ? uncertainty * std::abs(valueOf(expression, evidence.table(), {row})) : uncertainty;
}

struct Trial {
    std::size_t place = 0;
    double actual = 0;
    double shape = 0;
    double uncertainty = 0;
};

/// Rows where both sides are 0 fit any product.
std::vector<Trial> trialsOf(const Profile& target, const Expression& shape, const LawEvidence& evidence,
                            std::size_t most) {
    std::vector<Trial> trials;
    const BoundExpression bound(shape, evidence.table());
    for (std::size_t place = 0; place < evidence.size() && trials.size() < most; ++place) {
        const std::size_t row = evidence.rows[place];
        const double actual = target.cells[place];
        const double value = std::isnan(actual) ? NAN : bound({row});
        if (std::isfinite(value) && (actual != 0 || value != 0))
            trials.push_back({place, actual, value, uncertaintyOf(shape, evidence, row)});
    }
    return trials;
}

/// A number to multiply or divide by.
struct Scale {
    double number = 1;
    bool divides = false;

    double of(double value) const { return divides ? value / number : value * number; }
    int digits() const { return number == 1 ? 0 : decade(number) - lastDigit(number) + 1; }
};

std::vector<Scale> scalesFor(std::span<const Trial> trials, const Expression& shape) {
    std::vector<double> ratios;
    for (const Trial& trial : trials)
        if (std::isnormal(trial.actual / trial.shape))
            ratios.push_back(trial.actual / trial.shape);
    if (ratios.empty() || !(medianOf(ratios) > 0))
        return {};
    const auto isProduct = [](const Expression& each) { return each.operation == Operation::Multiply; };
    std::vector<Scale> scales{{}};
    const double ratio = medianOf(ratios);
    for (int digits = 1; digits <= threshold::mostWrittenDigits &&
                         (shape.operation != Operation::Add || !shape.has(isProduct));
         ++digits) {
        const Scale times{roundToDigits(ratio, digits)};
        const Scale over{roundToDigits(1 / ratio, digits), true};
        scales.insert(scales.end(), ratio < 1 ? std::initializer_list<Scale>{over, times}
                                              : std::initializer_list<Scale>{times});
    }
    return scales;
}

Expression scaled(Expression shape, const Scale& scale) {
    if (shape.operation != Operation::Multiply)
        shape = {.operation = Operation::Multiply, .operands = {shape}};
    std::vector<Expression>& factors = shape.operands;
    if (scale.divides && scale.number != 1)
        factors.push_back(Expression::ofNumber(scale.number).inverse());
    if (!scale.divides && scale.number != 1 && factors[0].operation == Operation::Number)
        factors[0].number = scale.number;
    else if (!scale.divides && scale.number != 1)
        factors.insert(factors.begin(), Expression::ofNumber(scale.number));
    return Expression::of(Operation::Multiply, std::move(factors));
}

/// What may account for a miss, from the least to the most.
enum class Rounding : std::uint8_t { Nearest, Down, Up, OfInputs };

struct Misses {
    std::vector<std::size_t> exceptions;
    double largest = 0;
    double largestShare = 0;
    double sum = 0;
};

Misses missesOf(std::span<const Trial> trials, const Scale& scale, double grain, Rounding rounding) {
    Misses misses;
    for (const Trial& trial : trials) {
        const double value = scale.of(trial.shape);
        const double miss = std::abs(trial.actual - value);
        const double error = singleError * std::abs(value);
        const double below = (value - trial.actual) * (rounding == Rounding::Down ? 1 : -1);
        const bool isCut = rounding == Rounding::Down || rounding == Rounding::Up;
        if (isCut ? below < -error || below >= grain * (1 - singleError)
                  : miss > grain / 2 + error +
                               (rounding == Rounding::OfInputs ? scale.of(trial.uncertainty) : 0)) {
            misses.exceptions.push_back(trial.place);
            continue;
        }
        misses.sum += miss;
        misses.largest = std::max(misses.largest, miss - computingError / 2 * std::abs(value));
        misses.largestShare = std::max(misses.largestShare, miss > 0 ? miss / std::abs(value) : 0);
    }
    return misses;
}

/// Returns the tolerance at the typical value.
double setTolerance(Expression& test, const Misses& misses, double grain, double typical) {
    if (!(misses.largest > 0))
        return 0;
    // Past the target's own rounding, new rows may miss by a little more than these did.
    const auto widened = [](double miss) {
        return roundestBetween(threshold::leastWidening * miss, 2 * threshold::leastWidening * miss);
    };
    const double own = misses.largest <= grain / 2 ? grain / 2 : grain;
    const double absolute = misses.largest <= own && threshold::missOfLastDigit * misses.largest > own
                                ? own
                                : widened(misses.largest);
    const double percentage = misses.largestShare < 1 ? widened(100 * misses.largestShare) : infinity;
    test.isRelative = 2 * percentage / 100 * typical < absolute;
    test.tolerance = test.isRelative ? percentage : absolute;
    return test.isRelative ? percentage / 100 * typical : absolute;
}

std::optional<FormulaFit> fitWith(const Profile& target, const Expression& shape,
                                  std::span<const Trial> trials, const Scale& scale, std::size_t most) {
    Rounding rounding = Rounding::Nearest;
    Misses misses = missesOf(trials, scale, target.grain, rounding);
    for (const Rounding looser : {Rounding::Down, Rounding::Up, Rounding::OfInputs})
        if (Misses fewer = missesOf(trials, scale, target.grain, looser);
            misses.exceptions.size() > 2 * fewer.exceptions.size() + 1) {
            misses = std::move(fewer);
            rounding = looser;
        }
    if (misses.exceptions.size() > most)
        return std::nullopt;
    Expression test = Expression::comparison(target.expression(), Relation::Equal, scaled(shape, scale));
    const double typical = std::abs(target.values[1 + target.distinct() / 2]);
    const double tolerance = setTolerance(test, misses, target.grain, typical);
    if (tolerance > (rounding == Rounding::OfInputs ? mostUncertainty : chance) * spreadOf(target))
        return std::nullopt;
    // Each row is told to within the tolerance, in place of the spread. Its copies add nothing.
    const double gain =
        static_cast<double>(std::min(trials.size(), threshold::rowsForValue * target.distinct())) *
        std::log1p(spreadOf(target) / std::max(2 * tolerance, target.grain));
    const auto count = static_cast<double>(trials.size());
    return FormulaFit{{Law::of({std::move(test)}), scale.digits() * std::log(10), gain,
                       static_cast<double>(misses.exceptions.size()) / count},
                      misses.exceptions,
                      scale.number == decimal(1, decade(scale.number)) ? 0 : scale.digits(),
                      rounding != Rounding::OfInputs &&
                          threshold::roundedMiss * misses.sum > count * target.grain};
}

std::optional<FormulaFit> fitOn(std::size_t rows, const Profile& target, const Expression& shape,
                                const LawEvidence& evidence) {
    const std::vector<Trial> first = trialsOf(target, shape, evidence, glanced);
    const auto seemsToFit = [&](const Scale& scale) {
        return threshold::missesAtAGlance *
                   missesOf(first, scale, 2 * target.grain, Rounding::OfInputs).exceptions.size() <=
               first.size();
    };
    if (2 * first.size() < glanced || std::ranges::none_of(scalesFor(first, shape), seemsToFit))
        return std::nullopt;
    const std::vector<Trial> trials = trialsOf(target, shape, evidence, rows);
    const auto cost = [&](const FormulaFit& fit) {
        return fit.candidate.price + priceOfPicking(fit.exceptions.size(), trials.size()) -
               *fit.candidate.gain;
    };
    // Among a few rows, the bad ones may be twice as common as among all.
    const std::size_t most = mostExceptions(trials.size()) * (rows == skimmed ? 2 : 1);
    std::optional<FormulaFit> best;
    for (const Scale& scale : scalesFor(trials, shape)) {
        if (const auto fit = seemsToFit(scale) ? fitWith(target, shape, trials, scale, most) : std::nullopt;
            fit && (!best || cost(*fit) < cost(*best)))
            best = fit;
        if (best && (rows == skimmed || best->candidate.law.tests[0].tolerance <= target.grain))
            break;
    }
    return best;
}

Expression withOne(Expression expression, std::size_t column) {
    if (expression.isColumn() && expression.column == column)
        return {.isInverse = expression.isInverse, .number = 1};
    for (Expression& operand : expression.operands)
        operand = expression.operation == Operation::Multiply || !operand.isColumn()
                      ? withOne(operand, column)
                      : operand;
    return expression;
}

/// A factor that is nearly always 1, or two that nearly always cancel, fit into any relation.
bool isPadded(const FormulaFit& fit, std::size_t rows, const Profile& target, const Expression& shape,
              const LawEvidence& evidence) {
    const std::vector<std::size_t> columns = columnsOf(shape);
    std::vector<Expression> plainer;
    for (auto first = columns.begin(); first != columns.end() && shape.operation != Operation::Total;
         ++first) {
        plainer.push_back(Expression::ofColumn(*first));
        for (auto second = first; second != columns.end(); ++second)
            plainer.push_back(withOne(withOne(shape, *first), *second));
    }
    return std::ranges::any_of(plainer, [&, own = fit.candidate.exceptionShare](const Expression& each) {
        const auto other = columnsOf(each) == columns ? std::nullopt : fitOn(rows, target, each, evidence);
        return other && (rows == skimmed ? other->candidate.exceptionShare < own
                                         : other->candidate.exceptionShare <= 2 * own);
    });
}

} // namespace

std::optional<FormulaFit> fitFormula(const Profile& target, const Expression& shape,
                                     const LawEvidence& evidence) {
    std::optional<FormulaFit> fit;
    for (const std::size_t rows : {skimmed, SIZE_MAX})
        if (fit = fitOn(rows, target, shape, evidence); !fit || isPadded(*fit, rows, target, shape, evidence))
            return std::nullopt;
    return fit;
}

double richness(const Profile& profile) {
    return std::log(spreadOf(profile) / profile.grain);
}

} // namespace fenceline
