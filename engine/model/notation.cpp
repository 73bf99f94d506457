#include "engine/model/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fenceline {

std::string Notation::basis(const Term& term) const {
    if (!term.curve)
        return names[term.column];
    const auto bracketed = [this](const Argument& argument) {
        const Form& form = argument.form;
        const bool isBare = form.size() == 1 && argument.offset == 0 && form[0].coefficient == 1 &&
                            (!form[0].curve ||
                             patterns[static_cast<std::size_t>(form[0].curve->primitive)].ends_with("({2})"));
        return isBare ? sum(form) : '(' + sum(form, argument.offset) + ')';
    };
    const auto& [primitive, first, second] = *term.curve;
    const std::string_view pattern = patterns[static_cast<std::size_t>(primitive)];
    const bool isCall = pattern.find("{2}") != std::string_view::npos;
    return fmt::format(fmt::runtime(pattern), isCall ? "" : bracketed(first), isCall ? "" : bracketed(second),
                       isCall ? sum(first.form, first.offset) : "");
}

std::string Notation::sum(const Form& form, double constant) const {
    // A sum reads best with its powers first, and a plus in front.
    Form ordered = form;
    std::ranges::stable_sort(ordered, {}, [](const Term& term) {
        return !term.curve || term.curve->primitive > Primitive::Product;
    });
    if (const auto plus =
            std::ranges::find_if(ordered, [](const Term& term) { return term.coefficient > 0; });
        plus != ordered.end())
        std::rotate(ordered.begin(), plus, plus + 1);
    std::string text;
    for (const Term& term : ordered) {
        if (!text.empty())
            text += term.coefficient < 0 ? " - " : " + ";
        else if (term.coefficient < 0)
            text += '-';
        const std::string factor = basis(term);
        const double size = std::abs(term.coefficient);
        if (size != 1 && term.curve && factor.starts_with("1/"))
            text += number(size) + factor.substr(1);
        else
            text += size == 1 ? factor : number(size).append(times) + factor;
    }
    return constant == 0
               ? text
               : fmt::format("{} {} {}", text, constant < 0 ? '-' : '+', number(std::abs(constant)));
}

} // namespace fenceline
