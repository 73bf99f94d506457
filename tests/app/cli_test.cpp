#include "engine/store/open.h"
#include "engine/study/study.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

using namespace fenceline;
using namespace fenceline::test;

namespace {

Outcome cli(const QString& line, const QString& input = {}) {
    return run(FENCELINE_CLI, line.split(' ', Qt::SkipEmptyParts), input.toUtf8());
}

QJsonValue json(const Outcome& outcome) {
    return QJsonDocument::fromJson(outcome.output.toUtf8()).object();
}

} // namespace

class CliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void learnsFromGeneratedPoints() {
        const QString square = cli("generate square").output;
        const QJsonValue report =
            json(cli("learn - --method paper --runs 3 --alpha 1,0.4,0.6 --mask off --format json", square));
        QCOMPARE(report["columns"].toArray(), (QJsonArray{"x0", "x1"}));
        QCOMPARE(report["rows"].toInt(), 600);
        QCOMPARE(report["constraints"].toArray().size(), 3);
        QCOMPARE(report["constraints"][0]["terms"][1]["basis"].toString(), "x[1]");
        QCOMPARE(report["options"]["alpha3"].toString(), "0.6");
        QCOMPARE(report["options"]["mask"].toString(), "off");

        const Folder folder;
        const Outcome saved = cli("learn - --format minizinc --output " + folder.filePath("m.mzn"), square);
        QCOMPARE(saved.output, "");
        QVERIFY(QFile(folder.filePath("m.mzn")).size() > 100);
    }

    static void theOutputNeverReplacesAnInput() {
        const Folder folder;
        const QString table = folder.write("a.csv", "x,y\n1,2\n3,5\n");
        for (const char* command : {"learn", "inspect", "check none.json"})
            VERIFY_CONTAINS(cli(QString("%1 %2 --output %2").arg(command, table)).errors, "is the input");
        QCOMPARE(QFile(table).size(), 12);
        const QString solution = folder.write("s1.dzn", "x = [1, 2];");
        folder.write("s2.dzn", "x = [2, 1];");
        VERIFY_CONTAINS(cli(QString("learn %1 --output %2").arg(folder.path(), solution)).errors,
                        "part of the input");
        QCOMPARE(QFile(solution).size(), 11);
    }

    static void anObjectiveGoesIntoTheExport() {
        const QString table = "site,x,y\nOslo,1,2\nRome,3,5\nBern,4,3\nRiga,2,7\n";
        VERIFY_CONTAINS(cli("learn - --format lp --minimise y-2*x", table).output,
                        "Minimize\n objective: v_y - 2 v_x");
        VERIFY_CONTAINS(cli("learn - --maximise z", table).errors, "'z'");
        QCOMPARE(cli("learn - --maximise x --minimise y", table).status, 2);
    }

    static void saysWhatItLeftOut() {
        const QString table = "site,x,y\nOslo,1,2\nRome,?,5\nBern,4,3\nRiga,2,7\n";
        const QJsonValue report = json(cli("inspect - --format json", table));
        QCOMPARE(report["rows"].toInt(), 4);
        QVERIFY(report["columns"][0]["min"].isUndefined());
        QCOMPARE(report["columns"][1]["missing"].toInt(), 1);
        QCOMPARE(report["columns"][2]["max"].toInt(), 7);
        const Outcome learned = cli("learn -", table);
        VERIFY_CONTAINS(cli("learn -", "none,x\n,1\n,2\n").errors, "Left out 'none': empty");
        VERIFY_CONTAINS(cli("learn -", "a,b\nc,d\ne,f\n").errors, "no column of numbers");
        QVERIFY(!learned.errors.contains("Skipped"));
        VERIFY_CONTAINS(cli("learn - --without y", table).errors, "Skipped 1 row with no number in 'x'.");
        QCOMPARE(json(cli("learn - --without x --format json", table))["columns"].toArray(), QJsonArray{"y"});
    }

    static void checkListsWhatBreaksByHowMuch() {
        const Folder folder;
        const QString model = folder.filePath("model.json");
        cli("learn - --output " + model, cli("generate square").output);
        const Outcome broken = cli("check " + model + " -", "note,X1,x0\na,5,5\nb,0.1,0.2\nc,,26\n");
        QCOMPARE(broken.status, 1);
        QCOMPARE(broken.output, "row 2 breaks x0 + 2*x1 >= 4 by 3.6: x0 is 0.2, X1 is 0.1\nrow 3 breaks x0 "
                                "<= 25 by 1: x0 is 26\n");
        VERIFY_CONTAINS(broken.errors, "checked only in part");
        const Outcome listed = cli("check " + model + " - --format csv", "x0,x1\n30,1\n3,3\n26,30\n");
        VERIFY_CONTAINS(listed.errors, "2 of 3 rows (66.7%).\n         2  x0 <= 25\n         1  x1 <= 25");
        VERIFY_CONTAINS(listed.output, R"(26,30,3,"breaks x0 <= 25 by 1; x1 <= 25 by 5")");
        QCOMPARE(
            json(cli("check " + model + " - --format json", "x0,x1\n30,30\n"))["violations"].toArray().size(),
            2);
        QCOMPARE(cli("check " + model + " -", "x0,x1\n0,2\n").status, 0);
        VERIFY_CONTAINS(cli("check " + model + " -", "x0,y\n0,2\n").errors, "lacks the column 'x1'");
    }

    static void checkFailsCellsOfTheWrongKind() {
        const Folder folder;
        const QString model = folder.filePath("model.json");
        cli("learn - --output " + model, "Order ID,n,x\n7,1,2.5\n8,4,-999\n9,6,-999\n10,9,7.5\n11,2,4\n");
        const QString rows = "Order ID,n,x\n99,5,-999\n99,inf,5\n99,5,5O\n99,5.5,5\n";
        const Outcome outcome = cli("check " + model + " -", rows);
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.output,
                 "row 2 breaks n is a number with 'inf'\nrow 3 breaks x is a number with '5O'\n"
                 "row 4 breaks n is a whole number with '5.5'\n");
        const QJsonValue report = json(cli("check " + model + " - --format json", rows));
        QCOMPARE(report["incomplete_rows"].toArray(), QJsonArray{1});
        QCOMPARE(report["violations"][1]["cell"].toString(), "5O");
        QVERIFY(report["violations"][1]["constraint"].isUndefined());
        QCOMPARE(cli("check " + model + " -", "n,x\n5,9999\n5,9999\n5,5\n5,6\n").status, 1);
        QCOMPARE(cli("check " + model + " -", "Order ID,n,x\n").status, 0);
    }

    static void theUserSaysWhichWordsAreBlanks() {
        const auto blanks = [](const QString& options) {
            const QJsonValue columns =
                json(cli("inspect - --format json " + options,
                         "a,b\nNA,-999\nred,tbd\nred,-999\nblue,5\nred,6\n"))["columns"];
            return QList{columns[0]["missing"].toInt(),
                         columns[1].toObject().contains("missing_codes") ? 1 : 0};
        };
        QCOMPARE(blanks(""), (QList{1, 1}));
        QCOMPARE(blanks("--missing Blue,tbd"), (QList{2, 1}));
        QCOMPARE(blanks("--missing none,blue"), (QList{2, 0}));
        QCOMPARE(blanks("--not-missing NA"), (QList{0, 1}));
    }

    static void checkHeedsUnits() {
        const Folder folder;
        const QString model = folder.filePath("model.json");
        cli("learn - --output " + model, "w,n\n1 kg,1\n60 kg,2\n");
        QCOMPARE(cli("check " + model + " -", "w,n\n50 kg,1\n40 kg,1\nERR,1\n").output,
                 "row 3 breaks w is a number with 'ERR'\n");
        VERIFY_CONTAINS(cli("check " + model + " -", "w,n\n50 g,1\n").errors, "is in g, but the model");
    }

    static void typesAreShownAndCanBeChanged() {
        const QString table = "zip,day,x\n00731,01/02/2024,1\n10001,03/02/2024,a\n10002,03/02/2024,4\n";
        const QJsonValue guessed = json(cli("inspect - --format json", table));
        QCOMPARE(guessed["columns"][0]["type"].toString(), "identifier");
        VERIFY_CONTAINS(guessed["notes"][0].toString(), "--dates");
        const QJsonValue told = json(cli("inspect - --format json --type zip=label --dates mdy", table));
        QCOMPARE(told["columns"][0]["type"].toString(), "label");
        QCOMPARE(told["columns"][1]["last"].toString(), "2024-03-02");
        const QJsonValue learned = json(cli("learn - --columns zip,x --format json", table));
        QCOMPARE(learned["columns"].toArray(), (QJsonArray{"zip", "x"}));
        QCOMPARE(learned["set_aside"].toArray(), QJsonArray{2});
    }

    static void readsAProject() {
        const QString project = QFINDTESTDATA("../engine/format-1.fenceline");
        const QString exported = cli("export " + project).output;
        VERIFY_CONTAINS(exported, "x0 + 2*x1 >= 4");
        QVERIFY(!exported.contains("x0 <= 25"));
        QCOMPARE(json(cli("learn " + project + " --format json"))["options"]["gamma"].toString(), "7.5");
        QCOMPARE(cli("check " + project + " -", "x0,x1\n99,2\n").status, 0);
    }

    static void headsSwitchedOffInMidRunTakeNoConstraintWithThem() {
        Project project = readAny(QFINDTESTDATA("../engine/format-1.fenceline").toStdString());
        project.result.reset();
        project.isLearning = true;
        project.edits = {};
        project.edits.add({{{{0, 1}, {1, 1}}, -100}, Kind::Given, Origin::User}, project.study().points);
        const QString all = texts(chosenFindings(project)).join('\n') + '\n';
        QVERIFY(all.count('\n') > 2);
        for (std::size_t head = 0; head < 100; ++head)
            project.edits.switchedOff.insert(head);
        const Folder folder;
        const QString path = folder.write("running.fenceline", projectBytes(project));
        QCOMPARE(cli("export " + path).output, all);
        QCOMPARE(cli("learn " + path).output.remove(QRegularExpression(" +#.*")), all);
    }

    static void helpListsTheOptionsWithTheirDefaults() {
        VERIFY_CONTAINS(cli("--help").output, "generate");
        const Outcome help = cli("learn --help");
        QCOMPARE(help.status, 0);
        VERIFY_CONTAINS(help.output, "--mask X|off");
        VERIFY_CONTAINS(help.output, "1,0.5,0.5");
    }

    static void badUsageGetsOneMessage() {
        const QList<std::pair<QString, QString>> cases{
            {"frobnicate", "no command 'frobnicate'"},
            {"learn", "Usage"},
            {"learn no-such-file.csv", "Cannot open no-such-file.csv"},
            {"learn - --frob", "Unknown option 'frob'"},
            {"learn - --gamma 101", "gamma must be a number from 0.01 to 100, not '101'"},
            {"learn - --runs 1.5", "whole number"},
            {"learn - --alpha 1,2", "alpha takes 3 numbers"},
            {"learn - --direction up", "lower, upper, both"},
            {"learn - --format doc", "text, minizinc"},
            {"learn - --type x=real", "number, date, label"},
            {"learn - --columns x,z", "no column named 'z'"},
            {"learn - --output no-such-folder/model.txt", "Cannot write"},
            {"generate triangle", "square, sparse-square, circle, cube"}};
        for (const auto& [line, message] : cases) {
            const Outcome outcome = cli(line, "x,y\n1,2\n3,5\n4,4\n");
            QCOMPARE(outcome.status, 2);
            QCOMPARE(outcome.output, "");
            QCOMPARE(outcome.errors.count('\n'), 1);
            VERIFY_CONTAINS(outcome.errors, message);
        }
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
