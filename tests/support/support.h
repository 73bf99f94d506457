#pragma once

#include "engine/data/points.h"
#include "engine/result/result.h"

#include <QStandardPaths>
#include <QStringList>
#include <QTemporaryDir>

namespace fenceline::test {

using Rows = std::vector<std::vector<double>>;

/// With every column of the table.
Points pointsOf(Table table);
Points pointsOf(const Rows& rows, const std::vector<std::string>& names = {});
Points samplePoints(std::string_view name, std::uint64_t seed = 0);

/// A result that holds these typed constraints. The rows give the columns' extents.
Result resultOf(std::string_view constraints, const Rows& rows);

/// Nine columns named with keywords, library names and punctuation, and numbers that floating point gets
/// wrong.
Result awkwardResult();

QStringList texts(const Result& result);

/// The message of the Error that the action throws, or an empty string.
QString errorOf(const std::function<void()>& action);

struct Outcome {
    int status = 0;
    QString output;
    QString errors;
};

Outcome run(const QString& program, const QStringList& arguments, const QByteArray& input = {});

bool isInstalled(const char* program);

/// What glpsol reports of the solution of this LP model.
QString glpsolReport(const std::string& model);

/// A folder that goes away with its files.
class Folder : public QTemporaryDir {
public:
    /// Returns the file's path.
    QString write(const QString& name, std::string_view bytes) const;
};

} // namespace fenceline::test

/// For the few programs that conda-forge's environment lacks.
#define SKIP_WITHOUT(program)                                                                                \
    if (!isInstalled(program))                                                                               \
    QSKIP(program " is not installed.")

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
