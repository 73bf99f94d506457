#include "engine/model/sheets.h"

#include "engine/model/rewrite.h"
#include "engine/model/text.h"

#include <algorithm>
#include <set>

namespace fenceline {
namespace {

using Entry = std::pair<std::string, Expression>;

Expression hasKeyOf(std::span<const Entry> entries, const Expression& key) {
    Expression test = Expression::of(Operation::Among, {key});
    for (const auto& [label, value] : entries)
        test.operands.push_back(Expression::ofLabel(label));
    return test;
}

/// The entries are halved until one is left.
Expression valueAmong(std::span<const Entry> entries, const Expression& key) {
    if (entries.size() == 1)
        return entries[0].second;
    const std::span first = entries.first(entries.size() / 2);
    return Expression::of(Operation::Choice, {hasKeyOf(first, key), valueAmong(first, key),
                                              valueAmong(entries.subspan(first.size()), key)});
}

} // namespace

const SheetColumn* findColumn(const Sheets* sheets, const Expression& reference) {
    for (const Sheet& sheet : sheets ? std::span(*sheets) : std::span<const Sheet>())
        for (const SheetColumn& column : sheet.columns)
            if (isAlike(sheet.name, reference.name) && isAlike(column.name, reference.left().name))
                return &column;
    return nullptr;
}

std::vector<Entry> entriesOf(const Expression& lookup, const Sheets* sheets) {
    const SheetColumn* keys = findColumn(sheets, lookup.operands[1]);
    const SheetColumn* values = findColumn(sheets, lookup.right());
    std::vector<Entry> entries;
    std::set<std::string_view> seen{""};
    for (std::size_t row = 0;
         keys != nullptr && values != nullptr && row < std::min(keys->labels.size(), values->labels.size());
         ++row) {
        const std::string& label = values->labels[row];
        const auto value =
            lookup.type == ValueType::Text ? Expression::ofLabel(label) : valueOfLabel(label, lookup.type);
        if (seen.insert(labelKey(keys->labels[row])).second && value && !label.empty())
            entries.emplace_back(keys->labels[row], *value);
    }
    return entries;
}

Expression withCellsOfSheet(Expression part, const Sheets* sheets) {
    if (part.is(Operation::Among) && part.right().is(Operation::OtherSheet)) {
        const SheetColumn* column = findColumn(sheets, part.right());
        part.operands.pop_back();
        std::set<std::string_view> seen{""};
        for (const std::string& label : column ? std::span(column->labels) : std::span<const std::string>())
            if (seen.insert(label).second)
                part.operands.push_back(Expression::ofLabel(label));
    }
    if (!part.is(Operation::Lookup))
        return part;
    const std::vector<Entry> entries = entriesOf(part, sheets);
    Expression value{.type = part.type, .number = NAN};
    if (!entries.empty())
        value = Expression::of(Operation::Choice,
                               {hasKeyOf(entries, part.left()), valueAmong(entries, part.left()), value});
    value.isInverse = part.isInverse;
    return value;
}

} // namespace fenceline
