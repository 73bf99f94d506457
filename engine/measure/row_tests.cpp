#include "engine/measure/row_tests.h"

#include "engine/data/arrays.h"
#include "engine/model/lanes.h"

namespace fenceline {
namespace {

using Type = Expression::Type;

/// Raises `largest` to the size of each part.
double evaluate(const Expression& expression, const CodedTable& table, const MixedRow& row, double& largest) {
    double value = expression.type == Type::Product ? 1 : expression.number;
    if (expression.isColumn())
        value = table[expression.column].values[row.of(expression.column)];
    for (const Expression& operand : expression.operands) {
        const double next = evaluate(operand, table, row, largest);
        if (expression.type == Type::Product && operand.isInverse)
            value = next == 0 ? NAN : value / next;
        else if (expression.type == Type::Product)
            value *= next;
        else if (expression.type == Type::Sum || !table.blanks(operand.column)[row.of(operand.column)])
            value += operand.isInverse ? -next : next;
        if (expression.type != Type::Product)
            largest = std::max(largest, std::abs(next));
    }
    return value;
}

Truth truth(bool isTrue) {
    return isTrue ? Truth::True : Truth::False;
}

Truth compare(const Test& test, const CodedTable& table, const MixedRow& row) {
    double largest = 0;
    const double left = evaluate(test.left, table, row, largest);
    double right = evaluate(test.right, table, row, largest);
    if (test.type == Test::Type::Multiple)
        right *= std::round(left / right);
    const double above = left - right;
    if (std::isnan(above))
        return Truth::Unknown;
    const double error =
        test.computes() ? computingError * std::max({largest, std::abs(left), std::abs(right)}) : 0;
    const double slack = test.tolerance * (test.isRelative ? std::abs(right) / 100 : 1);
    switch (test.relation) {
    case Relation::Less: return truth(above < slack - error);
    case Relation::AtMost: return truth(above <= slack + error);
    case Relation::AtLeast: return truth(-above <= slack + error);
    case Relation::More: return truth(-above < slack - error);
    default: return truth((std::abs(above) <= slack + error) != test.isNegated());
    }
}

} // namespace

double valueOf(const Expression& expression, const CodedTable& table, const MixedRow& row) {
    double largest = 0;
    return evaluate(expression, table, row, largest);
}

double valueOf(const Ground& ground, const CodedTable& table, const MixedRow& row) {
    return valuesOf<1>(
        ground, [&](std::size_t column) { return Lanes<1>{cellValue(table[column], row.of(column))}; })[0];
}

Truth truthOf(const IndexedRule::Slice& slice, const CodedTable& table, const MixedRow& row) {
    const auto isMissing = [&](std::size_t column) {
        return table[column].hasGaps() && std::isnan(cellValue(table[column], row.of(column)));
    };
    return std::ranges::any_of(slice.columns, isMissing) ? Truth::Unknown
                                                         : truth(valueOf(slice.test, table, row) != 0);
}

RowTests::RowTests(const Law& law, const CodedTable& table) : law_(&law), table_(&table) {
    for (const Test& test : law.conditions)
        conditions_.push_back(bind(test));
    for (const Test& test : law.tests)
        tests_.push_back(bind(test));
    for (const std::size_t column : law.key)
        keys_.push_back(&table.codes(column));
    if (law.type != Law::Type::Lookup)
        return;
    values_ = &table.codes(law.value);
    for (std::size_t first = 0; first < law.entries.size(); first += keys_.size() + 1) {
        Entry& entry = entries_.emplace_back(
            Entry{0, values_->find(law.entries[first + keys_.size()]), static_cast<std::uint32_t>(first)});
        for (std::size_t part = 0; part < keys_.size(); ++part)
            entry.key = entry.key << 32U | keys_[part]->find(law.entries[first + part]);
    }
    std::ranges::sort(entries_, {}, &Entry::key);
}

RowTests::Bound RowTests::bind(const Test& test) const {
    Bound bound{&test};
    if (test.type == Test::Type::Blank)
        bound.blanks = &table_->blanks(test.left.column);
    if (test.type != Test::Type::Among)
        return bound;
    bound.codes = &table_->codes(test.left.column);
    bound.isAmong.resize(bound.codes->size());
    for (const std::string& label : test.labels)
        if (const Codes::Code code = bound.codes->find(label); code != Codes::unknown)
            bound.isAmong[code] = true;
    return bound;
}

Truth RowTests::truthOf(const Bound& bound, const MixedRow& row) const {
    const Test& test = *bound.test;
    if (test.indexed) {
        Truth worst = Truth::Unknown;
        for (const IndexedRule::Slice& slice : test.indexed->slices)
            worst = std::max(worst, fenceline::truthOf(slice, *table_, row));
        return worst;
    }
    if (bound.blanks)
        return truth((*bound.blanks)[row.of(test.left.column)] != test.isNegated());
    if (!bound.codes)
        return compare(test, *table_, row);
    const Codes::Code code = (*bound.codes)[row.of(test.left.column)];
    return code == 0 ? Truth::Unknown : truth(bound.isAmong[code] != test.isNegated());
}

bool RowTests::meetsConditions(const MixedRow& row) const {
    return std::ranges::all_of(conditions_,
                               [&](const Bound& each) { return truthOf(each, row) == Truth::True; });
}

Truth RowTests::operator()(const MixedRow& row) const {
    if (values_) {
        const Codes::Code value = (*values_)[row.of(law_->value)];
        const Entry* entry = value == 0 ? nullptr : find(row);
        return entry ? truth(entry->value == value) : Truth::Unknown;
    }
    Truth worst = Truth::Unknown;
    if (meetsConditions(row))
        for (const Bound& test : tests_)
            worst = std::max(worst, truthOf(test, row));
    return worst;
}

std::uint64_t RowTests::keyAt(const MixedRow& row) const {
    std::uint64_t key = 0;
    for (std::size_t part = 0; part < keys_.size(); ++part) {
        const Codes::Code code = (*keys_[part])[row.of(law_->key[part])];
        if (code == 0)
            return 0;
        key = key << 32U | code;
    }
    return key;
}

const RowTests::Entry* RowTests::find(const MixedRow& row) const {
    const std::uint64_t key = keyAt(row);
    const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
    return found != entries_.end() && found->key == key ? &*found : nullptr;
}

std::optional<std::size_t> RowTests::entryAt(const MixedRow& row) const {
    const Entry* entry = find(row);
    return entry ? std::optional<std::size_t>(entry->place) : std::nullopt;
}

} // namespace fenceline
