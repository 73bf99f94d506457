#include "ui/plot/pair_matrix.h"

#include "engine/base/parallel.h"
#include "engine/geometry/contour.h"
#include "engine/geometry/shadow.h"
#include "ui/document/document.h"
#include "ui/keys.h"
#include "ui/plot/cloud.h"
#include "ui/plot/figure.h"
#include "ui/text.h"
#include "ui/theme.h"

#include <QDeadlineTimer>
#include <QMouseEvent>
#include <QPainter>

namespace fenceline::ui {
namespace {

constexpr int matrixMargin = 10;
/// Smaller cells have no room for more than the points.
constexpr int leastDetailedHeight = 14;

} // namespace

PairMatrix::PairMatrix(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    setAccessibleName(tr("Pair matrix"));
    setAccessibleDescription(tr("The arrow keys choose a pair of columns, and Enter opens it."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    keepArrowKeys(this);
    repaintOnChange(document, this);
    connect(&document, &Document::dataChanged, this, [this] {
        current_ = {0, 1};
        clouds_ = {};
        axes_ = {};
        shadowed_.clear();
        shadows_.clear();
    });
    tracing_.setSingleShot(true);
    connect(&tracing_, &QTimer::timeout, this, &PairMatrix::traceShadows);
}

std::size_t PairMatrix::mostRows(std::size_t width) {
    width = std::min(width, mostColumnsInSight);
    return std::max<std::size_t>(2000, 4'000'000 / (width * width));
}

int PairMatrix::columns() const {
    return document_.data() ? static_cast<int>(std::min(document_.data()->points.width(), mostColumnsInSight))
                            : 0;
}

std::size_t PairMatrix::columnAt(int place) const {
    return document_.view().firstPaired(document_.data()->points.width()) + place;
}

std::vector<PairMatrix::Relation> PairMatrix::relations() const {
    std::vector<Relation> all;
    for (const Line& line : document_.lines())
        if (std::vector<std::size_t> used = columnsOf(line.constraint.form);
            !line.isFading && document_.isOn(line.id) &&
            std::ranges::lower_bound(used, columnAt(columns())) -
                    std::ranges::lower_bound(used, columnAt(0)) >=
                2)
            all.emplace_back(&line, std::move(used));
    return all;
}

std::vector<QPoint> PairMatrix::pairs() const {
    std::vector<QPoint> all;
    for (int up = 1; up < columns(); ++up)
        for (int across = 0; across < up; ++across)
            all.emplace_back(across, up);
    return all;
}

QRect PairMatrix::cell(QPoint pair) const {
    const int names = fontMetrics().height() + 2;
    const int across = std::max(2, (width() - 2 * matrixMargin - 8 * names) / std::max(1, columns() - 1));
    const int down = std::max(2, (height() - 2 * matrixMargin - names) / std::max(1, columns() - 1));
    const int gap = down < leastDetailedHeight ? 1 : 3;
    return {matrixMargin + pair.x() * across, matrixMargin + names + (pair.y() - 1) * down, across - gap,
            down - gap};
}

std::optional<QPoint> PairMatrix::pairAt(QPoint position) const {
    for (const QPoint pair : pairs())
        if (cell(pair).contains(position))
            return pair;
    return std::nullopt;
}

Viewport PairMatrix::viewOf(QPoint pair) const {
    const Points& points = document_.data()->points;
    const std::vector<Axis>& all = axes_.get({document_.state().data, columnAt(0)}, [&] {
        std::vector<Axis> axes(columns());
        for (int place = 0; place < columns(); ++place)
            axes[place] = columnView(points, std::array{columnAt(place)}).axes[0];
        return axes;
    });
    return {{all[pair.x()], all[pair.y()]}, meansOf(points.extents())};
}

void PairMatrix::open(QPoint pair) {
    document_.changeView([this, pair](ViewState& view) {
        view.mode = ViewState::Mode::Flat;
        view.setAxis(0, columnAt(pair.x()));
        view.setAxis(1, columnAt(pair.y()));
    });
}

bool PairMatrix::event(QEvent* event) {
    const bool isMouse = event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease;
    if (!isMouse)
        return QWidget::event(event);
    const auto& mouse = static_cast<const QMouseEvent&>(*event);
    const std::optional<QPoint> pair = pairAt(mouse.pos());
    setCursor(pair ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (pair && std::exchange(current_, *pair) != *pair)
        update();
    if (pair && mouse.button() == Qt::LeftButton)
        open(*pair);
    return true;
}

void PairMatrix::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const auto step = [key](int back, int forth) {
        return static_cast<int>(key == forth) - static_cast<int>(key == back);
    };
    current_.setY(std::clamp(current_.y() + step(Qt::Key_Up, Qt::Key_Down), 1, columns() - 1));
    current_.setX(std::clamp(current_.x() + step(Qt::Key_Left, Qt::Key_Right), 0, current_.y() - 1));
    update();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        open(current_);
}

std::vector<Raster> PairMatrix::clouds(const RowStyle& style) const {
    const Points sample = document_.data()->points.thinned(mostRows(columns()));
    const RowLook look(sample, *document_.data()->table, style);
    const QSize size = cell({0, 1}).size();
    const double ratio = pixelRatioOf(*this);
    const Cloud cloud(sample, look);
    const std::vector<QPoint> cells = pairs();
    std::vector<Raster> all(cells.size());
    parallelFor(all.size(), [&](std::size_t index) {
        all[index] = Raster(size, ratio);
        cloud.draw(all[index], viewOf(cells[index]), Projection::onto(QRectF({}, size * ratio)));
    });
    return all;
}

void PairMatrix::traceShadows() {
    const std::vector<QPoint> all = pairs();
    const QDeadlineTimer deadline(12);
    while (shadows_.size() < all.size() && !shadowed_.empty() && !deadline.hasExpired()) {
        const Viewport view = viewOf(all[shadows_.size()]);
        std::vector<Polygon>& parts = shadows_.emplace_back();
        for (const std::vector<Constraint>& piece : pieces(shadowed_)) {
            std::vector<Boundary> walls = shadowWalls(piece, document_.data()->points.extents(), view);
            for (Boundary& wall : walls)
                wall = view.place(wall);
            for (const HalfSpace& side : halfSpaces(piece))
                if (view.shows(side.form))
                    walls.push_back(view.slice(side));
            parts.push_back(clip(unitSquare(), walls));
        }
    }
    update();
}

void PairMatrix::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (columns() < 2)
        return;
    const bool isDetailed = cell({0, 1}).height() >= leastDetailedHeight;
    std::vector<Constraint> constraints =
        document_.refined() != nullptr && isDetailed && areLinear(document_.constraints())
            ? document_.constraints()
            : std::vector<Constraint>();
    if (constraints != shadowed_ || columnAt(0) != firstShadowed_) {
        firstShadowed_ = columnAt(0);
        shadowed_ = std::move(constraints);
        shadows_.clear();
    }
    const std::vector<QPoint> all = pairs();
    if (shadows_.size() < all.size() && !shadowed_.empty())
        tracing_.start();

    const RowStyle style = colouringOf(document_);
    const std::vector<Raster>& rows = clouds_.get(
        {document_.state().data, columnAt(0), style, size(), pixelRatioOf(*this), colours::point()},
        [&] { return clouds(style); });
    const std::vector<Marks> marks = document_.result() ? marksOf(document_) : std::vector<Marks>();
    const std::vector<Relation> related = relations();
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < all.size(); ++index)
        drawCell(painter, all[index], index, rows[index], marks, related);
    drawNames(painter);
}

void PairMatrix::drawCell(QPainter& painter, QPoint pair, std::size_t index, Raster rows,
                          std::span<const Marks> marks, std::span<const Relation> related) const {
    const QRectF area = cell(pair);
    const Projection projection = Projection::onto(area);
    const Viewport view = viewOf(pair);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::region());
    for (const Polygon& part : index < shadows_.size() ? shadows_[index] : std::vector<Polygon>())
        painter.drawPolygon(projection.polygon(part));
    drawMarks(rows, marks, document_.data()->everyRow, view,
              projection.inImage(area.topLeft(), pixelRatioOf(*this)));
    rows.paint(painter, area.topLeft());

    QPen frame(pair == current_ ? colours::selection() : colours::grid(), pair == current_ ? 2 : 1);
    for (const auto& [line, used] : related) {
        if (!std::ranges::binary_search(used, columnAt(pair.x())) ||
            !std::ranges::binary_search(used, columnAt(pair.y())))
            continue;
        const QPen pen(document_.colours().of(line->id), line == document_.lit() ? 2.6 : 1.5);
        frame = line == document_.lit() ? pen : frame;
        painter.setPen(pen);
        for (const HalfSpace& side :
             used.size() == 2 ? halfSpaces(line->constraint) : std::vector<HalfSpace>())
            for (const Polygon& path : trace(side, view, 24))
                painter.drawPolyline(projection.polygon(path));
    }
    painter.setPen(frame);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area.adjusted(-0.5, -0.5, 0.5, 0.5));
}

void PairMatrix::drawNames(QPainter& painter) const {
    // Each name stands on the diagonal: above its column of cells, and at the end of its row.
    const bool hasRoom = cell({0, 1}).height() >= fontMetrics().height() - 4;
    for (int column = 0; column < columns(); ++column) {
        const bool isCurrent = column == current_.x() || column == current_.y();
        if (!hasRoom && !isCurrent)
            continue;
        const QRect place = cell({column, column});
        const int left = place.left() + 3;
        painter.setPen(isCurrent ? colours::selection() : colours::text());
        painter.drawText(left, place.bottom() - 3,
                         fontMetrics().elidedText(qt(document_.data()->points.names()[columnAt(column)]),
                                                  Qt::ElideMiddle, width() - left - 2));
    }
}

} // namespace fenceline::ui
