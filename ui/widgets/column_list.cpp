#include "ui/widgets/column_list.h"

#include "engine/data/arrays.h"
#include "engine/data/blank_words.h"
#include "engine/data/choice.h"
#include "engine/data/date_column.h"
#include "engine/data/missing_codes.h"
#include "engine/data/typing.h"
#include "engine/model/number.h"
#include "engine/report/inspection.h"
#include "ui/arrays/array_dialog.h"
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
constexpr int barsRole = Qt::UserRole + 1;
constexpr int blanksRole = Qt::UserRole + 2;
constexpr int barCount = 12;
constexpr int barWidth = 3;

/// The shares of a sample of the rows in each stretch of its range, or with each of its most common labels.
QList<double> distributionOf(const Column& column) {
    const RowList rows = spreadRows(column.values.size(), 400);
    QList<double> bars(barCount);
    std::map<std::string, double> labels;
    std::vector<double> cells;
    for (const std::size_t row : rows)
        if (isQuantity(column.type) && !std::isnan(column.values[row]))
            cells.push_back(column.values[row]);
        else if (const std::string label = isQuantity(column.type) ? "" : column.label(row); !label.empty())
            ++labels[label];
    const Extent extent = extentOf(cells);
    for (const double cell : cells)
        ++bars[extent.span() > 0
                   ? std::min(static_cast<int>((cell - extent.min) / extent.span() * barCount), barCount - 1)
                   : 0];
    for (const auto& [label, count] : labels)
        bars.append(count);
    if (!labels.empty())
        std::ranges::sort(bars, std::greater());
    return bars.first(barCount);
}

/// With a line under it, of which the blanks take their share.
void drawDistribution(QPainter& painter, const QRect& area, const QModelIndex& index) {
    const auto bars = index.data(barsRole).value<QList<double>>();
    const double tallest = std::max(std::ranges::max(bars), 1.0);
    for (int place = 0; place < bars.size(); ++place) {
        const int height = static_cast<int>(std::ceil(bars[place] / tallest * (area.height() - 3)));
        painter.fillRect(area.left() + place * barWidth, area.bottom() - 2 - height, barWidth - 1, height,
                         colours::quietText());
    }
    const int blanks = static_cast<int>(std::ceil(index.data(blanksRole).toDouble() * area.width()));
    painter.fillRect(area.left(), area.bottom() - 1, area.width(), 2, colours::grid());
    painter.fillRect(area.left(), area.bottom() - 1, blanks == 0 ? 0 : std::max(blanks, 2), 2,
                     colours::category(1));
}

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
        if (index.data(barsRole).isValid()) {
            const int right = option.rect.right() - option.fontMetrics.horizontalAdvance("number ▾") - 8;
            name.rect.setRight(std::min(right, type.left()) - barCount * barWidth);
            drawDistribution(
                *painter,
                {name.rect.right() + 1, option.rect.top() + 2, barCount * barWidth, option.rect.height() - 3},
                index);
        }
        QStyledItemDelegate::paint(painter, name, index);
        painter->setPen(colours::quietText());
        painter->drawText(type, Qt::AlignCenter, typeText(index));
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {0, QStyledItemDelegate::sizeHint(option, index).height() + 2}; // As wide as the list.
    }
};

QString description(const Column& column) {
    QStringList lines{qt(column.name), capitalised(name(column.type))};
    if (const auto [first, last] = rangeTexts(column); !first.empty())
        lines.back() += QObject::tr(", from %1 to %2").arg(qt(first), qt(last));
    if (column.missing() > 0)
        lines.append(QObject::tr("Blank in %1, which is the orange part of its line")
                         .arg(qt(counted(column.missing(), "row"))));
    return lines.join('\n');
}

QListWidgetItem* itemOf(const Array& array, bool isUsed) {
    auto* item = new QListWidgetItem(qt(array.name));
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
    item->setCheckState(isUsed ? Qt::Checked : Qt::Unchecked);
    item->setData(typeRole, qt(array.shapeText()));
    item->setToolTip(QObject::tr("An array of %1 %2")
                         .arg(qt(array.shapeText()),
                              array.hasLabels ? QObject::tr("labels") : QObject::tr("whole numbers")));
    item->setData(Qt::AccessibleDescriptionRole, item->toolTip());
    return item;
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
    entries_.clear();
    const RowList chosen = unitedAll({&used, 1});
    const std::vector<Array> arrays = findArrays(*table_, firstRows(table_->columns.size()));
    const RowList cells = cellsOf(arrays);
    for (std::size_t index = 0; index < table_->columns.size(); ++index) {
        const Column& column = table_->columns[index];
        const bool isUsed = std::ranges::binary_search(chosen, index);
        if (std::ranges::binary_search(cells, index)) {
            for (const Array& array : arrays)
                if (array.columns[0] == index) {
                    entries_.push_back(array.columns);
                    addItem(itemOf(array, isUsed));
                }
            continue;
        }
        entries_.push_back({index});
        const std::string& reason = choice.reasons[index];
        const bool explains = !isUsed && !reason.empty();
        const bool isEmpty = column.missing() == table_->rows();
        auto* item = new QListWidgetItem(qt(column.name) + (explains ? " (" + qt(reason) + ")" : ""));
        item->setFlags(isEmpty ? Qt::ItemIsEnabled : Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
        item->setCheckState(isUsed ? Qt::Checked : Qt::Unchecked);
        if (isEmpty)
            item->setForeground(palette().brush(QPalette::Disabled, QPalette::Text));
        item->setData(typeRole, qt(name(column.type)));
        item->setData(barsRole, QVariant::fromValue(distributionOf(column)));
        item->setData(blanksRole, static_cast<double>(column.missing()) /
                                      static_cast<double>(std::max<std::size_t>(table_->rows(), 1)));
        item->setData(Qt::AccessibleDescriptionRole, item->data(typeRole));
        item->setToolTip(
            literalHtml(description(column) + (explains ? tr("\nLeft out: %1").arg(qt(reason)) : "")));
        addItem(item);
    }
    setCurrentRow(current);
    verticalScrollBar()->setValue(scrolled);
}

std::vector<std::size_t> ColumnList::checked() const {
    std::vector<RowList> lists;
    for (int row = 0; row < count(); ++row)
        if (item(row)->checkState() == Qt::Checked)
            lists.push_back(entries_[row]);
    return unitedAll(lists);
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
    const RowList columns = entries_[index.row()];
    auto* menu = new QMenu(this);
    menu->setObjectName("column-menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (columns.size() == 1)
        addTypes(*menu, columns[0]);
    menu->addSeparator();
    menu->addAction(
        columns.size() == 1 ? tr("Start an Array Here…") : tr("Rename or Reshape…"), this, [this, columns] {
            askForArray(table_, columns[0], this, [this, table = table_](const TableChange& change) {
                if (table == table_)
                    Q_EMIT changeWanted(change);
            });
        });
    if (columns.size() > 1)
        menu->addAction(tr("Separate into Columns"), this, [this, columns] {
            Q_EMIT changeWanted([columns](Table& table) {
                for (const std::size_t column : columns)
                    table.columns.at(column).element.clear();
            });
        });
    menu->popup(viewport()->mapToGlobal(typeArea(visualRect(index), index, fontMetrics()).bottomLeft()));
}

void ColumnList::addTypes(QMenu& menu, std::size_t place) {
    const Column& column = table_->columns[place];
    const auto add = [&](const QString& text, const std::function<Column(Column)>& change) {
        return menu.addAction(text, this, [this, place, change] {
            Q_EMIT changeWanted([place, change](Table& table) {
                table.columns.at(place) = change(std::move(table.columns.at(place)));
            });
        });
    };
    for (std::size_t each = 0; each < typeNames.size(); ++each) {
        const auto type = static_cast<ColumnType>(each);
        QAction* action =
            add(capitalised(name(type)), [type](Column old) { return retyped(std::move(old), type); });
        action->setCheckable(true);
        action->setChecked(type == column.type);
        action->setEnabled(type != column.type);
    }
    menu.addSeparator();
    if (dependsOnDateOrder(column))
        for (const auto& [text, order] : {std::pair{tr("Date, Day First"), DateOrder::DayFirst},
                                          {tr("Date, Month First"), DateOrder::MonthFirst},
                                          {tr("Date, Year First"), DateOrder::YearFirst}})
            add(text,
                [order = order](Column old) { return retyped(std::move(old), ColumnType::Date, order); });
    const auto addSwitches = [&](const QString& text, const std::vector<std::string>& words) {
        for (const std::string& word : words)
            add(text.arg(qt(word)), [word](Column old) {
                std::vector<std::string> labels = old.conventions.labelWords;
                if (std::erase(labels, word) == 0)
                    labels.push_back(word);
                setLabelWords(old, std::move(labels));
                return old;
            });
    };
    if (!isQuantity(column.type)) {
        addSwitches(tr("Read %1 as a Label"), wordsReadAsBlanks(column));
        addSwitches(tr("Read %1 as a Blank"), column.conventions.labelWords);
    }
    const bool hasCodes = !column.missingCodes.empty();
    if (const std::vector<double> codes = hasCodes ? column.codeValues() : findMissingCodes(column);
        !codes.empty())
        add((hasCodes ? tr("Read %1 as a Number") : tr("Read %1 as a Blank")).arg(qt(codesText(codes))),
            [wanted = hasCodes ? std::vector<double>() : codes](Column old) {
                setMissingCodes(old, wanted);
                return old;
            });
}

} // namespace fenceline::ui
