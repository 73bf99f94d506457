#include "engine/measure/blocks.h"

#include "engine/base/parallel.h"
#include "engine/model/evaluator.h"

namespace fenceline {

Values valuesIn(const Block& block, const Expression& ground) {
    return valuesOf<lanes, Arithmetic::Whole>(
        ground, [&block](std::size_t column) -> const Values& { return block[column]; });
}

Values keeps(const Block& block, const IndexedRule& rule) {
    Values all = filled<lanes>(1);
    for (auto slice = rule.slices.begin(); slice != rule.slices.end() && all != Values{}; ++slice)
        all = combined(all, valuesIn(block, slice->test), std::multiplies());
    return all;
}

BlockReader::BlockReader(const CodedTable& table, RowList columns)
    : table_(table), columns_(std::move(columns)), labels_(columns_.size()) {
    parallelFor(columns_.size(), [this](std::size_t place) {
        if (isQuantity(table_[columns_[place]].type))
            return;
        const Codes& codes = table_.codes(columns_[place]);
        for (Codes::Code code = 0; code < codes.size(); ++code)
            labels_[place].push_back(labelNumber(code == 0 ? "" : codes.label(code)));
    });
}

Block BlockReader::operator()(std::span<const std::size_t> rows) const {
    Block block(columns_.back() + 1);
    std::array<std::size_t, lanes> own{};
    for (std::size_t lane = 0; lane < lanes; ++lane)
        own.at(lane) = rows[lane % rows.size()];
    for (std::size_t place = 0; place < columns_.size(); ++place) {
        const std::size_t column = columns_[place];
        const Codes* codes = labels_[place].empty() ? nullptr : &table_.codes(column);
        std::ranges::transform(own, block[column].begin(), [&](std::size_t row) {
            return codes ? labels_[place][(*codes)[row]] : table_[column].values[row];
        });
    }
    return block;
}

} // namespace fenceline
