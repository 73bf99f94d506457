#include "engine/check/model_file.h"
#include "engine/data/choice.h"
#include "engine/geometry/domain.h"
#include "engine/geometry/shadow.h"
#include "engine/measure/check.h"
#include "engine/report/export_formats.h"
#include "engine/store/project.h"
#include "tests/support/wide.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

class WideTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aProjectReopens() {
        const Result result = chosenFindings(parseProject(projectBytes(project_)));
        QVERIFY(result.constraints() == project_.result->constraints() && result.outside.empty());
    }

    void exportsNameTheLastColumn() {
        for (const char* format : {"text", "minizinc", "lp", "smtlib", "latex", "python", "json"})
            QVERIFY2(exportText(findExportFormat(format), *project_.result).find("x1999") !=
                         std::string::npos,
                     format);
    }

    void theJsonChecksRows() {
        Table table = *project_.table;
        table.columns.back().values[7] = -1;
        const Check checked = check(parseModel(jsonText(*project_.result)),
                                    std::make_shared<const Table>(makeTable(table.columns)));
        QVERIFY(checked.brokenRows == 1 && checked.breaches.at(0).row == 8);
    }

    void domainsComeFromRangesOrFromSmallGroups() {
        const Result& result = *project_.result;
        std::vector<Constraint> triangles;
        for (std::size_t column = 0; column < maxColumns; ++column)
            triangles.push_back(column % 2 == 0 ? Constraint{{{column, 1}, {column + 1, 1}}, -infinity, 1}
                                                : Constraint{{{column - 1, 1}, {column, -1}}, -1, 1});
        for (std::size_t column = 0; column < maxColumns; ++column)
            triangles.push_back({{{column, 1}}, 0});
        for (const std::vector<Constraint>& model : {result.constraints(), triangles})
            for (const Domain& domain : domains(model, result.extents))
                QVERIFY(!domain.cutsRegion && domain.low <= 0 && domain.low > -0.1 && domain.high >= 1 &&
                        domain.high < 1.1);
    }

    void aDomainThatWasNotSoughtSaysSo() {
        Result result = *project_.result;
        result.findings = {{.constraint = {formOf(std::vector<double>(maxColumns, 1)), 0, 2000}}};
        VERIFY_CONTAINS(QString::fromStdString(miniZincText(result)).left(2000), "may cut the region");
    }

    void aContradictionIsFoundAmongThousands() {
        const Study study = project_.study();
        Edits edits;
        edits.add({{{{1000, 1}, {1500, 1}}, 2.5}, Kind::Given}, study.points);
        QCOMPARE(study.edited(*project_.result, edits).contradiction,
                 (RowList{Edits::firstOwnId, 1000, 1500}));
    }

    void aShadowFollowsFromTheHiddenColumns() {
        std::vector<Constraint> model = project_.result->constraints();
        model[1].lower = 0.75;
        const Points points = project_.study().points;
        const std::vector<Boundary> walls =
            shadowWalls(model, points.extents(), columnView(points, RowList{0, 2}));
        const auto isInside = [&](const Vertex& place) {
            return std::ranges::all_of(walls, [&](const Boundary& wall) { return wall.excess(place) <= 0; });
        };
        QVERIFY(isInside({0.7, 0.7}) && !isInside({0.8, 0.7}));
    }

private:
    Project project_ = wideProject();
};

QTEST_GUILESS_MAIN(WideTest)
#include "wide_test.moc"
