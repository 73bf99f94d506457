#include "engine/store/fields_json.h"

#include "engine/base/lookup.h"
#include "engine/read/read_options.h"
#include "engine/store/json.h"

namespace fenceline {
namespace {

std::vector<std::string> textsIn(const QJsonValue& array) {
    std::vector<std::string> texts;
    for (const QJsonValue text : array.toArray())
        texts.push_back(text.toString().toStdString());
    return texts;
}

template <typename Value>
Value valueNamed(std::span<const std::string_view> names, const QJsonValue& name, std::string_view subject) {
    return static_cast<Value>(&lookUp(names, std::identity(), name.toString().toStdString(), subject) -
                              names.data());
}

} // namespace

QJsonObject fieldJson(const ModelColumn& field) {
    const Conventions& conventions = field.conventions;
    QJsonObject entry{{"name", toJson(field.name)}, {"type", toJson(name(field.type))}};
    const auto addAny = [&](const char* key, const auto& value) {
        if (!value.empty())
            entry[key] = toJson(value);
    };
    addAny("missing_codes", field.missingCodes);
    addAny("missing_words", conventions.blankWords);
    addAny("not_missing", conventions.labelWords);
    addAny("unit", conventions.unit);
    addAny("cell", field.element);
    for (const auto& [word, mark] : decimalMarks)
        if (conventions.decimalMark == mark)
            entry["decimal"] = toJson(word);
    if (conventions.dateOrder)
        entry["dates"] = toJson(dateOrderNames.at(static_cast<std::size_t>(*conventions.dateOrder)));
    for (const auto& [key, isSo] : {std::pair{"groups_thousands", conventions.groupsThousands},
                                    {"time_alone", conventions.isTimeAlone},
                                    {"keeps_zeros", conventions.keepsZeros}})
        if (isSo)
            entry[key] = true;
    return entry;
}

ModelColumn fieldIn(const QJsonValue& entry) {
    const auto text = [&](const char* key) { return entry[key].toString().toStdString(); };
    Conventions conventions{.unit = text("unit"),
                            .groupsThousands = entry["groups_thousands"].toBool(),
                            .isTimeAlone = entry["time_alone"].toBool(),
                            .keepsZeros = entry["keeps_zeros"].toBool(),
                            .blankWords = textsIn(entry["missing_words"]),
                            .labelWords = textsIn(entry["not_missing"])};
    if (entry["decimal"].isString())
        conventions.decimalMark =
            lookUp(std::span(decimalMarks), &NamedCharacter::name, text("decimal"), "A field's decimal")
                .character;
    if (entry["dates"].isString())
        conventions.dateOrder = valueNamed<DateOrder>(dateOrderNames, entry["dates"], "A field's dates");
    return {text("name"), valueNamed<ColumnType>(typeNames, entry["type"], "A field's type"),
            numbersIn(entry["missing_codes"]), text("cell"), conventions};
}

std::vector<double> numbersIn(const QJsonValue& array) {
    std::vector<double> numbers;
    for (const QJsonValue number : array.toArray())
        numbers.push_back(number.toDouble());
    return numbers;
}

} // namespace fenceline
