#include "tests/bench/bench.h"

#include "engine/model/law_text.h"
#include "tests/support/tables.h"

#include <QFile>
#include <QFileInfo>
#include <fmt/ranges.h>

namespace fenceline::bench {
namespace {

/// Learns from the first 70% of the lines, and checks the rest.
void printLaterRows(const std::string& name, const QByteArray& csv) {
    const QByteArrayList lines = csv.trimmed().split('\n');
    const qsizetype earlier = lines.size() * 7 / 10;
    const Study study = test::studyOf(lines.first(earlier).join('\n').toStdString());
    const std::string next = (lines[0] + '\n' + lines.sliced(earlier).join('\n')).toStdString();
    const auto insideOf = [&](const Result& result) {
        return 100 - 100 * static_cast<double>(test::checkedRows(result, next).size()) /
                         static_cast<double>(lines.size() - earlier);
    };
    const Result inTime = study.run({}, {});
    const Result timeless = study.run({.ignoreTime = true, .primitives = 0}, {});
    fmt::print("| {} | {} | {:.1f}%, {:.1f}% | {:.1f}%, {:.1f}% |\n", name,
               fmt::group_digits(lines.size() - 1), inTime.coverage.value_or(NAN), insideOf(inTime),
               timeless.coverage.value_or(NAN), insideOf(timeless));
}

} // namespace

void printLater(const Setup& setup) {
    fmt::print("\n| Table | Rows | Coverage stated, real | The same with time ignored |\n| --- | --- | --- | "
               "--- |\n");
    Random random(setup.seed);
    std::vector levels(6, 500.0);
    const auto walk = [&](int day, Random& /*unseeded*/) {
        for (double& level : levels)
            level += 3 * random.normal();
        return fmt::format("{},{:.1f}", dateLiteral(18'000 + day), fmt::join(levels, ","));
    };
    printLaterRows("Six random walks", QByteArray::fromStdString(test::csvOf("day,a,b,c,d,e,f", 1500, walk)));
    for (const QString& path : setup.tables)
        if (QFile file(path); path.endsWith(".csv") && file.open(QIODevice::ReadOnly))
            printLaterRows(QFileInfo(path).baseName().toStdString(), file.readAll());
}

} // namespace fenceline::bench
