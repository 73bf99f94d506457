#include "ui/document/document.h"

#include "engine/data/choice.h"
#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/learn.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QFileInfo>

namespace fenceline::ui {

/// The one undo command. It holds the state that the document does not, so undo and redo are the same swap,
/// and a result that arrives after an edit comes back with its redo.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, State other, int mergeId)
        : QUndoCommand(name), document_(document), other_(std::move(other)), mergeId_(mergeId) {}

    void undo() override { document_.exchange(other_); }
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
    connect(&loading_, &Loading::failed, this, &Document::unreadable);
    connect(&loading_, &Loading::loaded, this, &Document::adopt);
    connect(&learning_, &Learning::advanced, this, &Document::updateLines);
    connect(&learning_, &Learning::failed, this, [this](const QString& message) {
        updateLines();
        Q_EMIT problem(message);
    });
    connect(&learning_, &Learning::finished, this, [this](const auto& result, const History& history) {
        state_.result = result;
        state_.history = history;
        // A head that was switched off on the way must not take a finished constraint with it.
        if (result->isRefined)
            state_.switchedOff.clear();
        updateLines();
    });
}

Result Document::chosen() const {
    if (result())
        return chosenFindings(*result(), state_.switchedOff);
    if (!data())
        return {};
    std::vector<Line> standing = lines_;
    std::erase_if(standing, [&](const Line& line) { return line.isFading || !isOn(line.id); });
    Result chosen = blankResult(data()->points, state_.options);
    chosen.findings = candidates(data()->points, standing);
    return chosen;
}

const Line* Document::lit() const {
    const auto found = std::ranges::find(lines_, hovered_ ? hovered_ : selected_,
                                         [](const Line& line) { return std::optional(line.id); });
    return found == lines_.end() ? nullptr : &*found;
}

void Document::hover(std::optional<std::size_t> id) {
    if (std::exchange(hovered_, id) != id)
        Q_EMIT litChanged();
}

void Document::select(std::optional<std::size_t> id) {
    if (std::exchange(selected_, id) == id)
        return;
    Q_EMIT selectionChanged();
    Q_EMIT litChanged();
}

void Document::showHeads(bool shown) {
    showsHeads_ = shown;
    Q_EMIT litChanged();
}

void Document::adopt(Source source, const Project& project) {
    const bool isSavedProject = !project.title.empty();
    std::vector<std::size_t> columns =
        project.columns.empty() ? chooseColumns(*project.table).used : project.columns;
    columns.resize(std::min(columns.size(), maxColumns));
    if (isSavedProject) {
        source.title = qt(project.title);
        source.read = [table = project.table](const ReadOptions&) { return Project{.table = table}; };
    }
    State next{{},
               isSavedProject ? project.options : state_.options,
               project.result,
               project.history,
               project.switchedOff};
    try {
        next.data = std::make_shared<const Data>(Data{source, project.table, columns});
    } catch (const Error& error) {
        Q_EMIT unreadable(source, QString("%1: %2").arg(source.title, error.what()));
        return;
    }
    projectPath_ = isSavedProject ? source.path : QString();
    view = project.view;
    undoStack_.clear();
    exchange(next);
    if (source.isUnsaved)
        undoStack_.resetClean();
    Q_EMIT opened();
    Q_EMIT savedChanged();
}

QString Document::title() const {
    if (!projectPath_.isEmpty())
        return QFileInfo(projectPath_).fileName();
    return data() ? data()->source.title : QString();
}

Project Document::project() {
    Q_EMIT aboutToSave();
    return {data()->source.title.toStdString(),
            data()->table,
            data()->columns,
            state_.options,
            state_.result,
            state_.switchedOff,
            state_.history,
            view};
}

bool Document::save(const QString& path) {
    try {
        writeFile(path.toStdString(), projectBytes(project()));
    } catch (const Error& error) {
        Q_EMIT problem(error.what());
        return false;
    }
    projectPath_ = path;
    undoStack_.setClean();
    Q_EMIT savedChanged();
    return true;
}

void Document::setColumns(const std::vector<std::size_t>& columns) {
    try {
        edit(tr("Choose Columns"),
             {std::make_shared<const Data>(Data{data()->source, data()->table, columns}), state_.options});
    } catch (const Error& error) {
        Q_EMIT problem(error.what());
    }
}

void Document::setOption(const OptionSpec& spec, double value) {
    Options options = state_.options;
    spec.set(options, value);
    setOptions(tr("Change %1").arg(qt(spec.key)), options, static_cast<int>(&spec - optionSpecs().data()));
}

void Document::resetOptions() {
    setOptions(tr("Reset Settings"), {}, -1);
}

void Document::setOptions(const QString& name, const Options& options, int mergeId) {
    if (options == state_.options)
        return;
    State next = state_;
    next.options = options;
    if (!data())
        return exchange(next);
    edit(name, std::move(next), mergeId);
}

void Document::switchLine(std::size_t id, bool on) {
    State next = state_;
    if (on)
        next.switchedOff.erase(id);
    else
        next.switchedOff.insert(id);
    edit(on ? tr("Switch On Constraint") : tr("Switch Off Constraint"), std::move(next));
}

void Document::learn() {
    // A new run can only differ from the last in these two ways, which undo should be able to bring back.
    if (state_.result && (state_.result->stopped || !state_.switchedOff.empty()))
        edit(tr("Learn"), state_);
    startLearning();
}

void Document::startLearning() {
    if (!data())
        return;
    state_.switchedOff.clear();
    colours_.clear();
    learning_.start(data()->points, state_.options);
}

void Document::step() {
    learning_.step();
    if (!learning_.isRunning())
        learn();
}

void Document::edit(const QString& name, State next, int mergeId) {
    undoStack_.push(new Edit(*this, name, std::move(next), mergeId));
}

void Document::exchange(State& other) {
    std::swap(state_, other);
    const bool sameData = state_.data == other.data;
    const bool sameOptions = state_.options == other.options;
    Options retuned = other.options;
    retuned.tuning = state_.options.tuning;

    if (!sameData || !sameOptions) {
        if (state_.result && state_.result->options == state_.options)
            learning_.abandon();
        else if (sameData && retuned == state_.options && learning_.canRetune())
            learning_.retune(state_.options.tuning);
        else
            startLearning();
    }
    if (!sameData) {
        hovered_.reset();
        selected_.reset();
        lines_.clear();
        Q_EMIT dataChanged();
    }
    if (!sameOptions)
        Q_EMIT optionsChanged();
    updateLines();
}

void Document::updateLines() {
    if (const Snapshot* snapshot = learning_.snapshot()) {
        lines_ = snapshot->lines;
    } else if (!learning_.isRunning()) {
        lines_.clear();
        if (state_.result)
            for (const Finding& finding : state_.result->findings)
                lines_.push_back({finding.id, finding.constraint});
    }
    assignColours();
    Q_EMIT linesChanged();
}

void Document::assignColours() {
    std::map<std::size_t, std::size_t> assigned;
    std::array<std::size_t, colours::lineCount> uses{};
    for (const Line& line : lines_) {
        std::size_t colour = colourOf(line.id) % uses.size();
        const std::size_t rarest = std::ranges::min_element(uses) - uses.begin();
        if (!line.isFading && uses[colour] > 0 && lines_.size() <= uses.size())
            colour = rarest;
        uses[colour] += line.isFading ? 0 : 1;
        assigned[line.id] = colour;
    }
    colours_ = std::move(assigned);
}

} // namespace fenceline::ui
