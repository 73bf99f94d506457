#include "engine/model/indexed.h"

#include "engine/model/law_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace fenceline {
namespace {

/// The higher, the tighter it binds.
int rankOf(const Phrase& phrase) {
    switch (phrase.operation) {
    case Operation::Implies: return 0;
    case Operation::Or: return 1;
    case Operation::And: return 2;
    case Operation::Not: return 3;
    case Operation::Compare: return 4;
    case Operation::Add: return 5;
    case Operation::Multiply:
    case Operation::Divide:
    case Operation::Modulo: return 6;
    default: return 7;
    }
}

bool isBand(std::span<const Phrase> chain) {
    return chain.size() == 3 && chain[1].relation == Relation::AtMost &&
           chain[2].relation == Relation::AtMost && chain[0].operation <= Operation::Element &&
           chain[2].operation <= Operation::Element;
}

bool hasIndex(const Phrase& phrase, const std::string& name) {
    return (phrase.operation == Operation::Index && phrase.name == name) ||
           std::ranges::any_of(phrase.operands, [&](const Phrase& each) { return hasIndex(each, name); });
}

class Printer {
public:
    Printer(const Phrasing& phrasing, const Phrase& whole) : dialect_(phrasing), whole_(whole) {}

    std::string text(const Phrase& phrase, int least = 0) const {
        // MiniZinc has no chains, so there one is a conjunction.
        const bool isChain =
            dialect_.isMiniZinc && phrase.operation == Operation::Compare && phrase.operands.size() > 2;
        return (isChain ? 2 : rankOf(phrase)) < least ? '(' + bare(phrase) + ')' : bare(phrase);
    }

private:
    std::string bare(const Phrase& phrase) const {
        const std::vector<Phrase>& parts = phrase.operands;
        const bool isPlain = !dialect_.isMiniZinc;
        switch (phrase.operation) {
        case Operation::Number: return numberText(phrase.number);
        case Operation::Label: return dialect_.label(phrase.name);
        case Operation::Index: return isPlain || phrase.name.size() == 1 ? phrase.name : "i_" + phrase.name;
        case Operation::Element: return element(phrase);
        case Operation::Add: return sum(parts);
        case Operation::Multiply: return joined(parts, "*", 7);
        case Operation::Divide: return joined(parts, " div ", 7);
        case Operation::Modulo: return joined(parts, " mod ", 7);
        case Operation::Absolute: return fmt::format("abs({})", text(parts[0]));
        case Operation::Compare: return chain(parts);
        case Operation::Not: return "not " + text(parts[0], 7);
        case Operation::And: return joined(parts, isPlain ? " and " : " /\\ ", 3);
        case Operation::Or: return joined(parts, isPlain ? " or " : " \\/ ", 2);
        case Operation::Implies:
            return isPlain ? "if " + joined(parts, " then ", 1) : joined(parts, " -> ", 1);
        default: return loop(phrase);
        }
    }

    std::string element(const Phrase& phrase) const {
        const bool isTaken = isAlike(phrase.name, "if") || isAlike(phrase.name, "not") ||
                             (phrase.operands.empty() && hasIndex(whole_, phrase.name));
        const std::string name = isTaken && !dialect_.isMiniZinc
                                     ? inQuotes(phrase.name)
                                     : dialect_.array(phrase.name, !phrase.operands.empty());
        const bool isCall = dialect_.isMiniZinc && name.starts_with("index_set");
        return phrase.operands.empty() ? name
                                       : fmt::format(fmt::runtime(isCall ? "{}({})" : "{}[{}]"), name,
                                                     joined(phrase.operands, ",", 0));
    }

    std::string joined(std::span<const Phrase> parts, std::string_view separator, int least) const {
        std::string all;
        for (const Phrase& part : parts)
            all += fmt::format("{}{}", all.empty() ? "" : separator, text(part, least));
        return all;
    }

    std::string sum(std::span<const Phrase> parts) const {
        std::string all = parts[0].isSubtracted ? "-" : "";
        for (const Phrase& part : parts)
            all += (&part == parts.data() ? ""
                    : part.isSubtracted   ? " - "
                                          : " + ") +
                   text(part, &part == parts.data() && !part.isSubtracted ? 5 : 6);
        return all;
    }

    std::string chain(std::span<const Phrase> parts) const {
        if (dialect_.isMiniZinc && isBand(parts))
            return fmt::format("{} in {}..{}", text(parts[1], 5), text(parts[0], 5), text(parts[2], 5));
        std::string all = text(parts[0], 5);
        for (std::size_t next = 1; next < parts.size(); ++next)
            all += fmt::format(
                "{} {} {}", dialect_.isMiniZinc && next > 1 ? " /\\ " + text(parts[next - 1], 5) : "",
                relationSigns.at(static_cast<std::size_t>(parts[next].relation)), text(parts[next], 5));
        return all;
    }

    std::string range(const Phrase& index) const {
        return fmt::format("{} in {}", text(index), joined(index.operands, "..", 5));
    }

    std::string loop(const Phrase& phrase) const {
        const Phrase& body = phrase.operands[0];
        std::string ranges;
        for (const Phrase& index : std::span(phrase.operands).subspan(2))
            ranges += (ranges.empty() ? "" : ", ") + range(index);
        if (phrase.operands[1].operation != Operation::Number || phrase.operands[1].number == 0)
            ranges += " where " + text(phrase.operands[1]);
        if (phrase.operation == Operation::Circuit && dialect_.isMiniZinc)
            return fmt::format("circuit(array1d({}, [{} | {}]))",
                               joined(phrase.operands[2].operands, "..", 5), text(body), ranges);
        if (phrase.operation == Operation::Lexical && dialect_.isMiniZinc) {
            const Relation relation = body.operands[1].relation;
            const std::size_t low = relation < Relation::Equal ? 0 : 1;
            return fmt::format("lex_less{}([{} | {}], [{} | {}])",
                               relation == Relation::Less || relation == Relation::More ? "" : "eq",
                               text(body.operands[low]), ranges, text(body.operands[1 - low]), ranges);
        }
        return fmt::format("{}({})({})",
                           loopNames.at(static_cast<std::size_t>(phrase.operation) -
                                        static_cast<std::size_t>(Operation::Sum)),
                           ranges, text(body));
    }

    const Phrasing& dialect_;
    const Phrase& whole_;
};

std::string listText(std::span<const double> values, std::span<const std::size_t> shape) {
    if (shape.empty())
        return numberText(values[0]);
    const std::size_t each = values.size() / shape[0];
    std::string text;
    for (std::size_t first = 0; first < values.size(); first += each)
        text += (first == 0 ? "[" : ", ") + listText(values.subspan(first, each), shape.subspan(1));
    return text + ']';
}

} // namespace

double labelNumber(std::string_view label) {
    const std::optional<std::string> joined = composed(label);
    return -0x1p52 -
           static_cast<double>(std::hash<std::string_view>()(labelKey(joined ? *joined : label)) >> 13U);
}

std::string Phrasing::text(const Phrase& phrase) const {
    return Printer(*this, phrase).text(phrase);
}

bool hasPart(const Phrase& phrase, Operation operation) {
    return phrase.operation == operation ||
           std::ranges::any_of(phrase.operands,
                               [operation](const Phrase& each) { return hasPart(each, operation); });
}

std::string parameterText(const Parameter& parameter) {
    return listText(parameter.values, parameter.shape);
}

std::string indexedText(const IndexedRule& rule) {
    std::string lists;
    for (const auto& [name, parameter] : rule.parameters)
        lists += fmt::format("{} {} = {}", lists.empty() ? " with" : ",", quotedName(name),
                             parameterText(parameter));
    return Phrasing().text(rule.phrase) + lists;
}

} // namespace fenceline
