#include "engine/base/random.h"
#include "engine/base/stop.h"
#include "engine/discover/evidence.h"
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
        QVERIFY_THROWS_EXCEPTION(Stopped, rows.top({{0, 1}}, 3));
    }
};

QTEST_GUILESS_MAIN(EvidenceTest)
#include "evidence_test.moc"
