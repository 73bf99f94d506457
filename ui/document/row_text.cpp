#include "ui/document/row_text.h"

#include "engine/model/text.h"
#include "ui/document/document.h"
#include "ui/text.h"

namespace fenceline::ui {

QString rowStatus(const Document& document, std::size_t row) {
    const Data& data = *document.data();
    if (std::ranges::binary_search(data.marks.excluded, row))
        return QObject::tr("excluded");
    if (std::ranges::binary_search(data.marks.infeasible, row))
        return document.result() != nullptr && std::ranges::binary_search(document.result()->admitted, row)
                   ? QObject::tr("infeasible, but let in")
                   : QObject::tr("infeasible");
    if (!data.points.rowAt(row))
        return QObject::tr("lacks a number");
    QStringList broken;
    if (const Result* result = document.result();
        result != nullptr && std::ranges::binary_search(result->outside, row))
        for (const Finding& finding : result->findings)
            if (finding.violations > 0 && document.isOn(finding.id) &&
                std::ranges::binary_search(document.rowsOf(finding.constraint).breaking, row))
                broken.append(qt(constraintText(finding.constraint, result->columns)));
    if (!broken.isEmpty())
        return QObject::tr("breaks %1").arg(broken.join("; "));
    return std::ranges::binary_search(data.marks.trusted, row) ? QObject::tr("restored") : QString();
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
        QObject::tr("<b>Row %1</b> %2<table>").arg(row + 1).arg(rowStatus(document, row).toHtmlEscaped());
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
