#include "engine/model/number.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QDate>
#include <QTest>

#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

std::string dayText(int days) {
    return QDate(2024, 1, 1).addDays(days).toString(Qt::ISODate).toStdString();
}

int wholeBetween(Random& random, int low, int high) {
    return low + static_cast<int>(random.below(high - low + 1));
}

/// Those that are stated as laws, and not as envelopes.
QStringList lawsOf(const Result& result) {
    QStringList laws;
    for (const Finding* finding : result.listed())
        if (sectionOf(*finding) == Section::Laws)
            laws.append(QString::fromStdString(result.textOf(*finding)));
    laws.sort();
    return laws;
}

} // namespace

/// Tables as people keep them: skewed, rounded, with labels, dates and a slip or two.
class EverydayTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aPayroll() {
        const std::string csv =
            csvOf("Employee,Grade,Rate,Hours,Gross,Tax,Net", 900, [](int row, Random& random) {
                const int grade = wholeBetween(random, 0, 4);
                const double rate = 14.5 + 3.25 * grade * grade;
                const double hours = std::round(4 * std::min(120 + 25 * random.normal(), 180.0)) / 4;
                const double gross = roundTo(rate * hours, -2);
                const double tax = roundTo(gross * random.uniform(0.1, 0.35), -2);
                return fmt::format("E{:04},{},{},{},{:.2f},{:.2f},{:.2f}", row * 7 % 900,
                                   static_cast<char>('A' + grade), rate, hours, gross, tax,
                                   gross - tax + (row == 333 ? 90 : 0));
            });
        const Result result = studyOf(csv).run({}, {});
        QCOMPARE(lawsOf(result).join("; "),
                 "13*Tax <= 7*Net; Employee is unique; Grade determines Rate; Gross = Rate*Hours (within "
                 "0.005); Net <= 9*Tax; Tax + Net = Gross");
        QCOMPARE(result.outside, RowList{333});
    }

    static void aHotelsBookings() {
        const std::string csv =
            csvOf("Booked,Arrival,Departure,Nights,Room,Guests", 1200, [](int row, Random& random) {
                const int booked = wholeBetween(random, 0, 500);
                const int arrival = booked + static_cast<int>(-20 * std::log(random.uniform(1e-3, 1)));
                const int nights = 1 + static_cast<int>(-2.5 * std::log(random.uniform(1e-2, 1)));
                const int beds = 1 << random.below(3);
                return fmt::format("{},{},{},{},{},{}", dayText(booked), dayText(arrival),
                                   dayText(arrival + (row == 70 ? -nights : nights)), nights,
                                   beds == 1   ? "Single"
                                   : beds == 2 ? "Double"
                                               : "Family",
                                   wholeBetween(random, 1, beds));
            });
        const Result result = studyOf(csv).run({}, {});
        QCOMPARE(lawsOf(result).join("; "),
                 R"(Booked <= Arrival; Nights = Departure - Arrival; if Room = "Single" then Guests = 1; )"
                 R"(if Room in {"Double", "Single"} then Guests <= 2)");
        QCOMPARE(result.outside, RowList{70});
    }

    static void aSharesPrices() {
        const std::string csv =
            csvOf("Open,High,Low,Close,Volume", 1500, [close = 80.0](int /*row*/, Random& random) mutable {
                const double open = close + 0.3 * random.normal();
                close = open + 0.02 * (80 - open) + random.normal();
                const auto wick = [&] { return std::max(0.0, 0.3 + 0.5 * random.normal()); };
                const double high = std::max(open, close) + wick();
                const double low = std::min(open, close) - wick();
                return fmt::format("{:.2f},{:.2f},{:.2f},{:.2f},{:.0f}", open, high, low, close,
                                   std::exp(12 + 0.6 * random.normal()));
            });
        const Result result = studyOf(csv).run({}, {});
        QCOMPARE(lawsOf(result).join("; "), "Close <= High; Low <= Close; Low <= Open; Open <= High");
        QVERIFY(result.outside.empty());
    }

    static void aSurveyKeepsNoLaw() {
        const std::string csv = csvOf("Age,Income,Town,Score", 800, [](int /*row*/, Random& random) {
            const int age = wholeBetween(random, 18, 50) + wholeBetween(random, 0, 30);
            const double income = 100 * std::round(std::exp(5 + age / 100.0 + 0.5 * random.normal()));
            const char* town = std::array{"Ash", "Birch", "Cedar", "Dale"}.at(random.below(4));
            return fmt::format("{},{},{},{}", age, income, town, wholeBetween(random, 1, 5));
        });
        const Result result = studyOf(csv).run({}, {});
        QCOMPARE(lawsOf(result), QStringList());
        QVERIFY(result.outside.empty());
    }
};

QTEST_GUILESS_MAIN(EverydayTablesTest)
#include "everyday_tables_test.moc"
