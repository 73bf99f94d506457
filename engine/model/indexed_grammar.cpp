#include "engine/model/indexed_grammar.h"

#include "engine/model/number.h"

#include <algorithm>
#include <utility>

namespace fenceline {
namespace {

Phrase phraseOf(Operation operation, std::vector<Phrase> operands) {
    return {.operation = operation, .operands = std::move(operands)};
}

class Reader {
public:
    Reader(Scanner& scanner, const CellIndex& cells) : scanner_(scanner), cells_(cells) {}

    Phrase statement() {
        if (++depth_ > deepestNesting)
            scanner_.expect(fmt::format("at most {} brackets inside one another", deepestNesting));
        const bool hasIf = scanner_.takeWord("if");
        Phrase phrase = joined(Operation::Or, "or", "\\/");
        if (hasIf && !scanner_.atWord("then"))
            scanner_.expect("'then'");
        if (hasIf ? scanner_.takeWord("then") : scanner_.take({"->"}))
            phrase = phraseOf(Operation::Implies, {std::move(phrase), statement()});
        --depth_;
        return phrase;
    }

    void list(Parameter& parameter, std::size_t level = 0) {
        const std::size_t start = scanner_.position();
        if (!scanner_.take({"["}) || level == mostDimensions)
            scanner_.expect("a list such as [4, 2, 5], at most three deep");
        parameter.shape.resize(std::max(parameter.shape.size(), level + 1));
        std::size_t count = 0;
        do {
            ++count;
            if (parameter.values.empty() ? scanner_.at("[") : level + 1 < parameter.shape.size())
                list(parameter, level + 1);
            else
                parameter.values.push_back(scanner_.take({"-"}) ? -whole() : whole());
        } while (scanner_.take({","}));
        closeSquare();
        if (std::size_t& size = parameter.shape[level];
            std::exchange(size, size == 0 ? count : size) != 0 && size != count)
            scanner_.fail("The lists are not all equally long", start);
    }

private:
    double whole() {
        const std::size_t start = scanner_.position();
        const double number = scanner_.number();
        if (!isWhole(number) || number > largestCell)
            scanner_.fail("A rule over arrays takes whole numbers of up to nine digits", start);
        return number;
    }

    Phrase joined(Operation operation, std::string_view word, std::string_view sign) {
        std::vector<Phrase> parts;
        do
            parts.push_back(operation == Operation::Or ? joined(Operation::And, "and", "/\\") : negation());
        while (scanner_.takeWord(word) || scanner_.take({sign}));
        return parts.size() == 1 ? std::move(parts[0]) : phraseOf(operation, std::move(parts));
    }

    Phrase negation() { return scanner_.takeWord("not") ? phraseOf(Operation::Not, {chain()}) : chain(); }

    Phrase chain() {
        std::vector<Phrase> parts{sum()};
        while (const std::optional<Relation> relation = scanner_.takeRelation())
            parts.emplace_back(sum()).relation = *relation;
        // A word is a label if it is compared with a cell that holds labels, whatever the columns are called.
        if (std::ranges::any_of(parts, [this](const Phrase& part) {
                return !part.operands.empty() && cells_.holdsLabels(part.name);
            }))
            for (Phrase& part : parts)
                if (part.operation == Operation::Element && part.operands.empty())
                    part.operation = Operation::Label;
        return parts.size() == 1 ? std::move(parts[0]) : phraseOf(Operation::Compare, std::move(parts));
    }

    bool takeMinus() { return !scanner_.at("->") && scanner_.take({"-", "−"}); }

    Phrase sum() {
        std::vector<Phrase> parts;
        for (bool subtracts = takeMinus();
             parts.empty() || (subtracts = takeMinus()) || scanner_.take({"+"});)
            parts.emplace_back(product()).isSubtracted = subtracts;
        return parts.size() == 1 && !parts[0].isSubtracted ? std::move(parts[0])
                                                           : phraseOf(Operation::Add, std::move(parts));
    }

    Phrase product() {
        Phrase phrase = atom();
        for (int factors = 0; factors < deepestNesting; ++factors) {
            if (scanner_.take({"*"}))
                phrase = phraseOf(Operation::Multiply, {std::move(phrase), atom()});
            else if (scanner_.takeWord("div"))
                phrase = phraseOf(Operation::Divide, {std::move(phrase), atom()});
            else if (scanner_.takeWord("mod"))
                phrase = phraseOf(Operation::Modulo, {std::move(phrase), atom()});
            else
                break;
        }
        return phrase;
    }

    Phrase bracketed() {
        if (!scanner_.take({"("}))
            scanner_.expect("an opening bracket");
        Phrase inner = statement();
        scanner_.close();
        return inner;
    }

    Phrase atom() {
        if (scanner_.at("("))
            return bracketed();
        if (scanner_.atNumber())
            return {.number = whole()};
        const bool isQuoted = scanner_.at("\"");
        std::string word = scanner_.name(true);
        if (scanner_.take({"["})) {
            Phrase element{.operation = Operation::Element, .name = std::move(word), .isQuoted = isQuoted};
            do
                element.operands.push_back(statement());
            while (scanner_.take({","}));
            closeSquare();
            return element;
        }
        if (word == "abs" && scanner_.at("("))
            return phraseOf(Operation::Absolute, {bracketed()});
        if (const auto* found = std::ranges::find(loopNames, word);
            found != loopNames.end() && scanner_.take({"("}))
            return loop(
                static_cast<Operation>(static_cast<int>(Operation::Sum) + (found - loopNames.begin())));
        const bool isIndex = !isQuoted && std::ranges::count(indices_, word) > 0;
        return {.operation = isIndex ? Operation::Index : Operation::Element, .name = std::move(word)};
    }

    Phrase loop(Operation operation) {
        const std::size_t outer = indices_.size();
        const std::size_t start = scanner_.position();
        Phrase phrase = phraseOf(operation, {{}, {.number = 1}});
        do {
            Phrase index{.operation = Operation::Index, .name = scanner_.name()};
            if (!std::ranges::all_of(index.name, [](char each) { return isLetter(each) || isDigit(each); }) ||
                !scanner_.takeWord("in"))
                scanner_.expect("a range such as i in 1..9");
            index.operands.push_back(sum());
            if (!scanner_.take({".."}))
                scanner_.expect("a range such as i in 1..9");
            index.operands.push_back(sum());
            indices_.push_back(phrase.operands.emplace_back(std::move(index)).name);
        } while (indices_.size() < deepestNesting && scanner_.take({","}));
        if (scanner_.takeWord("where"))
            phrase.operands[1] = statement();
        scanner_.close();
        const Phrase& body = phrase.operands[0] = bracketed();
        indices_.resize(outer);
        if (operation == Operation::Lexical &&
            (body.operation != Operation::Compare || body.operands.size() != 2 ||
             body.operands[1].relation == Relation::Equal || body.operands[1].relation == Relation::Unequal))
            scanner_.fail("lex takes one comparison with <, <=, >= or >", start);
        if (operation == Operation::Circuit && (phrase.operands.size() > 3 || phrase.operands[1].number != 1))
            scanner_.fail("circuit takes one range, and all of it", start);
        return phrase;
    }

    void closeSquare() {
        if (!scanner_.take({"]"}))
            scanner_.expect("a comma or ]");
    }

    Scanner& scanner_;
    const CellIndex& cells_;
    std::vector<std::string> indices_;
    int depth_ = 0;
};

void rename(Phrase& phrase, const std::string& name, const std::string& other, bool isArrayToo) {
    if (phrase.operation == Operation::Element && phrase.name == name && !phrase.operands.empty() &&
        !(phrase.isQuoted && isArrayToo))
        phrase.name = other;
    for (Phrase& operand : phrase.operands)
        rename(operand, name, other, isArrayToo);
}

/// So that none hides a column or an array: beside the column cost, the parameter is cost2.
void renameParameters(IndexedRule& rule, const CellIndex& cells) {
    std::map<std::string, Parameter> renamed;
    for (auto& [name, parameter] : rule.parameters) {
        std::string free = name;
        for (int copy = 2;
             cells.has(free) || (free != name && (rule.parameters.contains(free) || renamed.contains(free)));
             ++copy)
            free = name + std::to_string(copy);
        if (free != name)
            rename(rule.phrase, name, free, cells.find(name, {}) == nullptr);
        renamed[free] = std::move(parameter);
    }
    rule.parameters = std::move(renamed);
}

} // namespace

std::shared_ptr<const IndexedRule> readIndexed(Scanner& scanner, const CellIndex& cells) {
    const std::size_t start = scanner.position();
    Reader reader(scanner, cells);
    IndexedRule rule{reader.statement()};
    for (bool hasMore = scanner.takeWord("with"); hasMore; hasMore = scanner.take({","})) {
        Parameter& parameter = rule.parameters[scanner.name()] = {};
        if (!scanner.take({"="}))
            scanner.expect("=");
        reader.list(parameter);
    }
    renameParameters(rule, cells);
    try {
        ground(rule, cells);
    } catch (const Error& error) {
        scanner.fail(error.what(), start);
    }
    return std::make_shared<const IndexedRule>(std::move(rule));
}

} // namespace fenceline
