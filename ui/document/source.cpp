#include "ui/document/source.h"

#include "engine/data/samples.h"
#include "engine/io/read.h"
#include "ui/text.h"

#include <QFileInfo>

namespace fenceline::ui {

Source sampleSource(const Sample& sample) {
    return {qt(sample.title), {}, [sample](const ReadOptions&) {
                return Project{.table = std::make_shared<const Table>(generate(sample, sample.rows, 0))};
            }};
}

Source fileSource(const QString& path) {
    const QFileInfo file(path);
    return {file.fileName(),
            path == "-" ? QString() : file.absoluteFilePath(),
            [path](const ReadOptions& options) { return readAny(path.toStdString(), options); },
            {},
            path == "-"};
}

Source pastedSource(const QString& text) {
    const auto read = [text](const ReadOptions& options) {
        return Project{.table = std::make_shared<const Table>(parseTable(text.toStdString(), options))};
    };
    return {QObject::tr("Pasted table"), {}, read, {}, true};
}

} // namespace fenceline::ui
