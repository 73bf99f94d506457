#pragma once

#include <QCommandLineParser>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace fenceline {

/// Thrown to end the program, successfully, with this text.
struct Help : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The flags and operands of one command.
class Arguments {
public:
    Arguments(QStringList words, std::string usage, const std::string& about);

    /// A flag with no value name is a switch.
    void declare(const std::string& flag, const std::string& valueName, const std::string& help);

    /// Returns the operands. Throws Help for --help, and Error for an unknown flag or a wrong number of
    /// operands.
    std::vector<std::string> parse(std::size_t fewest, std::size_t most);

    bool has(const std::string& flag) const;
    std::optional<std::string> value(const std::string& flag) const;
    /// Of a flag that may be given several times.
    std::vector<std::string> values(const std::string& flag) const;
    /// The value's comma-separated parts. A part that holds a comma goes in double quotes.
    std::vector<std::string> list(const std::string& flag) const;
    std::optional<std::size_t> count(const std::string& flag, std::size_t minimum, std::size_t maximum) const;
    std::optional<double> percentage(const std::string& flag) const;

private:
    QStringList words_;
    std::string usage_;
    std::string help_;
    QCommandLineParser parser_;
};

} // namespace fenceline
