#include "engine/model/functions.h"

#include "engine/model/form.h"
#include "engine/model/grammar.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <chrono>

namespace fenceline {
namespace {

using Trait = Function::Trait;

/// 1.15*100 is a little less than 115 in doubles. The dialects allow the same.
constexpr double floorMargin = 1e-9;
/// And 0.3/0.1 a little less than 3.
constexpr double quotientMargin = 1 + 1e-14;

template <double (*Apply)(double, double)>
void each(std::span<double> values, std::span<const double> others) {
    for (std::size_t row = 0; row < values.size(); ++row)
        values[row] = Apply(values[row], others[row]);
}

template <Primitive Which>
double curve(double value, double /*none*/) {
    return apply(Which, value, 0);
}

double absolute(double value, double /*none*/) {
    return std::abs(value);
}

double smaller(double one, double other) {
    return one < other || std::isnan(one) ? one : other;
}

double larger(double one, double other) {
    return one > other || std::isnan(one) ? one : other;
}

double power(double base, double exponent) {
    return std::isunordered(base, exponent) || (base == 0 && exponent <= 0) ? NAN : std::pow(base, exponent);
}

double floored(double value, double /*none*/) {
    return std::floor(value + floorMargin);
}

double quotient(double above, double below) {
    return below == 0 ? NAN : std::trunc(above / below * quotientMargin);
}

double significant(double value, double digits) {
    return std::isfinite(value) && digits >= 1 && digits <= 15
               ? roundToDigits(value, static_cast<int>(digits))
               : NAN;
}

template <std::size_t Part>
double calendarPart(double days, double /*none*/) {
    using namespace std::chrono;
    if (!(std::abs(days) < firstSerialPast9999))
        return NAN;
    const year_month_day date{sys_days(std::chrono::days(static_cast<int>(floored(days, 0))))};
    return std::array<double, 3>{static_cast<double>(static_cast<int>(date.year())),
                                 static_cast<double>(static_cast<unsigned>(date.month())),
                                 static_cast<double>(static_cast<unsigned>(date.day()))}[Part];
}

Series lengths(std::span<const Series> operands) {
    Series all;
    for (const std::string& text : operands[0].texts) // Each character has one byte that continues none.
        all.numbers.push_back(static_cast<double>(
            std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; })));
    return all;
}

Series joined(std::span<const Series> operands) {
    Series all = operands[0];
    for (const Series& operand : operands.subspan(1))
        std::ranges::transform(all.texts, operand.texts, all.texts.begin(), std::plus());
    return all;
}

Series asTexts(std::span<const Series> operands) {
    Series all;
    for (const double number : operands[0].numbers)
        all.texts.push_back(fmt::format("{:.15g}", number + 0.0));
    return all;
}

Series matching(std::span<const Series> operands) {
    Series all;
    const RE2 pattern(operands[1].texts.empty() ? "" : operands[1].texts[0], RE2::Quiet);
    for (const std::string& text : operands[0].texts)
        all.numbers.push_back(RE2::FullMatch(text, pattern) ? 1 : 0);
    return all;
}

void previous(std::span<double> values) {
    std::shift_right(values.begin(), values.end(), 1);
    values[0] = NAN;
}

/// The first that is not blank.
void first(std::span<double> values) {
    const auto found = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
    std::ranges::fill(values, found == values.end() ? NAN : *found);
}

void runningTotal(std::span<double> values) {
    long double sum = 0;
    double largest = 0;
    for (double& value : values) {
        sum += std::isnan(value) ? 0 : value;
        value = static_cast<double>(sum);
        // A balance that comes back to 0 would keep the error of its largest value.
        largest = std::max(largest, std::abs(value));
        value = isWhole(value) || !std::isfinite(largest) ? value : roundTo(value, decade(largest) - 13);
    }
}

void total(std::span<double> values) {
    runningTotal(values);
    std::ranges::fill(values, double{values.back()});
}

void mean(std::span<double> values) {
    const auto count = std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    runningTotal(values);
    std::ranges::fill(values, count == 0 ? NAN : values.back() / static_cast<double>(count));
}

void rank(std::span<double> values) {
    std::vector<double> known(values.begin(), values.end());
    std::erase_if(known, [](double value) { return std::isnan(value); });
    std::ranges::sort(known, std::greater());
    for (double& value : values)
        if (!std::isnan(value))
            value = static_cast<double>(
                1 + (std::ranges::lower_bound(known, value, std::greater()) - known.begin()));
}

std::vector<Function> allFunctions() {
    constexpr auto number = ValueType::Number;
    constexpr auto date = ValueType::Date;
    constexpr auto text = ValueType::Text;
    constexpr std::optional<ValueType> same;
    return {
        {"abs", {number}, number, Trait::Whole, false, "", "if a < 0 then -a else a", each<absolute>},
        {"min", {number}, same, Trait::Whole, true, "", "if a < b then a else b", each<smaller>},
        {"max", {number}, same, Trait::Whole, true, "", "if a > b then a else b", each<larger>},
        {"div",
         {number, number},
         number,
         Trait::Whole,
         false,
         "b != 0",
         "if a/b < 0 then -floor(-a/b) else floor(a/b)",
         each<quotient>},
        {"mod", {number, number}, number, Trait::Whole, false, "b != 0", "a - b*(a div b)"},
        {"power",
         {number, number},
         number,
         Trait::Whole,
         false,
         "a > 0 or (a = 0 and b > 0) or (a < 0 and b = floor(b))",
         "",
         each<power>},
        {"floor", {number}, same, Trait::None, false, "", "", each<floored>},
        {.name = "ceil", .takes = {number}, .gives = same, .definition = "-floor(-a)"},
        {.name = "round",
         .takes = {number},
         .gives = number,
         .definition = "if a < 0 then -floor(0.5 - a) else floor(a + 0.5)"},
        {.name = "round", .takes = {number, number}, .gives = number, .definition = "round(a*10^b)/10^b"},
        {"significant", {number, number}, number, Trait::None, false, "1 <= b <= 15", "", each<significant>},

        {.name = "sin", .takes = {number}, .gives = number, .onNumbers = each<curve<Primitive::Sin>>},
        {.name = "cos", .takes = {number}, .gives = number, .definition = "sin(a + 1.5707963267948966)"},
        {.name = "exp", .takes = {number}, .gives = number, .onNumbers = each<curve<Primitive::Exp>>},
        {"log", {number}, number, Trait::None, false, "a > 0", "", each<curve<Primitive::Log>>},
        {"sqrt", {number}, number, Trait::None, false, "a >= 0", "", each<curve<Primitive::Sqrt>>},
        {.name = "sigmoid", .takes = {number}, .gives = number, .definition = "1/(1 + exp(-a))"},

        {.name = "year", .takes = {date}, .gives = number, .onNumbers = each<calendarPart<0>>},
        {.name = "month", .takes = {date}, .gives = number, .onNumbers = each<calendarPart<1>>},
        {.name = "day", .takes = {date}, .gives = number, .onNumbers = each<calendarPart<2>>},
        {.name = "quarter", .takes = {date}, .gives = number, .definition = "floor((month(a) + 2)/3)"},
        // Day 0 was a Thursday.
        {.name = "weekday",
         .takes = {date},
         .gives = number,
         .definition = "floor(a) + 4 - 7*floor((floor(a) + 3)/7)"},
        {.name = "hour", .takes = {date}, .gives = number, .definition = "floor(24*a) - 24*floor(a)"},
        // Half a millisecond is more than a time's error in days.
        {.name = "minute",
         .takes = {date},
         .gives = number,
         .definition = "floor(1440*a + 0.000008) - 60*floor(24*a)"},

        {.name = "length", .takes = {text}, .gives = number, .onTexts = lengths},
        {.name = "join", .takes = {text}, .gives = text, .isVariadic = true, .onTexts = joined},
        {.name = "text", .takes = {number}, .gives = text, .onTexts = asTexts},
        {.name = "matches",
         .takes = {text, text},
         .gives = ValueType::Truth,
         .trait = Trait::OfPattern,
         .onTexts = matching},

        {.name = "previous", .takes = {same}, .gives = same, .trait = Trait::Ordered, .acrossRows = previous},
        {.name = "first", .takes = {same}, .gives = same, .trait = Trait::Ordered, .acrossRows = first},
        {.name = "running_total",
         .takes = {number},
         .gives = number,
         .trait = Trait::Ordered,
         .acrossRows = runningTotal},
        {.name = "total", .takes = {number}, .gives = number, .acrossRows = total},
        {.name = "mean", .takes = {number}, .gives = number, .acrossRows = mean},
        {.name = "rank", .takes = {number}, .gives = number, .acrossRows = rank},
    };
}

template <std::string_view Function::*Text>
const Expression* treeOf(const Function& function) {
    static const std::vector<Expression> trees = [] {
        std::vector<Expression> all;
        for (const Function& each : catalogue()) {
            Vocabulary operands{.names = {"a", "b"}, .isTrusted = true};
            all.push_back((each.*Text).empty() ? Expression()
                                               : readExpression(Scanner(each.*Text), operands));
        }
        return all;
    }();
    return (function.*Text).empty() ? nullptr : &trees[&function - catalogue().data()];
}

} // namespace

const Expression* Function::domainTree() const {
    return treeOf<&Function::domain>(*this);
}

const Expression* Function::definitionTree() const {
    return treeOf<&Function::definition>(*this);
}

std::span<const Function> catalogue() {
    static const std::vector<Function> all = allFunctions();
    return all;
}

const Function* findFunction(std::string_view name, std::size_t count) {
    const Function* found = nullptr;
    for (const Function& function : catalogue())
        if (isAlike(function.name, name) && (found == nullptr || function.accepts(count)))
            found = &function;
    return found;
}

Expression called(std::string_view name, std::vector<Expression> operands) {
    const Function& function = *findFunction(name, operands.size());
    return Expression::call(function, std::move(operands));
}

std::string mistakeInPattern(const std::string& pattern) {
    return RE2(pattern, RE2::Quiet).error();
}

} // namespace fenceline
