#include "engine/export/law_columns.h"

#include "engine/export/lowering.h"

#include <fmt/ranges.h>

namespace fenceline {

std::string labelAsRead(std::string_view label, const Conventions& conventions) {
    const std::optional<double> number = parseNumber(label);
    if (number && Spelling::of(label, *number).isKnown() && (!conventions.keepsZeros || isWhole(*number)))
        return numberText(*number);
    return std::string(labelKey(label));
}

Expression literalOf(const Expression& side, const std::string& label, const CodedTable& table) {
    const Column* column = side.isColumn() ? &table[side.column] : nullptr;
    return valueOfLabel(label, column ? valueTypeOf(column->type) : side.type)
        .value_or(Expression::ofLabel(column ? labelAsRead(label, column->conventions) : label));
}

std::string wrappedList(std::span<const std::string> items, std::string_view indent) {
    constexpr std::size_t widest = 100;
    std::string text;
    for (std::size_t lineStart = 0; const std::string& item : items) {
        const bool breaks = text.empty() || text.size() - lineStart + item.size() > widest;
        lineStart = breaks ? text.size() : lineStart;
        text +=
            fmt::format("{}{}{}{}", text.empty() ? "" : ",", breaks ? '\n' : ' ', breaks ? indent : "", item);
    }
    return text;
}

LawColumns::LawColumns(const Result& result) : names(result.columns), positions(result.positions) {
    std::vector<RowList> lists;
    for (const Finding& finding : result.laws)
        lists.push_back(columnsOf(*finding.law));
    used = unitedAll(lists);
    for (const std::size_t column : positions)
        places_.emplace(column, places_.size());
    for (std::size_t place = 0; place < names.size(); ++place)
        fields.emplace_back(result.field(place)).type = ColumnType::Number;
    for (const std::size_t column : used)
        if (places_.emplace(column, positions.size()).second) {
            fields.push_back((*result.table)[column].field());
            positions.push_back(column);
            names.push_back(result.table->names()[column]);
        }
    RowList ofLaws(used.size());
    std::ranges::transform(used, ofLaws.begin(), std::bind_front(&LawColumns::placeOf, this));
    read = unitedAll(std::array{usedColumns(result.constraints()), ofLaws});
}

std::size_t LawColumns::placeOf(std::size_t column) const {
    return places_.at(column);
}

} // namespace fenceline
