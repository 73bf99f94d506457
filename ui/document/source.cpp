#include "ui/document/source.h"

#include "engine/data/reshape.h"
#include "engine/data/samples.h"
#include "engine/io/read.h"
#include "ui/text.h"

#include <QFileInfo>

#include <numeric>

namespace fenceline::ui {

Source sampleSource(const Sample& sample) {
    return {qt(sample.title), {}, [sample](const ReadOptions&) {
                return Project{.table = std::make_shared<const Table>(generate(sample, sample.rows, 0)),
                               .truth = parseConstraints(sample.region).constraints};
            }};
}

Source generatedSource(const Recipe& recipe) {
    return {QObject::tr("Generated points"), {}, [recipe](const ReadOptions&) {
                const NamedConstraints region = parseConstraints(recipe.region.toStdString());
                Project project{.table = std::make_shared<const Table>(
                                    roughened(generate(region, recipe.rows, recipe.seed), recipe.noise,
                                              recipe.strays, recipe.seed)),
                                .columns = std::vector<std::size_t>(region.names.size()),
                                .truth = region.constraints};
                std::iota(project.columns.begin(), project.columns.end(), 0);
                return project;
            }};
}

Source canvasSource() {
    return {QObject::tr("Canvas"), {}, [](const ReadOptions& options) {
                Project project = generatedSource({"4.5 <= x <= 5.5; 4.5 <= y <= 5.5", 10}).read(options);
                project.truth.clear();
                project.view = {{"flatPose", QVariantList{5, 5, 7.5, 5}}};
                return project;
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
