#pragma once

#include "ui/document/learning.h"
#include "ui/document/loading.h"

#include <QUndoStack>

#include <map>
#include <optional>

namespace fenceline::ui {

/// What the window shows and edits. Views talk to it, and never to one another.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    const State& state() const { return state_; }
    /// Null until something is opened.
    const Data* data() const { return state_.data.get(); }
    /// Null while a run is under way.
    const Result* result() const { return learning_.isRunning() ? nullptr : state_.result.get(); }
    const History& history() const { return learning_.isRunning() ? learning_.history() : state_.history; }

    /// The run's newest lines, or else the result's.
    const std::vector<Line>& lines() const { return lines_; }
    bool isOn(std::size_t id) const { return !state_.switchedOff.contains(id); }
    /// Which of the theme's line colours this line has. Few lines never share one.
    std::size_t colourOf(std::size_t id) const { return colours_.contains(id) ? colours_.at(id) : id; }
    /// The result, if it is a refined one and no run is under way.
    const Result* refined() const { return result() != nullptr && result()->isRefined ? result() : nullptr; }
    bool showsHeads() const { return showsHeads_; }
    void showHeads(bool shown);

    /// The lines that are switched on, ready for export.
    Result chosen() const;

    /// The line under the mouse, or else the selected one, or null.
    const Line* lit() const;
    std::optional<std::size_t> selected() const { return selected_; }
    void hover(std::optional<std::size_t> id);
    void select(std::optional<std::size_t> id);

    // These replace the document. One that fails reports it, and changes nothing.
    void open(const Source& source) { loading_.start(source); }
    void adopt(Source source, const Project& project);

    QString title() const;
    /// Empty unless it was opened from a project file or saved to one.
    const QString& projectPath() const { return projectPath_; }
    bool isModified() const { return !undoStack_.isClean(); }
    Project project();
    bool save(const QString& path);
    /// What the views keep in a project. They write it on aboutToSave, and read it on opened.
    QVariantMap view;

    // Each of these can be undone.
    void setColumns(const std::vector<std::size_t>& columns);
    /// Retunes a run that is under way, or else learns again.
    void setOption(const OptionSpec& spec, double value);
    void resetOptions();
    void switchLine(std::size_t id, bool on);
    void learn();
    /// Starts a paused run if there is none.
    void step();

    QUndoStack& undoStack() { return undoStack_; }
    Learning& learning() { return learning_; }
    const Learning& learning() const { return learning_; }
    Loading& loading() { return loading_; }
    const Loading& loading() const { return loading_; }

Q_SIGNALS:
    void opened();
    void aboutToSave();
    /// The title, or whether there is unsaved work.
    void savedChanged();
    void unreadable(const fenceline::ui::Source& source, const QString& message);
    void dataChanged();
    void optionsChanged();
    void linesChanged();
    void litChanged();
    void selectionChanged();
    void problem(const QString& message);

private:
    class Edit;

    void edit(const QString& name, State next, int mergeId = -1);
    void startLearning();
    void setOptions(const QString& name, const Options& options, int mergeId);
    void exchange(State& other);
    void updateLines();
    void assignColours();

    State state_;
    QString projectPath_;
    std::vector<Line> lines_;
    std::map<std::size_t, std::size_t> colours_;
    bool showsHeads_ = false;
    std::optional<std::size_t> hovered_;
    std::optional<std::size_t> selected_;
    QUndoStack undoStack_;
    Loading loading_;
    Learning learning_;
};

} // namespace fenceline::ui
