#include "engine/measure/bound_expression.h"

#include "engine/data/arrays.h"
#include "engine/model/evaluator.h"
#include "engine/model/rewrite.h"

namespace fenceline {

BoundExpression::BoundExpression(const Expression& expression, const CodedTable& table)
    : table_(&table), tree_(bind(expression)) {}

Expression BoundExpression::bind(Expression part) {
    part = expanded(part.is(Operation::Lookup) ? std::move(part)
                                               : withCellsOfSheet(std::move(part), table_->otherSheets()));
    const bool isOfColumn =
        (part.is(Operation::Among) || part.is(Operation::Blank)) && part.left().isColumn();
    if (part.isColumn() || isOfColumn || part.is(Operation::Window) || part.is(Operation::Lookup) ||
        (part.function != nullptr && part.function->onTexts != nullptr)) {
        sources_.push_back(sourceOf(part));
        Expression source = Expression::ofColumn(sources_.size() - 1, part.type);
        // As a sum of one term, it still counts as computed.
        if (part.is(Operation::Window) && part.type != ValueType::Text)
            source = {.operation = Operation::Add, .operands = {source}};
        source.isInverse = part.isInverse;
        return source;
    }
    if (part.is(Operation::Blank) && part.isNegated())
        return bind(Expression::of(Operation::Not, {part.negated()}));
    for (Expression& operand : part.operands)
        operand = bind(std::move(operand));
    return part;
}

BoundExpression::Source BoundExpression::sourceOf(const Expression& part) {
    if (part.function != nullptr || part.is(Operation::Lookup)) {
        Series series = seriesOf(part, *table_);
        for (const std::string& text : series.texts)
            series.numbers.push_back(text.empty() ? NAN : labelNumber(text));
        return {.values = kept(std::move(series.numbers))};
    }
    const std::size_t column = (part.isColumn() ? part : part.left()).column;
    if (part.isColumn() && part.type != ValueType::Text)
        return {column, (*table_)[column].values};
    const double otherwise = part.isNegated() ? 1 : 0;
    if (part.is(Operation::Blank))
        return {
            .column = column, .values = kept({otherwise, 1 - otherwise}), .blanks = &table_->blanks(column)};
    const Codes& codes = table_->codes(column);
    std::vector<double> byCode(codes.size(), otherwise);
    byCode[0] = NAN;
    for (Codes::Code code = 1; code < codes.size() && part.isColumn(); ++code)
        byCode[code] = labelNumber(codes.label(code));
    for (const Expression& label : std::span(part.operands).subspan(part.isColumn() ? 0 : 1))
        if (const Codes::Code code = codes.find(label.name); code != Codes::unknown)
            byCode[code] = 1 - otherwise;
    return {column, kept(std::move(byCode)), &codes};
}

std::span<const double> BoundExpression::kept(std::vector<double> values) {
    return *kept_.emplace_back(std::make_shared<const std::vector<double>>(std::move(values)));
}

double BoundExpression::at(const Expression& part, const MixedRow& row) const {
    return valuesOf<1, Arithmetic::Rounded>(part, [&](std::size_t place) {
        const Source& source = sources_[place];
        return Lanes<1>{source[source.column == SIZE_MAX ? row.row : row.of(source.column)]};
    })[0];
}

Lanes<batchSize> BoundExpression::from(std::size_t first) const {
    const std::size_t count = std::min(batchSize, table_->rows() - first);
    return valuesOf<batchSize, Arithmetic::Rounded>(tree_, [&](std::size_t place) {
        Lanes<batchSize> values{};
        if (const Source& source = sources_[place]; source.codes != nullptr || source.blanks != nullptr)
            for (std::size_t lane = 0; lane < count; ++lane)
                values[lane] = source[first + lane];
        else
            std::copy_n(&source.values[first], count, values.begin());
        return values;
    });
}

double valueOf(const Expression& expression, const CodedTable& table, const MixedRow& row) {
    return valuesOf<1, Arithmetic::Exact>(expression, [&](std::size_t column) {
        return Lanes<1>{cellValue(table[column], row.of(column))};
    })[0];
}

} // namespace fenceline
