#include "engine/export/export.h"
#include "engine/read/read.h"
#include "engine/report/check_report.h"
#include "engine/report/report.h"
#include "engine/samples/made_up.h"
#include "engine/samples/orders.h"
#include "engine/study/typed.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QRegularExpression>
#include <QTest>
#include <QXmlStreamReader>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr const char* awkwardLaw = R"("<i>kind" in {"<img>", "</td>"})";
constexpr const char* awkwardObjective = R"("<script>a</script>")";
constexpr const char* itsFlag = "it'\\''s & <b>";

/// The text of a page. It is empty if the body is not well formed, or has an element that is not ours.
QString wordsIn(const std::string& page) {
    static const QRegularExpression own(
        "^(body|h[123]|p|pre|ul|li|article|figure|figcaption|table|thead|t[rhd]|svg|path|rect|text)$");
    const QString html = QString::fromStdString(page);
    QXmlStreamReader reader(html.mid(html.indexOf("<body>")).section("</html>", 0, 0));
    QString words;
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement &&
            !own.match(reader.name().toString()).hasMatch())
            return {};
        else if (reader.isCharacters())
            words += reader.text().toString() + ' ';
    return reader.hasError() ? QString() : words;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void eachLawHasItsPictureAndItsExceptions() {
        const Result result = studyOf(ordersCsv(sampleOrders, 0)).run({.seed = 4}, {});
        const std::string page = reportHtml(result);
        const QString words = wordsIn(page);
        for (const char* part : {"Total = Quantity·Price·(1 − Discount)", "Row 376: Depot is \"Medow\"",
                                 ", not 431.2", "of new rows should fall inside", "--seed 4"})
            VERIFY_CONTAINS(words, part);
        QCOMPARE(QString::fromStdString(page).count("<svg"), QString::fromStdString(page).count("<article>"));
        QVERIFY(!QString::fromStdString(page).contains(QRegularExpression("src=|href=|url\\(|\\bnan\\b")));
    }

    static void aRosterIsShownAsAGrid() {
        const QString words = wordsIn(reportHtml(studyOf(rosterCsv(200, 0)).run({}, {})));
        VERIFY_CONTAINS(words, "The array shift in row 1:");
        VERIFY_CONTAINS(words, "shift in row 16, with the cells that break it at j = ");
    }

    static void usersTextStaysText() {
        const auto table = [](int rows) {
            return csvOf("<script>a</script>,it's & <b>,<i>kind", rows, [](int row, Random& random) {
                return fmt::format("{:.2f},{:.2f},{}", random.normal(), random.normal(),
                                   row == 250     ? "<hr>"
                                   : row % 2 == 0 ? "<img>"
                                                  : "</td>");
            });
        };
        const Study study = studyOf(table(200));
        Edits edits;
        Finding named = typedFindings(awkwardLaw, study).at(0);
        named.title = "</h3><u>";
        named.note = "<style>";
        edits.add(named, study.points);
        edits.setObjective(typedObjective(awkwardObjective, true, study), study.points);
        edits.suppose(typedConditions(inQuotes("it's & <b>") + " >= 1", study), study.points);
        Result result = study.run({}, edits);
        result.title = "</title><a>.csv";
        const QString words = wordsIn(reportHtml(result));
        for (const char* part :
             {"</h3><u>", "<style>", "The optimum is", "Constraints of </title><a>.csv", itsFlag})
            VERIFY_CONTAINS(words, part);
        VERIFY_CONTAINS(
            wordsIn(checkHtml(check(result.model(), std::make_shared<const Table>(parseTable(table(300)))))),
            "<i>kind is \"<hr>\"");
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
