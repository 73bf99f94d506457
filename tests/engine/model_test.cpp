#include "engine/measure/exact.h"
#include "engine/model/number.h"
#include "engine/model/parse.h"
#include "engine/model/text.h"
#include "tests/support/support.h"

#include <QRandomGenerator>
#include <QTest>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

class ModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void constraintsReadAsAPersonWouldWriteThem() {
        const auto rewritten = [](const char* typed) {
            return texts(resultOf(typed, {{0}, {1}})).join("; ");
        };
        QCOMPARE(rewritten("-x - 2y <= -4"), "x + 2*y >= 4");
        QCOMPARE(rewritten("CLOSE - LOW >= 0"), "LOW <= CLOSE");
        QCOMPARE(rewritten("Men + Women - Total == 0"), "Men + Women = Total");
        QCOMPARE(rewritten("0 <= hum <= 1"), "0 <= hum <= 1");
        QCOMPARE(rewritten(R"("flow rate" + 0.5*"a""b" < 1e-7)"), R"("flow rate" + 0.5*"a""b" <= 1e-07)");
    }

    static void aStrictBoundOnWholeNumbersLeavesItsValueOut() {
        const std::vector<std::string> names{"n", "m", "x"};
        const auto typed = [&](const char* text) {
            return constraintText(parseConstraintsOn(names, text, {true, true, false}).front(), names);
        };
        QCOMPARE(typed("n < 60"), "n <= 59");
        QCOMPARE(typed("-3 < n < 59.5"), "-2 <= n <= 59");
        QCOMPARE(typed("n > m"), "n - m >= 1");
        QCOMPARE(typed("0.5*n + 1.5*m < 4"), "0.5*n + 1.5*m <= 3.5");
        QCOMPARE(typed("n + x < 60"), "n + x <= 60");
    }

    static void numbersComeBackAsTheyWerePrinted() {
        QRandomGenerator random(3);
        for (int trial = 0; trial < 20'000; ++trial) {
            const auto single = static_cast<float>(std::pow(10, random.bounded(60.0) - 30));
            for (const float value : {single, static_cast<float>(-roundToDigits(single, 1 + trial % 7))})
                QVERIFY2(widened(value) == parseNumber(fmt::format("{}", value)),
                         fmt::format("{}", value).c_str());
            std::string text;
            for (int place = trial % 9; place >= 0; --place)
                text += "0123456789012345678901234567..-+"[random.bounded(32)];
            if (const double value = parseNumber(text).value_or(NAN); !std::isnan(value))
                QVERIFY2(!Spelling::of(text, value).isKnown() ||
                             Spelling::of(text, value).text(value) == text,
                         text.c_str());
        }
    }

    static void badConstraintsAreLocated() {
        VERIFY_CONTAINS(errorOf([] { parseConstraints("x + <= 3"); }),
                        "At character 5: Expected a number or a name");
        VERIFY_CONTAINS(errorOf([] { parseConstraints("x + y"); }), "<=, >= or =");
        VERIFY_CONTAINS(errorOf([] { parseConstraints("1 <= 2"); }), "a name");
        VERIFY_CONTAINS(errorOf([] { parseConstraints("\"x <= 2"); }), "closing quote");
    }

    static void violationsAreCountedInExactDecimals() {
        // In doubles, 0.1 + 0.2 is above 0.3 and the last row's sum rounds to 0.3.
        const Points points = pointsOf({{0.1, 0.2}, {0.1, 0.20000000000000004}, {0.3, 0}, {0.3, 1e-30}});
        const Form sum{{0, 1}, {1, 1}};
        using Indices = std::vector<std::size_t>;
        QCOMPARE(violators({sum, -infinity, 0.3}, points), (Indices{1, 3}));
        QCOMPARE(violators({sum, 0.3, infinity}, points), Indices{});
        QCOMPARE(violators({sum, 0.3, 0.3, 1e-30}, points), Indices{1});
        QCOMPARE(violators({{{0, 1}}, 0.1, 0.1}, points), (Indices{2, 3}));
    }

    static void roundingGivesShortDecimals() {
        QCOMPARE(numberText(roundTo(0.30000000000000004, -3)), "0.3");
        QCOMPARE(numberText(roundToDigits(-1.23456e-40, 3)), "-1.23e-40");
        QCOMPARE(numberText(roundTo(-0.2, 0)), "0");
        QCOMPARE(lastDigit(3.25), -2);
        QCOMPARE(lastDigit(500), 2);
        QCOMPARE(counted(12500, "row"), "12,500 rows");
    }
};

QTEST_GUILESS_MAIN(ModelTest)
#include "model_test.moc"
