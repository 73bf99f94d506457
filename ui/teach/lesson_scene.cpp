#include "ui/teach/lesson_scene.h"

#include "engine/base/error.h"
#include "engine/samples/made_up.h"
#include "engine/samples/samples.h"
#include "engine/study/typed.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/subject.h"
#include "ui/document/timeline.h"
#include "ui/teach/lesson.h"
#include "ui/text.h"

#include <QDir>
#include <QJsonArray>

namespace fenceline::ui {
namespace {

std::string textOf(const QJsonValue& value) {
    return value.toVariant().toString().toStdString();
}

Source sourceOf(const QJsonObject& scene, const QString& folder) {
    if (scene.contains("table"))
        return fileSource(QDir(folder).filePath(scene["table"].toString()));
    if (scene.contains("where"))
        return generatedSource({scene["where"].toString(),
                                static_cast<std::size_t>(std::clamp(scene["rows"].toInt(500), 2, 100'000))});
    const MadeUpTable* table = findMadeUpTable(textOf(scene["sample"]));
    return table ? madeUpSource(*table) : sampleSource(findSample(textOf(scene["sample"])));
}

/// As the scene has it, from the table as it opens.
State stateOf(const QJsonObject& scene, const State& opened) {
    State state = opened.relearning();
    const Points& points = state.data->points;
    const QJsonObject options = scene["options"].toObject();
    for (const QString& key : options.keys())
        findOption(key.toStdString()).parse(state.options, textOf(options[key]));
    state.run->isHurried = scene["learned"].toBool();
    if (scene.contains("start"))
        state.edits.start = parseConstraintsOn(points.names(), textOf(scene["start"])).front();
    if (scene.contains("only")) {
        *state.run = {.isDone = true};
        for (const Constraint& constraint : parseConstraintsOn(points.names(), textOf(scene["only"])))
            state.edits.add({constraint, Kind::Given, Origin::User}, points);
    }
    return state;
}

void turnToSelection(Document& document) {
    if (const Line* line = document.line(document.focus().line()))
        document.changeView([line](ViewState& view) { view.turnTo(line->constraint); });
}

void setWeight(Document& document, std::size_t parameter, double value) {
    const std::optional<Subject> subject = subjectOf(document);
    if (!subject || parameter >= subject->snapshot->networks[subject->network].parameters.size())
        throw Error("The network has no weight {}.", parameter + 1);
    setWeights(document, std::make_shared<const Snapshot>(
                             withParameter(*subject->snapshot, subject->network, parameter, value)));
}

} // namespace

void setScene(Document& document, const Lesson& lesson, const QJsonObject& scene) {
    Source source = sourceOf(scene, QFileInfo(lesson.path).path());
    Project project = source.read({});
    source.path.clear();
    source.isExperiment = true;
    project.title = lesson.title.toStdString();
    document.learning().abandon();
    document.learning().setEndless(false);
    document.adopt(source, project);
    document.assume(stateOf(scene, document.state()));
    document.changeView([&](ViewState& view) {
        view.showsTruth = scene["truth"].toBool();
        view.showsOneLine = scene["alone"].toBool();
        const QJsonArray axes = scene["axes"].toArray();
        for (qsizetype axis = 0; axis < std::min<qsizetype>(axes.size(), std::ssize(view.columns)); ++axis)
            view.setAxis(axis, findName(document.data()->points.names(), textOf(axes[axis])).value_or(axis));
    });
    if (scene.contains("line"))
        document.focus().selectLines(
            {(scene.contains("only") ? Edits::firstOwnId : 0) + scene["line"].toInt() - 1});
    Q_EMIT document.focus().panelWanted(scene["panel"].toString("none"));
}

std::optional<std::size_t> findingThatReads(const Document& document, const QString& text) {
    if (const Result* result = document.result())
        for (const Finding* finding : result->listed())
            if (qt(result->textOf(*finding)).contains(text))
                return finding->id;
    return std::nullopt;
}

void makeMove(Document& document, Timeline& timeline, const QJsonObject& move) {
    if (move.contains("option")) {
        setOption(document, findOption(textOf(move["option"])), textOf(move["to"]));
    } else if (move.contains("weight")) {
        setWeight(document, move["weight"].toInt() - 1, move["to"].toDouble());
    } else if (move.contains("rewind")) {
        const History& history = document.history();
        timeline.moveTo(std::ranges::find(history, trainingUpTo(history, move["rewind"].toInt())) -
                        history.begin());
    } else if (move.contains("select")) {
        if (const std::optional<std::size_t> id = findingThatReads(document, move["select"].toString()))
            document.focus().selectLines({*id});
        turnToSelection(document);
    } else {
        const bool drags = move.contains("drag");
        giveFindings(document, typedFindings(textOf(move[drags ? "drag" : "type"]), document.data()->study),
                     drags ? std::optional(Edits::firstOwnId) : std::nullopt);
        turnToSelection(document);
    }
}

} // namespace fenceline::ui
