#include "engine/geometry/clip.h"
#include "engine/geometry/contradiction.h"
#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"
#include "engine/geometry/shadow.h"
#include "engine/measure/exact.h"
#include "engine/samples/samples.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

class GeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void boundariesAreClippedToTheBox() {
        QCOMPARE(crossSquare({{1, 1, 0}, 1.5}).size(), 2U);
        QCOMPARE(crossSquare({{1, 1, 0}, 2.5}).size(), 0U);
        QCOMPARE(crossCube({{0, 0, 1}, 1}).size(), 4U);
        QCOMPARE(crossCube({{1, 1, 1}, 2}).size(), 3U);
        const Boundary diagonal{{1, 1, 1}, 0.1};
        QCOMPARE(crossCube(diagonal).size(), 6U);
        for (const Vertex& corner : crossCube(diagonal))
            QVERIFY(std::abs(diagonal.excess(corner)) < 1e-12);
        QCOMPARE(clip(unitSquare(), {{1, 1, 0}, 1}).size(), 5U);
    }

    static void aSliceHoldsHiddenColumnsAtTheirValues() {
        const Boundary boundary =
            Viewport{{{{{2, 1}}, {{2, 1}}, 3, 2}, {{{0, 1}}, {{0, 1}}, 1, 4}}, {0, 10, 0}}.slice(
                {{{0, 1}, {1, 1}, {2, -1}}, 20});
        QCOMPARE(boundary.normal, (Vertex{-2, 4, 0}));
        QCOMPARE(boundary.limit, 12);
    }

    static void domainsHoldTheRegionOrSayThatTheyCutIt() {
        const Result result = resultOf("x >= 0; y >= 0; x + y <= 100; z >= 0", {{1, 1, 1}, {2, 2, 2}});
        const std::vector<Domain> all = domains(result.constraints(), result.extents);
        QVERIFY(all[0].low <= 0 && all[0].high >= 100 && all[0].high < 101 && !all[0].cutsRegion);
        QVERIFY(all[2].low <= 0 && all[2].high >= 2 && all[2].cutsRegion);
    }

    static void noNumbersMakeTheSolverAbort() {
        const std::vector<HalfSpace> plain{{{{0, 1}}, 3}};
        LinearProgram bystander(1, plain);
        QCOMPARE(bystander.maximise({{0, 1}}).value, 3);
        const std::vector<HalfSpace> wild{{{{0, 1e300}, {1, 1e-300}}, 10}, {{{0, 1e-300}}, 1}};
        QVERIFY(!LinearProgram(2, wild).maximise({{0, 1}}).isProven);
        bystander.setLimit(0, 4);
        QCOMPARE(bystander.maximise({{0, 1}}).value, 4);

        const Result typed = resultOf("1e90*x + 1e-90*y <= 10; x >= -1; 0 <= y <= 2", {{0, 0}, {-1, 2}});
        QVERIFY(!domains(typed.constraints(), typed.extents)[0].cutsRegion);
    }

    static void generatedPointsStayInsideWhereExtremesCoincide() {
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            Random random(seed);
            const NamedConstraints region = randomRegion(3, 4, random);
            QCOMPARE(shareInside(region.constraints, rowsIn(region, 200, seed)), 1);
        }
    }

    /// A place is in the shadow just when some point of the region has it.
    static void theShadowIsTheProjectionOfTheRegion() {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const NamedConstraints region = randomRegion(5, 6, random);
            const Points points = pointsOf(rowsIn(region, 100, seed));
            const std::array views{columnView(points, std::vector<std::size_t>{3, 1}),
                                   columnView(points, std::vector<std::size_t>{0, 4, 2}),
                                   edgeOnView(points, region.constraints.back())};
            const Viewport& view = views[seed % views.size()];
            std::vector<Boundary> walls = shadowWalls(region.constraints, points.extents(), view);
            std::ranges::transform(walls, walls.begin(),
                                   [&](const Boundary& wall) { return view.place(wall); });
            for (const HalfSpace& side : halfSpaces(region.constraints))
                if (view.shows(side.form))
                    walls.push_back(view.slice(side));
            int disagreements = 0;
            for (int trial = 0; trial < 150; ++trial) {
                std::vector<Constraint> held = region.constraints;
                Vertex place{};
                for (std::size_t axis = 0; axis < view.axes.size(); ++axis) {
                    place[axis] = random.uniform(-1, 1);
                    const double value = view.axes[axis].centre + place[axis] * view.axes[axis].radius;
                    held.push_back({view.axes[axis].form, value, value});
                }
                disagreements +=
                    clip({place}, walls).empty() == contradiction(held, points.extents()).empty() ? 1 : 0;
            }
            QVERIFY(disagreements <= (view.axes.size() == 3 ? 1 : 0));
        }
    }

    static void anEdgeOnViewShowsTheConstraintAsALevelLine() {
        Random random(3);
        const Points points = pointsOf(rowsIn(randomRegion(5, 2, random), 100, 3));
        const Constraint constraint{{{0, 2}, {1, -1}, {3, 1}, {4, 3}}, -infinity, 30};
        const Viewport view = edgeOnView(points, constraint);
        const Boundary line = view.slice(halfSpaces(constraint).front());
        QVERIFY(std::abs(line.normal[0]) < 1e-9);
        for (std::size_t row = 0; row < points.rows(); ++row)
            QVERIFY(std::abs(line.excess(view.place(points.row(row))) -
                             (points.valueOf(constraint.form, row) - 30)) < 1e-9);
    }

    static void generatedPointsFillTheRegionEvenly() {
        const NamedConstraints triangle = parseConstraints("x >= 0; y >= 0; x + 1000*y <= 3");
        const Points points = pointsOf(generate(triangle, 20'000, 1));
        for (const Constraint& side : triangle.constraints)
            QVERIFY(violators(side, points).empty());
        QVERIFY(std::abs(points.extents()[0].mean - 1) < 0.02);
        QVERIFY(std::abs(points.extents()[1].mean - 1e-3) < 2e-5);

        const auto failure = [](const char* text) {
            return errorOf([&] { generate(parseConstraints(text), 5, 0); });
        };
        VERIFY_CONTAINS(failure("x >= 0"), "give 'x' an upper bound");
        VERIFY_CONTAINS(failure("1 <= x <= 0"), "No point");
        VERIFY_CONTAINS(failure("0 <= x <= 1; x = y"), "flat");
    }
};

QTEST_GUILESS_MAIN(GeometryTest)
#include "geometry_test.moc"
