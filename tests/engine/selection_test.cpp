#include "engine/judge/arrays/array_judge.h"
#include "engine/judge/selection.h"
#include "engine/judge/shapes/feasible_region.h"
#include "engine/judge/tables/law_judge.h"
#include "engine/model/law_text.h"
#include "engine/model/parse.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <fmt/ranges.h>

#include <set>

using namespace fenceline;
using namespace fenceline::test;

namespace {

using Items = std::set<int>;

/// Each candidate gains one nat for each of its items that none before it has refused.
RowList selected(const std::vector<Candidate>& candidates, const std::vector<Items>& refusals) {
    Items refused;
    RowList taken;
    const auto gainOf = [&](std::size_t place) {
        return static_cast<double>(
            std::ranges::count_if(refusals[place], [&](int item) { return !refused.contains(item); }));
    };
    select(candidates, {gainOf, [&](std::size_t place) {
                            taken.push_back(place);
                            refused.insert(refusals[place].begin(), refusals[place].end());
                        }});
    return taken;
}

/// Rows with low < middle < high, but for the first few, and a column that has nothing to do with them.
Study risingRows(int slips) {
    return studyOf(csvOf("low,middle,high,other", 1000, [&](int row, Random& random) {
        std::array cells{random.below(900), random.below(900), random.below(900)};
        std::ranges::sort(cells);
        return fmt::format("{},{},{},{}", cells[0] + (row < slips ? 1000 : 0), cells[1] + 1, cells[2] + 2,
                           random.below(900));
    }));
}

/// Those of the statements that the judge takes, each at this price.
QStringList admitted(const Study& study, std::string_view statements, double price = 10,
                     bool keepsAll = false, const RowList& trusted = {}) {
    const std::vector<ModelColumn> columns = fieldsOf(study);
    std::vector<LawCandidate> candidates;
    for (const QString& text : QString::fromUtf8(statements).split(';'))
        candidates.push_back({parseLaw(columns, text.toStdString()), price});
    const LawEvidence evidence(study.part);
    QStringList taken;
    for (const auto& [law, tally] : LawJudge(evidence, keepsAll, trusted).admit(candidates))
        taken.append(QString::fromStdString(lawText(law, study.points.names())));
    return taken;
}

} // namespace

class SelectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theBestForItsPriceComesFirstAndLeavesLessToTheOthers() {
        const std::vector<Items> refusals{{1, 2, 3}, {1, 2, 3, 4, 5, 6}, {7, 8}, {4, 5, 6, 9}};
        QCOMPARE(selected({{1}, {1.5}, {1.5}, {2}}, refusals), (RowList{1, 2}));
        QCOMPARE(selected({{1}, {5}, {2}, {2}}, refusals), (RowList{0, 3}));
    }

    static void aLowerTierIsHeardFirstAndTiesGoToTheFirst() {
        const std::vector<Items> same{{1, 2, 3}, {1, 2, 3}, {1, 2, 3}};
        QCOMPARE(selected({{1, 1}, {2, 0}, {2, 0}}, same), RowList{1});
        QCOMPARE(selected({{1}, {1}, {1}}, same), RowList{0});
        QCOMPARE(selected({}, {}), RowList{});
    }

    static void whatIsTakenPaysAndWhatIsLeftDoesNot() {
        Random random(5);
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<Candidate> candidates(12);
            std::vector<Items> refusals(candidates.size());
            for (std::size_t place = 0; place < candidates.size(); ++place) {
                candidates[place] = {0.5 + 5 * random.uniform(), random.below(3)};
                for (std::size_t count = random.below(12); count > 0; --count)
                    refusals[place].insert(static_cast<int>(random.below(40)));
            }
            const auto pays = [&](std::size_t place, Items refused) {
                const std::size_t before = refused.size();
                refused.insert(refusals[place].begin(), refusals[place].end());
                return static_cast<double>(refused.size() - before) > candidates[place].price;
            };
            Items refused;
            for (const std::size_t place : selected(candidates, refusals)) {
                QVERIFY(pays(place, refused));
                refused.insert(refusals[place].begin(), refusals[place].end());
            }
            for (std::size_t place = 0; place < candidates.size(); ++place)
                QVERIFY(!pays(place, refused));
        }
    }

    static void aLawMustHoldAndAddSomethingWorthItsPrice() {
        const Study study = risingRows(0);
        QCOMPARE(
            admitted(study, "low <= other; low <= middle; middle <= high; low <= high; low <= other + 900"),
            (QStringList{"low <= middle", "middle <= high"}));
        QCOMPARE(admitted(study, "low <= middle", 10'000), QStringList{});
    }

    static void aLawHasFewExceptionsAndNoneThatTheUserVouchesFor() {
        const auto most = static_cast<int>(mostSlips(1000));
        QCOMPARE(admitted(risingRows(most), "low <= middle").size(), 1);
        QCOMPARE(admitted(risingRows(most + 1), "low <= middle").size(), 0);
        QCOMPARE(admitted(risingRows(1), "low <= middle", 10, true).size(), 0);
        QCOMPARE(admitted(risingRows(1), "low <= middle", 10, false, {0}).size(), 0);
    }

    static void aRuleOverArraysMustRefuseWhatTheOthersLetThrough() {
        const Study study =
            studyOf(csvOf("x[1],x[2],x[3],x[4],x[5],x[6]", 80, [](int /*row*/, Random& random) {
                return fmt::format("{}", fmt::join(rowNumbers(random.choose(6, 9)), ","));
            }));
        const Solutions solutions(study.part, {});
        std::vector<ArrayCandidate> candidates;
        for (const char* text : {"x[1] != x[2]", "alldifferent(i in 1..6)(x[i])", "x[1] + x[2] <= 18"})
            candidates.push_back({.price = 10, .rule = givenResult(study, text).laws.at(0).law->indexed});
        ArrayJudge judge(solutions, {});
        judge.admit(candidates);
        QCOMPARE(judge.taken().size(), 1U);
        QCOMPARE(indexedText(*judge.taken()[0].rule), "alldifferent(i in 1..6)(x[i])");
    }

    static void aPlaneMustRefuseWhatTheOthersLetThrough() {
        const auto evenly = [](double size, Eigen::Index count, std::uint64_t seed) {
            Random random(seed);
            const auto column = [&]() -> Eigen::VectorXd {
                return Eigen::VectorXd::NullaryExpr(count, [&] { return size * random.uniform(); });
            };
            return PointSet{{column(), column()}, firstRows(count)};
        };
        const PointSet rows = evenly(1, 500, 1);
        const PointSet background = evenly(2, 8000, 2);
        FeasibleRegion region(rows, background, {});
        const auto side = [](Form form, double limit) { return ShapeCandidate{std::move(form), limit, 10}; };
        region.add({side({{0, 1}}, 1), side({{0, 1}, {1, 1}}, 1.99), side({{1, 1}}, 1)});
        QVERIFY(std::abs(region.profit(2) + 10 - 500 * std::log(1.5)) < 20);
        region.dropLosers([](const ShapeCandidate& /*rule*/) { return true; });
        QCOMPARE(region.rules().size(), 2U);
        QVERIFY(std::ranges::all_of(region.rules(), [](const auto& rule) { return rule.form.size() == 1; }));
    }
};

QTEST_GUILESS_MAIN(SelectionTest)
#include "selection_test.moc"
