#include "engine/check/model_file.h"

#include "engine/base/error.h"
#include "engine/check/check_file.h"
#include "engine/export/export.h"
#include "engine/model/cell_index.h"
#include "engine/model/number.h"
#include "engine/read/file.h"
#include "engine/store/fields_json.h"
#include "engine/store/json.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <numeric>

namespace fenceline {
namespace {

/// A decimal over a whole denominator: "0.25", "-1/3".
struct Ratio {
    explicit Ratio(const QJsonValue& value) {
        const std::string text =
            value.isDouble() ? numberText(value.toDouble()) : value.toString().toStdString();
        const std::size_t slash = text.find('/');
        const std::optional<double> above = parseNumber(text.substr(0, slash));
        const double below = slash == std::string::npos ? 1 : parseNumber(text.substr(slash + 1)).value_or(0);
        if (!above || below < 1 || below > 1e6 || !isWhole(below))
            throw Error("The model has '{}' where a number should be.", text);
        numerator = *above;
        denominator = static_cast<std::int64_t>(below);
    }

    double times(std::int64_t multiple) const {
        const std::int64_t factor = multiple / denominator;
        return factor == 1 ? numerator : roundToDigits(numerator * static_cast<double>(factor), 15);
    }

    double numerator = 0;
    std::int64_t denominator = 1;
};

Form basisIn(const QString& text, Names names) {
    static const QRegularExpression column(R"(x\[(\d+)\])");
    try {
        if (const Objective basis =
                parseObjective(names, QString(text).replace(column, R"("x[\1]")").toStdString(), true);
            basis.constant == 0 && !names.empty())
            return basis.form;
    } catch (const ParseError&) { // Its position would mean nothing to the user.
    }
    throw Error("The model has the term '{}', which is not one of its columns or a curve of them.",
                text.toStdString());
}

Constraint constraintIn(const QJsonValue& entry, Names names) {
    const Ratio bound(entry["rhs"]);
    const Ratio tolerance(entry["tolerance"].isUndefined() ? QJsonValue("0") : entry["tolerance"]);
    const QJsonArray terms = entry["terms"].toArray();
    // Multiplying through by the denominators leaves only decimals.
    std::int64_t multiple = std::lcm(bound.denominator, tolerance.denominator);
    for (const QJsonValue term : terms)
        if (multiple = std::lcm(multiple, Ratio(term["coefficient"]).denominator);
            multiple > 1'000'000'000'000)
            throw Error("The model's fractions have too large a common denominator.");

    Form form;
    for (const QJsonValue term : terms)
        form = plus(std::move(form), basisIn(term["basis"].toString(), names),
                    Ratio(term["coefficient"]).times(multiple));
    const QString relation = entry["relation"].toString();
    if (relation != "<=" && relation != ">=" && relation != "==")
        throw Error("The model has the relation '{}'. It must be <=, >= or ==.", relation.toStdString());
    Constraint constraint{form, relation == "<=" ? -infinity : bound.times(multiple),
                          relation == ">=" ? infinity : bound.times(multiple), tolerance.times(multiple)};
    if (!isWellFormed(constraint, names.size()))
        throw Error("The model has a constraint with no terms, or with numbers out of range.");
    return constraint;
}

void addLaws(const QJsonDocument& model, NamedConstraints& named) {
    for (const QJsonValue entry : model["fields"].toArray())
        named.fields.push_back(fieldIn(entry));
    for (const QJsonValue entry : model["other_sheets"].toArray()) {
        if (const std::string sheet = entry["sheet"].toString().toStdString();
            named.sheets.empty() || named.sheets.back().name != sheet)
            named.sheets.push_back({sheet});
        const ModelColumn field = fieldIn(entry);
        SheetColumn& column = named.sheets.back().columns.emplace_back(SheetColumn{field.name, field.type});
        for (const QJsonValue cell : entry["cells"].toArray())
            column.labels.push_back(cell.toString().toStdString());
    }
    const CellIndex cells(cellsAmong(named.fields));
    for (const QJsonValue entry : model["rules"].toArray()) {
        const std::string text = entry["text"].toString().toStdString();
        try {
            named.laws.push_back(parseLaw(named.fields, text, &cells, &named.sheets));
        } catch (const ParseError& error) {
            throw Error("The model has the rule '{}', which cannot be read. {}", excerpt(text), error.cause);
        }
        Law& law = named.laws.back();
        for (const QJsonValue label : entry["entries"].toArray())
            law.entries.push_back(label.toString().toStdString());
        if (law.type == Law::Type::Lookup ? law.entries.size() % law.sides().size() != 0
                                          : !law.entries.empty())
            throw Error("The entries of the model's rule '{}' are cut short.", excerpt(text));
    }
}

} // namespace

NamedConstraints parseModel(std::string_view bytes) {
    if (isProject(bytes))
        return modelOf(chosenFindings(parseProject(bytes)));
    const QJsonDocument model =
        QJsonDocument::fromJson(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    if (!model["constraints"].isArray() || !model["columns"].isArray())
        throw Error("This is not a model. Make one with 'learn --format json', or save a project.");
    if (model["format"].toInt(1) > 1)
        throw Error("The model is from a later Fenceline, which can state more than this one can check.");
    NamedConstraints named;
    addLaws(model, named);
    const QJsonObject words = model["minizinc_names"].toObject();
    for (auto word = words.begin(); word != words.end(); ++word)
        named.miniZincWords[word.key().toStdString()] = word->toString().toStdString();
    std::vector<std::string> indexed;
    for (const QJsonValue name : model["columns"].toArray()) {
        const qsizetype column = std::ssize(named.names);
        indexed.push_back(fmt::format("x[{}]", column));
        named.names.push_back(name.toString().toStdString());
        named.whole.push_back(model["whole"][column].toBool());
        ModelColumn& field = named.fields[named.fieldOf(named.names.back())];
        field.conventions.unit = model["units"][column].toString().toStdString();
        field.missingCodes = numbersIn(model["missing_codes"][column]);
    }
    for (const QJsonValue entry : model["constraints"].toArray())
        named.constraints.push_back(constraintIn(entry, indexed));
    const QJsonArray alternatives = model["any_of"].toArray();
    if (alternatives.size() > static_cast<qsizetype>(mostRegions))
        throw Error("The model has {} regions, and the limit is {}.", alternatives.size(), mostRegions);
    // One that has no constraint takes in every point.
    if (std::ranges::any_of(alternatives, [](const QJsonValue& each) { return each.toArray().isEmpty(); }))
        return named;
    for (qsizetype index = 0; index < alternatives.size(); ++index)
        for (const QJsonValue entry : alternatives[index].toArray())
            named.constraints.emplace_back(constraintIn(entry, indexed)).region = index + 1;
    return named;
}

} // namespace fenceline
