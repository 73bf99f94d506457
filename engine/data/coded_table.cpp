#include "engine/data/coded_table.h"

#include "engine/base/stop.h"
#include "engine/data/grain.h"
#include "engine/model/dates.h"
#include "engine/model/text.h"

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
    for (std::size_t index = 0, end = column.texts.isAscii() ? 0 : column.texts.size(); index < end; ++index)
        if (const std::optional<std::string> joined = composed(column.texts[index].text))
            composed_.add(column.texts[index].row, *joined);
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
    const std::optional<std::string_view> text = column_->labelText(row);
    return text ? Cell(labelKey(composed_.empty() ? *text : composed_.find(row).value_or(*text)), 0)
                : Cell({}, column_->values[row] + 0.0);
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
    if (const std::optional<std::string_view> text = column_->labelText(firstRows_[code]))
        return std::string(*text);
    const double value = column_->values[firstRows_[code]];
    return column_->type == ColumnType::Date ? column_->dateLabel(value) : numberText(value);
}

Codes::Code Codes::find(std::string_view label) const {
    if (const std::optional<std::string> joined = composed(label))
        return find(*joined);
    if (const Code code = label.empty() ? 0 : slots_[slotOf({labelKey(label), 0})]; code != 0)
        return code;
    std::optional<double> value = parseNumber(label);
    if (const auto date = column_->type == ColumnType::Date ? parseDate(label) : std::nullopt)
        value = date->days.back();
    const Code code = value ? slots_[slotOf({{}, *value + 0.0})] : 0;
    return code == 0 ? unknown : code;
}

CodedTable::CodedTable(std::shared_ptr<const Table> table)
    : table_(std::move(table)), names_(table_->names()), kept_(names_.size()) {}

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
