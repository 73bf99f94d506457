#include "engine/api/fenceline.h"
#include "tests/support/support.h"

#include <QTest>

using namespace fenceline::test;
using fenceline::api::Columns;
using fenceline::api::Model;
using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

namespace {

Columns orders() {
    Numbers quantity;
    Numbers price;
    Numbers total;
    Texts size;
    for (int row = 0; row < 200; ++row) {
        quantity.push_back(1 + row * 7 % 23);
        price.push_back(3 + row * 11 % 47);
        total.push_back(quantity.back() * price.back());
        size.emplace_back(row % 3 == 0 ? "small" : "large");
    }
    return {{"quantity", quantity}, {"price", price}, {"total", total}, {"size", size}};
}

QString textsOf(const Model& model) {
    QString texts;
    for (const fenceline::api::Rule& rule : model.rules())
        texts += QString::fromStdString(rule.text + '\n');
    return texts;
}

QString refusal(const Columns& columns, const fenceline::api::Settings& settings) {
    try {
        Model::learn(columns, settings);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return {};
}

} // namespace

class ApiTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void ownColumnsGiveTheirLaws() {
        const Model model = Model::learn(orders());
        VERIFY_CONTAINS(textsOf(model), "total = quantity*price");
        VERIFY_CONTAINS(textsOf(model), "size in {");
        VERIFY_CONTAINS(QString::fromStdString(model.exported("sql")), "SELECT");
        QVERIFY(!model.notes().empty());
    }

    static void settingsAreThoseOfTheCommandLine() {
        QVERIFY(!textsOf(Model::learn(orders(), {"--without", "total"})).contains("total"));
        VERIFY_CONTAINS(refusal(orders(), {"--gama", "3"}), "gama");
        VERIFY_CONTAINS(refusal(orders(), {"gamma", "3"}), "'gamma' follows no option");
    }

    static void columnsMustHaveOneLength() {
        VERIFY_CONTAINS(refusal({{"a", Numbers{1, 2}}, {"b", Texts{"x"}}}, {}), "different lengths: 2 and 1");
        VERIFY_CONTAINS(refusal({}, {}), "no column");
    }

    static void ownColumnsAndFilesAreCheckedAlike() {
        const Model model = Model::learn(orders());
        const Folder folder;
        const std::filesystem::path file =
            folder
                .write("new.csv", "quantity,price,total,size\n8,14,112,small\n2,20,41,large\n3,10,30,huge\n")
                .toStdString();
        const Columns same{{"quantity", Numbers{8, 2, 3}},
                           {"price", Texts{"14", "20", "10"}},
                           {"total", Numbers{112, 41, 30}},
                           {"size", Texts{"small", "large", "huge"}}};
        for (const auto& violations : {model.check(file), model.check(same)}) {
            QCOMPARE(violations.size(), 2U);
            QCOMPARE(violations[0].row, 2U);
            QCOMPARE(violations[0].rule, "total = quantity*price");
            VERIFY_CONTAINS(QString::fromStdString(violations[1].explanation), "huge");
        }
    }

    static void aRunCanBeWatchedAndStopped() {
        const std::stop_source source;
        std::size_t lastEpoch = 0;
        const auto stopAtTen = [&](const fenceline::api::Step& step) {
            lastEpoch = std::max(lastEpoch, step.epoch);
            if (step.epoch == 10 && !step.losses.empty())
                source.request_stop();
        };
        Model::learn(orders(), {"--method", "paper", "--columns", "quantity,price"}, stopAtTen,
                     source.get_token());
        QCOMPARE(lastEpoch, 10U);
    }
};

QTEST_GUILESS_MAIN(ApiTest)
#include "api_test.moc"
