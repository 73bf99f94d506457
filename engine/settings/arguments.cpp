#include "engine/settings/arguments.h"

#include "engine/base/error.h"
#include "engine/model/number.h"
#include "engine/model/text.h"
#include "engine/read/records.h"

#include <QRegularExpression>

namespace fenceline {
namespace {

QString qt(const std::string& text) {
    return QString::fromStdString(text);
}

std::string wrapped(const std::string& text, const QString& indent) {
    static const QRegularExpression line(R"((.{1,84})(?: |$))");
    return qt(text).replace(line, indent + "\\1\n").toStdString();
}

} // namespace

Arguments::Arguments(QStringList words, std::string usage, const std::string& about)
    : words_(std::move(words)), usage_(std::move(usage)),
      help_(fmt::format("Usage: fenceline-cli {}\n\n{}\nOptions:\n", usage_, wrapped(about, ""))) {
    parser_.addOption(QCommandLineOption(QStringList{"h", "help"}));
}

void Arguments::declare(const std::string& flag, const std::string& valueName, const std::string& help) {
    parser_.addOption({qt(flag), qt(help), qt(valueName)});
    help_ += fmt::format("  --{}{}{}\n{}", flag, valueName.empty() ? "" : " ", valueName,
                         wrapped(help, "        "));
}

std::vector<std::string> Arguments::parse(std::size_t fewest, std::size_t most) {
    if (!parser_.parse(words_))
        throw Error("{} See 'fenceline-cli {} --help'.", parser_.errorText().toStdString(),
                    words_[0].toStdString());
    if (has("help"))
        throw Help(help_);
    std::vector<std::string> operands;
    for (const QString& operand : parser_.positionalArguments())
        operands.push_back(operand.toStdString());
    if (operands.size() < fewest || operands.size() > most)
        throw Error("Usage: fenceline-cli {}", usage_);
    return operands;
}

bool Arguments::has(const std::string& flag) const {
    return parser_.isSet(qt(flag));
}

std::optional<std::string> Arguments::value(const std::string& flag) const {
    return has(flag) ? std::optional(parser_.value(qt(flag)).toStdString()) : std::nullopt;
}

std::vector<std::string> Arguments::values(const std::string& flag) const {
    std::vector<std::string> all;
    for (const QString& each : parser_.values(qt(flag)))
        all.push_back(each.toStdString());
    return all;
}

std::vector<std::string> Arguments::list(const std::string& flag) const {
    const std::string text = value(flag).value_or("");
    std::vector<std::string> parts;
    if (Record record; RecordScanner(text, {','}).next(record))
        for (const Field& field : record.fields) {
            // The comma of x[2,5] separates nothing.
            const auto isOpen = [](const std::string& part) {
                return std::ranges::count(part, '[') > std::ranges::count(part, ']') && isDigit(part.back());
            };
            if (!parts.empty() && isOpen(parts.back()))
                parts.back() += ',' + field.text();
            else
                parts.push_back(field.text());
        }
    return parts;
}

std::optional<std::size_t> Arguments::count(const std::string& flag, std::size_t minimum,
                                            std::size_t maximum) const {
    const std::optional<std::string> text = value(flag);
    if (!text)
        return std::nullopt;
    const double number = parseNumber(*text).value_or(-1);
    if (!isWhole(number) || number < static_cast<double>(minimum) || number > static_cast<double>(maximum))
        throw Error("{} must be a whole number from {} to {}, not '{}'.", flag, minimum, maximum, *text);
    return static_cast<std::size_t>(number);
}

std::optional<double> Arguments::percentage(const std::string& flag) const {
    const std::optional<std::string> text = value(flag);
    if (!text)
        return std::nullopt;
    const double number = parseNumber(*text).value_or(-1);
    if (number < 0 || number > 100)
        throw Error("{} must be a number from 0 to 100, not '{}'.", flag, *text);
    return number;
}

} // namespace fenceline
