#include "ui/document/document.h"

#include "engine/base/error.h"
#include "engine/geometry/likeness.h"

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
    connect(&revision_, &Revision::decided, this, &Document::linesChanged);
    connect(&revision_, &Revision::decided, this, &Document::resultChanged);
    connect(&revision_, &Revision::failed, this, &Document::resultChanged);
    connect(&revision_, &Revision::failed, this, &Document::problem);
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
    const Finding* finding = result() != nullptr && focus_.line() ? result()->find(*focus_.line()) : nullptr;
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
    return data() ? revision_.chosen(state_, lines_) : Result();
}

void Document::changeView(const std::function<void(ViewState&)>& change) {
    if (!data())
        return;
    ViewState next = view_;
    change(next);
    if (std::exchange(view_, next) != next)
        Q_EMIT viewChanged();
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
        revision_.measureOn(*data());
        if (isNewColumns || !state_.run->from)
            lines_.clear();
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
    if (!state_.run->isDone || rewound_) {
        revision_.clear();
    } else {
        if (!std::exchange(state_.hasSeenResult, true) && state_.run->result)
            state_.edits.resume(*state_.run->result, data()->points);
        revision_.revise(state_);
    }
    updateLines();
    if (view_.edgeOn && std::ranges::none_of(lines_, [&](const Line& line) {
            return line.constraint.form == view_.edgeOn->form;
        }))
        changeView([](ViewState& view) { view.edgeOn.reset(); });
    Q_EMIT resultChanged();
}

RowList Document::violatorsOf(const Constraint& constraint) const {
    const RowList& own = revision_.reviser().breaking.of(constraint);
    return constraint.region == 0 ? own : shared(own, result() != nullptr ? result()->outside : RowList());
}

void Document::updateLines() {
    std::vector<Line> lines;
    for (const Finding& finding :
         result() != nullptr ? result()->findings : state_.edits.ownOn(data()->points))
        lines.push_back({finding.id, finding.constraint});
    // Until a new run's first step, the old lines stay, so that the plot does not blink.
    if (result() == nullptr)
        std::ranges::copy_if(snapshot() ? snapshot()->lines : lines_, std::back_inserter(lines),
                             [](const Line& line) { return line.id < Edits::firstOwnId; });
    lines_ = std::move(lines);
    colours_.assign(lines_);
    Q_EMIT linesChanged();
}

} // namespace fenceline::ui
