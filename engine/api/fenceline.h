#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Bad input throws std::runtime_error, with a message for the user.

namespace fenceline::api {

/// A NaN or an empty text is a blank. Texts are read as a file's cells are, so they may be dates or amounts.
struct Column {
    std::string name;
    std::variant<std::vector<double>, std::vector<std::string>> cells;
};

using Columns = std::vector<Column>;

/// Your own columns, or a file in any format that Fenceline reads. The path "-" is standard input.
using Data = std::variant<std::filesystem::path, Columns>;

/// The options of the command line, such as {"--primitives", "all", "--without", "id"}.
using Settings = std::vector<std::string>;

struct Rule {
    std::string text; ///< As it can be typed.
    std::string kind;
    /// 0 if every row keeps it. Otherwise the rules with the same number are one region, and a row lies in
    /// some region.
    std::size_t region = 0;
    std::size_t violations = 0; ///< Among the rows that it was learned from.
};

struct Violation {
    std::size_t row = 0; ///< Counted from 1.
    std::string rule;
    std::string explanation; ///< The rule, how the row breaks it, and the row's cells.
};

/// What the learner holds after one of its steps.
struct Step {
    std::string text; ///< What it was doing.
    std::size_t epoch = 0;
    std::vector<double> losses; ///< One for each network; empty after training.
};

/// The rules of one table. Copies share them.
class Model {
public:
    /// Takes the settings of `fenceline-cli learn`, except --format and --output. `onStep` is called after
    /// each step. If the run is stopped, the model has what was found until then.
    static Model learn(const Data& data, const Settings& settings = {},
                       const std::function<void(const Step&)>& onStep = {}, const std::stop_token& stop = {});

    std::vector<Rule> rules() const;
    /// Sentences on how the table was read, and on the result as a whole.
    std::vector<std::string> notes() const;
    /// In a format that --format takes, such as "minizinc", "sql" or "json".
    std::string exported(std::string_view format) const;
    /// What each row of other data breaks. Takes the settings for reading of `fenceline-cli check`.
    std::vector<Violation> check(const Data& data, const Settings& settings = {}) const;

private:
    struct Contents;

    explicit Model(std::shared_ptr<const Contents> contents);

    std::shared_ptr<const Contents> contents_;
};

} // namespace fenceline::api
