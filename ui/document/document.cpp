#include "ui/document/document.h"

#include "engine/base/error.h"
#include "engine/data/choice.h"
#include "engine/decide/decision.h"
#include "engine/geometry/likeness.h"
#include "engine/learn.h"
#include "engine/study/row_reasons.h"
#include "ui/document/job.h"
#include "ui/text.h"

#include <QFileInfo>

namespace fenceline::ui {

/// The one undo command. It holds the state that the document does not, so undo and redo are the same swap.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, State other, int mergeId)
        : QUndoCommand(name), document_(document), other_(std::move(other)), mergeId_(mergeId) {}

    void undo() override {
        document_.exchange(other_);
        Q_EMIT document_.announced(tr("Undid: %1").arg(text()));
    }
    void redo() override { document_.exchange(other_); }
    int id() const override { return mergeId_; }
    bool mergeWith(const QUndoCommand* /*later*/) override { return true; }

private:
    Document& document_;
    State other_;
    int mergeId_;
};

Document::Document() {
    undoStack_.setUndoLimit(100);
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::savedChanged);
    connect(&undoStack_, &QUndoStack::indexChanged, this, &Document::savedChanged);
    connect(&loading_, &Loading::failed, this, &Document::unreadable);
    connect(&loading_, &Loading::loaded, this, [this](const Source& source, const Project& project) {
        if (changes_ != changesAtOpening_ && isModified())
            Q_EMIT wouldDiscard([=, this] { adopt(source, project); });
        else
            adopt(source, project);
    });
    connect(&learning_, &Learning::advanced, this, &Document::updateLines);
    connect(&learning_, &Learning::failed, this, [this](const QString& message) {
        state_.run->isDone = true;
        refresh();
        Q_EMIT problem(message);
    });
    connect(&learning_, &Learning::finished, this, &Document::keepRecord);
    connect(&writing_, &Writing::failed, this, [this](const QString& message) {
        Q_EMIT announced({});
        Q_EMIT problem(message);
    });
}

Document::~Document() {
    undoStack_.disconnect();
}

void Document::keepRecord(const std::shared_ptr<const Result>& result, const History& history) {
    constexpr std::size_t mostRewindable = 4;
    *state_.run = {result, history, true};
    rewindable_.push_back(state_.run);
    if (rewindable_.size() > mostRewindable) {
        if (const std::shared_ptr<RunRecord> oldest = rewindable_.front().lock())
            oldest->history = lossesOnly(oldest->history);
        rewindable_.erase(rewindable_.begin());
    }
    // A project saved in mid-run would run to its end when opened.
    changes_ += result->stopped ? 1 : 0;
    if (result->stopped && !projectPath_.isEmpty())
        undoStack_.resetClean();
    refresh();
}

void Document::rewind(std::shared_ptr<const Snapshot> step) {
    if (step == rewound_)
        return;
    rewound_ = std::move(step);
    refresh();
}

double Document::overlap() const {
    const std::vector<Constraint> truth = data()->truthShown();
    const auto membership = [](const std::vector<Constraint>& all) {
        return [all](std::span<const double> point) { return holdAt(all, point); };
    };
    return truth.empty() ? NAN : overlapWith(membership(truth), membership(constraints()), data()->points);
}

const Line* Document::line(std::optional<std::size_t> id) const {
    const auto found = std::ranges::find_if(lines_, [id](const Line& line) { return line.id == id; });
    return found == lines_.end() ? nullptr : &*found;
}

const Finding* Document::selectedLaw() const {
    const Finding* finding = result_ && focus_.line() ? result_->find(*focus_.line()) : nullptr;
    return finding != nullptr && finding->law ? finding : nullptr;
}

std::vector<Constraint> Document::constraints() const {
    std::vector<Constraint> all;
    for (const Line& line : lines_)
        if (!line.isFading && isOn(line.id))
            all.push_back(line.constraint);
    return all;
}

Result Document::chosen() const {
    if (!data())
        return {};
    Result model;
    if (result_) {
        model = *result_;
    } else {
        std::vector<Line> standing = lines_;
        std::erase_if(standing,
                      [](const Line& line) { return line.isFading || line.id >= Edits::firstOwnId; });
        model = blankResult(data()->points, state_.options);
        model.findings = candidates(data()->points, standing);
        model = reviser_->revise(model, state_.edits);
    }
    model.title = data()->source.title.toStdString();
    model.decision = decision_;
    return chosenFindings(std::move(model), state_.edits.switchedOff);
}

void Document::changeView(const std::function<void(ViewState&)>& change) {
    if (!data())
        return;
    ViewState next = view_;
    change(next);
    if (std::exchange(view_, next) != next)
        Q_EMIT viewChanged();
}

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

bool Document::attempt(const std::function<QString()>& action) {
    try {
        if (const QString message = action(); !message.isEmpty())
            Q_EMIT announced(message);
        return true;
    } catch (const Error& error) {
        Q_EMIT problem(error.what());
        return false;
    }
}

void Document::edit(const QString& name, State next, int mergeId) {
    undoStack_.push(new Edit(*this, name, std::move(next), mergeId));
}

void Document::exchange(State& other) {
    std::swap(state_, other);
    ++changes_;
    const bool wasRewound = std::exchange(rewound_, nullptr) != nullptr;
    const bool isNewData = state_.data != other.data;
    const bool isNewColumns =
        isNewData && (!other.data || other.data->source.identity != data()->source.identity ||
                      other.data->plotted.positions() != data()->plotted.positions() ||
                      other.data->colourings != data()->colourings || other.data->columns != data()->columns);
    if (isNewData) {
        reviser_ = std::make_unique<Reviser>(data()->points, data()->study.infeasible, data()->study.part);
        if (isNewColumns || !state_.run->from)
            lines_.clear();
        result_.reset();
        reasons_.reset();
        optimising_.reset();
        decision_.reset();
    }
    if (isNewColumns)
        view_ = other.data && other.data->source.identity == data()->source.identity
                    ? view_.carried(*other.data, *data())
                    : ViewState::initial(*data());
    if (state_.run != other.run && data())
        followRun(other, wasRewound);
    if (isNewColumns) {
        Q_EMIT columnsChanged();
        focus_.setQuestion(std::nullopt);
        focus_.selectLines({});
        focus_.setTool(Tool::Hand);
    }
    if (isNewColumns || (isNewData && other.data->table != data()->table))
        focus_.selectRows({});
    if (isNewData)
        Q_EMIT dataChanged();
    if (state_.options != other.options)
        Q_EMIT optionsChanged();
    refresh();
    if (state_.run != other.run && data())
        Q_EMIT viewChanged();
}

void Document::followRun(const State& before, bool wasRewound) {
    Options retuned = before.options;
    retuned.tuning = state_.options.tuning;
    const bool onlyRetunes =
        state_.data == before.data && retuned == state_.options && before.options != state_.options;
    if (state_.run->isDone) {
        learning_.abandon();
    } else if (onlyRetunes && state_.run->from && !wasRewound && learning_.canRetune()) {
        learning_.retune(state_.options.tuning);
    } else {
        view_.edgeOn.reset(); // Lines in training cannot be seen that way.
        if (!state_.run->from)
            colours_.forgetBelow(Edits::firstOwnId);
        learning_.start(state_);
    }
}

void Document::refresh() {
    if (!data())
        return;
    revise();
    updateLines();
    if (view_.edgeOn && std::ranges::none_of(lines_, [&](const Line& line) {
            return line.constraint.form == view_.edgeOn->form;
        }))
        changeView([](ViewState& view) { view.edgeOn.reset(); });
    Q_EMIT resultChanged();
}

void Document::revise() {
    result_.reset();
    reasons_.reset();
    optimising_.reset();
    decision_.reset();
    if (!state_.run->isDone || rewound_)
        return;
    const Points& points = data()->points;
    if (!std::exchange(state_.hasSeenResult, true) && state_.run->result)
        state_.edits.resume(*state_.run->result, points);
    result_ = std::make_shared<const Result>(reviser_->revise(
        state_.run->result ? *state_.run->result : blankResult(points, state_.options), state_.edits));
    reasons_ = std::make_shared<const RowReasons>(chosen(), points, *reviser_);
    if (result_->objective)
        seekOptimum();
}

void Document::seekOptimum() {
    optimising_ = std::make_unique<Job>(
        [this, model = chosen()]() -> Job::Ending {
            return [this, decision = decisionOf(model)] {
                decision_ = decision;
                Q_EMIT linesChanged();
                Q_EMIT resultChanged();
            };
        },
        [this](const QString& message) {
            QTimer::singleShot(0, this, [this, message] {
                Q_EMIT resultChanged();
                Q_EMIT problem(message);
            });
        });
    // The views hear of it with the rest of this change.
    const QSignalBlocker quiet(this);
    optimising_->endIfQuick();
}

bool Document::isOptimising() const {
    return optimising_ && optimising_->isRunning();
}

RowList Document::violatorsOf(const Constraint& constraint) const {
    const RowList& own = reviser_->breaking.of(constraint);
    return constraint.region == 0 ? own : shared(own, result_ ? result_->outside : RowList());
}

void Document::updateLines() {
    std::vector<Line> lines;
    for (const Finding& finding : result_ ? result_->findings : state_.edits.ownOn(data()->points))
        lines.push_back({finding.id, finding.constraint});
    // Until a new run's first step, the old lines stay, so that the plot does not blink.
    if (!result_)
        std::ranges::copy_if(snapshot() ? snapshot()->lines : lines_, std::back_inserter(lines),
                             [](const Line& line) { return line.id < Edits::firstOwnId; });
    lines_ = std::move(lines);
    colours_.assign(lines_);
    Q_EMIT linesChanged();
}

} // namespace fenceline::ui
