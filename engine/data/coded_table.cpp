#include "engine/data/coded_table.h"

#include "engine/base/stop.h"
#include "engine/data/grain.h"
#include "engine/model/dates.h"
#include "engine/model/law_text.h"

namespace fenceline {
namespace {

std::vector<bool> blanksOf(const Column& column) {
    std::vector<bool> blanks(column.values.size());
    for (std::size_t row = 0; row < blanks.size() && column.hasGaps(); ++row)
        blanks[row] = std::isnan(column.values[row]);
    for (const std::size_t row : column.valueless)
        blanks[row] = false;
    return blanks;
}

} // namespace

Codes::Codes(const Column& column) : column_(&column), ofRow_(column.values.size()) {
    const std::vector<bool> blanks = blanksOf(column);
    for (std::size_t row = 0; row < ofRow_.size(); ++row) {
        if (row % 65'536 == 0)
            stopIfAsked();
        if (blanks[row])
            continue;
        Code& slot = slots_[slotOf(cellAt(row))];
        if (slot == 0) {
            slot = static_cast<Code>(size());
            firstRows_.push_back(static_cast<std::uint32_t>(row));
        }
        ofRow_[row] = slot;
        if (2 * size() > slots_.size()) {
            slots_.assign(4 * slots_.size(), 0);
            for (Code code = 1; code < size(); ++code)
                slots_[slotOf(cellAt(firstRows_[code]))] = code;
        }
    }
}

Codes::Cell Codes::cellAt(std::size_t row) const {
    const double value = column_->values[row];
    const bool goesByText = std::isnan(value) || !isQuantity(column_->type);
    const std::optional<std::string_view> text = goesByText ? column_->texts.find(row) : std::nullopt;
    return text ? Cell(*text, 0) : Cell({}, value + 0.0);
}

std::size_t Codes::slotOf(const Cell& cell) const {
    const std::uint64_t bits =
        cell.first.empty() ? bitsOf(cell.second) : std::hash<std::string_view>()(cell.first);
    std::size_t slot = mixed(bits) >> std::countl_zero(slots_.size() - 1);
    while (slots_[slot] != 0 && cellAt(firstRows_[slots_[slot]]) != cell)
        slot = (slot + 1) & (slots_.size() - 1);
    return slot;
}

std::string Codes::label(Code code) const {
    if (code == 0)
        return {};
    const auto [text, value] = cellAt(firstRows_[code]);
    if (!text.empty())
        return std::string(text);
    return column_->type == ColumnType::Date ? dateLiteral(value) : numberText(value);
}

Codes::Code Codes::find(std::string_view label) const {
    if (const Code code = label.empty() ? 0 : slots_[slotOf({label, 0})]; code != 0)
        return code;
    std::optional<double> value = parseNumber(label);
    if (const auto date = column_->type == ColumnType::Date ? parseDate(label) : std::nullopt)
        value = date->days.back();
    const Code code = value ? slots_[slotOf({{}, *value + 0.0})] : 0;
    return code == 0 ? unknown : code;
}

CodedTable::CodedTable(std::shared_ptr<const Table> table)
    : table_(std::move(table)), kept_(table_->columns.size()) {
    for (const Column& column : table_->columns)
        names_.push_back(column.name);
}

const Codes& CodedTable::codes(std::size_t column) const {
    Kept& kept = kept_[column];
    std::call_once(kept.hasCodes, [&] { kept.codes.emplace((*this)[column]); });
    return *kept.codes;
}

const std::vector<bool>& CodedTable::blanks(std::size_t column) const {
    Kept& kept = kept_[column];
    std::call_once(kept.hasBlanks, [&] { kept.blanks = blanksOf((*this)[column]); });
    return kept.blanks;
}

} // namespace fenceline
