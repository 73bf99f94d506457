#include "ui/document/commands.h"

#include "engine/data/choice.h"
#include "engine/data/reshape.h"
#include "engine/data/typing.h"
#include "engine/model/law_text.h"
#include "engine/model/number.h"
#include "ui/document/document.h"
#include "ui/text.h"

namespace fenceline::ui {
namespace {

/// Those that a change goes on from. Null if none are on record.
std::shared_ptr<const Snapshot> presentWeights(const Document& document) {
    const RunRecord& run = *document.state().run;
    auto latest =
        trainingUpTo(document.history(), document.isRewound() ? document.snapshot()->epoch : SIZE_MAX);
    if (!run.isDone && run.from && !document.isRewound() && (!latest || latest->epoch < run.from->epoch))
        return run.from; // The learner has not shown them yet.
    return latest && !latest->networks.empty() && !document.data()->source.isExperiment ? latest : nullptr;
}

State goingOn(const Document& document, std::shared_ptr<const Snapshot> from) {
    State next = document.state().relearning();
    if (from)
        std::ranges::copy_if(
            document.history(), std::back_inserter(next.run->history),
            [&](const auto& each) { return each->stage == Stage::Training && each->epoch < from->epoch; });
    next.run->from = std::move(from);
    return next;
}

/// The table stays the same unless one is given. Each chosen column is used as its type says.
void setData(Document& document, const QString& name, const std::vector<std::size_t>& chosen,
             const RowMarks& marks, std::shared_ptr<const Table> table = {}, const RunRecord& run = {}) {
    const Data& data = *document.data();
    const ColumnChoice choice = choiceByType(table ? *table : *data.table, chosen);
    if (choice.used == data.columns && choice.others == data.others && marks == data.marks && !table)
        return;
    Source source = data.source;
    if (table && table->rows() != data.table->rows())
        source.read = [table](const ReadOptions&) { return Project{.table = table}; };
    document.attempt([&] {
        State next{std::make_shared<const Data>(Data{source, table ? table : data.table, choice.used, marks,
                                                     data.truth, choice.others}),
                   document.state().options};
        next.edits = document.state().relearning().edits;
        *next.run = run;
        document.edit(name, std::move(next));
        return QString();
    });
}

void setOptions(Document& document, const QString& name, const Options& options, bool goesOn, int mergeId) {
    if (options == document.state().options)
        return;
    State next = goingOn(document, goesOn && document.data() ? presentWeights(document) : nullptr);
    next.options = options;
    if (document.data())
        document.edit(name, std::move(next), mergeId);
    else
        document.assume(std::move(next));
}

void replaceRun(Document& document, const QString& name, State next) {
    // Replaying a run on a table as it was opened changes nothing that anyone would want to save.
    if (document.undoStack().count() == 0 && document.projectPath().isEmpty())
        document.assume(std::move(next));
    else
        document.edit(name, std::move(next));
}

void changeEdits(Document& document, const QString& name, const std::function<void(Edits&)>& change,
                 int mergeId = -1) {
    State next = document.state();
    change(next.edits);
    document.edit(name, std::move(next), mergeId);
}

QString naming(const QString& verb, std::size_t count, std::string_view noun) {
    return verb + ' ' + qt(count == 1 ? std::string(noun) : counted(count, noun));
}

/// The user's own finding for this line. A learned one is copied to make it.
Finding& own(Edits& edits, std::size_t id, Document& document) {
    if (const auto found = std::ranges::find(edits.own, id, &Finding::id); found != edits.own.end())
        return *found;
    const std::size_t copy = edits.add(*document.result()->find(id), document.data()->points);
    document.colours().pass(id, copy);
    edits.deleted.insert(id);
    if (edits.switchedOff.contains(id))
        edits.switchedOff.insert(copy);
    return edits.own.back();
}

std::optional<std::size_t> twinOf(const Finding& finding, const Document& document) {
    for (const Line& line : document.lines())
        if (line.constraint == finding.constraint)
            return line.id;
    for (const Finding& other :
         finding.law&& document.result() ? document.result()->laws : std::span<const Finding>())
        if (*other.law == *finding.law)
            return other.id;
    return std::nullopt;
}

} // namespace

bool canHandle(const Document& document, std::size_t id) {
    return document.lists(id) && (document.result() != nullptr || id >= Edits::firstOwnId);
}

void setColumns(Document& document, const std::vector<std::size_t>& columns) {
    setData(document, QObject::tr("Choose Columns"), columns, document.data()->marks);
}

void changeTable(Document& document, const std::function<void(Table&)>& change) {
    const Data& data = *document.data();
    document.attempt([&] {
        Table table = *data.table;
        change(table);
        setData(document, QObject::tr("Change Column"), data.study.part.columns, data.marks,
                std::make_shared<const Table>(std::move(table)));
        return QString();
    });
}

void setOption(Document& document, const OptionSpec& spec, double value) {
    Options options = document.state().options;
    spec.set(options, value);
    setOptions(document, QObject::tr("Change %1").arg(qt(spec.key)), options,
               options.tuning != document.state().options.tuning,
               static_cast<int>(&spec - optionSpecs().data()));
}

void setOption(Document& document, const OptionSpec& spec, std::string_view text) {
    Options options;
    spec.parse(options, text);
    setOption(document, spec, spec.get(options));
}

void resetOptions(Document& document) {
    setOptions(document, QObject::tr("Reset Settings"), {.method = document.state().options.method}, false,
               -1);
}

void learnAgain(Document& document) {
    replaceRun(document, QObject::tr("Learn"), document.state().relearning());
}

void trainOn(Document& document) {
    replaceRun(document, QObject::tr("Train On"), goingOn(document, presentWeights(document)));
}

void setWeights(Document& document, std::shared_ptr<const Snapshot> weights) {
    document.learning().setPaused(true);
    document.edit(QObject::tr("Change Weight"), goingOn(document, std::move(weights)));
}

void startFrom(Document& document, std::optional<Constraint> line) {
    State next = document.state().relearning();
    next.edits.start = std::move(line);
    const bool isDrawn = next.edits.start.has_value();
    if (next.edits.start)
        next.edits.start->form = document.data()->points.toTable(next.edits.start->form);
    document.edit(isDrawn ? QObject::tr("Draw Starting Line") : QObject::tr("Clear Starting Line"),
                  std::move(next));
    if (isDrawn)
        document.focus().selectLines({0});
}

void addRows(Document& document, std::span<const std::vector<double>> rows) {
    const Data& data = *document.data();
    setData(document, naming(QObject::tr("Paint"), rows.size(), "Row"), data.chosen(), data.marks,
            std::make_shared<const Table>(withRows(*data.table, data.columns, rows)),
            {.from = presentWeights(document)});
}

void removeRows(Document& document, const RowList& rows) {
    const Data& data = *document.data();
    if (data.points.rows() < 2 + except(rows, data.marks.withheld()).size())
        Q_EMIT document.problem(QObject::tr("At least 2 points must stay. Paint some first."));
    else if (!rows.empty())
        setData(document, naming(QObject::tr("Erase"), rows.size(), "Row"), data.chosen(),
                {renumbered(data.marks.excluded, rows), renumbered(data.marks.trusted, rows),
                 renumbered(data.marks.infeasible, rows)},
                std::make_shared<const Table>(withoutRows(*data.table, rows)),
                {.from = presentWeights(document)});
}

void excludeRows(Document& document, const RowList& rows) {
    const RowMarks& marks = document.data()->marks;
    setData(document, naming(QObject::tr("Exclude"), rows.size(), "Row"), document.data()->chosen(),
            {united(marks.excluded, rows), except(marks.trusted, rows), marks.infeasible});
}

void markInfeasible(Document& document, const RowList& rows) {
    const RowMarks& marks = document.data()->marks;
    setData(document, naming(QObject::tr("Mark"), rows.size(), "Infeasible Row"), document.data()->chosen(),
            {except(marks.excluded, rows), except(marks.trusted, rows), united(marks.infeasible, rows)});
}

void labelBy(Document& document, std::size_t column, const std::optional<std::string>& feasible) {
    const Data& data = *document.data();
    document.attempt([&] {
        const RowMarks labels = marksFromLabels(data.table->columns[column], feasible);
        std::vector<std::size_t> columns = data.chosen();
        std::erase(columns, column);
        setData(document, QObject::tr("Label Rows"), columns, data.marks.labelled(labels));
        return QString();
    });
}

void addExample(Document& document, const std::vector<double>& point, bool isFeasible) {
    const Data& data = *document.data();
    RowMarks marks = data.marks;
    (isFeasible ? marks.trusted : marks.infeasible).push_back(data.table->rows());
    setData(document, QObject::tr("Answer"), data.chosen(), marks,
            std::make_shared<const Table>(withRows(*data.table, data.columns, {&point, 1})),
            {.isHurried = true});
}

void rejectLastRow(Document& document, std::shared_ptr<const Table> longer) {
    const Data& data = *document.data();
    RowMarks marks = data.marks;
    marks.infeasible.push_back(data.table->rows());
    setData(document, QObject::tr("Reject Solution"), data.chosen(), marks, std::move(longer),
            {.isHurried = true});
}

void restoreRows(Document& document, const RowList& rows) {
    const RowMarks& marks = document.data()->marks;
    const std::shared_ptr<const Result>& learned = document.state().run->result;
    const RowList strays = learned ? shared(rows, learned->outside) : RowList();
    setData(document, naming(QObject::tr("Restore"), rows.size(), "Row"), document.data()->chosen(),
            {except(marks.excluded, rows), united(marks.trusted, strays), except(marks.infeasible, rows)});
}

void resetRows(Document& document) {
    setData(document, QObject::tr("Reset Rows"), document.data()->chosen(), {});
}

void giveConstraints(Document& document, std::span<const Constraint> constraints,
                     std::optional<std::size_t> replaced, int gesture) {
    std::vector<Finding> findings;
    for (const Constraint& constraint : constraints)
        findings.push_back({constraint, Kind::Given, Origin::User});
    giveFindings(document, std::move(findings), replaced, gesture);
}

void giveFindings(Document& document, std::vector<Finding> findings, std::optional<std::size_t> replaced,
                  int gesture) {
    const Points& points = document.data()->points;
    const bool replaces = replaced && canHandle(document, *replaced);
    if (const auto twin = findings.size() == 1 && !replaces ? twinOf(findings[0], document) : std::nullopt) {
        document.focus().selectLines({*twin});
        Q_EMIT document.announced(QObject::tr("That constraint is already in the list."));
        return;
    }
    std::vector<std::size_t> ids;
    const auto give = [&](Edits& edits) {
        for (Finding& given : findings) {
            if (!replaces || !ids.empty()) {
                ids.push_back(edits.add(given, points));
                continue;
            }
            Finding& old = own(edits, *replaced, document);
            given.constraint.form = points.toTable(given.constraint.form);
            given.constraint.region = given.law ? 0 : old.constraint.region;
            std::tie(given.id, given.isPinned, given.title, given.note) =
                std::tie(old.id, old.isPinned, old.title, old.note);
            old = given;
            ids.push_back(old.id);
        }
    };
    changeEdits(document,
                naming(replaces ? QObject::tr("Edit") : QObject::tr("Add"), findings.size(), "Constraint"),
                give, gesture);
    document.focus().hover(std::nullopt);
    document.focus().selectLines(ids);
}

int newGesture() {
    static int latest = static_cast<int>(optionSpecs().size());
    return ++latest;
}

void switchLines(Document& document, Ids ids, bool on) {
    changeEdits(document,
                naming(on ? QObject::tr("Switch On") : QObject::tr("Switch Off"), ids.size(), "Constraint"),
                [&](Edits& edits) {
                    for (const std::size_t id : ids) {
                        edits.switchedOff.erase(id);
                        if (!on)
                            edits.switchedOff.insert(id);
                    }
                });
}

void switchOnOnly(Document& document, Ids ids) {
    changeEdits(document, naming(QObject::tr("Use Only"), ids.size(), "Constraint"), [&](Edits& edits) {
        for (const Line& line : document.lines())
            edits.switchedOff.insert(line.id);
        for (const Finding& law : document.result() ? document.result()->laws : std::span<const Finding>())
            edits.switchedOff.insert(law.id);
        for (const std::size_t id : ids)
            edits.switchedOff.erase(id);
    });
}

void deleteLines(Document& document, Ids ids) {
    changeEdits(document, naming(QObject::tr("Delete"), ids.size(), "Constraint"), [&](Edits& edits) {
        for (const std::size_t id : ids)
            if (std::erase_if(edits.own, [id](const Finding& finding) { return finding.id == id; }) == 0 &&
                canHandle(document, id))
                edits.deleted.insert(id);
    });
    document.focus().selectLines({});
}

void bringBackDeleted(Document& document) {
    changeEdits(document, QObject::tr("Bring Back Deleted"), [](Edits& edits) { edits.deleted.clear(); });
}

void pinLines(Document& document, Ids ids, bool pinned) {
    std::vector<std::size_t> handled;
    changeEdits(document,
                naming(pinned ? QObject::tr("Pin") : QObject::tr("Unpin"), ids.size(), "Constraint"),
                [&](Edits& edits) {
                    for (const std::size_t id : ids) {
                        if (!canHandle(document, id) ||
                            (document.line(id) != nullptr && document.line(id)->constraint.region > 0))
                            continue;
                        Finding& finding = own(edits, id, document);
                        finding.isPinned = pinned;
                        handled.push_back(finding.id);
                    }
                });
    document.focus().selectLines(handled);
}

void setRemarks(Document& document, std::size_t id, const std::string& title, const std::string& note) {
    changeEdits(document, QObject::tr("Name and Note"), [&](Edits& edits) {
        Finding& finding = own(edits, id, document);
        finding.title = title;
        finding.note = note;
        id = finding.id;
    });
    document.focus().selectLines({id});
}

void setObjective(Document& document, std::optional<Objective> objective) {
    State next = document.state();
    next.edits.setObjective(std::move(objective), document.data()->points);
    if (next.edits.objective != document.state().edits.objective)
        document.edit(next.edits.objective ? QObject::tr("Set Objective") : QObject::tr("Remove Objective"),
                      next);
}

void setConditions(Document& document, std::vector<Finding> conditions) {
    if (!conditions.empty() || !document.state().edits.supposed.empty())
        changeEdits(document,
                    conditions.empty() ? QObject::tr("Remove Conditions") : QObject::tr("Set Conditions"),
                    [&](Edits& edits) { edits.suppose(std::move(conditions), document.data()->points); });
}

void setLeeway(Document& document, double leeway) {
    if (leeway != document.state().edits.leeway)
        changeEdits(document, QObject::tr("Set Leeway"), [leeway](Edits& edits) { edits.leeway = leeway; });
}

void keepForComparison(Document& document) {
    const Result chosen = document.chosen();
    const KeptResult kept{chosen.options, document.data()->points.toTable(chosen.constraints()),
                          chosen.coverage};
    changeEdits(document, QObject::tr("Keep for Comparison"), [&](Edits& edits) { edits.kept = kept; });
}

void forgetComparison(Document& document) {
    changeEdits(document, QObject::tr("Forget Comparison"), [](Edits& edits) { edits.kept.reset(); });
}

} // namespace fenceline::ui
