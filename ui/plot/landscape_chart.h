#pragma once

#include "engine/eql/landscape.h"
#include "ui/document/subject.h"
#include "ui/plot/chart_view.h"
#include "ui/plot/scene.h"

namespace fenceline::ui {

/// For two columns, the loss of every line by its angle and offset, with the path of each network. A click
/// selects one.
class LandscapeChart : public ChartView {
public:
    LandscapeChart(Document& document, QWidget* parent);

private:
    void refresh() override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void mousePressEvent(QMouseEvent* event) override;

    std::optional<Subject> subject() const;
    const std::vector<LossProfile>& profiles(const Subject& subject);
    QImage map(const Subject& subject);
    QPointF place(const PolarLine& polar) const;
    void drawPath(QPainter& painter, const Subject& subject, std::size_t network) const;

    Document& document_;
    Memo<std::pair<std::shared_ptr<const TrainingRows>, double>, std::vector<LossProfile>> profiles_;
};

} // namespace fenceline::ui
