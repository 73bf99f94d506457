// The parts of an expression that are worked out a whole column at a time.

#include "engine/base/parallel.h"
#include "engine/measure/bound_expression.h"
#include "engine/measure/counting_sort.h"
#include "engine/model/text.h"

#include <unordered_map>

namespace fenceline {
namespace {

using Numbers = std::vector<double>;

/// A text is its labelNumber().
Numbers numbersOf(const Expression& expression, const CodedTable& table) {
    const BoundExpression bound(expression, table);
    Numbers all(table.rows() + batchSize);
    parallelStretches(table.rows(), 256 * batchSize, [&](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; row += batchSize)
            std::ranges::copy(bound.from(row), &all[row]);
    });
    all.resize(table.rows());
    return all;
}

/// For each of these rows, a number for its value, from 0 in the order in which they come.
std::pair<std::vector<std::uint32_t>, std::size_t> codesOf(const Numbers& values, const RowList& rows) {
    std::unordered_map<double, std::uint32_t> known;
    std::vector<std::uint32_t> codes(values.size());
    for (const std::size_t row : rows)
        codes[row] = known.try_emplace(values[row], known.size()).first->second;
    return {std::move(codes), known.size()};
}

/// A row with a blank among its groups or in its order takes no part.
Numbers acrossRows(const Expression& window, Numbers values, const CodedTable& table) {
    RowList rows = firstRows(table.rows());
    const auto keysOf = [&](const Expression& list) {
        std::vector<Numbers> keys;
        for (const Expression& key : list.operands) {
            Numbers& own = keys.emplace_back(numbersOf(key, table));
            if (key.isInverse)
                std::ranges::transform(own, own.begin(), std::negate());
            std::erase_if(rows, [&](std::size_t row) { return std::isnan(own[row]); });
        }
        return keys;
    };
    const std::vector<Numbers> groups = keysOf(window.operands[1]);
    const std::vector<Numbers> order = keysOf(window.operands[2]);
    const auto firstUnlike = [](const std::vector<Numbers>& keys, std::size_t one, std::size_t other) {
        return std::ranges::find_if(keys, [=](const Numbers& key) { return key[one] != key[other]; });
    };
    const auto isBefore = [&](std::size_t one, std::size_t other) {
        const auto key = firstUnlike(order, one, other);
        return key != order.end() && (*key)[one] < (*key)[other];
    };
    for (const Numbers& key : groups) {
        const auto [codes, count] = codesOf(key, rows);
        sortByCodes(rows, count, [&codes = codes](std::size_t row) { return codes[row]; });
    }

    Numbers all(table.rows(), NAN);
    Numbers group;
    for (auto first = rows.begin(), end = first; first != rows.end(); first = end) {
        end = std::find_if(first, rows.end(),
                           [&](std::size_t row) { return firstUnlike(groups, *first, row) != groups.end(); });
        const std::span own(first, end);
        if (!std::ranges::is_sorted(own, isBefore))
            std::ranges::stable_sort(own, isBefore);
        group.resize(own.size());
        std::ranges::transform(own, group.begin(), [&](std::size_t row) { return values[row]; });
        window.function->acrossRows(group);
        for (std::size_t place = 0; place < own.size(); ++place)
            all[own[place]] = group[place];
    }
    return all;
}

/// Texts move between rows as the numbers of their rows.
Series windowOf(const Expression& window, const CodedTable& table) {
    Series own = seriesOf(window.left(), table);
    for (const std::string& text : own.texts)
        own.numbers.push_back(text.empty() ? NAN : static_cast<double>(own.numbers.size()));
    Numbers values = acrossRows(window, std::move(own.numbers), table);
    if (window.type != ValueType::Text)
        return {std::move(values)};
    Series moved;
    for (const double row : values)
        moved.texts.push_back(std::isnan(row) ? "" : own.texts[static_cast<std::size_t>(row)]);
    return moved;
}

Series callOnTexts(const Expression& call, const CodedTable& table) {
    std::vector<Series> operands;
    for (const Expression& operand : call.operands)
        operands.push_back(seriesOf(operand, table));
    Series all = call.function->onTexts(operands);
    for (const Series& operand : operands)
        for (std::size_t row = 0; row < table.rows(); ++row) {
            if (operand.texts.empty() ? !std::isnan(operand.numbers[row]) : !operand.texts[row].empty())
                continue;
            if (all.texts.empty())
                all.numbers[row] = NAN;
            else
                all.texts[row].clear();
        }
    return all;
}

Series lookedUp(const Expression& lookup, const CodedTable& table) {
    const Codes& keys = table.codes(lookup.left().column);
    std::vector<Expression> values(keys.size(), Expression::ofNumber(NAN));
    for (auto& [label, value] : entriesOf(lookup, table.otherSheets()))
        if (const Codes::Code code = keys.find(label);
            code != Codes::unknown && std::isnan(values[code].number))
            values[code] = std::move(value);
    Series all;
    for (std::size_t row = 0; row < table.rows(); ++row)
        if (lookup.type == ValueType::Text)
            all.texts.emplace_back(labelKey(values[keys[row]].name));
        else
            all.numbers.push_back(values[keys[row]].number);
    return all;
}

Series textsOf(const Expression& part, const CodedTable& table) {
    Series all{.texts = std::vector<std::string>(table.rows(), std::string(labelKey(part.name)))};
    if (part.isColumn()) {
        const Codes& codes = table.codes(part.column);
        for (std::size_t row = 0; row < table.rows(); ++row)
            all.texts[row] = codes[row] == 0 ? "" : labelKey(codes.label(codes[row]));
    } else if (part.is(Operation::Choice)) {
        const Numbers truths = numbersOf(part.left(), table);
        std::array branches{seriesOf(part.right(), table), seriesOf(part.operands[1], table)};
        for (std::size_t row = 0; row < table.rows(); ++row)
            if (!std::isnan(truths[row]))
                all.texts[row] = std::move(branches.at(truths[row] == 0 ? 0 : 1).texts[row]);
    }
    return all;
}

} // namespace

Series seriesOf(const Expression& expression, const CodedTable& table) {
    if (expression.is(Operation::Window))
        return windowOf(expression, table);
    if (expression.is(Operation::Lookup))
        return lookedUp(expression, table);
    if (expression.function != nullptr && expression.function->onTexts != nullptr)
        return callOnTexts(expression, table);
    return expression.type == ValueType::Text ? textsOf(expression, table)
                                              : Series{numbersOf(expression, table)};
}

} // namespace fenceline
