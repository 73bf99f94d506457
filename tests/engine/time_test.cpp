#include "engine/data/time_unit.h"
#include "engine/judge/time/timeline.h"
#include "engine/model/law_text.h"
#include "engine/samples/samples.h"
#include "tests/support/regions.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <fmt/ranges.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

using Lines = std::vector<std::string>;
using Line = std::function<std::string(int row, Random& random)>;

Lines linesOf(int rows, const Line& line) {
    Random random(7);
    Lines lines;
    for (int row = 0; row < rows; ++row)
        lines.push_back(line(row, random));
    return lines;
}

std::string fileOf(std::string_view header, std::span<const std::string> lines) {
    return fmt::format("{}\n{}\n", header, fmt::join(lines, "\n"));
}

std::string dayOf(int row) {
    return dateLiteral(19'723 + row);
}

Result learnedFrom(const std::string& csv) {
    return studyOf(csv).run({}, {});
}

/// Learned from the first three quarters of the rows, and checked on the rest.
struct Trial {
    Trial(std::string_view header, const Lines& lines)
        : result(learnedFrom(fileOf(header, std::span(lines).first(lines.size() * 3 / 4)))),
          next(fileOf(header, std::span(lines).subspan(lines.size() * 3 / 4))),
          alarms(checkedRows(result, next)), texts(listedTexts(result).join('\n')) {}

    Result result;
    std::string next;
    RowList alarms;
    QString texts;
};

/// Six random walks. In row 900, the first is ten times too large.
Line walks(bool hasDay) {
    return [hasDay, levels = std::vector(6, 500.0)](int row, Random& random) mutable {
        for (double& level : levels)
            level += 3 * random.normal();
        return fmt::format("{}{:.1f},{:.1f}", hasDay ? dayOf(row) + ',' : "",
                           levels[0] * (row == 900 ? 10 : 1), fmt::join(std::span(levels).subspan(1), ","));
    };
}

QStringList clockIn(const std::string& csv) {
    const Study study = studyOf(csv);
    const Timeline timeline(study.part);
    QStringList names;
    for (const std::size_t column : timeline.clock())
        names.append(QString::fromStdString(study.part.table->names()[column]));
    return timeline.isKnown() && names.isEmpty() ? QStringList{"lines"} : names;
}

} // namespace

class TimeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void walksAreCheckedByTheirSteps() {
        for (const bool hasDay : {true, false}) {
            const Trial trial(hasDay ? "day,a,b,c,d,e,f" : "a,b,c,d,e,f", linesOf(1000, walks(hasDay)));
            // The row after the slip steps back.
            QCOMPARE(trial.alarms, (RowList{151, 152}));
            QCOMPARE(trial.texts.count("previous("), 6);
            QVERIFY(trial.result.coverage > 98);
            QCOMPARE(bySql(trial.result, trial.next), trial.alarms);
            QCOMPARE(byPython(trial.result, trial.next), trial.alarms);
        }
    }

    static void theOrderOfTheLinesDoesNotMatterBesideADate() {
        Lines lines = linesOf(700, walks(true));
        const Result forward = learnedFrom(fileOf("day,a,b,c,d,e,f", lines));
        std::ranges::reverse(lines);
        Lines shuffled;
        for (const std::size_t row : Random(1).choose(lines.size(), lines.size()))
            shuffled.push_back(lines[row]);
        for (const Lines& other : {lines, shuffled}) {
            const Result result = learnedFrom(fileOf("day,a,b,c,d,e,f", other));
            QCOMPARE(listedTexts(result), listedTexts(forward));
            QCOMPARE(result.coverage, forward.coverage);
        }
    }

    static void aColumnMayStartInTheLatestRows() {
        const Result result = learnedFrom(csvOf("day,fee,tax,rate,tip", 200, [](int row, Random& random) {
            const std::size_t fee = random.below(900);
            return fmt::format("{},{},{}", dayOf(row), fee,
                               row < 170 ? ",," : fmt::format("{},6,{}", 2 * fee, random.below(900)));
        }));
        VERIFY_CONTAINS(listedTexts(result).join('\n'), "rate = 6");
    }

    static void timeCanBeIgnored() {
        const Study study = studyOf(fileOf("day,a,b,c,d,e,f", linesOf(700, walks(true))));
        const Result result = study.run({.ignoreTime = true, .primitives = 0}, {});
        QCOMPARE(listedTexts(result).filter("previous"), QStringList());
        QVERIFY(std::ranges::count(result.findings, Kind::Range, &Finding::kind) > 0);
    }

    static void aRisingColumnKeepsItsFloor() {
        const Trial trial("level,noise", linesOf(2400, [](int row, Random& random) {
                              return fmt::format("{:.2f},{:.2f}", row / 100.0 + random.normal(),
                                                 random.normal());
                          }));
        QVERIFY(trial.alarms.size() < 6);
        QCOMPARE(checkedRows(trial.result, "level,noise\n-30,0\n"), RowList{1});
    }

    static void growthIsCheckedByItsRatioWithinEachSeries() {
        const Trial trial(
            "day,fund,price", linesOf(1200, [](int row, Random& random) {
                const int day = row / 3;
                const double price = std::pow(30, row % 3) * std::exp(day / 100.0 + random.normal() / 50);
                return fmt::format("{},{},{:.3f}", dayOf(day), std::array{"Ash", "Elm", "Oak"}.at(row % 3),
                                   price * (row == 999 ? 10 : 1));
            }));
        VERIFY_CONTAINS(trial.texts, "<= price/previous(price by fund order by day) <=");
        QCOMPARE(trial.alarms, (RowList{100, 103}));
        QCOMPARE(bySql(trial.result, trial.next), trial.alarms);
    }

    static void aSeasonThatComesBackKeepsItsRange() {
        const Trial trial("day,warmth", linesOf(2920, [](int row, Random& random) {
                              return fmt::format("{},{:.1f}", dayOf(row),
                                                 12 * std::sin(row / 58.1) + 2 * random.normal());
                          }));
        VERIFY_CONTAINS(trial.texts, " <= warmth <= ");
        QVERIFY(!trial.texts.contains("previous") && trial.alarms.size() < 4);
    }

    static void periodsAndBatchesAdvance() {
        const Trial trial("booked,year,month,quarter,period,batch,stamp,account,amount",
                          linesOf(488, [](int row, Random& random) {
                              const std::string day = dayOf(row);
                              const int month = std::stoi(day.substr(5, 2));
                              return fmt::format("{0},{1},{2},Q{3},FY{4}-Q{3},B-{5},{6},{7},{8:.1f}", day,
                                                 day.substr(0, 4), month, (month + 2) / 3, day.substr(2, 2),
                                                 row / 366 + 1,
                                                 1'704'067'200 + 86'400 * row + random.below(9000),
                                                 std::array{"Food", "Fuel", "Rent"}.at(random.below(3)),
                                                 random.uniform(0, 900));
                          }));
        QVERIFY2(trial.alarms.empty(), qPrintable(trial.texts));
        VERIFY_CONTAINS(trial.texts, R"(account in {"Food", "Fuel", "Rent"})");
        QVERIFY2(!trial.texts.contains("if "), qPrintable(trial.texts));
    }

    static void aListThatKeepsGrowingIsNotClosed() {
        const Trial trial("day,maker", linesOf(1200, [](int row, Random& random) {
                              const std::array makers{"Ash", "Elm", "Oak", "Yew", "Fir", "Bay"};
                              return fmt::format("{},{}", dayOf(row), makers.at(random.below(2 + row / 250)));
                          }));
        QVERIFY2(trial.alarms.empty(), qPrintable(trial.texts));
    }

    static void whatTheLatestRowsBreakIsNoLaw() {
        const auto sums = [](bool areLate) {
            return relations(learnedFrom(csvOf("day,a,b,sum", 1000, [=](int row, Random& random) {
                const std::size_t a = random.below(900);
                const std::size_t b = random.below(900);
                const bool isOff = areLate ? row >= 970 : row % 33 == 0;
                return fmt::format("{},{},{},{}", dayOf(row), a, b, isOff ? random.below(1800) : a + b);
            })));
        };
        QVERIFY(sums(false).contains("a + b = sum"));
        QVERIFY(!sums(true).contains("a + b = sum"));
    }

    static void aSortedCloudHasNoTime() {
        const auto textsOf = [](const Rows& rows) {
            Lines lines;
            for (const auto& row : rows)
                lines.push_back(fmt::format("{}", fmt::join(row, ",")));
            return listedTexts(learnedFrom(fileOf("a,b,c", lines)));
        };
        Rows rows = rowsOf(samplePoints("cube"));
        const QStringList unsorted = textsOf(rows);
        std::ranges::sort(rows);
        QCOMPARE(textsOf(rows), unsorted);
    }

    static void linesAreInTimeOnlyIfSomethingDrifts() {
        const auto scan = [](int row, Random& random) {
            const int sweep = row / 40;
            return fmt::format("{:.3f},{:.3f}", sweep + random.normal() / 9, row % 40 + random.normal() / 9);
        };
        QCOMPARE(clockIn(csvOf("a,b", 1600, scan)), QStringList());
        const auto clusters = [](int row, Random& random) {
            const int cluster = row / 300;
            return fmt::format("{:.3f},{:.3f}", 9 * cluster + random.normal(), random.normal());
        };
        QCOMPARE(clockIn(csvOf("a,b", 900, clusters)), QStringList());
        QCOMPARE(clockIn(csvOf("a,b,c,d,e,f", 800, walks(false))), QStringList{"lines"});
    }

    static void theClockIsTheTimeOfTheRow() {
        QCOMPARE(clockIn(csvOf("born,id,day,fee", 300,
                               [](int row, Random& random) {
                                   return fmt::format("{},{},{},{}",
                                                      dayOf(-static_cast<int>(random.below(9000))), row + 1,
                                                      dayOf(-row), random.below(50));
                               })),
                 QStringList{"day"});
        QCOMPARE(clockIn(csvOf("month,year,sales", 120,
                               [](int row, Random& random) {
                                   return fmt::format("{},{},{}", row % 12 + 1, 2010 + row / 12,
                                                      random.below(50));
                               })),
                 (QStringList{"year", "month"}));
        QCOMPARE(clockIn(csvOf("week,sales", 150,
                               [](int row, Random& random) {
                                   return fmt::format("{}-W{:02},{}", 2020 + row / 50, row % 50 + 1,
                                                      random.below(50));
                               })),
                 QStringList{"week"});
    }

    static void aSerialNumberIsAClockAndASortedAmountIsNot() {
        const auto sortedBy = [](const std::function<double(int)>& cell) {
            return clockIn(csvOf("first,asset,side,fee", 600, [&](int row, Random& random) {
                return fmt::format("{:.0f},{},{},{}", cell(row), std::array{"Ash", "Elm"}.at(random.below(2)),
                                   std::array{"buy", "sell"}.at(random.below(2)), random.below(50));
            }));
        };
        QCOMPARE(sortedBy([](int row) { return 430'000 + row / 3 * 7; }), QStringList{"first"});
        QCOMPARE(sortedBy([](int row) { return 90'000.0 / (row + 1); }), QStringList());
    }

    static void aMeterIsNoSortedColumn() {
        const Trial trial("meter,warmth", linesOf(800, [meter = 100.0](int row, Random& random) mutable {
                              meter += random.uniform(2, 9);
                              return fmt::format("{:.1f},{:.1f}", meter * (row == 700 ? 10 : 1),
                                                 random.uniform(15, 25));
                          }));
        QCOMPARE(trial.alarms, (RowList{101, 102}));
    }

    static void halfAYearClosesNoListOfMonths() {
        const Result result = learnedFrom(csvOf("opened,month,fee", 600, [](int, Random& random) {
            return fmt::format("{},{},{}", std::array{"January", "March", "June"}.at(random.below(3)),
                               1 + random.below(6), random.below(50));
        }));
        QCOMPARE(checkedRows(result, "opened,month,fee\nJuly,7,20\n"), RowList());
    }

    static void aHeadingTellsTimeByItsLastWord() {
        const Extent few{.min = 1, .max = 12, .count = 50};
        QCOMPARE(timeUnitOf("Order month", few), TimeUnit::Month);
        QCOMPARE(timeUnitOf("DayNumberOfWeek", few), TimeUnit::Day);
        for (const char* amount : {"day_low", "hours per week", "days", "sales to date"})
            QCOMPARE(timeUnitOf(amount, few), TimeUnit::None);
        QCOMPARE(timeUnitOf("built", {.min = 1902, .max = 2024, .count = 50}), TimeUnit::Year);
        QCOMPARE(timeUnitOf("revenue", {.min = 7e8, .max = 3e9, .count = 50}), TimeUnit::None);
    }
};

QTEST_GUILESS_MAIN(TimeTest)
#include "time_test.moc"
