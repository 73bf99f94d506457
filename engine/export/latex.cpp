#include "engine/export/dialects.h"
#include "engine/export/export.h"
#include "engine/export/infix.h"
#include "engine/model/number.h"
#include "engine/model/text.h"

#include <fmt/ranges.h>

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

std::string lineOf(const Constraint& constraint, const Notation& notation) {
    const std::map<std::string_view, std::string_view> relations{
        {"<=", R"(\le)"}, {">=", R"(\ge)"}, {"=", "="}};
    const std::vector<Comparison> sides = comparisons(constraint);
    const Comparison& first = sides[0];
    const std::string within = constraint.tolerance > 0 ? fmt::format(R"( \quad (\text{{within }} {}))",
                                                                      number(constraint.tolerance))
                                                        : "";
    if (sides.size() == 2)
        return fmt::format(R"(  {} \le {} &\le {}{})", number(constraint.lower),
                           notation.sum(constraint.form), number(constraint.upper), within);
    return fmt::format("  {} &{} {}{}", notation.sum(first.left), relations.at(first.relation),
                       first.right.empty() ? number(first.constant) : notation.sum(first.right), within);
}

} // namespace

std::string latexText(const Result& result) {
    Notation notation{&latexDialect(), {}, number};
    // Brackets keep a name such as "a + b" from reading as a sum.
    for (const std::string& name : result.columns)
        notation.names.push_back(fmt::format(
            R"(\text{{{}}})", quotedName(name) == name ? escaped(name) : '[' + escaped(name) + ']'));
    const Clauses clauses(
        result, [&](const Finding& finding) { return Clauses::Texts{lineOf(finding.constraint, notation)}; });
    std::vector<std::string> lines = clauses.common;
    for (const Finding& law : result.laws)
        lines.push_back(fmt::format(R"(  &\text{{{}}})", escaped(oneLine(result.textOf(law)))));
    if (const std::optional<Objective>& objective = result.goal.objective)
        lines.insert(lines.begin(), fmt::format(R"(  \{} \quad & {})", objective->maximises ? "max" : "min",
                                                notation.sum(objective->form, objective->constant)));
    for (const Clauses::Texts& alternative : clauses.alternatives) {
        lines.push_back(fmt::format(R"(  & \textit{{{}}})",
                                    &alternative == clauses.alternatives.data() ? "either" : "or"));
        lines.insert(lines.end(), alternative.begin(), alternative.end());
    }
    // Of UTF-8, pdfLaTeX is sure to know only Latin-1.
    const bool needsUnicode = std::ranges::any_of(lines, [](const std::string& name) {
        return std::ranges::any_of(name, [](unsigned char byte) { return byte > 0xC3; });
    });
    const char* engine = needsUnicode ? ", and LuaLaTeX with a main font that has the names' characters" : "";
    return fmt::format("% {} Needs the amsmath package{}.\n\\begin{{align*}}\n{}\n\\end{{align*}}\n",
                       provenance(result), engine, fmt::join(lines, " \\\\\n"));
}

} // namespace fenceline
