#include "ui/panels/constraint_model.h"

#include "engine/io/report.h"
#include "engine/model/text.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/text.h"

namespace fenceline::ui {

namespace {

QString explanation(const Finding& finding) {
    const std::array kinds{
        QObject::tr("An equality holds in every row, exactly or within the rounding of the cells."),
        QObject::tr(
            "A rule is short, or has a sharp edge that rows crowd up to. It may well be a law of the table."),
        QObject::tr(
            "An envelope is where the rows merely thin out. It describes them, but new rows may pass it."),
        QObject::tr("A range is one column's extent."),
        QObject::tr("A candidate is a network's line as it was trained."),
        QObject::tr(
            "You typed or edited this. It stays through every run. Pin it to have runs learn around it.")};
    const QString removes =
        finding.kind == Kind::Range
            ? QObject::tr("What it removes is its share of the span that the other constraints would leave "
                          "to the column.")
            : QObject::tr("What it removes is the share that it refuses of rows whose columns are shuffled.");
    return literalHtml(kinds.at(static_cast<std::size_t>(finding.kind)) +
                       (finding.kind == Kind::Equality || finding.kind > Kind::Range ? "" : '\n' + removes));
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
    if (finding.constraint.region > 0)
        details.prepend(tr("region %1, ").arg(finding.constraint.region));
    if (finding.isPinned)
        details.prepend(tr("pinned, "));
    if (document_.solution() != nullptr && std::ranges::count(document_.solution()->binding, finding.id) > 0)
        details += tr(", ★ binding");
    if (std::ranges::count(document_.result()->contradiction, finding.id) > 0)
        details.prepend(tr("contradictory, "));
    return details;
}

void ConstraintModel::update() {
    std::vector<Row> rows;
    for (const Line& line : document_.lines()) {
        const Row row{line.id,
                      shortened(qt(constraintText(line.constraint, document_.data()->points.names()))),
                      finding(line.id) ? detailsOf(*finding(line.id)) : QString()};
        const auto isHeld = [&](const QString& word) {
            return (row.text + ' ' + row.details.section(',', 0, 1)).contains(word, Qt::CaseInsensitive);
        };
        if (!line.isFading && std::ranges::all_of(filter_, isHeld))
            rows.push_back(row);
    }
    if (!std::ranges::equal(rows, rows_, {}, &Row::id, &Row::id)) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
        return;
    }
    const auto hasSameHeight = [](const Row& one, const Row& other) {
        return one.details == other.details && (one.details.isEmpty() || one.text == other.text);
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
    switch (role) {
    case Qt::DisplayRole: return row.text;
    case Qt::DecorationRole: return document_.colours().of(row.id);
    case Qt::CheckStateRole: return document_.isOn(row.id) ? Qt::Checked : Qt::Unchecked;
    case Qt::AccessibleDescriptionRole:
    case DetailsRole: return row.details;
    case Qt::ToolTipRole: return finding(row.id) ? explanation(*finding(row.id)) : QVariant();
    case PinnedRole: return document_.state().edits.isPinned(row.id);
    case ContradictsRole:
        return document_.result() != nullptr &&
               std::ranges::count(document_.result()->contradiction, row.id) > 0;
    case LitRole: return document_.lit() != nullptr && document_.lit()->id == row.id;
    default: return {};
    }
}

bool ConstraintModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    switchLines(document_, std::array{rows_[index.row()].id}, value.toInt() == Qt::Checked);
    return true;
}

Qt::ItemFlags ConstraintModel::flags(const QModelIndex& index) const {
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable
                           : Qt::NoItemFlags;
}

std::optional<std::size_t> ConstraintModel::idAt(const QModelIndex& index) const {
    return index.isValid() ? std::optional(rows_[index.row()].id) : std::nullopt;
}

QModelIndex ConstraintModel::indexOf(std::optional<std::size_t> id) const {
    const auto found = std::ranges::find_if(rows_, [&](const Row& row) { return row.id == id; });
    return found == rows_.end() ? QModelIndex() : index(static_cast<int>(found - rows_.begin()));
}

} // namespace fenceline::ui
