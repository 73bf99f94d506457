#include "ui/document/row_filter.h"

#include "ui/document/document.h"

#include <numeric>

namespace fenceline::ui {
namespace {

RowList ofSelectedLines(const Document& document, RowList Reviser::Rows::*kind) {
    RowList rows;
    for (const std::size_t id : document.focus().lines())
        if (const Line* line = document.result() ? document.line(id) : nullptr) {
            const RowList& own = document.rowsOf(line->constraint).*kind;
            // A row that another region takes in breaks nothing.
            rows = united(rows, kind == &Reviser::Rows::breaking && line->constraint.region > 0
                                    ? shared(own, document.result()->outside)
                                    : own);
        }
    return rows;
}

} // namespace

RowList filteredRows(const Document& document, RowFilter filter) {
    switch (filter) {
    case RowFilter::Outside: return document.result() ? document.result()->outside : RowList();
    case RowFilter::Breaking: return ofSelectedLines(document, &Reviser::Rows::breaking);
    case RowFilter::Tight: return ofSelectedLines(document, &Reviser::Rows::tight);
    case RowFilter::Picked: return document.focus().rows();
    case RowFilter::Excluded: return document.data()->marks.excluded;
    case RowFilter::Restored: return document.data()->marks.trusted;
    case RowFilter::Infeasible: return document.data()->marks.infeasible;
    case RowFilter::Admitted: return document.result() ? document.result()->admitted : RowList();
    case RowFilter::All: break;
    }
    RowList all(document.data()->table->rows());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

} // namespace fenceline::ui
