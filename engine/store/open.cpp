#include "engine/store/open.h"

#include "engine/base/error.h"
#include "engine/read/file.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace fenceline {

Project parseAny(std::string_view bytes, const ReadOptions& options) {
    if (!isProject(bytes))
        return {.table = std::make_shared<const Table>(parseTable(bytes, options))};
    if (!options.typing.types.empty() || !options.typing.arrays.empty())
        throw Error("A project keeps its own types and arrays. Change them in the window.");
    return parseProject(bytes);
}

Project readAny(const std::string& path, ReadOptions options) {
    static const QRegularExpression pointList(R"(\.(xyz|asc|pts)$)",
                                              QRegularExpression::CaseInsensitiveOption);
    options.isPointList = QString::fromStdString(path).contains(pointList);
    if (path != "-" && QFileInfo(QString::fromStdString(path)).isDir())
        return {.table = std::make_shared<const Table>(readFolder(path, options))};
    const InputFile file(path);
    options.progress = [&file, report = options.progress](double share) {
        file.requireUnchanged();
        file.release();
        report(share);
    };
    try {
        Project project = parseAny(file.bytes(), options);
        file.requireUnchanged();
        return project;
    } catch (const Error& error) {
        file.requireUnchanged(); // That would be the cause.
        throw Error("{}: {}", path == "-" ? "Standard input" : path, error.what());
    }
}

} // namespace fenceline
