#include "engine/study/slice_sights.h"

namespace fenceline {
namespace {

void addColumns(const Ground& ground, RowList& columns) {
    if (ground.operation == Operation::Element)
        columns.push_back(ground.place);
    for (const Ground& part : ground.operands)
        addColumns(part, columns);
}

bool isMeasure(const Ground& ground) {
    return ground.operation == Operation::Add || ground.operation == Operation::Most ||
           ground.operation == Operation::Least;
}

} // namespace

std::vector<SliceSight> sightsOf(const IndexedRule& rule, const CodedTable& table, std::size_t row) {
    std::vector<SliceSight> sights;
    for (const IndexedRule::Slice& slice : rule.slices) {
        const Truth truth = truthOf(slice, table, {row});
        SliceSight& sight = sights.emplace_back(SliceSight{&slice, truth == Truth::False});
        const auto measure = std::ranges::find_if(slice.test.operands, isMeasure);
        if (truth == Truth::Unknown || slice.test.operation != Operation::Compare ||
            measure == slice.test.operands.end())
            continue;
        sight.value = valueOf(*measure, table, {row});
        for (const Ground& part : measure->operands)
            if (measure->operation == Operation::Add && valueOf(part, table, {row}) == 0)
                addColumns(part, sight.idle);
    }
    return sights;
}

} // namespace fenceline
