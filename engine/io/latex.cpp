#include "engine/io/export.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/format.h>

#include <map>

namespace fenceline {
namespace {

std::string escaped(const std::string& name) {
    static const std::map<char, std::string> commands{
        {'\\', R"(\textbackslash{})"}, {'^', R"(\textasciicircum{})"},
        {'~', R"(\textasciitilde{})"}, {'<', R"(\textless{})"},
        {'>', R"(\textgreater{})"},    {'|', R"(\textbar{})"},
        {'"', R"(\texttt{"})"},        {'-', "{-}"}};
    std::string text;
    for (const char character : name) {
        if (std::string_view("{}$&#_%").find(character) != std::string_view::npos)
            text += '\\';
        text += commands.contains(character) ? commands.at(character) : std::string(1, character);
    }
    return text;
}

std::string number(double value) {
    const std::string text = numberText(value);
    const std::size_t mark = text.find('e');
    return mark == std::string::npos ? text
                                     : fmt::format(R"({} \times 10^{{{}}})", text.substr(0, mark),
                                                   std::stoi(text.substr(mark + 1)));
}

} // namespace

std::string latexText(const Result& result) {
    const auto sum = [&](const Form& form) {
        return sumText(form, [&](double size, std::size_t column) {
            // Brackets keep a name such as "a + b" from reading as a sum.
            const std::string& name = result.columns[column];
            const std::string shown = quotedName(name) == name ? escaped(name) : '[' + escaped(name) + ']';
            return fmt::format(R"({}\text{{{}}})", size == 1 ? "" : number(size) + R"(\,)", shown);
        });
    };
    const std::map<std::string_view, std::string_view> relations{
        {"<=", R"(\le)"}, {">=", R"(\ge)"}, {"=", "="}};
    std::vector<std::string> lines;
    if (const std::optional<Objective>& objective = result.objective)
        lines.push_back(fmt::format(R"(  \{} \quad & {}{})", objective->maximises ? "max" : "min",
                                    sum(objective->form), constantText(objective->constant, number)));
    for (const Constraint& constraint : result.constraints()) {
        const std::vector<Comparison> sides = comparisons(constraint);
        const Comparison& first = sides[0];
        lines.push_back(sides.size() == 2
                            ? fmt::format(R"(  {} \le {} &\le {})", number(constraint.lower),
                                          sum(constraint.form), number(constraint.upper))
                            : fmt::format("  {} &{} {}", sum(first.left), relations.at(first.relation),
                                          first.right.empty() ? number(first.constant) : sum(first.right)));
        if (constraint.tolerance > 0)
            lines.back() += fmt::format(R"( \quad (\text{{within }} {}))", number(constraint.tolerance));
    }
    return fmt::format("% {} Needs the amsmath package.\n\\begin{{align*}}\n{}\n\\end{{align*}}\n",
                       provenance(result), fmt::join(lines, " \\\\\n"));
}

} // namespace fenceline
