#include "ui/plot/drawing.h"

#include "engine/base/random.h"
#include "engine/model/number.h"
#include "ui/document/commands.h"
#include "ui/document/document.h"
#include "ui/plot/picking.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace fenceline::ui {
namespace {

constexpr double brushRadius = 18;

std::vector<double> roundPointUnder(const Navigable& plot, QPointF position) {
    std::vector<double> point = plot.pointUnder(position);
    for (const Axis& axis : plot.view().axes) {
        double& value = point[axis.form.front().column];
        value = roundTo(value, decade(axis.radius) - 4);
    }
    return point;
}

class Paint : public Sketch {
public:
    Paint(Document& document, const Navigable& plot, QWidget* surface, QPointF start)
        : Sketch(surface, start), document_(document), plot_(plot), random_(document.data()->table->rows()),
          dabbed_(start) {
        dab();
    }

    void move(QPointF position) override {
        // Dabs are evenly spaced, so the density does not depend on the mouse's speed.
        for (QLineF way(dabbed_, position); way.length() >= brushRadius / 2; way.setP1(dabbed_)) {
            dabbed_ = way.pointAt(brushRadius / 2 / way.length());
            dab();
        }
        Sketch::move(position);
    }

    void finish() override {
        std::vector<std::vector<double>> rows;
        for (const QPointF dot : dots_)
            rows.push_back(roundPointUnder(plot_, dot));
        addRows(document_, rows);
    }

private:
    void dab() {
        for (int dot = 0; dot < 3; ++dot) {
            const double radius = brushRadius * std::sqrt(random_.uniform());
            dots_.append(dabbed_ + QLineF::fromPolar(radius, random_.uniform(0, 360)).p2());
        }
    }

    void draw(QPainter& painter) const override {
        painter.setPen(QPen(colours::point(), 5, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoints(dots_);
    }

    Document& document_;
    const Navigable& plot_;
    Random random_;
    QPointF dabbed_;
    QPolygonF dots_;
};

class Erase : public Sketch {
public:
    Erase(Document& document, const Navigable& plot, QWidget* surface, QPointF start)
        : Sketch(surface, start), document_(document), plot_(plot) {}

    void finish() override { removeRows(document_, rowsWithin(*document_.data(), plot_, swept())); }

private:
    QPainterPath swept() const {
        QPainterPath trail(path().front() + QPointF(0.1, 0));
        for (const QPointF point : path())
            trail.lineTo(point);
        return QPainterPathStroker(
                   QPen(Qt::black, 2 * brushRadius, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin))
            .createStroke(trail);
    }

    void draw(QPainter& painter) const override {
        painter.fillPath(swept(), colours::withAlpha(colours::violation(), 0.25));
    }

    Document& document_;
    const Navigable& plot_;
};

class Start : public Sketch {
public:
    Start(Document& document, const Navigable& plot, QWidget* surface, QPointF start)
        : Sketch(surface, start), document_(document), plot_(plot) {}

    void finish() override {
        if (QLineF(path().front(), path().back()).length() < pickingReach)
            return;
        const std::vector<double> from = roundPointUnder(plot_, path().front());
        const std::vector<double> to = roundPointUnder(plot_, path().back());
        const Form form = formOf(std::array{to[1] - from[1], from[0] - to[0]});
        const double bound = valueAt(form, from);
        const bool isAbove = valueAt(form, meansOf(document_.data()->points.extents())) > bound;
        startFrom(document_, isAbove ? Constraint{form, bound} : Constraint{form, -infinity, bound});
    }

private:
    void draw(QPainter& painter) const override {
        painter.setPen(QPen(document_.colours().of(0), 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(path().front(), path().back());
    }

    Document& document_;
    const Navigable& plot_;
};

} // namespace

std::unique_ptr<Gesture> painting(Document& document, const Navigable& plot, QWidget* surface,
                                  QPointF start) {
    return std::make_unique<Paint>(document, plot, surface, start);
}

std::unique_ptr<Gesture> erasing(Document& document, const Navigable& plot, QWidget* surface, QPointF start) {
    return std::make_unique<Erase>(document, plot, surface, start);
}

std::unique_ptr<Gesture> drawingStart(Document& document, const Navigable& plot, QWidget* surface,
                                      QPointF start) {
    return std::make_unique<Start>(document, plot, surface, start);
}

} // namespace fenceline::ui
