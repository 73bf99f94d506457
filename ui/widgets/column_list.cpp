#include "ui/widgets/column_list.h"

#include "engine/data/choice.h"
#include "engine/data/date_column.h"
#include "engine/data/missing_codes.h"
#include "engine/data/typing.h"
#include "engine/io/inspection.h"
#include "engine/model/number.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace fenceline::ui {
namespace {

constexpr int typeRole = Qt::UserRole;

QString typeText(const QModelIndex& index) {
    return index.data(typeRole).toString() + " ▾";
}

QRect typeArea(QRect item, const QModelIndex& index, const QFontMetrics& metrics) {
    item.setLeft(item.right() - metrics.horizontalAdvance(typeText(index)) - 8);
    return item;
}

class ColumnDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect type = typeArea(option.rect, index, option.fontMetrics);
        QStyleOptionViewItem name = option;
        name.rect.setRight(type.left());
        QStyledItemDelegate::paint(painter, name, index);
        painter->setPen(colours::quietText());
        painter->drawText(type, Qt::AlignCenter, typeText(index));
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {0, QStyledItemDelegate::sizeHint(option, index).height()}; // As wide as the list.
    }
};

QString description(const Column& column) {
    QStringList lines{qt(column.name), capitalised(name(column.type))};
    if (const auto [first, last] = rangeTexts(column); !first.empty())
        lines.back() += QObject::tr(", from %1 to %2").arg(qt(first), qt(last));
    if (column.missing() > 0)
        lines.append(QObject::tr("Missing in %1").arg(qt(counted(column.missing(), "row"))));
    return lines.join('\n');
}

} // namespace

ColumnList::ColumnList(QWidget* parent) : QListWidget(parent) {
    setObjectName("columns");
    setAccessibleName(tr("Columns to learn from"));
    setAccessibleDescription(tr("Space chooses a column, and the menu key changes its type."));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(QAbstractItemView::NoSelection);
    setItemDelegate(new ColumnDelegate(this));
}

void ColumnList::showColumns(std::shared_ptr<const Table> table, const std::vector<std::size_t>& used) {
    table_ = std::move(table);
    const ColumnChoice choice = chooseColumns(*table_);
    const int scrolled = verticalScrollBar()->value();
    const int current = currentRow();
    clear();
    for (std::size_t index = 0; index < table_->columns.size(); ++index) {
        const Column& column = table_->columns[index];
        const bool isUsed = std::ranges::count(used, index) > 0;
        const std::string& reason = choice.reasons[index];
        const bool explains = !isUsed && !reason.empty();
        const bool isEmpty = column.missing() == table_->rows();
        auto* item = new QListWidgetItem(qt(column.name) + (explains ? " (" + qt(reason) + ")" : ""));
        item->setFlags(isEmpty ? Qt::ItemIsEnabled : Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
        item->setCheckState(isUsed ? Qt::Checked : Qt::Unchecked);
        if (isEmpty)
            item->setForeground(palette().brush(QPalette::Disabled, QPalette::Text));
        item->setData(typeRole, qt(name(column.type)));
        item->setData(Qt::AccessibleDescriptionRole, item->data(typeRole));
        item->setToolTip(
            literalHtml(description(column) + (explains ? tr("\nLeft out: %1").arg(qt(reason)) : "")));
        addItem(item);
    }
    setCurrentRow(current);
    verticalScrollBar()->setValue(scrolled);
}

std::vector<std::size_t> ColumnList::checked() const {
    std::vector<std::size_t> indices;
    for (int row = 0; row < count(); ++row)
        if (item(row)->checkState() == Qt::Checked)
            indices.push_back(row);
    return indices;
}

void ColumnList::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (event->button() == Qt::LeftButton &&
        typeArea(visualRect(index), index, fontMetrics()).contains(event->pos()))
        showMenu(index);
    else
        QListWidget::mousePressEvent(event);
}

void ColumnList::contextMenuEvent(QContextMenuEvent* event) {
    showMenu(event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex());
}

void ColumnList::showMenu(const QModelIndex& index) {
    if (!index.isValid())
        return;
    const std::size_t place = index.row();
    const Column& column = table_->columns[place];
    auto* menu = new QMenu(this);
    menu->setObjectName("column-menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [&](const QString& text, const ColumnChange& change) {
        return menu->addAction(text, this, [this, place, change] { Q_EMIT changeWanted(place, change); });
    };
    for (std::size_t each = 0; each < typeNames.size(); ++each) {
        const auto type = static_cast<ColumnType>(each);
        QAction* action =
            add(capitalised(name(type)), [type](Column old) { return retyped(std::move(old), type); });
        action->setCheckable(true);
        action->setChecked(type == column.type);
        action->setEnabled(type != column.type);
    }
    menu->addSeparator();
    if (dependsOnDateOrder(column))
        for (const auto& [text, order] : {std::pair{tr("Date, Day First"), DateOrder::DayFirst},
                                          {tr("Date, Month First"), DateOrder::MonthFirst},
                                          {tr("Date, Year First"), DateOrder::YearFirst}})
            add(text,
                [order = order](Column old) { return retyped(std::move(old), ColumnType::Date, order); });
    const bool hasCodes = !column.missingCodes.empty();
    if (const std::vector<double> codes = hasCodes ? column.codeValues() : findMissingCodes(column);
        !codes.empty())
        add((hasCodes ? tr("Read %1 as a Number") : tr("Read %1 as a Blank")).arg(qt(codesText(codes))),
            [wanted = hasCodes ? std::vector<double>() : codes](Column old) {
                setMissingCodes(old, wanted);
                return old;
            });
    menu->popup(viewport()->mapToGlobal(typeArea(visualRect(index), index, fontMetrics()).bottomLeft()));
}

} // namespace fenceline::ui
