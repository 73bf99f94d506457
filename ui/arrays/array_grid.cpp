#include "ui/arrays/array_grid.h"

#include "engine/data/array_naming.h"
#include "engine/model/number.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <set>

namespace fenceline::ui {
namespace {

/// A longer list is folded.
constexpr std::size_t longestLine = 25;
constexpr std::size_t mostColoured = 40;

/// By how common each is, so that the commonest, which is usually "nothing", has no colour.
std::map<std::string, std::size_t> labelsOf(const Array& array, const CodedTable& table) {
    std::map<std::string, std::size_t> counts;
    for (const std::size_t row : spreadRows(table.rows(), 50))
        for (const std::size_t column : array.columns)
            ++counts[table[column].label(row)];
    const std::string commonest =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
    for (std::size_t number = 0; auto& [label, count] : counts)
        count = label == commonest ? 0 : ++number;
    return counts.size() > mostColoured ? decltype(counts)() : counts;
}

QString rangeText(const Extent& values) {
    return qt(numberText(values.min)) + (values.span() > 0 ? "–" + qt(numberText(values.max)) : "");
}

} // namespace

ArrayGrid::ArrayGrid(QWidget* parent) : QWidget(parent) {
    setObjectName("array-grid");
    setAccessibleName(tr("The arrays of one row"));
    setMouseTracking(true);
}

void ArrayGrid::setArrays(std::shared_ptr<const CodedTable> table, std::vector<Array> arrays) {
    table_ = std::move(table);
    arrays_ = std::move(arrays);
    labels_.clear();
    panels_.clear();
    spots_.clear();
    lit_ = {};
    hovered_.reset();
    for (std::size_t index = 0; index < arrays_.size(); ++index) {
        labels_.emplace_back(arrays_[index].hasLabels ? labelsOf(arrays_[index], *table_)
                                                      : std::map<std::string, std::size_t>());
        addPanels(index);
    }
    arrange();
}

void ArrayGrid::addPanels(std::size_t index) {
    const Array& array = arrays_[index];
    const auto headings = headingsOf(array, table_->table());
    const auto namesOn = [&](std::size_t axis) {
        QStringList names;
        std::ranges::transform(headings[axis], std::back_inserter(names), qt);
        return names;
    };
    // Of three axes, the shortest gives the layers.
    RowList axes = firstRows(array.shape.size());
    const std::size_t layered =
        axes.size() == 3 ? std::ranges::min_element(array.shape) - array.shape.begin() : axes.size();
    std::erase(axes, layered);
    const bool isList = axes.size() == 1;
    const std::size_t width =
        isList ? std::min(array.columns.size(), std::max(longestLine, array.columns.size() / 400 * 10))
               : array.shape[axes[1]];
    const std::size_t height = isList ? (array.columns.size() + width - 1) / width : array.shape[axes[0]];
    Panel panel{qt(array.name), isList ? QStringList() : namesOn(axes[0]),
                isList && height > 1 ? QStringList() : namesOn(axes.back()), static_cast<int>(width),
                static_cast<int>(height)};
    for (std::size_t line = 0; isList && height > 1 && line < height; ++line)
        panel.rowNames.append(qt(headings[0][line * width]));
    std::size_t longest =
        array.hasLabels ? 0
                        : std::max(numberText(array.extent.min).size(), numberText(array.extent.max).size());
    for (const auto& [label, colour] : labels_[index])
        longest = std::max(longest, label.size());
    panel.aspect = std::clamp(0.28 * static_cast<double>(longest), 1.0, 2.4);
    const std::size_t first = panels_.size();
    const bool hasLayers = layered < array.shape.size();
    for (const QString& layer : hasLayers ? namesOn(layered) : QStringList{""}) {
        QStringList indices{"*", "*"};
        indices.insert(std::min<qsizetype>(static_cast<qsizetype>(layered), 2), layer);
        panels_.emplace_back(panel).title += hasLayers ? '[' + indices.join(',') + ']' : QString();
    }
    for (std::size_t place = 0; place < array.columns.size(); ++place)
        spots_[array.columns[place]] = {
            index,
            first + (hasLayers ? array.along(place, layered) : 0),
            {static_cast<int>(isList ? place % width : array.along(place, axes[1])),
             static_cast<int>(isList ? place / width : array.along(place, axes[0]))}};
}

void ArrayGrid::showRow(const Table& table, std::size_t row, Lit lit) {
    lit_ = std::move(lit);
    for (auto& [column, spot] : spots_) {
        const Array& array = arrays_[spot.array];
        const std::string label = table.columns[column].label(row);
        spot.text = qt(oneLine(label));
        const auto known = labels_[spot.array].find(label);
        const double share =
            (table.columns[column].values[row] - array.extent.min) / std::max(1.0, array.extent.span());
        if (array.hasLabels)
            spot.colour = known == labels_[spot.array].end() || known->second == 0
                              ? QColor(Qt::transparent)
                              : colours::withAlpha(colours::category(known->second - 1), 0.4);
        else
            spot.colour = colours::withAlpha(colours::point(),
                                             std::isnan(share) ? 0 : 0.5 * std::clamp(share, 0.0, 1.0));
    }
    setAccessibleDescription(marginTexts().join(' '));
    update();
}

/// Lays the panels out in lines, with cells of this height.
bool ArrayGrid::fits(int size) {
    const int line = fontMetrics().height();
    QPoint next;
    int bottom = 0;
    int right = 0;
    for (Panel& panel : panels_) {
        int left = line / 2;
        for (const QString& name : panel.rowNames)
            left = std::clamp(fontMetrics().horizontalAdvance(name) + line / 2, left, 7 * line);
        panel.cell = {static_cast<int>(size * panel.aspect), size};
        const QSize whole(left + panel.width * panel.cell.width() + 5 * line / 2,
                          panel.height * size + 4 * line);
        if (next.x() > 0 && next.x() + whole.width() > width())
            next = {0, bottom};
        panel.origin = next + QPoint(left, 9 * line / 4);
        next.rx() += whole.width();
        right = std::max(right, next.x());
        bottom = std::max(bottom, next.y() + whole.height());
    }
    for (Panel& panel : panels_)
        panel.origin += QPoint(std::max(0, width() - right) / 2, std::max(0, height() - bottom) / 3);
    return right <= width() && bottom <= height();
}

void ArrayGrid::arrange() {
    int size = 5 * fontMetrics().height() / 2;
    while (!fits(size) && size > 1)
        --size;
}

QRect ArrayGrid::rectAt(std::size_t panel, QPoint place) const {
    const QSize cell = panels_[panel].cell;
    return {panels_[panel].origin + QPoint(place.x() * cell.width(), place.y() * cell.height()), cell};
}

QRect ArrayGrid::rectOf(std::size_t column) const {
    const auto spot = spots_.find(column);
    return spot == spots_.end() ? QRect() : rectAt(spot->second.panel, spot->second.place);
}

std::map<ArrayGrid::MarginPlace, ArrayGrid::Margin> ArrayGrid::margins() const {
    std::map<MarginPlace, Margin> all;
    for (const SliceSight& sight : lit_.rule) {
        std::set<MarginPlace> beside;
        std::set<MarginPlace> below;
        for (const std::size_t column : sight.slice->columns)
            if (const auto found = spots_.find(column); found != spots_.end()) {
                const Spot& spot = found->second;
                beside.emplace(spot.panel, panels_[spot.panel].width, spot.place.y());
                below.emplace(spot.panel, spot.place.x(), panels_[spot.panel].height);
            }
        if (!sight.value || (beside.size() == 1) == (below.size() == 1))
            continue;
        Margin& margin = all[*(beside.size() == 1 ? beside : below).begin()];
        margin = {{std::min(margin.values.min, *sight.value), std::max(margin.values.max, *sight.value)},
                  margin.isBroken || sight.isBroken};
    }
    return all;
}

QStringList ArrayGrid::marginTexts() const {
    QStringList texts;
    for (const auto& [place, margin] : margins())
        texts.append(rangeText(margin.values));
    return texts;
}

/// Slices that overlap would be a tangle, so of those it is as many as lie apart, from the pointer on.
std::vector<const SliceSight*> ArrayGrid::outlined() const {
    std::vector<const SliceSight*> all;
    for (const SliceSight& sight : lit_.rule)
        if (!hovered_ || std::ranges::binary_search(sight.slice->columns, *hovered_))
            all.push_back(&sight);
    if (hovered_ &&
        std::ranges::all_of(all, [](const SliceSight* sight) { return sight->slice->columns.size() <= 2; }))
        return all;
    std::set<std::size_t> covered;
    std::erase_if(all, [&](const SliceSight* sight) {
        const RowList& columns = sight->slice->columns;
        if (std::ranges::any_of(columns, [&](std::size_t column) { return covered.contains(column); }))
            return true;
        covered.insert(columns.begin(), columns.end());
        return false;
    });
    return all;
}

void ArrayGrid::drawHeadings(QPainter& painter) const {
    const int line = fontMetrics().height();
    for (std::size_t index = 0; index < panels_.size(); ++index) {
        const Panel& panel = panels_[index];
        painter.setPen(colours::text());
        painter.drawText(panel.origin - QPoint(0, 3 * line / 2), panel.title);
        painter.setPen(colours::quietText());
        for (int row = 0, step = (line - 3) / panel.cell.height() + 1; row < panel.rowNames.size();
             row += step)
            painter.drawText(rectAt(index, {0, row}).translated(-panel.cell.width() - line / 3, 0),
                             Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                             fontMetrics().elidedText(panel.rowNames[row], Qt::ElideRight, 6 * line));
        for (int column = 0, step = line / panel.cell.width() + 1; column < panel.columnNames.size();
             column += step)
            painter.drawText(rectAt(index, {column, -1}).translated(0, -2),
                             Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip,
                             fontMetrics().elidedText(panel.columnNames[column], Qt::ElideRight,
                                                      std::max(2 * line, step * panel.cell.width())));
    }
}

void ArrayGrid::drawCells(QPainter& painter) const {
    std::map<std::size_t, std::ptrdiff_t> uses;
    for (const SliceSight& sight : lit_.rule) {
        for (const std::size_t column : sight.slice->columns)
            uses[column] += std::ranges::count(sight.idle, column) == 0 ? 1 : 0;
    }
    for (const auto& [column, spot] : spots_) {
        const QRect cell = rectAt(spot.panel, spot.place);
        painter.setOpacity(lit_.rule.empty() || uses[column] > 0 ? 1 : 0.3);
        painter.fillRect(cell, spot.colour);
        painter.setPen(colours::text());
        const bool fitsText = fontMetrics().horizontalAdvance(spot.text) < cell.width();
        if (cell.height() >= fontMetrics().ascent() && (fitsText || arrays_[spot.array].hasLabels))
            painter.drawText(cell, Qt::AlignCenter,
                             fitsText ? spot.text
                                      : spot.text.left(cell.width() / fontMetrics().height() + 1));
        painter.setOpacity(1);
        painter.setPen(colours::grid());
        if (cell.height() > 4)
            painter.drawRect(cell);
    }
}

void ArrayGrid::drawOutline(QPainter& painter, const RowList& columns) const {
    std::set<MarginPlace> inside;
    for (const std::size_t column : columns)
        if (const auto spot = spots_.find(column); spot != spots_.end())
            inside.emplace(spot->second.panel, spot->second.place.x(), spot->second.place.y());
    for (const auto& [panel, across, down] : inside) {
        const auto inset = [&, panel = panel](int x, int y) {
            return inside.contains({panel, x, y}) ? 0 : 2;
        };
        const std::array insets{inset(across - 1, down), inset(across, down - 1), inset(across + 1, down),
                                inset(across, down + 1)};
        const QRectF cell =
            QRectF(rectAt(panel, {across, down})).adjusted(insets[0], insets[1], -insets[2], -insets[3]);
        const std::array corners{cell.bottomLeft(), cell.topLeft(), cell.topRight(), cell.bottomRight(),
                                 cell.bottomLeft()};
        for (std::size_t side = 0; side < insets.size(); ++side)
            if (insets.at(side) > 0)
                painter.drawLine(corners.at(side), corners.at(side + 1));
    }
}

void ArrayGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawHeadings(painter);
    drawCells(painter);
    painter.setPen(QPen(lit_.colour, 1.6));
    for (const SliceSight* sight : outlined())
        drawOutline(painter, sight->slice->columns);
    painter.setPen(QPen(colours::violation(), 3));
    for (const SliceSight& sight : lit_.broken)
        drawOutline(painter, sight.slice->columns);
    painter.setFont(boldened());
    for (const auto& [place, margin] : margins()) {
        const auto [panel, across, down] = place;
        const bool isBeside = across == panels_[panel].width;
        const QRect cell = rectAt(panel, {across, down});
        const QString text = rangeText(margin.values);
        painter.setPen(margin.isBroken ? colours::violation() : colours::text());
        if (margin.isBroken || (isBeside ? cell.height() >= fontMetrics().ascent() - 2
                                         : cell.width() >= fontMetrics().horizontalAdvance(text)))
            painter.drawText(cell.translated(isBeside ? 6 : 0, isBeside ? 0 : 4),
                             Qt::TextDontClip | (isBeside ? Qt::AlignLeft | Qt::AlignVCenter
                                                          : Qt::AlignHCenter | Qt::AlignTop),
                             text);
    }
}

void ArrayGrid::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ArrayGrid::mouseMoveEvent(QMouseEvent* event) {
    const auto spot = std::ranges::find_if(spots_, [&](const auto& entry) {
        return rectAt(entry.second.panel, entry.second.place).contains(event->pos());
    });
    const std::optional<std::size_t> column =
        spot == spots_.end() ? std::nullopt : std::optional(spot->first);
    if (std::exchange(hovered_, column) == column)
        return;
    QString tip = column ? QString("%1 = %2").arg(qt((*table_)[*column].name), spot->second.text) : QString();
    for (const SliceSight* sight : column ? outlined() : std::vector<const SliceSight*>())
        if (sight->value)
            tip += tr("\nIts slice comes to %1").arg(qt(numberText(*sight->value)));
    setToolTip(column ? literalHtml(tip) : QString());
    update();
}

void ArrayGrid::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    update();
}

} // namespace fenceline::ui
