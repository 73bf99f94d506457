#include "engine/measure/row_tests.h"

#include "engine/data/arrays.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

/// A table with just its values.
std::shared_ptr<const CodedTable> tableOf(const Expression& side, const CodedTable& table) {
    Series series = seriesOf(side, table);
    const auto isDay = [](double days) { return std::isnan(days) || isWhole(days); };
    const bool isDate = side.type == ValueType::Date && std::ranges::all_of(series.numbers, isDay);
    Column column{.type = side.type == ValueType::Text ? ColumnType::Label
                          : isDate                     ? ColumnType::Date
                                                       : ColumnType::Number};
    for (const double number : series.numbers)
        column.values.push_back(std::isfinite(number) ? roundToDigits(number, keyDigits) : NAN);
    for (const std::string& text : series.texts)
        column.append(text);
    column.measure();
    return std::make_shared<const CodedTable>(std::make_shared<const Table>(Table{{std::move(column)}}));
}

} // namespace

Truth truthOf(const IndexedRule::Slice& slice, const CodedTable& table, const MixedRow& row) {
    const auto isMissing = [&](std::size_t column) {
        return table[column].hasGaps() && std::isnan(cellValue(table[column], row.of(column)));
    };
    return std::ranges::any_of(slice.columns, isMissing) ? Truth::Unknown
                                                         : truthOf(valueOf(slice.test, table, row));
}

RowTests::RowTests(const Law& law, const CodedTable& table) : law_(&law), table_(&table) {
    for (const Expression& test : law.conditions)
        conditions_.emplace_back(test, table);
    for (const Expression& test : law.tests)
        tests_.emplace_back(test, table);
    for (const Expression& side : law.sides()) {
        const auto computed = side.isColumn() ? nullptr : tableOf(side, table);
        sides_.push_back({side.column, computed ? &computed->codes(0) : &table.codes(side.column), computed});
    }
    for (std::size_t first = 0; first < law.entries.size(); first += sides_.size()) {
        for (std::size_t side = 0; side < sides_.size(); ++side)
            listed_.push_back(side >= law.key.size() && law.entries[first + side].empty()
                                  ? 0
                                  : codesOf(side).find(law.entries[first + side]));
        Entry& entry = entries_.emplace_back(Entry{0, static_cast<std::uint32_t>(first)});
        for (std::size_t part = 0; part < law.key.size(); ++part)
            entry.key = entry.key << 32U | listed_[first + part];
    }
    std::ranges::sort(entries_, {}, &Entry::key);
}

bool RowTests::meetsConditions(const MixedRow& row) const {
    return std::ranges::all_of(conditions_, [&](const BoundExpression& each) { return each(row) == 1; });
}

Truth RowTests::operator()(const MixedRow& row) const {
    Truth worst = Truth::Unknown;
    if (law_->type == Law::Type::Lookup) {
        const Entry* entry = find(row);
        for (std::size_t side = law_->key.size(); side < sides_.size(); ++side)
            worst = std::max(worst, agrees(entry, side, row));
        return worst;
    }
    if (law_->indexed)
        for (const IndexedRule::Slice& slice : law_->indexed->slices)
            worst = std::max(worst, truthOf(slice, *table_, row));
    if (meetsConditions(row))
        for (const BoundExpression& test : tests_)
            worst = std::max(worst, truthOf(test(row)));
    return worst;
}

std::array<Truth, batchSize> RowTests::from(std::size_t first) const {
    std::array<Truth, batchSize> truths{};
    for (std::size_t row = first; tests_.empty() && row < std::min(first + batchSize, table_->rows()); ++row)
        truths[row - first] = (*this)({row});
    Lanes<batchSize> applies = filled<batchSize>(1);
    for (const BoundExpression& condition : conditions_)
        applies = combined(applies, condition.from(first), std::multiplies());
    for (const BoundExpression& test : tests_) {
        const Lanes<batchSize> values = test.from(first);
        for (std::size_t lane = 0; lane < batchSize; ++lane)
            truths[lane] =
                std::max(truths[lane], applies[lane] == 1 ? truthOf(values[lane]) : Truth::Unknown);
    }
    return truths;
}

std::uint64_t RowTests::keyAt(const MixedRow& row) const {
    std::uint64_t key = 0;
    for (const Side& part : std::span(sides_).first(law_->key.size())) {
        const Codes::Code code = part.at(row);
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

Truth RowTests::agrees(const Entry* entry, std::size_t side, const MixedRow& row) const {
    const Codes::Code listed = entry ? listed_[entry->place + side] : 0;
    const Codes::Code value = sides_[side].at(row);
    return listed == 0 || value == 0 ? Truth::Unknown : truthOf(listed == value ? 1 : 0);
}

Truth RowTests::ofSide(std::size_t side, const MixedRow& row) const {
    return agrees(find(row), side, row);
}

std::optional<std::size_t> RowTests::entryAt(const MixedRow& row, std::size_t side) const {
    const Entry* entry = find(row);
    return entry != nullptr && listed_[entry->place + side] != 0 ? std::optional(entry->place + side)
                                                                 : std::nullopt;
}

} // namespace fenceline
