#pragma once

#include "ui/document/focus.h"
#include "ui/document/learning.h"
#include "ui/document/line_colours.h"
#include "ui/document/loading.h"
#include "ui/document/revision.h"
#include "ui/document/view_state.h"
#include "ui/document/writing.h"

#include <QUndoStack>

namespace fenceline::ui {

/// What the window shows and edits. Views talk to it, and never to one another. See commands.h for the edits.
class Document : public QObject {
    Q_OBJECT

public:
    Document();
    ~Document() override;

    const State& state() const { return state_; }
    /// Null until something is opened.
    const Data* data() const { return state_.data.get(); }
    /// As the user has edited it. Null while a run is under way or rewound.
    const Result* result() const { return revision_.result().get(); }
    std::shared_ptr<const Result> sharedResult() const { return revision_.result(); }
    /// The same, if it is a refined one.
    const Result* refined() const { return result() != nullptr && result()->isRefined ? result() : nullptr; }
    /// Null without a result and an objective, and while it is sought.
    const Decision* decision() const { return revision_.decision(); }
    bool isOptimising() const { return revision_.isOptimising(); }
    const History& history() const {
        return learning_.isRunning() ? learning_.history() : state_.run->history;
    }

    /// The step of the run that is shown, or null for its result.
    const Snapshot* snapshot() const { return rewound_ ? rewound_.get() : learning_.snapshot(); }
    bool isRewound() const { return rewound_ != nullptr; }
    /// Shows a step from the history, or with null the present. Any edit returns to the present.
    void rewind(std::shared_ptr<const Snapshot> step);

    /// The user's own lines, then the run's newest or else the result's.
    const std::vector<Line>& lines() const { return lines_; }
    /// Null if there is no such line.
    const Line* line(std::optional<std::size_t> id) const;
    const Line* lit() const { return line(focus_.lit()); }
    /// Whether there is such a line or law.
    bool lists(std::size_t id) const {
        return line(id) != nullptr || (result() != nullptr && result()->find(id) != nullptr);
    }
    /// Null unless the latest in the selection is a law.
    const Finding* selectedLaw() const;
    bool isOn(std::size_t id) const { return !state_.edits.switchedOff.contains(id); }
    /// The constraints of the lines that are switched on.
    std::vector<Constraint> constraints() const;
    /// The same, ready for export.
    Result chosen() const;
    /// Of those with the truth, or NaN if that is unknown.
    double overlap() const;
    /// Rows of the table. A row that another region takes in breaks nothing.
    RowList violatorsOf(const Constraint& constraint) const;
    RowList tightOn(const Constraint& constraint) const { return revision_.reviser().tight.of(constraint); }
    std::shared_ptr<const LawTally> tallyOf(const Finding& law) const {
        return revision_.reviser().tallyOf(law.law);
    }
    /// Null without a result.
    const std::shared_ptr<const RowReasons>& reasons() const { return revision_.reasons(); }

    const ViewState& view() const { return view_; }
    void changeView(const std::function<void(ViewState&)>& change);

    // These replace the document. One that fails reports it, and changes nothing.
    void open(const Source& source);
    void adopt(Source source, const Project& project);

    QString title() const;
    /// Empty unless it was opened from a project file or saved to one.
    const QString& projectPath() const { return projectPath_; }
    /// Whether another window or program has written that file since.
    bool hasChangedOnDisk() const;
    bool isModified() const;
    Project project();
    /// In the background. It calls `then` if that worked.
    void save(
        const QString& path, const std::function<void()>& then = [] {});
    /// Any other file but the table's own, likewise. `bytes` is called on another thread.
    void writeFile(
        const QString& path, std::function<std::string()> bytes, const std::function<void()>& then = [] {});
    /// What the views keep in a project. They write it on aboutToSave, and read it on opened.
    QVariantMap savedView;

    /// Makes a step that can be undone. Steps in a row with the same id, other than -1, become one.
    void edit(const QString& name, State next, int mergeId = -1);
    /// Changes the state without a step to undo.
    void assume(State next) { exchange(next); }
    /// Announces the sentence that the action returns, or reports its Error. Returns whether it worked.
    bool attempt(const std::function<QString()>& action);

    QUndoStack& undoStack() { return undoStack_; }
    const QUndoStack& undoStack() const { return undoStack_; }
    Focus& focus() { return focus_; }
    const Focus& focus() const { return focus_; }
    LineColours& colours() { return colours_; }
    const LineColours& colours() const { return colours_; }
    Learning& learning() { return learning_; }
    const Learning& learning() const { return learning_; }
    Loading& loading() { return loading_; }
    const Loading& loading() const { return loading_; }
    Writing& writing() { return writing_; }

Q_SIGNALS:
    void opened();
    /// There were edits while a file was read. It opens only if `proceed` is called.
    void wouldDiscard(const std::function<void()>& proceed);
    void aboutToSave();
    /// The title, or whether there is unsaved work.
    void savedChanged();
    void unreadable(const fenceline::ui::Source& source, const QString& message);
    /// The table or its chosen columns. dataChanged follows.
    void columnsChanged();
    void dataChanged();
    void optionsChanged();
    /// With every edit, and when a run starts or ends.
    void resultChanged();
    /// The same, and with every frame of a run.
    void linesChanged();
    void viewChanged();
    void problem(const QString& message);
    void announced(const QString& message);

private:
    class Edit;

    void exchange(State& other);
    void followRun(const State& before, bool wasRewound);
    void keepRecord(const std::shared_ptr<const Result>& result, const History& history);
    void refresh();
    void updateLines();

    State state_;
    std::weak_ptr<const Data> asOpened_;
    QString projectPath_;
    FileStamp projectStamp_;
    std::size_t changes_ = 0; ///< Tells whether there was one while a file was written or read.
    std::size_t changesAtOpening_ = 0;
    std::shared_ptr<const Snapshot> rewound_;
    std::vector<std::weak_ptr<RunRecord>> rewindable_;
    ViewState view_;
    std::vector<Line> lines_;
    LineColours colours_;
    Focus focus_;
    QUndoStack undoStack_;
    Loading loading_;
    Learning learning_;
    Writing writing_;
    Revision revision_;
};

} // namespace fenceline::ui
