#include "engine/export/export.h"
#include "engine/model/functions.h"
#include "engine/model/law_text.h"
#include "engine/store/law_cbor.h"
#include "engine/study/typed.h"
#include "tests/support/solvers.h"
#include "tests/support/support.h"
#include "tests/support/tables.h"

#include <QTest>
#include <fmt/format.h>

using namespace fenceline;
using namespace fenceline::test;

namespace {

constexpr std::string_view ledger = "account,when,amount,balance,code,rate\n"
                                    "ann,2024-02-29 23:59,10.10,10.10,A-1,1.15\n"
                                    "bob,2024-01-07 08:30,5,5,B-22,2.5\n"
                                    "ann,2024-03-02 00:00,-10.10,0,A-3,\n"
                                    "bob,2024-01-05 12:05,7,12,é-4,-2.5\n"
                                    ",2024-12-31 06:00,1,99,b5,0\n";

/// Draws statements that use any function of the catalogue, on the columns of anyTable().
class Statements {
public:
    explicit Statements(std::uint64_t seed) : random_(seed) {}

    /// One that calls this function.
    std::string with(const Function& function) {
        const ValueType type = function.gives.value_or(function.takes[0].value_or(any({number, date, text})));
        const std::string call = callOf(function, type, 1);
        const std::string own = type == ValueType::Truth ? call : compared(call, type, 1);
        return fmt::format(
            fmt::runtime(any({"{0}", "{0}", "if {1} then {0}", "not ({0} and {1})", "{0} or {1}"})), own,
            of(ValueType::Truth, 1));
    }

private:
    static constexpr auto number = ValueType::Number;
    static constexpr auto date = ValueType::Date;
    static constexpr auto text = ValueType::Text;

    template <typename Item>
    Item any(std::initializer_list<Item> items) {
        return items.begin()[random_.below(items.size())];
    }

    std::string compared(const std::string& left, ValueType type, int depth) {
        return fmt::format("{} {} {}", left,
                           type == text ? any({"=", "!="}) : any({"<", "<=", "!=", ">=", ">"}),
                           of(type, depth));
    }

    std::string callOf(const Function& function, ValueType type, int depth) {
        std::string operands = of(
            function.takes[0] == number && !function.gives ? type : function.takes[0].value_or(type), depth);
        if (function.trait == Function::Trait::OfPattern)
            operands += any({R"(, "[a-b]+\d?")", R"(, "(ab|c).*")", R"(, ".{2}")"});
        else if (function.name == "round" || function.name == "significant")
            operands += function.accepts(2) ? any({", 1", ", 2"}) : "";
        else if (function.name == "power")
            operands += any({", 2", ", 3", ", -1", ", 0.5", ", n"});
        else if (function.accepts(2))
            operands += ", " + of(function.gives ? *function.takes[0] : type, depth);
        if (function.acrossRows)
            operands += any({"", " by s", " by t, n"});
        if (function.trait == Function::Trait::Ordered)
            operands += any({"", " order by d", " order by n descending, x"});
        return fmt::format("{}({})", function.name, operands);
    }

    std::string of(ValueType type, int depth) {
        if (type == ValueType::Truth)
            return random_.below(2) == 0
                       ? compared(any({"x", "y", "n"}), number, depth)
                       : any({"x is blank", "s in {ab, c}", "t is present", "n is a multiple of 2",
                              "n + 1 in {1, 3}", "(x < 1 or y < 1)", "x/n is blank", "s != t"});
        if (depth == 0 || random_.below(2) == 0)
            return type == text   ? any({"s", "t"})
                   : type == date ? any({"d", "e"})
                                  : any({"x", "y", "n", "n"});
        if (random_.below(3) == 0)
            return fmt::format("(if {} then {} else {})", of(ValueType::Truth, 0), of(type, depth - 1),
                               of(type, depth - 1));
        if (type == number && random_.below(2) == 0)
            return fmt::format(fmt::runtime(any({"({} + {})", "({} - 2*{})", "({}/{})", "(sum(x, y) + {}*{})",
                                                 "({} + ({} > 1))"})),
                               of(type, 0), of(type, 0));
        for (;;) // Whatever bends a number is rounded differently by each program, which a step would show.
            if (const Function& function = catalogue()[random_.below(catalogue().size())];
                function.gives.value_or(type) == type && function.name != "text" &&
                function.name != "power" && (function.gives || function.takes[0] != number || type != text))
                return callOf(function, type, depth - 1);
    }

    Random random_;
};

std::string anyTable(std::uint64_t seed, bool hasBlanks) {
    Random random(seed);
    std::string csv = "x,y,n,d,e,s,t\n";
    for (int row = 0; row < 12; ++row) {
        const auto maybe = [&](const std::string& cell) {
            return random.below(7) == 0 && hasBlanks ? "" : cell;
        };
        const auto amount = [&] { return maybe(fmt::format("{:.2f}", random.uniform(-3, 5))); };
        const auto moment = [&] {
            return maybe(dateLiteral(19'700 + static_cast<double>(random.below(200UL * 1440)) / 1440));
        };
        const auto word = [&] { return maybe(std::array{"ab", "c", "b7", "né"}.at(random.below(4))); };
        for (const std::string& cell :
             {amount(), amount(), std::to_string(random.below(4)), moment(), moment(), word()})
            csv += cell + ',';
        csv += word() + '\n';
    }
    std::ranges::replace(csv, 'T', ' '); // Gnumeric takes no T before a time.
    return csv;
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aStatementIsBrokenByTheseRows_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<RowList>("broken");
        const auto add = [](const char* typed, const RowList& broken) {
            QTest::newRow(typed) << typed << broken;
        };
        add("abs(amount - balance) <= 5", {3, 5});
        add("amount > 6 or rate > 2", {5});
        add("not (amount < 0 and rate < 9)", {});
        add("not (amount > 0 and rate < 0)", {4});
        add("balance = if amount < 0 then 0 else amount", {4, 5});
        add("max(amount, balance, 6) - min(amount, 0) < 11", {3, 4, 5});
        add("rate^amount < 50 or 2^-1 = rate", {2});
        add("floor(100*rate) in {115, 250, 0}", {4});
        add("round(rate) = 3 or round(rate, 1) = 1.2 or round(rate) = -3", {5});
        add("ceil(rate) > rate", {5});
        add("balance div 5 = 2 and balance mod 5 = 0.1", {2, 3, 4, 5});
        add("if account = bob then sqrt(rate) + log(rate) + cos(rate) < 1", {2});
        add("year(when) = 2024 and quarter(when) = 1 and month(when) + day(when) < 31", {1, 5});
        add("weekday(when) <= 5", {2, 3});
        add("60*hour(when) + minute(when) in {1439, 510, 0, 360}", {4});
        add("length(code) = 3", {2, 5});
        add(R"(matches(code, "[A-Z]-\d+"))", {4, 5});
        add(R"(join(account, ":", text(balance)) in {"ann:10.1", "bob:5", "ann:0"})", {4});
        add("account != previous(account)", {});
        add("balance = previous(balance by account) + amount", {});
        add("balance = running_total(amount by account)", {});
        add("balance = running_total(amount by account order by when)", {2, 4});
        add("when <= previous(when by account order by balance descending)", {2, 3});
        add("total(amount by account) = 12", {1, 3});
        add("amount <= mean(amount)", {1, 2, 4});
        add("rank(balance by account) = 1", {2, 3});
        add("code = first(code by account)", {3, 4});
        add("account determines balance/amount", {3, 4});
        add("(account, year(when)) determines abs(rate)", {});
        add("month(when) is unique", {4});
    }
    static void aStatementIsBrokenByTheseRows() {
        QFETCH(QString, typed);
        QFETCH(RowList, broken);
        const std::string csv(ledger);
        const Result result = givenResult(studyOf(csv), typed.toStdString());
        QCOMPARE(rowNumbers(result.outside), broken);
        QCOMPARE(checkedRows(result, csv), broken);
        QCOMPARE(bySql(result, csv), broken);
        QCOMPARE(byPython(result, csv), broken);
    }

    static void mistakesAreNamed() {
        const Study study = studyOf(std::string(ledger));
        for (const auto& [text, cause] : {std::pair{"year(amount) > 1", "'amount' holds no dates"},
                                          {"length(amount + 1) > 1", "'amount + 1' holds no text"},
                                          {"abs(amount, 2) > 1", "abs takes 1 value"},
                                          {"median(amount) > 1", "no function 'median'"},
                                          {"matches(code, \"[a\")", "no regular expression"},
                                          {"sum(amount by account) > 1", "total(x by group)"},
                                          {"amount > 1 or balance", "Expected a comparison"},
                                          {"account < code", "neither numbers nor dates"},
                                          {"\"acount\" is blank", "The closest is account"},
                                          {"mean(amount by \"acount\") > 1", "The closest is account"}})
            VERIFY_CONTAINS(errorOf([&, text = text] { typedFindings(text, study); }), cause);
    }

    static void aColumnMayHaveTheNameOfAWordOfTheLanguage() {
        const std::string csv = "if,not,or,mod,order,total,kind\n1,2,3,4,5,6,a\n9,2,3,4,5,7,a\n";
        const Result result = givenResult(
            studyOf(csv), "if kind = a then not + or + mod mod order = total + 3 (within 0.1) or \"if\" < 0");
        QCOMPARE(checkedRows(result, csv), RowList{2});
    }

    static void whatWouldGrowTooLargeIsLeftOutQuickly() {
        std::string nested = "rate";
        for (int depth = 0; depth < 40; ++depth)
            nested = fmt::format("round({})", nested);
        const Result result = givenResult(studyOf(std::string(ledger)), nested + " > 1");
        QCOMPARE(rowNumbers(result.outside), (RowList{1, 4, 5}));
        QVERIFY(!fitsSql(*result.laws[0].law));
    }

    static void aPatternThatOthersReadDifferentlyIsLeftOut() {
        for (const char* pattern : {"(?i)a-1", "\\pL+", "[\\d]", "[[:alpha:]]", "a*?"}) {
            const Result result =
                givenResult(studyOf(std::string(ledger)), fmt::format("matches(code, \"{}\")", pattern));
            VERIFY_CONTAINS(QString::fromStdString(sqlText(result)), "Left out");
        }
    }

    static void eachFunctionHasAKernelOrADefinition() {
        for (const Function& function : catalogue())
            QVERIFY(function.onNumbers || function.onTexts || function.acrossRows ||
                    function.definitionTree());
    }

    static void everyExportAgreesWithTheCheck_data() {
        QTest::addColumn<std::size_t>("place");
        QTest::addColumn<bool>("hasBlanks");
        for (std::size_t place = 0; place < catalogue().size(); ++place)
            for (const bool hasBlanks : {true, false})
                QTest::addRow("%zu %s%s", place, std::string(catalogue()[place].name).c_str(),
                              hasBlanks ? " with blanks" : "")
                    << place << hasBlanks;
    }
    static void everyExportAgreesWithTheCheck() {
        QFETCH(std::size_t, place);
        QFETCH(bool, hasBlanks);
        const std::uint64_t seed =
            2 * place + (hasBlanks ? 1 : 0) +
            1000 * static_cast<std::uint64_t>(qEnvironmentVariableIntValue("FENCELINE_SEED"));
        const std::string csv = anyTable(seed, hasBlanks);
        const Study study =
            studyOf(csv, {.typing = {.types = {{"s", ColumnType::Label}, {"t", ColumnType::Label}}}});
        Statements statements(seed);
        Result result;
        // A statement that all rows keep, or none, would show little.
        while (result.laws.empty() || result.outside.empty() || result.outside.size() == study.part.rows())
            result = givenResult(study, statements.with(catalogue()[place]));
        const Law& law = *result.laws[0].law;
        const RowList broken = rowNumbers(result.outside);
        const auto agrees = [&](const char* program, const RowList& rows) {
            QVERIFY2(rows == broken, fmt::format("{}: {}", program, result.laws[0].wording).c_str());
        };
        QVERIFY(*typedFindings(lawText(law, study.part.table->names()), study).at(0).law == law);
        Law saved;
        cbor::read(cbor::write(law), saved);
        QVERIFY(saved == law && isWellFormed(saved, study.part.columns.size()));
        agrees("check", checkedRows(result, csv));
        agrees("SQLite", bySql(result, csv));
        agrees("Python", byPython(result, csv));
        if (hasPandas() && hasBlanks && place % 4 == 0)
            agrees("pandas", byPandas(result, csv));
        if (fitsSpreadsheet(law) && isInstalled("ssconvert"))
            agrees("Gnumeric", bySpreadsheet(result, csv));
        // A solver's variable always has a value, unless a law turns on that.
        if (fitsSmtLib(law) && !hasBlanks)
            agrees("z3", byZ3(result));
        if (fitsMiniZinc(law) && !hasBlanks && isInstalled("minizinc"))
            agrees("MiniZinc", byMiniZinc(result));
    }
};

QTEST_GUILESS_MAIN(LanguageTest)
#include "language_test.moc"
