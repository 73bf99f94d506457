#include "engine/geometry/lp.h"
#include "engine/geometry/seat.h"
#include "engine/learn/learn.h"
#include "engine/measure/exact.h"
#include "engine/report/report.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr std::uint64_t seeds = 8;

struct Problem {
    explicit Problem(std::uint64_t seed)
        : random(seed), region(randomRegion(2 + seed % 4, 1 + seed % 3, random)) {
        // Every other region has a cut with no simple form.
        if (seed % 2 == 1)
            region.constraints.back().form[0].coefficient *= random.uniform(0.9, 1.1);
        rows = rowsIn(region, 300 + random.below(2000), seed);
    }

    Random random;
    NamedConstraints region;
    Rows rows;
};

/// Rows that fill no polytope: bell-shaped, related, and with a long tail.
Rows cloud(std::size_t count, Random& random) {
    Rows rows(count);
    for (std::vector<double>& row : rows) {
        const double shared = random.normal();
        row = {shared + 0.3 * random.normal(), 2 * shared + random.normal(), std::exp(shared / 2),
               random.normal()};
    }
    return rows;
}

} // namespace

class DiscoverPropertiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void justTheSpoiledRowsAreSetAside() {
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            Problem problem(seed);
            RowList spoiled;
            for (std::size_t index = 0; index < problem.rows.size(); ++index) {
                std::vector<double>& row = problem.rows[index];
                row.push_back(row[0] + row[1]);
                if (problem.random.below(150) == 0) {
                    row[problem.random.below(row.size())] +=
                        (index % 2 == 0 ? 1 : -1) * problem.random.uniform(15, 40);
                    spoiled.push_back(index);
                }
            }
            const Result result = learn(pointsOf(problem.rows), {});
            QCOMPARE(result.outside, spoiled);
            QCOMPARE(result.findings.front().applies, problem.rows.size());
        }
    }

    static void cleanRowsAreAllKeptAndNoConstraintIsRedundant() {
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            Problem problem(seed);
            for (const Rows& rows : {problem.rows, cloud(400, problem.random)}) {
                const Result result = learn(pointsOf(rows), {});
                QVERIFY2(shareInside(result.constraints(), rows) == 1, reportText(result).c_str());
                const std::vector<HalfSpace> sides = halfSpaces(result.constraints());
                for (std::size_t index = 0; index < sides.size(); ++index) {
                    LinearProgram program(result.columns.size(), sides);
                    program.setLimit(index, infinity);
                    QVERIFY(program.maximise(sides[index].form).value > sides[index].limit + 1e-9);
                }
            }
        }
    }

    static void orderAndUnitsBarelyChangeTheRegion() {
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            Problem problem(seed);
            const std::size_t width = problem.region.names.size();
            const std::vector<std::size_t> order = problem.random.choose(width, width);
            std::vector<std::pair<double, double>> units(width);
            for (auto& [scale, shift] : units) {
                scale = std::exp(problem.random.uniform(-10, 10));
                shift = scale * problem.random.uniform(-1e4, 1e4);
            }
            Rows moved;
            for (const std::size_t row : problem.random.choose(problem.rows.size(), problem.rows.size())) {
                moved.emplace_back();
                for (std::size_t place = 0; place < width; ++place)
                    moved.back().push_back(units[place].first * problem.rows[row][order[place]] +
                                           units[place].second);
            }
            NamedConstraints movedBack{problem.region.names};
            for (HalfSpace side : halfSpaces(learn(pointsOf(moved), {}).constraints())) {
                std::vector<double> coefficients(width);
                for (const auto& [place, coefficient, curve] : side.form) {
                    coefficients[order[place]] = coefficient * units[place].first;
                    side.limit -= coefficient * units[place].second;
                }
                movedBack.constraints.push_back({formOf(coefficients), -infinity, side.limit});
            }
            const double same = overlap(movedBack, learn(pointsOf(problem.rows), {}).constraints());
            // Each bound may move by a few rows' worth, since what is round in one unit is not in another.
            QVERIFY2(same > 1 - 12 * static_cast<double>(width) / static_cast<double>(moved.size()),
                     qPrintable(QString("%1: %2").arg(seed).arg(same)));
        }
    }

    static void statedCoverageMatchesFreshRows() {
        double excess = 0;
        for (std::uint64_t seed = 0; seed < 3 * seeds; ++seed) {
            Problem problem(seed);
            const bool isCloud = seed % 3 == 0;
            Rows fresh = isCloud ? cloud(8000, problem.random) : rowsIn(problem.region, 8000, seed + 1000);
            const Rows seen = isCloud ? cloud(300, problem.random) : rowsIn(problem.region, 300, seed);
            const Result result = learn(pointsOf(seen), {});
            const double actual = 100 * shareInside(result.constraints(), fresh);
            QVERIFY2(*result.coverage >= 95 && std::abs(*result.coverage - actual) < 4,
                     qPrintable(QString("%1: %2 for %3").arg(seed).arg(*result.coverage).arg(actual)));
            excess += (*result.coverage - actual) / (3 * seeds);
        }
        QVERIFY2(std::abs(excess) < 0.7, qPrintable(QString::number(excess)));
    }

    static void theSeatAgreesWithAGeneralSolver() {
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            Random random(seed);
            const auto width = static_cast<Eigen::Index>(1 + random.below(8));
            // On a grid, many rows tie for every plane, and targets point straight at corners.
            const auto draw = [&] {
                return seed % 2 == 0 ? random.normal() : static_cast<double>(random.below(3)) - 1;
            };
            const Eigen::MatrixXd rows = Eigen::MatrixXd::NullaryExpr(300, width, draw);
            std::vector<HalfSpace> sides;
            for (const Eigen::RowVectorXd row : rows.rowwise())
                sides.push_back({formOf({row.data(), row.data() + width}), 1});
            LinearProgram program(width, sides);
            PlaneFitter fitter(rows, Eigen::MatrixXd::Identity(width, width), Eigen::VectorXd::Ones(width));
            for (int trial = 0; trial < 4; ++trial) {
                const Eigen::VectorXd target = Eigen::VectorXd::NullaryExpr(width, draw);
                const Eigen::VectorXd normal = fitter.seat(target);
                QVERIFY((rows * normal).maxCoeff() <= 1 + 1e-12);
                QVERIFY(std::abs(normal.dot(target) -
                                 program.maximise(formOf({target.data(), target.data() + width})).value) <
                        1e-5);
            }
        }
    }
};

QTEST_GUILESS_MAIN(DiscoverPropertiesTest)
#include "discover_properties_test.moc"
