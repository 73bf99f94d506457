#include "engine/store/project_table.h"

#include "engine/store/cbor.h"

#include <cfloat>

// Saved files depend on these names, on the numbers of the types, and on the codes of the spellings.

namespace fenceline {
namespace {

struct StoredTexts {
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> lengths;
    std::string bytes;
};

/// Formats 1 and 2 have a list of these.
struct StoredText {
    std::uint32_t row = 0;
    std::string text;
};

} // namespace

template <>
struct cbor::Fields<StoredTexts> {
    static void of(auto& visit, auto& value) {
        visit("rows", value.rows);
        visit("lengths", value.lengths);
        visit("bytes", value.bytes);
    }
};

template <>
struct cbor::Fields<StoredText> {
    static void of(auto& visit, auto& value) {
        visit("row", value.row);
        visit("text", value.text);
    }
};

template <>
struct cbor::Packed<CellTexts> {
    static QCborValue write(const CellTexts& texts) {
        StoredTexts stored;
        for (std::size_t index = 0; index < texts.size(); ++index) {
            stored.rows.push_back(static_cast<std::uint32_t>(texts[index].row));
            stored.lengths.push_back(static_cast<std::uint32_t>(texts[index].text.size()));
            stored.bytes += texts[index].text;
        }
        return cbor::write(stored);
    }

    static void read(const QCborValue& map, CellTexts& texts) {
        const auto add = [&texts](std::size_t row, std::string_view text) {
            require(texts.empty() || texts[texts.size() - 1].row < row);
            texts.add(row, text);
        };
        if (map.isArray()) {
            std::vector<StoredText> list;
            cbor::read(map, list);
            for (const auto& [row, text] : list)
                add(row, text);
            return;
        }
        StoredTexts stored;
        cbor::read(map, stored);
        require(stored.rows.size() == stored.lengths.size());
        for (std::size_t index = 0, start = 0; index < stored.rows.size(); start += stored.lengths[index++]) {
            require(start + stored.lengths[index] <= stored.bytes.size());
            add(stored.rows[index], std::string_view(stored.bytes).substr(start, stored.lengths[index]));
        }
    }
};

template <>
struct cbor::Packed<std::vector<Spelling>> : PackedItems<Spelling, quint8> {};

template <>
struct cbor::Fields<MissingCode> {
    static void of(auto& visit, auto& value) {
        visit("value", value.value);
        visit("text", value.text);
    }
};

template <>
struct cbor::Fields<Column> {
    static void of(auto& visit, auto& value) {
        visit("name", value.name);
        visit("values", value.values);
        visit("texts", value.texts);
        visit("type", value.type, addedLater);
        visit("spellings", value.spellings, addedLater);
        visit("missingCodes", value.missingCodes, addedLater);
        visit("unit", value.conventions.unit, addedLater);
        visit("heading", value.conventions.heading, addedLater);
        visit("isDressed", value.conventions.isDressed, addedLater);
        visit("hasNumberedDates", value.conventions.hasNumberedDates, addedLater);
        visit("namesMonths", value.conventions.namesMonths, addedLater);
        visit("zones", value.conventions.zones, addedLater);
        visit("decimalMark", value.conventions.decimalMark, addedLater);
        visit("groupsThousands", value.conventions.groupsThousands, addedLater);
        visit("dateOrder", value.conventions.dateOrder, addedLater);
        visit("isTimeAlone", value.conventions.isTimeAlone, addedLater);
        visit("paddedDigits", value.conventions.paddedDigits, addedLater);
        visit("keepsZeros", value.conventions.keepsZeros, addedLater);
        visit("blankWords", value.conventions.blankWords, addedLater);
        visit("labelWords", value.conventions.labelWords, addedLater);
        visit("note", value.note, addedLater);
        visit("element", value.element, addedLater);
    }
};

template <>
struct cbor::Fields<SheetColumn> {
    static void of(auto& visit, auto& value) {
        visit("name", value.name);
        visit("type", value.type);
        visit("labels", value.labels);
    }
};

template <>
struct cbor::Fields<Sheet> {
    static void of(auto& visit, auto& value) {
        visit("name", value.name);
        visit("columns", value.columns);
        visit("problem", value.problem);
    }
};

template <>
struct cbor::Fields<Table> {
    static void of(auto& visit, auto& value) {
        visit("columns", value.columns);
        visit("notes", value.notes);
        visit("preferred", value.preferred);
        visit("otherSheets", value.otherSheets, addedLater);
    }
};

QCborValue tableMap(const Table& table) {
    return cbor::write(table);
}

Table tableIn(const QCborValue& map) {
    Table stored;
    cbor::read(map, stored);
    for (const Column& column : stored.columns) {
        const double largest = column.type == ColumnType::Date ? 1e7 : DBL_MAX;
        cbor::require(
            column.values.size() == stored.rows() && column.type <= ColumnType::Text &&
            column.conventions.dateOrder <= DateOrder::YearFirst &&
            std::ranges::none_of(column.values, [=](double each) { return std::abs(each) > largest; }) &&
            std::ranges::all_of(column.codeValues(), [](double each) { return std::isfinite(each); }) &&
            (column.texts.empty() || column.texts[column.texts.size() - 1].row < stored.rows()));
    }
    cbor::require(std::ranges::all_of(stored.preferred,
                                      [&](std::size_t index) { return index < stored.columns.size(); }));
    Table table = remade(stored, std::move(stored.columns));
    table.preferred = stored.preferred;
    return table;
}

} // namespace fenceline
