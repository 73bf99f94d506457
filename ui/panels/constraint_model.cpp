#include "ui/panels/constraint_model.h"

#include "engine/io/report.h"
#include "engine/model/text.h"
#include "ui/document/document.h"
#include "ui/text.h"
#include "ui/theme.h"

namespace fenceline::ui {

namespace {

QString explanation(const Finding& finding) {
    const std::array kinds{
        QObject::tr("An equality holds in every row, exactly or within the rounding of the cells."),
        QObject::tr(
            "A rule is short, or has a sharp edge that rows crowd up to. It may well be a law of the table."),
        QObject::tr(
            "An envelope is where the rows merely thin out. It describes them, but new rows may pass it."),
        QObject::tr("A range is one column's extent.")};
    const QString removes =
        finding.kind == Kind::Range
            ? QObject::tr("What it removes is its share of the span that the other constraints would leave "
                          "to the column.")
            : QObject::tr("What it removes is the share that it refuses of rows whose columns are shuffled.");
    return literalHtml(kinds.at(static_cast<std::size_t>(finding.kind)) +
                       (finding.kind == Kind::Equality ? "" : '\n' + removes));
}

} // namespace

ConstraintModel::ConstraintModel(Document& document, QObject* parent)
    : QAbstractListModel(parent), document_(document) {
    for (const auto signal : {&Document::linesChanged, &Document::litChanged})
        connect(&document, signal, this, &ConstraintModel::update);
}

void ConstraintModel::update() {
    const Result* result = document_.result();
    std::vector<Row> rows;
    for (const Line& line : document_.lines())
        if (!line.isFading)
            rows.push_back({line.id, qt(constraintText(line.constraint, document_.data()->points.names())),
                            result ? qt(findingDetails(result->findings[rows.size()], *result)) : QString()});
    const auto sameShape = [](const Row& one, const Row& other) {
        return one.id == other.id && one.details == other.details &&
               (one.details.isEmpty() || one.text == other.text);
    };
    if (std::ranges::equal(rows, rows_, sameShape)) {
        rows_ = std::move(rows);
        if (!rows_.empty())
            Q_EMIT dataChanged(index(0), index(rowCount({}) - 1));
        return;
    }
    beginResetModel();
    rows_ = std::move(rows);
    endResetModel();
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
    case Qt::DecorationRole: return colours::line(document_.colourOf(row.id));
    case Qt::CheckStateRole: return document_.isOn(row.id) ? Qt::Checked : Qt::Unchecked;
    case Qt::AccessibleDescriptionRole:
    case DetailsRole: return row.details;
    case Qt::ToolTipRole:
        return document_.refined() ? explanation(document_.refined()->findings[index.row()]) : QVariant();
    case LitRole: return document_.lit() != nullptr && document_.lit()->id == row.id;
    default: return {};
    }
}

bool ConstraintModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    document_.switchLine(rows_[index.row()].id, value.toInt() == Qt::Checked);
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
