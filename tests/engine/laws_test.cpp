#include "engine/model/dates.h"
#include "engine/model/law_text.h"
#include "engine/samples/orders.h"
#include "engine/store/project.h"
#include "engine/study/row_reasons.h"
#include "engine/study/typed.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QRegularExpression>
#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Result learned(const std::string& csv, const Options& options = {}) {
    return studyOf(csv).run(options, {});
}

double cents(Random& random, double low, double high) {
    return roundTo(random.uniform(low, high), -2);
}

const Result& orders() {
    static const Result result = learned(ordersCsv(sampleOrders, 1));
    return result;
}

} // namespace

#define VERIFY_LISTS(texts, text) QVERIFY2((texts).contains(text), qPrintable((texts).join('\n')))

class LawsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theOrdersGiveTheirLawsAndTheirSlips() {
        QStringList laws = relations(orders());
        laws.sort();
        QCOMPARE(laws,
                 (QStringList{"\"Order ID\" is unique", "Dispatched - Ordered <= 7", "Ordered <= Dispatched",
                              "Product determines Department, Price",
                              "Total = Quantity*Price*(1 - Discount) (within 0.005)",
                              "if Quantity <= 11 then Discount = 0", "if Quantity > 11 then Discount > 0",
                              "if Status = \"Sent\" then Dispatched, Postage are present",
                              "if Status in {\"Cancelled\", \"Open\"} then Dispatched, Postage are blank"}));
        VERIFY_LISTS(listedTexts(orders()), "Depot in {\"Harbour\", \"Meadow\", \"Quarry\"}");
        VERIFY_LISTS(listedTexts(orders()), "Postage is a multiple of 2.5");
        QCOMPARE(orders().setAside, (RowList{126, 376, 626, 876, 1126, 1376, 1626, 1876}));
    }

    static void aDearProductIsNoStrayAmongManyRows() {
        QCOMPARE(learned(ordersCsv(60'000, 1)).setAside.size(), 240U);
    }

    static void theCoverageHoldsForNewOrders() {
        const double inside =
            100 - static_cast<double>(checkedRows(orders(), ordersCsv(5000, 2)).size()) / 50;
        QVERIFY2(std::abs(orders().coverage.value_or(0) - inside) < 1, qPrintable(QString::number(inside)));
    }

    static void findsFormulas_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<QByteArray>("csv");
        const auto add =
            [](const char* formula, const std::function<std::string(double, double, double)>& result) {
                QTest::newRow(formula)
                    << formula
                    << QByteArray::fromStdString(csvOf("a,b,c,t", 600, [&](int row, Random& random) {
                           const auto a = static_cast<double>(1 + random.below(60));
                           const double b = cents(random, 2, 90);
                           const double c = cents(random, 1, 30);
                           return fmt::format("{},{:.2f},{:.2f},{}", a, b, c,
                                              row % 100 == 7 ? "123" : result(a, b, c));
                       }));
            };
        add("t = 100*b/(b + c) (within 0.05)",
            [](double, double b, double c) { return fmt::format("{:.1f}", 100 * b / (b + c)); });
        add("t = a*b + c", [](double a, double b, double c) { return fmt::format("{:.2f}", a * b + c); });
        add("t = a*(b - c)", [](double a, double b, double c) { return fmt::format("{:.2f}", a * (b - c)); });
        add("t = a*b/60 (within 0.0005)",
            [](double a, double b, double) { return fmt::format("{:.3f}", a * b / 60); });
        add("t = 703*b/(c*c) (within 0.005)",
            [](double, double b, double c) { return fmt::format("{:.2f}", 703 * b / c / c); });
    }
    static void findsFormulas() {
        QFETCH(QString, formula);
        QFETCH(QByteArray, csv);
        const Result result = learned(csv.toStdString());
        QCOMPARE(relations(result), QStringList{formula});
        QCOMPARE(result.setAside, (RowList{8, 108, 208, 308, 408, 508}));
    }

    static void aRareFactorIsNoException() {
        const Result result = learned(csvOf("count,price,rebate,total", 1500, [](int row, Random& random) {
            const auto count = static_cast<double>(1 + random.below(30));
            const double price = cents(random, 3, 80);
            const double rebate = row % 40 == 0 ? 0.1 * static_cast<double>(1 + row / 40 % 3) : 0;
            return fmt::format("{},{:.2f},{:.1f},{:.2f}", count, price, rebate, count * price * (1 - rebate));
        }));
        QCOMPARE(relations(result), QStringList{"total = count*price*(1 - rebate) (within 0.005)"});
        QCOMPARE(result.setAside, RowList());
    }

    static void aBlankPartOfATotalCountsAsZero() {
        const Result result = learned(csvOf("food,travel,hotel,total", 400, [](int /*row*/, Random& random) {
            std::string line;
            std::size_t total = 0;
            for (int part = 0; part < 3; ++part) {
                const std::size_t amount = part > 0 && random.below(3) == 0 ? 0 : 5 + random.below(300);
                line += amount == 0 ? "," : fmt::format("{},", amount);
                total += amount;
            }
            return line + std::to_string(total);
        }));
        QCOMPARE(relations(result), QStringList{"total = sum(food, travel, hotel)"});
    }

    static void aDurationEqualsItsDates() {
        const Result result = learned(csvOf("arrival,departure,nights", 300, [](int /*row*/, Random& random) {
            const double arrival = daysOf(2024, 1, 1) + static_cast<double>(random.below(90));
            const auto nights = static_cast<double>(1 + random.below(20));
            return fmt::format("{},{},{}", dateLiteral(arrival), dateLiteral(arrival + nights), nights);
        }));
        QCOMPARE(relations(result), QStringList{"nights = departure - arrival"});
    }

    static void anExactSumStaysBesideARoundedRate() {
        const Study study = studyOf(csvOf("net,vat,gross", 100, [](int, Random& random) {
            const auto net = static_cast<double>(random.below(90'000));
            const double vat = std::round(0.19 * net);
            return fmt::format("{},{},{}", net / 100, vat / 100, (net + vat) / 100);
        }));
        QCOMPARE(relations(study.run({}, {})).filter("gross"), QStringList{"net + vat = gross"});
    }

    static void sumsAreFoundThoughNoRowHasEveryCell() {
        const Study study =
            studyOf(csvOf("a,b,all,early1,early2,late1,late2", 400, [](int row, Random& random) {
                const std::size_t a = 20 * static_cast<std::size_t>(row) + random.below(50);
                const std::size_t b = a / 10 + random.below(9);
                const std::size_t part = (a + b) / 3 + random.below(20);
                return fmt::format(fmt::runtime(row < 150 ? "{},{},{},{},{},," : "{},{},{},,,{},{}"), a, b,
                                   a + b, part, static_cast<double>(a + b) - static_cast<double>(part));
            }));
        const QStringList sums = relations(study.run({}, {})).filter(QRegularExpression("^[^<>]* = all"));
        QCOMPARE(sums.size(), 3);
        QVERIFY2(sums.contains("a + b = all"), qPrintable(sums.join("; ")));
    }

    static void durationsAddUpPastADay() {
        const auto time = [](std::size_t minutes) {
            return fmt::format("{}:{:02}:00", minutes / 60, minutes % 60);
        };
        const Result result = studyOf(csvOf("run,idle,total", 200, [&](int row, Random& random) {
                                  const std::array parts{random.below(3000), random.below(600)};
                                  return fmt::format("{},{},{}", time(parts[0]), time(parts[1]),
                                                     time(parts[0] + parts[1] + (row == 30 ? 300 : 0)));
                              })).run({}, {});
        QCOMPARE(relations(result), QStringList{"total = run + idle"});
        QCOMPARE(result.setAside, RowList{31});
    }

    static void aTaskMayComeInOnTheDayThatItIsDue() {
        const Study study = studyOf(csvOf("sent,due", 300, [](int, Random& random) {
            const double due = 20'000 + static_cast<double>(random.below(90));
            return dateLiteral(due - static_cast<double>(random.below(5)) +
                               static_cast<double>(random.below(1440)) / 1440) +
                   ',' + dateLiteral(due);
        }));
        QCOMPARE(checkedRows(study.run({}, {}),
                             "sent,due\n2025-06-07 23:00,2025-06-07\n2025-06-08 00:10,2025-06-07\n"),
                 RowList{2});
    }

    static void blanksCostNoKey() {
        const Study study = studyOf(csvOf("line,slot", 240, [](int row, Random&) {
            return fmt::format("L{},{}", row / 4, std::array{"", "peak", "night", "day"}.at(row % 4));
        }));
        QCOMPARE(relations(study.run({}, {})), QStringList{"(line, slot) is unique"});
    }

    static void aSlipDoesNotTurnALookupRound() {
        const Result result =
            studyOf(csvOf("leaves,train", 600, [](int row, Random&) {
                return fmt::format("{}:{},T{:c}", 6 + row % 12, row == 77 ? "00" : "15", 'A' + row % 12);
            })).run({}, {});
        QCOMPARE(relations(result), QStringList{"train determines leaves"});
        QCOMPARE(result.setAside, RowList{78});
    }

    static void aLawWaitsWhileItsColumnHasAnotherType() {
        const Study study = studyOf("a,b,c\n1,2,2\n2,3,6\n");
        Edits edits;
        edits.add(typedFindings("c = a*b", study)[0], study.points);
        const Study retyped =
            studyOf("a,b,c\n1,2,2\n2,3,6\n", {.typing = {.types = {{"a", ColumnType::Label}}}});
        QCOMPARE(edits.lawsOn(study.points, study.part).size(), 1U);
        QVERIFY(edits.lawsOn(retyped.points, retyped.part).empty());
    }

    static void aTableWithoutNumbersHasLaws() {
        const std::string csv = csvOf("home,away,league", 380, [](int row, Random& /*random*/) {
            return fmt::format("Club {},Club {},{}", row / 19, (row / 19 + 1 + row % 19) % 20,
                               row / 19 % 3 == 0 ? "Hill" : "Vale");
        });
        QCOMPARE(relations(learned(csv)), (QStringList{"(home, away) is unique", "home determines league"}));
    }

    static void aLabelDecidesAnOrder() {
        const Result result = learned(csvOf("home,away,result", 500, [](int /*row*/, Random& random) {
            const std::size_t home = random.below(3) + random.below(4);
            const std::size_t away = random.below(3) + random.below(3);
            return fmt::format(
                "{},{},{}", home, away,
                std::array{"lost", "drawn", "won"}.at((home >= away ? 1 : 0) + (home > away ? 1 : 0)));
        }));
        VERIFY_LISTS(relations(result), "if result = \"won\" then home > away");
        VERIFY_LISTS(relations(result), "if result = \"drawn\" then home = away");
    }

    static void unrelatedColumnsKeepNoLaw() {
        const Result result = learned(
            csvOf("kind,flag,day,count,size,weight,note,other", 1500, [](int /*row*/, Random& random) {
                const auto maybe = [&](const std::string& cell) { return random.below(4) == 0 ? "" : cell; };
                return fmt::format("k{},{},{},{},{:.2f},{},{},o{}", random.below(1 + random.below(9)),
                                   random.below(2),
                                   dateLiteral(19'000 + static_cast<double>(random.below(400))),
                                   random.below(1 + random.below(12)), std::exp(random.normal()),
                                   maybe(fmt::format("{:.1f}", 70 + 9 * random.normal())),
                                   maybe(random.below(2) == 0 ? "yes" : "no"), random.below(40));
            }));
        QCOMPARE(relations(result), QStringList());
    }

    static void noLawRefusesARowThatMustStay() {
        QCOMPARE(learned(ordersCsv(600, 1), {.keepAllRows = true}).setAside, RowList());
    }

    static void typedRulesAreCheckedAndKeepTheirWords_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<RowList>("broken");
        const auto add = [](const char* typed, const RowList& broken) {
            QTest::newRow(typed) << typed << broken;
        };
        add("cost = (1 - cut) * n*2.5", {3});
        add("cost = n*2.5*(1 - cut) (within 60%)", {});
        add("IF kind = a THEN sent is present AND n < 3", {2});
        add("kind != \"b\"", {3});
        add("kind not in {a, c}", {1, 2, 4});
        add("n in {1, 3}", {1, 4});
        add("sent is blank", {1, 3, 4});
        add("2024-02-01 <= sent < 2024-03-01", {1, 4});
        add("if sent > 2024-03-01T11:30 then cut != 0.5", {4});
        add("cost is a multiple of 2.5", {3});
        add("cut < 0.5", {4});
        add("n is unique", {4});
        add("(kind, n) is unique", {});
        add("kind determines n", {2});
    }
    static void typedRulesAreCheckedAndKeepTheirWords() {
        QFETCH(QString, typed);
        QFETCH(RowList, broken);
        const std::string csv = "kind,n,cut,cost,sent\na,2,0,5,2024-01-31\na,3,,7.5,\nb,1,0.2,3,2024-02-01\n"
                                "c,2,0.5,2.5,2024-03-01 12:00\n";
        const Study study = studyOf(csv);
        const Result result = givenResult(study, typed.toStdString());
        QCOMPARE(listedTexts(result), QStringList{typed});
        QCOMPARE(rowNumbers(result.outside), broken);
        QCOMPARE(checkedRows(result, csv), broken);
    }

    static void aRatioOfPositiveColumnsIsLinear() {
        const Study study = studyOf("water,cement,shift\n150,300,-1\n190,310,2\n");
        const auto typed = [&](const char* text) { return typedFindings(text, study).at(0).constraint; };
        QCOMPARE(constraintText(typed("water/cement <= 0.6"), study.points.names()), "water <= 0.6*cement");
        QVERIFY(!isLinear(typed("water/shift <= 0.6").form));
    }

    static void mistakesInLawsAreNamed() {
        const Study study = studyOf(ordersCsv(50, 0));
        const auto error = [&](const char* text) { return errorOf([&] { typedFindings(text, study); }); };
        VERIFY_CONTAINS(error("Status + 1 <= 3"), "'Status' holds neither numbers nor dates");
        VERIFY_CONTAINS(error("if Quantity > 3 Discount = 0"), "'then'");
        VERIFY_CONTAINS(error("Ordered <= 2025-02-30"), "no such date");
        VERIFY_CONTAINS(error("Status is empty"), "blank, present");
        VERIFY_CONTAINS(error("Stats = Open"), "The closest is Status");
    }

    static void aBadRowHasItsReasonAndItsCell() {
        const Study study = studyOf("n,price,total\n2,1.5,3\n4,2.5,100\n1O,1,10\n");
        Edits edits;
        edits.add(typedFindings("total = n*price", study).at(0), study.points);
        Reviser reviser(study.points, {}, study.part);
        const RowReasons reasons(reviser.revise(blankResult(study.points, {}), edits), study.points, reviser);
        QCOMPARE(reasons.rows(), (RowList{1, 2}));
        QCOMPARE(reasons.of(1).at(0).text(), "total = n*price, which gives 10");
        QVERIFY(reasons.blames(1, 2) && !reasons.blames(1, 0));
        QCOMPARE(reasons.of(2).at(0).text(), "n is a number");
    }

    static void editsToLawsOutlastARunAndAProject() {
        const std::string csv = ordersCsv(800, 3);
        const Study study = studyOf(csv);
        Project project{"Orders", std::make_shared<const Table>(study.part.table->table()),
                        study.points.positions()};
        project.others = except(study.part.columns, project.columns);
        project.result = std::make_shared<const Result>(study.learn({}, {}));
        for (const Finding& law : project.result->laws)
            if (law.law->type == Law::Type::Key)
                project.edits.deleted.insert(law.id);
        Finding pin = typedFindings("Total = Price * Quantity * (1-Discount) (within 0.01)", study).at(0);
        std::tie(pin.isPinned, pin.title, pin.note) = std::tuple(true, "Billing", "From the price list");
        project.edits.add(pin, study.points);

        const Project opened = parseProject(projectBytes(project));
        QCOMPARE(listedTexts(chosenFindings(opened)), listedTexts(chosenFindings(project)));
        QCOMPARE(checkedRows(chosenFindings(opened), csv), rowNumbers(chosenFindings(project).outside));
        const Result again = opened.study().run({}, opened.releasedEdits());
        QCOMPARE(relations(again).filter("Total ="), QStringList{QString::fromStdString(pin.wording)});
        QCOMPARE(relations(again).filter("unique"), QStringList());
        QCOMPARE(again.laws.at(0).note, pin.note);
    }
};

QTEST_GUILESS_MAIN(LawsTest)
#include "laws_test.moc"
