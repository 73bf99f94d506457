#pragma once

#include "engine/model/form.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fenceline {

enum class Method : std::uint8_t { Discover, Paper };

/// Lower learns A <= f(x), Upper learns f(x) <= A, and Both alternates between runs.
enum class Direction : std::uint8_t { Lower, Upper, Both };

/// The settings that may change between one epoch and the next.
struct Tuning {
    double alpha1 = 1;
    double alpha2 = 0.5;
    double alpha3 = 0.5;
    double gamma = 5;
    double mask = 0.001; ///< 0 switches masking off.
    double l1 = 0.05;
    double l2 = 0.05;
    double rate = 0.03;

    bool operator==(const Tuning&) const = default;
};

struct Options {
    /// All of them in Discover, and none in the paper's method.
    static constexpr std::uint16_t autoPrimitives = 1U << primitiveNames.size();

    /// A union only if its parts are evenly filled, and some primitive is allowed.
    static constexpr int evenRegions = -1;
    /// A union also of parts that merely lie apart.
    static constexpr int autoRegions = 0;

    Method method = Method::Discover;
    Tuning tuning;
    bool refine = true;
    double coverage = 95;
    bool keepAllRows = false;
    bool ignoreTime = false;
    Direction direction = Direction::Lower;
    std::size_t heads = 8;
    std::size_t runs = 10;
    std::size_t epochs = 400;
    std::uint32_t seed = 0;
    std::uint16_t primitives = autoPrimitives; ///< Or else one bit for each Primitive.
    int regions = evenRegions;
    std::size_t units = 2;
    std::size_t layers = 1;

    /// With auto worked out.
    unsigned primitiveBits() const {
        if (primitives != autoPrimitives)
            return primitives;
        return method == Method::Discover ? autoPrimitives - 1U : 0;
    }
    bool allows(Primitive primitive) const {
        return (primitiveBits() >> static_cast<unsigned>(primitive) & 1U) != 0;
    }
    std::vector<Primitive> primitiveList() const;

    bool operator==(const Options&) const = default;
};

/// One option, declared once for the settings panel and the command line.
struct OptionSpec {
    enum class Type : std::uint8_t { Real, Whole, Choice, Switch, Set };
    enum class Group : std::uint8_t { Method, Loss, Masking, Refinement, Shapes, Advanced };

    std::string key;
    std::string flag; ///< Options that share a flag are given together, separated by commas.
    std::string label;
    std::string help;
    Group group = Group::Advanced;
    Type type = Type::Real;
    double minimum = 0;
    double maximum = 0;
    double sliderMaximum = 0;       ///< 0 for no slider.
    std::vector<std::string> words; ///< What the lowest values are called, or in a set the bits.
    std::optional<Method> onlyFor;  ///< The method that it matters to, if not both.
    std::function<double(const Options&)> get;
    std::function<void(Options&, double)> set;

    std::string text(const Options& options) const;
    /// Throws Error if the text is not a value in range.
    void parse(Options& options, std::string_view text) const;
};

const std::vector<OptionSpec>& optionSpecs();

/// Throws Error for an unknown key.
const OptionSpec& findOption(std::string_view key);

/// Throws Error for the first option that is out of range.
void validate(const Options& options);

} // namespace fenceline
