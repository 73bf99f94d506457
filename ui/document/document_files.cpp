#include "engine/base/error.h"
#include "engine/data/choice.h"
#include "ui/document/document.h"
#include "ui/text.h"

#include <QFileInfo>

// How the document is opened and saved.

namespace fenceline::ui {

void Document::open(const Source& source) {
    changesAtOpening_ = changes_;
    loading_.start(source);
}

void Document::adopt(Source source, const Project& project) {
    const bool isSavedProject = !project.title.empty();
    ColumnChoice choice = project.hasChoice() ? ColumnChoice{project.columns, {}, project.others}
                                              : chooseColumns(*project.table);
    choice.used.resize(std::min(choice.used.size(), maxColumns)); // The data panel says so.
    if (isSavedProject) {
        source.title = qt(project.title);
        source.read = [table = project.table](const ReadOptions&) { return Project{.table = table}; };
    }
    source.identity = data() ? data()->source.identity + 1 : 0;
    const bool keepsOptions = !isSavedProject && (data() == nullptr || !data()->source.isExperiment);
    State next{.options = keepsOptions ? state_.options : project.options, .edits = project.edits};
    *next.run = {project.result, project.history,
                 project.result && project.result->options == project.options && !project.isLearning};
    next.hasSeenResult = next.run->isDone;
    try {
        next.data = std::make_shared<const Data>(
            Data{source, project.table, choice.used, project.marks, project.truth, choice.others});
    } catch (const Error& error) {
        Q_EMIT unreadable(source, QString("%1: %2").arg(source.title, error.what()));
        return;
    }
    projectPath_ = isSavedProject ? source.path : QString();
    projectStamp_ = source.stamp;
    savedView = project.view;
    undoStack_.clear();
    asOpened_ = next.data;
    exchange(next);
    if (source.isUnsaved)
        undoStack_.resetClean();
    changeView([&](ViewState& view) { view = ViewState::read(savedView, *data()); });
    Q_EMIT opened();
    Q_EMIT savedChanged();
}

QString Document::title() const {
    if (!projectPath_.isEmpty())
        return QFileInfo(projectPath_).fileName();
    return data() ? data()->source.title : QString();
}

bool Document::isModified() const {
    if (undoStack_.isClean() || data()->source.isExperiment)
        return false;
    // Settings carry over to the next table, so a sample with nothing else changed has nothing to lose.
    return !data()->source.isSample || !projectPath_.isEmpty() || state_.data != asOpened_.lock() ||
           !state_.edits.isEmpty();
}

Project Document::project() {
    view_.write(savedView, data()->points);
    Q_EMIT aboutToSave();
    return {data()->source.title.toStdString(),
            data()->table,
            data()->columns,
            state_.options,
            state_.run->result,
            state_.edits,
            data()->marks,
            state_.run->history,
            savedView,
            data()->truth,
            !state_.run->isDone,
            data()->others};
}

bool Document::hasChangedOnDisk() const {
    const FileStamp now = FileStamp::of(projectPath_.toStdString());
    return now.exists() && now != projectStamp_;
}

void Document::save(const QString& path, const std::function<void()>& then) {
    writeFile(path, std::bind_front(projectBytes, project()),
              [=, this, opening = data()->source.identity, before = changes_] {
                  if (opening == data()->source.identity) {
                      projectPath_ = path;
                      projectStamp_ = FileStamp::of(path.toStdString());
                      if (before == changes_)
                          undoStack_.setClean();
                      else
                          undoStack_.resetClean();
                      Q_EMIT savedChanged();
                  }
                  then();
              });
}

void Document::writeFile(const QString& path, std::function<std::string()> bytes,
                         const std::function<void()>& then) {
    attempt([&] {
        if (const std::string input = data() ? data()->source.path.toStdString() : ""; !holdsProject(input))
            requireNotInput(path.toStdString(), input);
        writing_.start(path, std::move(bytes), [=, this] {
            Q_EMIT announced(tr("Saved %1.").arg(path));
            then();
        });
        return tr("Saving %1…").arg(path);
    });
}

} // namespace fenceline::ui
