#include "engine/data/samples.h"
#include "engine/io/export.h"
#include "engine/learn.h"
#include "tests/support/support.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Outcome solve(const Result& result, const QStringList& more = {}) {
    const Folder folder;
    return run("minizinc",
               QStringList{"--solver", "gecode", folder.write("model.mzn", miniZincText(result))} + more);
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void miniZincFindsAPointInEachSamplesRegion() {
        for (std::size_t index = 0; index < 2 * samples().size(); ++index) {
            const Result result = learn(samplePoints(samples()[index / 2].name),
                                        {.method = index % 2 == 0 ? Method::Paper : Method::Discover});
            const Outcome outcome = solve(result, {"--output-mode", "json", "--soln-sep", ""});
            const QJsonObject solution = QJsonDocument::fromJson(outcome.output.toUtf8()).object();
            QVERIFY2(solution.size() == std::ssize(result.columns),
                     qPrintable(outcome.output + outcome.errors));
            std::vector<double> point;
            for (const std::string& name : result.columns)
                point.push_back(solution["v_" + QString::fromStdString(name)].toDouble());
            for (const HalfSpace& side : halfSpaces(result.constraints()))
                QVERIFY(valueAt(side.form, point) <= side.limit + 1e-5);
        }
    }

    static void miniZincAcceptsAPointOnADecimalBound() {
        const Result result = resultOf("0.1*x + 0.2*y = 0.3", {{0.5, 0.5}, {2, 2}});
        VERIFY_CONTAINS(solve(result, {"-D", "v_x = 1.0; v_y = 1.0;"}).output, "----------");
        VERIFY_CONTAINS(solve(result, {"-D", "v_x = 1.0; v_y = 1.001;"}).output, "UNSATISFIABLE");
    }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
