#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Result learnedWith(const std::string& csv) {
    return studyOf(csv).run({}, {});
}

std::ptrdiff_t envelopesIn(const Result& result) {
    return std::ranges::count_if(result.findings,
                                 [](const Finding& each) { return each.constraint.form.size() > 1; });
}

/// Heights, weights and pulses that go together, after these cells.
std::string bodies(std::string_view header, const std::function<std::string(int, Random&)>& cells) {
    return csvOf(fmt::format("{}height,weight,pulse", header), 1500, [&](int row, Random& random) {
        const double size = random.normal();
        return fmt::format("{}{:.1f},{:.1f},{:.1f}", cells(row, random), 170 + 9 * size + 2 * random.normal(),
                           75 + 12 * size + 3 * random.normal(), 70 - 6 * size + 2 * random.normal());
    });
}

std::string wards(int /*row*/, Random& random) {
    return fmt::format("{},{},{},", std::array{"East", "West"}.at(random.below(2)),
                       std::array{"yes", "no"}.at(random.below(2)),
                       std::array{"day", "night"}.at(random.below(2)));
}

/// Each customer has one town and one age, but some have no age. In row 400 the age is wrong.
std::string visits(int first) {
    return csvOf("customer,town,age", 600, [first](int row, Random& random) {
        const std::size_t customer = first + random.below(100);
        return fmt::format("C{},{},{}", row == 399 ? 31 : customer,
                           std::array{"Ayr", "Ely", "Rye"}.at((row == 399 ? 31 : customer) % 3),
                           row == 399           ? "99"
                           : customer % 10 == 0 ? ""
                                                : std::to_string(20 + customer * 7 % 47));
    });
}

} // namespace

class SenseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void measurementsKeepTheirEnvelopesAndRecordsDoNot() {
        QVERIFY(envelopesIn(learnedWith(bodies("", [](int, Random&) { return ""; }))) > 1);
        QCOMPARE(envelopesIn(learnedWith(bodies("ward,insured,shift,", wards))), 0);
    }

    static void aWeightedRuleWithASharpEdgeStaysAmongRecords() {
        const Result result =
            learnedWith(csvOf("ward,insured,shift,chairs,tables", 1500, [](int row, Random& random) {
                const double tables = std::floor(80 * random.uniform() * random.uniform());
                const double most = (240 - 3 * tables) / 2;
                return fmt::format("{}{},{}", wards(row, random),
                                   std::floor(most * std::cbrt(random.uniform())), tables);
            }));
        VERIFY_CONTAINS(relations(result).join('\n'), "2*chairs + 3*tables <= 2");
    }

    static void noSumHasAYear() {
        const Result result = learnedWith(csvOf("built,price,area", 1500, [](int, Random& random) {
            const double age = random.normal();
            return fmt::format("{:.0f},{:.1f},{:.1f}", 1970 + 12 * age, 300 + 50 * age + 5 * random.normal(),
                               90 + 9 * random.normal());
        }));
        QCOMPARE(envelopesIn(result), 0);
    }

    static void aLabelWithARangeOfItsOwnIsNoRule() {
        const Result result = learnedWith(csvOf("test,value", 900, [](int, Random& random) {
            const std::size_t test = random.below(3);
            return fmt::format("{},{:.1f}", std::array{"Albumin", "Insulin", "Sodium"}.at(test),
                               std::pow(6, test + 1) * (1 + random.normal() / 10));
        }));
        QCOMPARE(relations(result).filter("then value"), QStringList());
    }

    static void theLookupsOfOneKeyAreOneLaw() {
        const Result result = learnedWith(visits(0));
        QCOMPARE(relations(result).filter("determines"), QStringList{"customer determines town, age"});
        QCOMPARE(result.setAside, RowList{400});
        const std::string next = visits(30) + "C10,Ely,50\nC10,Ely,51\nC85,Ayr,\n";
        const RowList broken = checkedRows(result, next);
        QCOMPARE(broken, (RowList{400, 602, 603}));
        QCOMPARE(bySql(result, next), broken);
        QCOMPARE(byPython(result, next), broken);
        QCOMPARE(givenResult(studyOf(visits(0)), "customer determines town, age").outside, RowList{399});
    }

    static void columnsThatAreBlankTogetherAreOneLaw() {
        const std::string csv =
            csvOf("ward,insured,shift,north,east,depth", 400, [](int row, Random& random) {
                return wards(row, random) + (random.below(3) == 0
                                                 ? ",,"
                                                 : fmt::format("{},{},{}", random.below(500),
                                                               random.below(500), random.below(500)));
            });
        const Result result = learnedWith(csv);
        QCOMPARE(relations(result), QStringList{"north, east, depth are blank together"});
        const std::string next = "ward,insured,shift,north,east,depth\nEast,no,day,,,\nEast,no,day,9,9,"
                                 "\nEast,no,day,,9,9\nEast,no,day,9,9,9\n";
        QCOMPARE(checkedRows(result, next), (RowList{2, 3}));
        QCOMPARE(bySql(result, next), (RowList{2, 3}));
        QCOMPARE(byPython(result, next), (RowList{2, 3}));
    }
};

QTEST_GUILESS_MAIN(SenseTest)
#include "sense_test.moc"
