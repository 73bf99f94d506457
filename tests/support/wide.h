#pragma once

#include "engine/base/random.h"
#include "engine/data/choice.h"
#include "engine/store/project.h"
#include "tests/support/support.h"

namespace fenceline::test {

/// As many columns as can be chosen, with a result: a range from 0 to 1 for each, and then a sum of at
/// most 1.5 for each two neighbours.
inline Project wideProject() {
    Random random(1);
    std::vector<Column> columns(maxColumns);
    for (std::size_t column = 0; column < maxColumns; ++column)
        for (std::size_t row = 0; row < 300; ++row)
            columns[column].values.push_back(random.uniform(0, (row + column) % 2 == 0 ? 1 : 0.5));
    Project project{"wide", std::make_shared<const Table>(makeTable(std::move(columns))),
                    firstRows(maxColumns)};
    Result result = blankResult(project.study().points, {});
    result.isRefined = true;
    for (std::size_t column = 0; column < maxColumns; ++column)
        result.findings.push_back({{{{column, 1}}, 0, 1}, Kind::Range, Origin::ColumnRange, column});
    for (std::size_t column = 1; column < maxColumns; ++column)
        result.findings.push_back({{{{column - 1, 1}, {column, 1}}, -infinity, 1.5},
                                   Kind::Rule,
                                   Origin::RuleSearch,
                                   maxColumns + column});
    project.result = std::make_shared<const Result>(std::move(result));
    return project;
}

} // namespace fenceline::test
