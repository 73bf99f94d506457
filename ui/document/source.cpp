#include "ui/document/source.h"

#include "engine/data/reshape.h"
#include "engine/model/number.h"
#include "engine/read/file.h"
#include "engine/samples/made_up.h"
#include "engine/samples/samples.h"
#include "engine/store/open.h"
#include "ui/text.h"

#include <QDir>
#include <QFileInfo>

namespace fenceline::ui {

Source sampleSource(const Sample& sample) {
    return {.title = qt(sample.title),
            .read =
                [sample](const ReadOptions&) {
                    return Project{.table = std::make_shared<const Table>(generate(sample, sample.rows, 0)),
                                   .truth = parseConstraints(sample.region).constraints};
                },
            .isSample = true};
}

Source madeUpSource(const MadeUpTable& table) {
    return {
        .title = qt(table.title),
        .read = [table](const ReadOptions& options) { return parseAny(table.csv(table.rows, 0), options); },
        .isSample = true};
}

Source generatedSource(const Recipe& recipe) {
    return {QObject::tr("Generated points"), {}, [recipe](const ReadOptions&) {
                const NamedConstraints region = parseConstraints(recipe.region.toStdString());
                return Project{.table = std::make_shared<const Table>(
                                   roughened(generate(region, recipe.rows, recipe.seed), recipe.noise,
                                             recipe.strays, recipe.seed)),
                               .columns = firstRows(region.names.size()),
                               .truth = region.constraints};
            }};
}

Source canvasSource() {
    return {QObject::tr("Canvas"), {}, [](const ReadOptions& options) {
                Project project = generatedSource({"4.5 <= x <= 5.5; 4.5 <= y <= 5.5", 10}).read(options);
                std::vector<Column> columns = project.table->columns;
                for (Column& column : columns)
                    for (double& value : column.values)
                        value = roundTo(value, -4);
                project.table = std::make_shared<const Table>(makeTable(std::move(columns)));
                project.truth.clear();
                project.view = {{"flatPose", QVariantList{5, 5, 7.5, 5}}};
                return project;
            }};
}

Source fileSource(const QString& path) {
    const QFileInfo file(QDir::cleanPath(path));
    return {file.fileName(), file.absoluteFilePath(),
            [path](const ReadOptions& options) { return readAny(path.toStdString(), options); }};
}

Source pastedSource(const QString& text) {
    return {QObject::tr("Pasted table"),
            {},
            [text](const ReadOptions& options) { return parseAny(text.toStdString(), options); },
            {},
            true};
}

Source standardInputSource() {
    const auto input = std::make_shared<const std::string>(InputFile("-").bytes());
    return {QObject::tr("Standard input"),
            {},
            [input](const ReadOptions& options) { return parseAny(*input, options); },
            {},
            true};
}

} // namespace fenceline::ui
