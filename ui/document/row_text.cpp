#include "ui/document/row_text.h"

#include "engine/study/row_reasons.h"
#include "ui/document/document.h"
#include "ui/text.h"

namespace fenceline::ui {

RowStatus::RowStatus(const Document& document)
    : data_(document.state().data), result_(document.sharedResult()), reasons_(document.reasons()) {}

QString RowStatus::operator()(std::size_t row) const {
    const RowMarks& marks = data_->marks;
    if (std::ranges::binary_search(marks.excluded, row))
        return QObject::tr("excluded");
    if (std::ranges::binary_search(marks.infeasible, row))
        return result_ && std::ranges::binary_search(result_->labels.admitted, row)
                   ? QObject::tr("infeasible, but let in")
                   : QObject::tr("infeasible");
    QStringList broken;
    for (const Reason& reason : reasons_ ? reasons_->of(row) : std::vector<Reason>())
        broken.append(qt(oneLine(reason.text())));
    if (!broken.isEmpty())
        return QObject::tr("breaks %1").arg(broken.join("; "));
    if (!data_->points.rowAt(row))
        return QObject::tr("has no number");
    return std::ranges::binary_search(marks.trusted, row) ? QObject::tr("restored") : QString();
}

QString pointText(const Document& document, std::span<const double> point) {
    QStringList values;
    for (std::size_t column = 0; column < point.size(); ++column)
        values.append(
            QString("%1\u00A0=\u00A0%2")
                .arg(qt(document.data()->points.names()[column]), QString::number(point[column], 'g', 10)));
    return values.join(", ");
}

QString rowHtml(const Document& document, std::size_t row) {
    constexpr std::size_t mostCells = 24;
    const Data& data = *document.data();
    QString html =
        QObject::tr("<b>Row %1</b> %2<table>").arg(row + 1).arg(RowStatus(document)(row).toHtmlEscaped());
    const std::vector<Column>& columns = data.table->columns;
    for (std::size_t index = 0, shown = 0; index < columns.size() && shown < mostCells; ++index) {
        if (columns.size() > mostCells && index > 0 && std::ranges::count(data.columns, index) == 0)
            continue;
        html += QString("<tr><td>%1&nbsp;&nbsp;</td><td align=right>%2</td></tr>")
                    .arg(qt(columns[index].name).toHtmlEscaped(),
                         qt(columns[index].cell(row)).left(80).toHtmlEscaped());
        ++shown;
    }
    return html + "</table>";
}

} // namespace fenceline::ui
