#include "ui/panels/constraint_model.h"

#include "engine/model/text.h"
#include "engine/report/report.h"
#include "engine/solve/decision.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/document/line_text.h"
#include "ui/text.h"

namespace fenceline::ui {

namespace {

QString explanation(const Finding& finding) {
    const std::array kinds{
        QObject::tr("An equality or a formula holds exactly, or within the rounding of the cells."),
        QObject::tr(
            "A rule is exact, or has a sharp edge that rows crowd up to. It may well be a law of the table."),
        QObject::tr(
            "An envelope is where the rows merely thin out. It describes them, but new rows may pass it."),
        QObject::tr("This describes the columns as they are. New rows may differ."),
        QObject::tr("A candidate is a network's line as it was trained."),
        QObject::tr(
            "You typed or edited this. It stays through every run. Pin it to have runs learn around it.")};
    const bool isByNetwork = finding.origin == Origin::Head && finding.kind < Kind::Range;
    return literalHtml(kinds.at(static_cast<std::size_t>(finding.kind)) +
                       (isByNetwork ? QObject::tr(" The network found it.") : QString()));
}

/// A very long sum loses its middle, so that its bound stays in sight.
QString shortened(const QString& text) {
    constexpr qsizetype half = 300;
    if (text.size() <= 2 * half)
        return text;
    return text.left(half).section(' ', 0, -2) + " … " + text.right(half).section(' ', 1);
}

} // namespace

ConstraintModel::ConstraintModel(Document& document, QObject* parent)
    : QAbstractListModel(parent), document_(document) {
    connect(&document, &Document::linesChanged, this, &ConstraintModel::update);
    connect(&document.focus(), &Focus::linesChanged, this, [this] {
        for (const std::size_t id : document_.focus().lines())
            if (const Finding* selected = finding(id))
                isFolded_.at(static_cast<std::size_t>(sectionOf(*selected))) = false;
        update();
    });
    connect(&document.focus(), &Focus::litChanged, this, &ConstraintModel::update);
}

void ConstraintModel::setFilter(const QString& words) {
    filter_ = words.split(' ', Qt::SkipEmptyParts);
    update();
}

const Finding* ConstraintModel::finding(std::size_t id) const {
    return document_.result() ? document_.result()->find(id) : nullptr;
}

QString ConstraintModel::detailsOf(const Finding& finding) const {
    QString details = qt(findingDetails(finding, *document_.result()));
    if (!finding.note.empty())
        details += ". " + qt(oneLine(finding.note));
    if (finding.constraint.region > 0)
        details.prepend(tr("region %1, ").arg(finding.constraint.region));
    if (finding.isPinned)
        details.prepend(tr("pinned, "));
    if (document_.decision() != nullptr && std::ranges::count(document_.decision()->binding, finding.id) > 0)
        details += tr(", ★ binding");
    if (std::ranges::count(document_.result()->contradiction, finding.id) > 0)
        details.prepend(tr("contradictory, "));
    return details;
}

QString ConstraintModel::textOf(std::size_t id) const {
    if (const Finding* found = finding(id))
        return qt(document_.result()->textOf(*found));
    const auto own = std::ranges::find(document_.state().edits.own, id, &Finding::id);
    if (own != document_.state().edits.own.end() && !own->wording.empty())
        return qt(own->wording);
    const Line* line = document_.line(id);
    return line ? qt(constraintText(line->constraint, document_.data()->points.names())) : QString();
}

void ConstraintModel::fold(const QModelIndex& index) {
    if (!index.isValid() || !rows_[index.row()].isHeading)
        return;
    isFolded_.at(rows_[index.row()].section) = rows_[index.row()].text.startsWith("▾");
    update();
}

std::vector<ConstraintModel::Row> ConstraintModel::entries() const {
    std::vector<Row> all;
    if (const Result* result = document_.result())
        for (const Finding* each : result->listed()) {
            Row& row = all.emplace_back(Row{each->id, shortened(qt(oneLine(result->textOf(*each)))),
                                            detailsOf(*each), qt(oneLine(each->title)),
                                            static_cast<std::size_t>(sectionOf(*each))});
            // A rule over arrays reads best in words, with its formula in small print.
            if (!each->gloss.empty())
                row.details.prepend(typeset(std::exchange(row.text, qt(oneLine(each->gloss)))) + '\n');
        }
    else
        for (const Line& line : document_.lines())
            if (!line.isFading)
                all.push_back(
                    {line.id,
                     shortened(line.id < Edits::firstOwnId
                                   ? qt(constraintText(roughly(line.constraint, document_.data()->points),
                                                       document_.data()->points.names()))
                                   : textOf(line.id))});
    std::erase_if(all, [this](const Row& row) {
        const QString words = row.text + ' ' + row.title + ' ' + row.details.section(", applies", 0, 0);
        return !std::ranges::all_of(
            filter_, [&](const QString& word) { return words.contains(word, Qt::CaseInsensitive); });
    });
    return all;
}

std::vector<ConstraintModel::Row> ConstraintModel::underHeadings(const std::vector<Row>& entries) const {
    constexpr std::size_t mostInSight = 12;
    if (entries.size() <= mostInSight || !filter_.isEmpty() || document_.refined() == nullptr)
        return entries;
    const std::array titles{tr("Laws"), tr("Envelopes"), tr("Each column")};
    std::vector<Row> rows;
    for (std::size_t section = 0; section < titles.size(); ++section) {
        const auto count = std::ranges::count(entries, section, &Row::section);
        const bool isFolded = section > 0 && isFolded_.at(section).value_or(!rows.empty());
        if (count > 0 && section > 0)
            rows.push_back(
                {.id = SIZE_MAX - section,
                 .text = QString("%1 %2 (%3)").arg(isFolded ? "▸" : "▾", titles.at(section)).arg(count),
                 .section = section,
                 .isHeading = true});
        std::ranges::copy_if(entries, std::back_inserter(rows),
                             [&](const Row& row) { return row.section == section && !isFolded; });
    }
    return rows;
}

void ConstraintModel::update() {
    std::vector<Row> rows = underHeadings(entries());
    if (!std::ranges::equal(rows, rows_, {}, &Row::id, &Row::id)) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
        return;
    }
    const auto hasSameHeight = [](const Row& one, const Row& other) {
        return one.details == other.details && one.title == other.title &&
               (one.details.isEmpty() || one.text == other.text);
    };
    const bool resizes = !std::ranges::equal(rows, rows_, hasSameHeight);
    if (resizes)
        Q_EMIT layoutAboutToBeChanged();
    rows_ = std::move(rows);
    if (resizes)
        Q_EMIT layoutChanged();
    else if (!rows_.empty())
        Q_EMIT dataChanged(index(0), index(rowCount({}) - 1));
}

int ConstraintModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant ConstraintModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Row& row = rows_[index.row()];
    if (role == Qt::DisplayRole || role == HeadingRole)
        return role == HeadingRole ? QVariant(row.isHeading) : row.text;
    if (row.isHeading)
        return {};
    switch (role) {
    case TitleRole: return row.title;
    case Qt::DecorationRole: return document_.colours().of(row.id);
    case Qt::CheckStateRole: return document_.isOn(row.id) ? Qt::Checked : Qt::Unchecked;
    case Qt::AccessibleDescriptionRole:
    case DetailsRole: return row.details;
    case Qt::ToolTipRole: return finding(row.id) ? explanation(*finding(row.id)) : QVariant();
    case PinnedRole: return document_.state().edits.isPinned(row.id);
    case ContradictsRole:
        return document_.result() != nullptr &&
               std::ranges::count(document_.result()->contradiction, row.id) > 0;
    case LitRole: return document_.focus().lit() == row.id;
    default: return {};
    }
}

bool ConstraintModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!idAt(index) || role != Qt::CheckStateRole)
        return false;
    switchLines(document_, std::array{rows_[index.row()].id}, value.toInt() == Qt::Checked);
    return true;
}

Qt::ItemFlags ConstraintModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return Qt::NoItemFlags;
    return idAt(index) ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable
                       : Qt::ItemIsEnabled;
}

std::optional<std::size_t> ConstraintModel::idAt(const QModelIndex& index) const {
    return index.isValid() && !rows_[index.row()].isHeading ? std::optional(rows_[index.row()].id)
                                                            : std::nullopt;
}

QModelIndex ConstraintModel::indexOf(std::optional<std::size_t> id) const {
    const auto found = std::ranges::find_if(rows_, [&](const Row& row) { return row.id == id; });
    return found == rows_.end() ? QModelIndex() : index(static_cast<int>(found - rows_.begin()));
}

} // namespace fenceline::ui
