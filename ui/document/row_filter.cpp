#include "ui/document/row_filter.h"

#include "ui/document/document.h"

namespace fenceline::ui {
namespace {

RowList ofSelectedLines(const Document& document, RowList (Document::*rowsOf)(const Constraint&) const) {
    std::vector<RowList> lists;
    for (const std::size_t id : document.focus().lines()) {
        const Finding* finding = document.result() ? document.result()->find(id) : nullptr;
        if (finding != nullptr && !finding->law)
            lists.push_back((document.*rowsOf)(finding->constraint));
        else if (finding != nullptr && rowsOf == &Document::violatorsOf)
            lists.push_back(document.tallyOf(*finding)->rows());
    }
    return lists.size() == 1 ? std::move(lists.front()) : unitedAll(lists);
}

} // namespace

RowList filteredRows(const Document& document, RowFilter filter) {
    switch (filter) {
    case RowFilter::Outside: return document.result() ? document.result()->outside : RowList();
    case RowFilter::Breaking: return ofSelectedLines(document, &Document::violatorsOf);
    case RowFilter::Tight: return ofSelectedLines(document, &Document::tightOn);
    case RowFilter::Picked: return document.focus().rows();
    case RowFilter::Excluded: return document.data()->marks.excluded;
    case RowFilter::Restored: return document.data()->marks.trusted;
    case RowFilter::Infeasible: return document.data()->marks.infeasible;
    case RowFilter::Admitted: return document.result() ? document.result()->labels.admitted : RowList();
    case RowFilter::All: break;
    }
    return firstRows(document.data()->table->rows());
}

} // namespace fenceline::ui
