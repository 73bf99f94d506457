#include "engine/options/options.h"

#include "engine/base/error.h"
#include "engine/base/lookup.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fenceline {
namespace {

using Group = OptionSpec::Group;
using Type = OptionSpec::Type;

template <typename Value>
OptionSpec bound(Value Options::*member, OptionSpec spec) {
    spec.get = [member](const Options& options) { return static_cast<double>(options.*member); };
    spec.set = [member](Options& options, double value) { options.*member = static_cast<Value>(value); };
    if (spec.type == Type::Choice)
        spec.maximum = static_cast<double>(spec.words.size() - 1);
    return spec;
}

OptionSpec bound(double Tuning::*member, OptionSpec spec) {
    spec.get = [member](const Options& options) { return options.tuning.*member; };
    spec.set = [member](Options& options, double value) { options.tuning.*member = value; };
    return spec;
}

void requireValid(const OptionSpec& spec, double value, std::string_view given) {
    if (value >= spec.minimum && value <= spec.maximum && (spec.type == Type::Real || isWhole(value)))
        return;
    if (spec.type == Type::Choice)
        throw Error("{} must be one of {}, not '{}'.", spec.key, fmt::join(spec.words, ", "), given);
    throw Error("{} must be a {}number from {} to {}{}, not '{}'.", spec.key,
                spec.type == Type::Whole ? "whole " : "",
                numberText(spec.type == Type::Whole ? spec.minimum + static_cast<double>(spec.words.size())
                                                    : spec.minimum),
                numberText(spec.maximum),
                spec.words.empty() ? "" : fmt::format(" or {}", fmt::join(spec.words, " or ")), given);
}

double parseSet(const OptionSpec& spec, std::string_view text) {
    if (text == "auto")
        return spec.maximum;
    if (text == "all" || text == "none")
        return text == "all" ? spec.maximum - 1 : 0;
    unsigned bits = 0;
    for (std::size_t start = 0; start <= text.size();) {
        const std::string_view word = text.substr(start, text.find(',', start) - start);
        const std::optional<std::size_t> bit = findName(spec.words, word);
        if (!bit)
            throw Error("{} must be auto, all, none, or some of {} with commas between them, not '{}'.",
                        spec.key, fmt::join(spec.words, ", "), word);
        bits |= 1U << *bit;
        start += word.size() + 1;
    }
    return bits;
}

} // namespace

std::vector<Primitive> Options::primitiveList() const {
    std::vector<Primitive> list;
    for (std::size_t index = 0; index < primitiveNames.size(); ++index)
        if (allows(static_cast<Primitive>(index)))
            list.push_back(static_cast<Primitive>(index));
    return list;
}

const std::vector<OptionSpec>& optionSpecs() {
    // clang-format off
    static const std::vector<OptionSpec> specs{
        bound(&Options::method, {"method", "method", "Method",
            "How constraints are learned. Discover finds the complete set. Paper gives one unrefined line for each run of the network.",
            Group::Method, Type::Choice, 0, 0, 0, {"discover", "paper"}}),
        bound(&Tuning::alpha1, {"alpha1", "alpha", "α₁ mean error",
            "Alpha 1 weighs the mean error. In Discover it is taken over the room nearest to a line, and draws the line in, so raising it cuts off more rows. In the paper's method it rewards a steep network with the rows deep inside, which keeps the weights from shrinking to nothing. A steeper network feels its border rows more, so raising it cuts off more of them, up to about half.",
            Group::Loss, Type::Real, 0, 100, 3}),
        bound(&Tuning::alpha2, {"alpha2", "alpha", "α₂ border",
            "Alpha 2 weighs the border rows, which lay the line along the edge.",
            Group::Loss, Type::Real, 0, 100, 3}),
        bound(&Tuning::alpha3, {"alpha3", "alpha", "α₃ anchor",
            "Alpha 3 weighs the anchor, which ties the line to the outermost row.",
            Group::Loss, Type::Real, 0, 100, 3}),
        bound(&Tuning::gamma, {"gamma", "gamma", "γ border rows, %",
            "The percentage of rows, nearest to a line or past it, that count as its border. Lower it for sparse data. In Discover it is of the line's own share of the rows, and shrinks to a tenth as training goes on.",
            Group::Loss, Type::Real, 0.01, 100, 50}),
        bound(&Tuning::mask, {"mask", "mask", "Threshold",
            "A weight that falls below this becomes 0 and stays there, which makes constraints shorter. In Discover the threshold grows to this as a head settles.",
            Group::Masking, Type::Real, 0, 1, 0.1, {"off"}}),
        bound(&Options::refine, {"refine", "refine", "Refine the lines",
            "Turn the heads' lines into a complete, exact model. When off, the lines stay as they were trained.",
            Group::Refinement, Type::Choice, 0, 0, 0, {"off", "on"}, Method::Discover}),
        bound(&Options::keepAllRows, {"keep-all-rows", "keep-all-rows", "Keep all rows",
            "Enclose every row, and set no stray aside.",
            Group::Refinement, Type::Switch, 0, 1, 0, {"off", "on"}, Method::Discover}),
        bound(&Options::ignoreTime, {"ignore-time", "ignore-time", "Ignore time",
            "Take new rows to be like any of the old, so that a column which drifts keeps its range.",
            Group::Refinement, Type::Switch, 0, 1, 0, {"off", "on"}, Method::Discover}),
        bound(&Options::coverage, {"coverage", "coverage", "Coverage, %",
            "The least percentage of new rows that should fall inside. Uncertain bounds are widened to meet it. Below 95, envelopes and ranges are tightened to the central rows.",
            Group::Refinement, Type::Real, 50, 99.99, 99.9, {}, Method::Discover}),
        bound(&Options::primitives, {"primitives", "primitives", "Curves",
            "The curved terms that a constraint may have. Each must pay for itself, so a straight edge stays straight. With auto, discover may use all and the paper's method none.",
            Group::Shapes, Type::Set, 0, Options::autoPrimitives, 0, {primitiveNames.begin(), primitiveNames.end()}}),
        bound(&Options::regions, {"regions", "regions", "Regions",
            "Learn a union of this many regions, for separate modes or an L shape. With even, the rows get several if they fill each one evenly. With auto, clusters that lie apart get their own too.",
            Group::Shapes, Type::Whole, Options::evenRegions, mostRegions, 0, {"even", "auto"}, Method::Discover}),
        bound(&Options::units, {"units", "units", "Units of each kind",
            "How many identity units, constant units and units of each curve a symbolic layer has.",
            Group::Advanced, Type::Whole, 1, 8, 0, {}, Method::Paper}),
        bound(&Options::layers, {"layers", "layers", "Symbolic layers", "With more than one, curves apply to curves.",
            Group::Advanced, Type::Whole, 1, 3, 0, {}, Method::Paper}),
        bound(&Options::heads, {"heads", "heads", "Heads per column",
            "How many networks discover trains for each column, up to 128 in all. Those that find no edge retire.",
            Group::Advanced, Type::Whole, 1, 64, 0, {}, Method::Discover}),
        bound(&Options::direction, {"direction", "direction", "Direction",
            "The form to learn: lower is A <= f(x), upper is f(x) <= A, and both alternates between runs.",
            Group::Advanced, Type::Choice, 0, 0, 0, {"lower", "upper", "both"}}),
        bound(&Options::runs, {"runs", "runs", "Runs",
            "How many networks the paper's method trains side by side. Each gives one line.",
            Group::Advanced, Type::Whole, 1, 1000, 0, {}, Method::Paper}),
        bound(&Options::epochs, {"epochs", "epochs", "Epochs", "How many training steps each network takes.",
            Group::Advanced, Type::Whole, 1, 100000}),
        bound(&Tuning::rate, {"rate", "rate", "Learning rate", "The size of one training step.",
            Group::Advanced, Type::Real, 1e-8, 1000}),
        bound(&Tuning::l1, {"l1", "l1", "L1", "The penalty on the size of the weights, which drives small ones to 0.",
            Group::Advanced, Type::Real, 0, 100}),
        bound(&Tuning::l2, {"l2", "l2", "L2", "The penalty on the squares of the weights, which keeps them small.",
            Group::Advanced, Type::Real, 0, 100}),
        bound(&Options::seed, {"seed", "seed", "Seed",
            "Picks the random starts. The same data, options and seed give the same constraints.",
            Group::Advanced, Type::Whole, 0, 4294967295.0}),
    };
    // clang-format on
    return specs;
}

std::string OptionSpec::text(const Options& options) const {
    const double value = get(options);
    if (type == Type::Set && value == maximum)
        return "auto";
    if (type == Type::Set) {
        std::vector<std::string> members;
        for (std::size_t bit = 0; bit < words.size(); ++bit)
            if ((static_cast<unsigned>(value) >> bit & 1U) != 0)
                members.push_back(words[bit]);
        return members.empty() ? "none" : fmt::format("{}", fmt::join(members, ","));
    }
    const double place = value - minimum;
    const bool named = isWhole(place) && place >= 0 && place < static_cast<double>(words.size());
    return named ? words[static_cast<std::size_t>(place)] : numberText(value);
}

void OptionSpec::parse(Options& options, std::string_view text) const {
    if (type == Type::Set)
        return set(options, parseSet(*this, text));
    double value = type == Type::Choice ? NAN : parseNumber(text).value_or(NAN);
    if (value < 0 && !words.empty()) // Such a value has only its name.
        value = NAN;
    if (const auto word = std::ranges::find(words, text); word != words.end())
        value = minimum + static_cast<double>(word - words.begin());
    requireValid(*this, value, text);
    set(options, value);
}

const OptionSpec& findOption(std::string_view key) {
    return lookUp(optionSpecs(), &OptionSpec::key, key, "The option");
}

void validate(const Options& options) {
    for (const OptionSpec& spec : optionSpecs())
        requireValid(spec, spec.get(options), spec.text(options));
}

} // namespace fenceline
