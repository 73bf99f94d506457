#include "engine/base/random.h"
#include "engine/base/stop.h"
#include "engine/data/row_list.h"
#include "engine/judge/shapes/evidence.h"
#include "engine/model/number.h"
#include "engine/samples/samples.h"
#include "tests/support/regions.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

class EvidenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void repeatsCountOnceAndTheTopRowsAreTheTrueOnes() {
        const Rows distinct = rowsOf(pointsOf(generate(findSample("cube"), 60'000, 1)));
        Rows all = distinct;
        all.insert(all.end(), distinct.begin(), distinct.begin() + 25'000);
        Random random(1);
        const Evidence rows(pointsOf(all), false, {}, 0);
        QCOMPARE(rows.count(), distinct.size());
        QVERIFY(std::ranges::max(rows.sample().rows) < distinct.size());

        for (const std::size_t count : {1, 70, 2400, 50'000}) {
            const Form form{{0, random.normal()}, {2, random.normal()}};
            std::vector<double> heights(distinct.size());
            std::ranges::transform(distinct, heights.begin(),
                                   [&](const auto& row) { return valueAt(form, row); });
            std::ranges::sort(heights, std::greater());
            heights.resize(count);
            QVERIFY(std::ranges::equal(rows.top(form, count), heights,
                                       [](const RankedRow& ranked, double height) {
                                           return std::abs(ranked.height - height) < 1e-12;
                                       }));
        }
    }

    static void whatIsRememberedOfAnEdgeFollowsTheRowsThatGo() {
        const Points points = pointsOf(generate(findSample("cube"), 60'000, 1));
        const Form form{{0, 1}, {1, -2}};
        Evidence rows(points, false, {}, 0);
        const std::vector<RankedRow> before = rows.top(form, 200);
        rows.setAside(std::array{before[0].row, before[2].row});
        QCOMPARE(rows.top(form, 2).back().row, before[3].row);
        QCOMPARE(rows.rowsOutside(form, -infinity, before[3].height), RowList{before[1].row});
        const std::size_t fold = rows.foldOf(before[1].row);
        QVERIFY(rows.foldOf(rows.without(fold).top(form, 1)[0].row) != fold);
    }

    static void theHighestAreThoseOfAPlainSort() {
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            Random random(seed);
            // With ties, blanks and far strays.
            const Eigen::VectorXd heights =
                Eigen::VectorXd::NullaryExpr(static_cast<Eigen::Index>(random.below(3000)), [&] {
                    const std::size_t odd = random.below(100);
                    return odd == 0
                               ? NAN
                               : roundTo(random.normal(), -static_cast<int>(seed % 5)) * (odd == 1 ? 1e6 : 1);
                });
            const double floor = seed % 3 == 0 ? random.normal() : -infinity;
            RowList plain = firstRows(heights.size());
            std::erase_if(plain, [&](std::size_t row) { return !(heights[row] > floor); });
            std::ranges::stable_sort(plain, std::greater(), [&](std::size_t row) { return heights[row]; });
            const std::size_t count = 1 + random.below(seed % 2 == 0 ? 10 : 900);
            plain.resize(std::min(plain.size(), count));
            QVERIFY(std::ranges::equal(highestOf(heights, count, floor), plain, {}, &RankedRow::row));
        }
    }

    static void theTopRowsAreFoundWhereTheyTie() {
        Rows all;
        for (int row = 0; row < 60'000; ++row)
            all.push_back({row % 3 * 1.0, row * 1.0});
        const std::vector<RankedRow> top = Evidence(pointsOf(all), false, {}, 0).top({{0, 1}}, 10);
        QCOMPARE(top.size(), 10U);
        QCOMPARE(top.back().row, 29U);
    }

    static void aFoldTakesAFifthOfTheRowsWithTheirCopies() {
        const Rows distinct = rowsOf(samplePoints("cube"));
        Rows twice = distinct;
        twice.insert(twice.end(), distinct.begin(), distinct.end());
        const Evidence all(pointsOf(twice), false, {}, 0);
        std::size_t heldOut = 0;
        for (std::size_t fold = 0; fold < Evidence::folds; ++fold) {
            const Evidence rest = all.without(fold);
            QVERIFY(rest.count() > 1500 && rest.count() < 1700);
            QCOMPARE(rest.rowsOutside({{0, 1}}, 100, 100).size(), 2 * rest.sample().size());
            heldOut += all.count() - rest.count();
        }
        QCOMPARE(heldOut, distinct.size());
    }

    static void aPassOverTheRowsHeedsAStop() {
        const Evidence rows(pointsOf(generate(findSample("cube"), 20'000, 1)), false, {}, 0);
        const std::stop_source source;
        const std::stop_token token = source.get_token();
        const StopScope scope(&token);
        QCOMPARE(rows.top({{0, 1}}, 3).size(), 3U);
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Stopped, rows.top({{1, 1}}, 3));
    }
};

QTEST_GUILESS_MAIN(EvidenceTest)
#include "evidence_test.moc"
