#pragma once

#include "ui/plot/chart_view.h"

namespace fenceline {
struct Proof;
}

namespace fenceline::ui {

/// A proof's points and lines. The proof must outlive it.
class ProofScatter : public ChartView {
public:
    ProofScatter(const Proof& proof, QWidget* parent) : ChartView(parent), proof_(proof) {}

    void refresh() override;

private:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

    const Proof& proof_;
};

} // namespace fenceline::ui
