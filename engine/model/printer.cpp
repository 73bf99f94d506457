#include "engine/model/printer.h"

#include "engine/model/functions.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

/// The loosest that an operand of a sum or a product can be without brackets.
Rank leastRank(const Expression& operand, const Expression& whole, bool isFirst) {
    if (isFirst && !operand.isInverse && (operand.is(whole.operation) || operand.is(Operation::Number)))
        return Rank::Add;
    return whole.is(Operation::Add) ? Rank::Multiply : Rank::Power;
}

} // namespace

std::string_view keyOf(const Expression& part) {
    if (part.function)
        return part.function->name;
    switch (part.operation) {
    case Operation::Number: return std::isnan(part.number) ? "null" : part.number == 0 ? "false" : "true";
    case Operation::Total: return "sum";
    case Operation::Choice: return "if";
    case Operation::Compare:
        if (part.left().type == ValueType::Text)
            return part.isNegated() ? "different" : "same";
        return relationSigns.at(static_cast<std::size_t>(part.relation));
    case Operation::Not: return "not";
    case Operation::And: return "and";
    case Operation::Or: return "or";
    case Operation::Implies: return "implies";
    default: return "";
    }
}

std::string Printer::operator()(const Expression& part, Rank least) const {
    Printed bare = printed(part);
    return bare.rank < least ? '(' + bare.text + ')' : std::move(bare.text);
}

std::string Printer::joined(std::span<const Expression> parts, std::string_view separator, Rank least) const {
    std::string all;
    for (const Expression& part : parts)
        all.append(&part == parts.data() ? "" : separator).append((*this)(part, least));
    return all;
}

std::string Printer::ranges(const Expression& loop) const {
    std::string all;
    for (const Expression& index : std::span(loop.operands).subspan(2))
        all += fmt::format("{}{} in {}", all.empty() ? "" : ", ", (*this)(index),
                           joined(index.operands, "..", Rank::Add));
    const Expression& filter = loop.operands[1];
    return filter.is(Operation::Number) && filter.number != 0 ? all : all + " where " + (*this)(filter);
}

Printed Printer::printed(const Expression& part) const {
    if (std::optional<Printed> text = own(part, *this))
        return std::move(*text);
    if (part.is(Operation::Number) && part.type != ValueType::Truth && !std::isnan(part.number)) {
        const std::string text = number(part.number);
        return {text, text.starts_with('-') ? Rank::Add : Rank::Atom};
    }
    if (part.is(Operation::Add) || part.is(Operation::Multiply))
        return arithmetic(part);
    if (part.isLoop())
        return {fmt::format(
            "{}({})({})",
            loopNames.at(static_cast<std::size_t>(part.operation) - static_cast<std::size_t>(Operation::Sum)),
            ranges(part), (*this)(part.left()))};
    return spelled(dialect.at(keyOf(part)), part.operands);
}

Printed Printer::arithmetic(const Expression& whole) const {
    const bool isSum = whole.is(Operation::Add);
    const auto joint = dialect.find(isSum ? "+" : "*");
    const auto inverse = dialect.find(isSum ? "-" : "/");
    const std::array<std::string_view, 4> signs = isSum
                                                      ? std::array<std::string_view, 4>{"", "-", " + ", " - "}
                                                      : std::array<std::string_view, 4>{"", "1/", "*", "/"};
    std::string all;
    for (const Expression& operand : whole.operands) {
        const bool isFirst = all.empty();
        // Where a dialect has a function for a quotient, a constant needs none.
        const bool isWrapped = operand.isInverse && inverse != dialect.end() &&
                               (joint != dialect.end() || !operand.is(Operation::Number));
        if (joint == dialect.end())
            all += signs.at((isFirst ? 0 : 2) + (operand.isInverse && !isWrapped ? 1 : 0));
        else if (!isFirst)
            all += joint->second.separator;
        all += isWrapped ? spelled(inverse->second, {&operand, 1}).text
                         : (*this)(operand, leastRank(operand, whole, isFirst));
    }
    if (joint != dialect.end())
        return {whole.operands.size() == 1 ? all : fmt::format(fmt::runtime(joint->second.text), all),
                joint->second.rank};
    return {all, isSum || all.starts_with('-') ? Rank::Add : Rank::Multiply};
}

Printed Printer::spelled(const Pattern& pattern, std::span<const Expression> operands) const {
    std::array<std::string, 3> texts;
    if (pattern.separator.empty())
        for (std::size_t place = 0; place < operands.size(); ++place)
            texts.at(place) = (*this)(operands[place], pattern.inner);
    else
        texts[0] = joined(operands, pattern.separator, pattern.inner);
    return {fmt::format(fmt::runtime(pattern.text), texts[0], texts[1], texts[2]), pattern.rank};
}

} // namespace fenceline
