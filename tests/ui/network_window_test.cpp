#include "engine/study/network_score.h"
#include "tests/ui/driver.h"
#include "ui/plot/flat_plot.h"
#include "ui/plot/solid_plot.h"

#include <QLabel>
#include <QRegularExpression>

using namespace fenceline;
using namespace fenceline::test;

namespace {

std::vector<Constraint> typed(const Points& points, const char* text) {
    return parseConstraintsOn(points.names(), text);
}

/// Opens a grid from 0.5 to 9.5 with this model and these heads, none of which has a network.
void adopt(Driver& driver, const char* model, const char* heads) {
    std::vector<Column> columns{{"x"}, {"y"}};
    for (int x = 0; x < 10; ++x)
        for (int y = 0; y < 10; ++y) {
            columns[0].values.push_back(x + 0.5);
            columns[1].values.push_back(y + 0.5);
        }
    Project project{"grid", std::make_shared<const Table>(makeTable(columns)), {0, 1}};
    const Points points = project.study().points;
    Result result = blankResult(points, {});
    result.isRefined = true;
    for (const Constraint& constraint : typed(points, model))
        result.findings.push_back({.constraint = constraint, .id = result.findings.size()});
    for (const Constraint& constraint : typed(points, heads))
        result.network.lines.push_back({500 + result.network.lines.size(), constraint});
    project.result = std::make_shared<const Result>(result);
    driver.document.adopt({}, project);
}

QString scoreText(const Driver& driver) {
    const QLabel* label = driver.find<QLabel>("network-score");
    Driver::waitFor([&] { return !label->text().startsWith("Measuring"); });
    return label->isVisible() ? label->text() : QString();
}

} // namespace

class NetworkWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() { useScratchHome(); }

    static void theNetworksRegionIsOutlinedAndScored() {
        Driver driver;
        adopt(driver, "0 <= x <= 10; 0 <= y <= 10", "0 <= x <= 4; 0 <= y <= 10");
        const QString text = scoreText(driver);
        VERIFY_CONTAINS(text, "overlap with the refined region, and leaves out 60% of the rows");
        QVERIFY2(std::abs(QRegularExpression("(\\d+)% overlap").match(text).captured(1).toInt() - 40) <= 3,
                 qPrintable(text));

        auto* plot = driver.shown<ui::FlatPlot>();
        const auto isOutlined = [&](const std::vector<double>& point) {
            return plot->region(ui::Scene::Layer::Network)
                .contains(plot->projection().point(plot->view().place(point)));
        };
        QVERIFY(isOutlined({3.9, 5}) && !isOutlined({4.1, 5}));
        driver.press("Ctrl+H");
        QVERIFY(!isOutlined({3.9, 5}));
    }

    static void aRegionOffThePlotHasNoKey() {
        Driver driver;
        adopt(driver, "0 <= x <= 10; 0 <= y <= 10", "x <= 99; y <= 99");
        VERIFY_CONTAINS(scoreText(driver), "leaves out no row");
        const QImage with = driver.shown<ui::FlatPlot>()->grab().toImage();
        driver.press("Ctrl+H");
        QCOMPARE(driver.shown<ui::FlatPlot>()->grab().toImage(), with);
    }

    static void aKnownTruthIsTheMeasure() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("square"))));
        VERIFY_CONTAINS(scoreText(driver), "overlap with the truth");
        driver.press("Ctrl+Shift+T");
        VERIFY_CONTAINS(scoreText(driver), "overlap with the refined region");
        driver.find<QComboBox>("method")->setCurrentIndex(static_cast<int>(Method::Paper));
        QVERIFY(driver.waitForResult());
        QCOMPARE(scoreText(driver), "");
    }

    static void overlapIsGivenOnlyWhereItCanBeSampled() {
        Rows rows;
        for (int x = 0; x < 20; ++x)
            for (int y = 0; y < 20; ++y)
                rows.push_back({x + 0.5, y + 0.5, x + y + 1.0});
        const Points points = pointsOf(rows, {"x", "y", "z"});
        const std::vector<Constraint> half = typed(points, "0 <= x <= 10; 0 <= y <= 20");
        const NetworkScore flat =
            scoreNetwork(half, typed(points, "0 <= x <= 20; 0 <= y <= 20; z = x + y"), points);
        QVERIFY(flat.rowsLeftOut == 200 && std::abs(flat.overlap.value_or(0) - 0.5) < 0.04);
        QVERIFY(!scoreNetwork(half, typed(points, "0 <= x <= 20; z = x*y"), points).overlap);
        QVERIFY(!scoreNetwork(half, half, points.thinned(10)).overlap);
        const Points wide = pointsOf(Rows(200, std::vector<double>(mostSampledColumns + 1, 1)));
        QVERIFY(!scoreNetwork(half, half, wide).overlap);
    }

    static void headsInTrainingAreOneSolid() {
        Driver driver;
        QVERIFY(driver.open(ui::sampleSource(findSample("cube"))));
        const ui::History history = driver.document.history();
        driver.document.rewind(*std::find_if(history.rbegin(), history.rend(), [](const auto& each) {
            return each->stage == Stage::Training;
        }));
        auto* plot = driver.shown<ui::SolidPlot>();
        std::vector<Boundary> walls;
        for (const HalfSpace& side : halfSpaces(driver.document.constraints()))
            walls.push_back(plot->view().slice(side));
        const std::vector<ui::Navigable::Outline> faces = plot->outlines();
        QVERIFY(faces.size() >= 4);
        for (const ui::Navigable::Outline& face : faces)
            QCOMPARE(face.points.mid(0, face.points.size() - 1),
                     plot->projection().polygon(clip(crossCube(face.stroke.boundary), walls)));
    }
};

QTEST_MAIN(NetworkWindowTest)
#include "network_window_test.moc"
