#include "ui/plot/gestures.h"

#include "engine/model/number.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/plot/picking.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace fenceline::ui {
namespace {

class Pan : public Gesture {
public:
    Pan(Navigable& plot, QPointF start, bool alternate) : plot_(plot), last_(start), alternate_(alternate) {}

    void move(QPointF position) override {
        plot_.drag(position - std::exchange(last_, position), alternate_);
    }

private:
    Navigable& plot_;
    QPointF last_;
    bool alternate_;
};

class Lasso : public Sketch {
public:
    Lasso(Document& document, Navigable& plot, QWidget* surface, QPointF start, bool adds)
        : Sketch(surface, start), document_(document), plot_(plot), adds_(adds) {}

    void finish() override {
        Focus& focus = document_.focus();
        QPainterPath loop;
        loop.setFillRule(Qt::WindingFill);
        loop.addPolygon(path());
        focus.selectRows(
            united(rowsWithin(*document_.data(), plot_, loop), adds_ ? focus.rows() : RowList()));
        if (!focus.rows().empty())
            Q_EMIT focus.rowsWanted(RowFilter::Picked);
    }

private:
    void draw(QPainter& painter) const override {
        painter.setPen(QPen(colours::selection(), 1.5, Qt::DashLine));
        painter.setBrush(colours::withAlpha(colours::selection(), 0.12));
        painter.drawPolygon(path(), Qt::WindingFill);
    }

    Document& document_;
    Navigable& plot_;
    bool adds_;
};

class LineDrag : public Gesture {
public:
    LineDrag(Document& document, const Navigable& plot, const Stroke& stroke, QPointF start)
        : document_(document), data_(document.state().data), id_(stroke.id), isUpper_(stroke.isUpper),
          before_(document.line(stroke.id)->constraint), plot_(plot), start_(start) {}

    void move(QPointF position) override {
        if (document_.line(id_) == nullptr || document_.state().data != data_)
            return;
        const auto valueUnder = [this](QPointF place) {
            return valueAt(before_.form, plot_.pointUnder(place));
        };
        const double value = valueUnder(position);
        const double perPixel = std::hypot(valueUnder(position + QPointF(1, 0)) - value,
                                           valueUnder(position + QPointF(0, 1)) - value);
        // The bound is as round as the mouse is coarse.
        const double bound = roundTo((isUpper_ ? before_.upper : before_.lower) + value - valueUnder(start_),
                                     decade(4 * perPixel)) +
                             0.0;
        if (!std::isfinite(bound))
            return;
        Constraint next = before_;
        if (isUpper_ || before_.isEquality())
            next.upper = before_.isEquality() ? bound : std::max(bound, before_.lower);
        if (!isUpper_ || before_.isEquality())
            next.lower = std::min(bound, next.upper);
        if (next == document_.line(id_)->constraint)
            return;
        giveConstraints(document_, {&next, 1}, id_, gesture_);
        id_ = document_.focus().line().value_or(id_);
    }

private:
    Document& document_;
    std::shared_ptr<const Data> data_;
    std::size_t id_;
    bool isUpper_;
    Constraint before_;
    const Navigable& plot_;
    QPointF start_;
    int gesture_ = newGesture();
};

} // namespace

class Sketch::Sheet : public QWidget {
public:
    Sheet(const Sketch& sketch, QWidget* surface) : QWidget(surface), sketch_(sketch) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(surface->rect());
        show();
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        sketch_.draw(painter);
    }

    const Sketch& sketch_;
};

Sketch::Sketch(QWidget* surface, QPointF start) : path_{start}, sheet_(new Sheet(*this, surface)) {}

Sketch::~Sketch() {
    delete sheet_;
}

void Sketch::move(QPointF position) {
    path_.append(position);
    sheet_->update();
}

std::unique_ptr<Gesture> panning(Navigable& plot, QPointF start, bool alternate) {
    return std::make_unique<Pan>(plot, start, alternate);
}

std::unique_ptr<Gesture> lassoing(Document& document, Navigable& plot, QWidget* surface, QPointF start,
                                  bool adds) {
    return std::make_unique<Lasso>(document, plot, surface, start, adds);
}

std::unique_ptr<Gesture> draggingLine(Document& document, Navigable& plot, const Stroke& stroke,
                                      QPointF start) {
    return std::make_unique<LineDrag>(document, plot, stroke, start);
}

} // namespace fenceline::ui
