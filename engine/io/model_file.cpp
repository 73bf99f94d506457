#include "engine/io/model_file.h"

#include "engine/error.h"
#include "engine/io/json.h"
#include "engine/io/project.h"
#include "engine/model/number.h"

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

Constraint constraintIn(const QJsonValue& entry, std::size_t width) {
    const Ratio bound(entry["rhs"]);
    const Ratio tolerance(entry["tolerance"].isUndefined() ? QJsonValue("0") : entry["tolerance"]);
    const QJsonArray terms = entry["terms"].toArray();
    // Multiplying through by the denominators leaves only decimals.
    std::int64_t multiple = std::lcm(bound.denominator, tolerance.denominator);
    for (const QJsonValue term : terms)
        if (multiple = std::lcm(multiple, Ratio(term["coefficient"]).denominator);
            multiple > 1'000'000'000'000)
            throw Error("The model's fractions have too large a common denominator.");

    static const QRegularExpression plainBasis(R"(^x\[(\d{1,5})\]$)");
    std::vector<double> coefficients(width);
    for (const QJsonValue term : terms) {
        const QRegularExpressionMatch match = plainBasis.match(term["basis"].toString());
        if (!match.hasMatch() || match.captured(1).toUInt() >= width)
            throw Error("The model has the term '{}', which is not one of its columns.",
                        term["basis"].toString().toStdString());
        coefficients[match.captured(1).toUInt()] += Ratio(term["coefficient"]).times(multiple);
    }
    const QString relation = entry["relation"].toString();
    if (relation != "<=" && relation != ">=" && relation != "==")
        throw Error("The model has the relation '{}'. It must be <=, >= or ==.", relation.toStdString());
    Constraint constraint{formOf(coefficients), relation == "<=" ? -infinity : bound.times(multiple),
                          relation == ">=" ? infinity : bound.times(multiple), tolerance.times(multiple)};
    if (!isWellFormed(constraint, width))
        throw Error("The model has a constraint with no terms, or with numbers out of range.");
    return constraint;
}

} // namespace

NamedConstraints parseModel(std::string_view bytes) {
    if (isProject(bytes)) {
        const Result chosen = chosenFindings(parseProject(bytes));
        return {chosen.columns, chosen.constraints()};
    }
    const QJsonDocument model =
        QJsonDocument::fromJson(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    if (!model["constraints"].isArray() || !model["columns"].isArray())
        throw Error("This is not a model. Make one with 'learn --format json', or save a project.");
    if (model["format"].toInt(1) > 1 || !model["any_of"].toArray().isEmpty())
        throw Error("The model is from a later Fenceline, which can state more than this one can check.");
    NamedConstraints named;
    for (const QJsonValue name : model["columns"].toArray())
        named.names.push_back(name.toString().toStdString());
    for (const QJsonValue entry : model["constraints"].toArray())
        named.constraints.push_back(constraintIn(entry, named.names.size()));
    return named;
}

} // namespace fenceline
