#include "ui/teach/lesson_player.h"

#include "engine/data/choice.h"
#include "engine/learn.h"
#include "engine/samples/samples.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/timeline.h"
#include "ui/teach/measures.h"
#include "ui/text.h"

#include <QDir>
#include <QJsonArray>
#include <QScopedValueRollback>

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
    return sampleSource(findSample(textOf(scene["sample"])));
}

Project projectOf(const QJsonObject& scene, const Source& source) {
    Project project = source.read({});
    project.columns = chooseColumns(*project.table).used;
    const Points points(project.table, project.columns);
    const QJsonObject options = scene["options"].toObject();
    for (const QString& key : options.keys())
        findOption(key.toStdString()).parse(project.options, textOf(options[key]));
    if (scene["learned"].toBool())
        project.result = std::make_shared<const Result>(learn(points, project.options));
    if (scene.contains("only")) {
        project.result = std::make_shared<const Result>(blankResult(points, project.options));
        for (const Constraint& constraint : parseConstraintsOn(points.names(), textOf(scene["only"])))
            project.edits.add({constraint, Kind::Given, Origin::User}, points);
    }
    ViewState view = ViewState::initial(points);
    view.showsTruth = scene["truth"].toBool();
    const QJsonArray axes = scene["axes"].toArray();
    for (qsizetype axis = 0; axis < std::min<qsizetype>(axes.size(), std::ssize(view.columns)); ++axis)
        view.setAxis(axis, findName(points.names(), textOf(axes[axis])).value_or(axis));
    view.write(project.view, points);
    return project;
}

} // namespace

LessonPlayer::LessonPlayer(Document& document, Timeline& timeline, QObject* parent)
    : QObject(parent), document_(document), timeline_(timeline) {
    connect(&document, &Document::resultChanged, this, &LessonPlayer::judge);
    connect(&document.focus(), &Focus::linesChanged, this, &LessonPlayer::judge);
    connect(&document, &Document::opened, this, [this] {
        if (lesson_ && !isSetting_) {
            lesson_.reset();
            Q_EMIT stepChanged();
        }
    });
}

void LessonPlayer::start(Lesson lesson) {
    lesson_ = std::move(lesson);
    goTo(0);
}

void LessonPlayer::goTo(std::size_t step) {
    index_ = step;
    isReady_ = false;
    isSolved_ = false;
    const bool isSet = document_.attempt([this] {
        setScene();
        return QString();
    });
    if (!isSet)
        lesson_.reset();
    Q_EMIT stepChanged();
    judge();
}

void LessonPlayer::end() {
    const Source source = sampleSource(samples().front());
    document_.adopt(source, source.read({}));
}

void LessonPlayer::setScene() {
    const QScopedValueRollback setting(isSetting_, true);
    const QJsonObject& scene = step().scene;
    if (step().move.contains("option"))
        findOption(textOf(step().move["option"]));
    Source source = sourceOf(scene, QFileInfo(lesson_->path).path());
    Project project = projectOf(scene, source);
    source.path.clear();
    source.isLesson = true;
    project.title = lesson_->title.toStdString();
    document_.learning().abandon();
    document_.adopt(source, project);
    document_.focus().setTool(Tool::Hand);
    if (scene.contains("line"))
        document_.focus().selectLines(
            {(scene.contains("only") ? Edits::firstOwnId : 0) + scene["line"].toInt() - 1});
    Q_EMIT document_.focus().panelWanted(scene["panel"].toString("none"));
}

const OptionSpec* LessonPlayer::option() const {
    return step().move.contains("option") ? &findOption(textOf(step().move["option"])) : nullptr;
}

std::optional<std::size_t> LessonPlayer::lineReading(const QString& text) const {
    for (const Line& line : document_.lines())
        if (qt(constraintText(line.constraint, document_.data()->points.names())).contains(text))
            return line.id;
    return std::nullopt;
}

void LessonPlayer::judge() {
    if (!lesson_ || isSetting_)
        return;
    const bool isSettled = !document_.learning().isRunning();
    const QJsonValue wanted = step().move["select"];
    isReady_ = isReady_ || isSettled;
    isSolved_ = isSettled &&
                (wanted.isUndefined() || document_.focus().line() == lineReading(wanted.toString())) &&
                measuresAreWithin(document_, step().after);
    Q_EMIT progressChanged();
}

void LessonPlayer::demonstrate() {
    const QJsonObject move = step().move;
    document_.attempt([&] {
        if (const OptionSpec* spec = option()) {
            setOption(document_, *spec, textOf(move["to"]));
        } else if (move.contains("rewind")) {
            const History& history = document_.history();
            const auto isPast = [&](const auto& each) {
                return each->epoch >= static_cast<std::size_t>(move["rewind"].toInt());
            };
            timeline_.moveTo(std::ranges::find_if(history, isPast) - history.begin());
        } else if (const std::optional<std::size_t> id = lineReading(move["select"].toString());
                   id && move.contains("select")) {
            document_.focus().selectLines({*id});
            document_.changeView([&](ViewState& view) { view.turnTo(document_.line(id)->constraint); });
        } else {
            const bool drags = move.contains("drag");
            const std::vector<Constraint> typed =
                parseConstraintsOn(document_.data()->points.names(), textOf(move[drags ? "drag" : "type"]));
            giveConstraints(document_, typed, drags ? std::optional(Edits::firstOwnId) : std::nullopt);
            document_.changeView([&](ViewState& view) { view.turnTo(typed.back()); });
        }
        return QString();
    });
}

} // namespace fenceline::ui
