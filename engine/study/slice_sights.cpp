#include "engine/study/slice_sights.h"

namespace fenceline {
namespace {

bool isMeasure(const Expression& ground) {
    return ground.is(Operation::Add) || ground.calls("max") || ground.calls("min");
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
        for (const Expression& part : measure->operands)
            if (measure->operation == Operation::Add && valueOf(part, table, {row}) == 0)
                std::ranges::copy(columnsOf(part), std::back_inserter(sight.idle));
    }
    return sights;
}

} // namespace fenceline
