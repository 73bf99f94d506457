#include "engine/judge/shapes/simple_numbers.h"

#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <numeric>

namespace fenceline {
namespace {

double weight(const Term& term, std::span<const Extent> extents) {
    return std::abs(term.coefficient) * extents[term.column].span();
}

/// Adds the form unless it is a multiple of a smaller one.
void addForm(std::vector<PricedForm>& all, const Form& form, std::span<const double> digits,
             std::span<const int> shifts, double surcharge) {
    PricedForm priced{{}, surcharge};
    std::int64_t divisor = 0;
    double largest = 0;
    for (std::size_t index = 0; index < form.size(); ++index) {
        divisor = std::gcd(divisor, static_cast<std::int64_t>(digits[index]));
        largest = std::max(largest, std::abs(digits[index]));
        if (digits[index] != 0)
            priced.form.push_back({form[index].column, decimal(digits[index], shifts[index])});
    }
    priced.cost += static_cast<double>(form.size() - 1) * std::log(2 * largest + 1) +
                   threshold::priceOfSize * std::log(largest);
    std::int64_t shiftedDivisor = 0;
    for (const Term& term : priced.form)
        shiftedDivisor =
            std::gcd(shiftedDivisor, static_cast<std::int64_t>(std::fmod(term.coefficient, 1e15)));
    if (divisor != 1)
        return;
    for (Term& term : priced.form)
        term.coefficient /= static_cast<double>(std::max<std::int64_t>(shiftedDivisor, 1));
    all.push_back(std::move(priced));
}

void addMultiples(std::vector<PricedForm>& all, const Form& form, std::span<const int> shifts, int largest,
                  double surcharge) {
    std::vector<double> ratios;
    for (std::size_t index = 0; index < form.size(); ++index)
        ratios.push_back(form[index].coefficient / decimal(1, shifts[index]));
    const double most = std::abs(std::ranges::max(ratios, {}, [](double each) { return std::abs(each); }));
    for (int multiple = 1; multiple <= largest; ++multiple) {
        std::vector<double> digits(ratios.size());
        std::ranges::transform(ratios, digits.begin(),
                               [&](double ratio) { return std::round(ratio * multiple / most); });
        addForm(all, form, digits, shifts, surcharge);
        for (std::size_t index = 0; index < digits.size() && multiple <= effort::largestSmallWeight;
             ++index) {
            const double remainder = ratios[index] * multiple / most - digits[index];
            if (std::abs(remainder) < threshold::clearRounding)
                continue;
            std::vector<double> neighbour = digits;
            neighbour[index] += std::copysign(1.0, remainder);
            addForm(all, form, neighbour, shifts, surcharge);
        }
    }
}

/// The first multiple of digit * 10^exponent at or above the value.
double multipleAbove(double value, int digit, int exponent) {
    const double count = std::ceil(value / decimal(digit, exponent));
    if (std::abs(count) > threshold::largestExactCount)
        return value;
    for (const double near : {count - 1, count})
        if (const double multiple = decimal(near * digit, exponent); multiple >= value)
            return multiple;
    return decimal((count + 1) * digit, exponent);
}

} // namespace

std::vector<PricedForm> wholeForms(const Form& form, std::span<const Extent> extents, int largest) {
    std::vector<PricedForm> all;
    std::vector<int> shifts(form.size());
    addMultiples(all, form, shifts, largest, 0);

    std::ranges::transform(form, shifts.begin(), [&](const Term& term) {
        return -decade(threshold::middleOfDecade * extents[term.column].span());
    });
    const auto [least, most] = std::ranges::minmax(shifts);
    for (int& shift : shifts)
        shift -= least;
    if (most > least)
        addMultiples(all, form, shifts, largest, 2);
    std::ranges::stable_sort(all, {}, &PricedForm::cost);
    return all;
}

Term weightiest(const Form& form, std::span<const Extent> extents) {
    return std::ranges::max(form, {}, [&](const Term& term) { return weight(term, extents); });
}

Form decimalForm(const Form& form, const Term& unit, std::span<const Extent> extents,
                 const std::function<bool(const Form&)>& accepts) {
    const Term main = weightiest(form, extents);
    Form written;
    for (int digits = 1; digits <= 17; ++digits) {
        written.clear();
        for (const Term& term : form) {
            // A term that matters little needs fewer digits.
            const int saved =
                -decade(threshold::middleOfDecade * weight(term, extents) / weight(main, extents));
            const double ratio = term.coefficient / std::abs(unit.coefficient);
            if (digits >= saved)
                written.push_back({term.column, roundToDigits(ratio, std::max(1, digits - saved))});
        }
        if (accepts(written))
            break;
    }
    return written;
}

RoundBound roundBound(double top, double gap, double span, bool hasWholeCoefficients) {
    // Each further digit makes a number less likely to be a person's bound, and each gap of empty space makes
    // it less likely to be these rows' bound.
    const auto priceOfStep = [&](double step) {
        return threshold::priceOfSize * std::log(std::max(1.0, span / step));
    };
    RoundBound best{top, 0, -infinity};
    for (int exponent = decade(span) + 1; exponent >= decade(gap) - 1; --exponent)
        for (const int digit : {5, 1}) {
            const double step = decimal(digit, exponent);
            const double value = multipleAbove(top, digit, exponent);
            const double evidence =
                priceOfStep(gap) - priceOfStep(step) - (value - top) / gap + (value == 0 ? 1 : 0) +
                (hasWholeCoefficients && isWhole(value) ? threshold::oddsOfWholeBound : 0);
            if (evidence > best.evidence)
                best = {value, step, evidence};
        }
    return best;
}

double roundestBetween(double low, double high) {
    if (low <= 0 && high >= 0)
        return 0;
    const int leading = decade(std::max(std::abs(low), std::abs(high)));
    for (int exponent = leading + 1; exponent > leading - 15; --exponent)
        if (const double value = multipleAbove(low, 1, exponent); value <= high)
            return value;
    return std::midpoint(low, high);
}

} // namespace fenceline
