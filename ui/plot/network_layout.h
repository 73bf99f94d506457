#pragma once

#include "engine/eql/training_rows.h"

#include <QFontMetrics>
#include <QPainterPath>

namespace fenceline::ui {

/// Where the parts of a network's diagram lie.
struct NetworkLayout {
    struct Node {
        QRectF box;
        QString name;
    };
    /// A weight, or the output's bias.
    struct Wire {
        std::size_t parameter = 0;
        QPainterPath path;
        QRectF number;
    };

    NetworkLayout(const Network& network, const TrainingRows& training, const QRectF& area,
                  const QFontMetrics& metrics);

    /// By its number, if that is shown, or else by its path. Null if none is near.
    const Wire* wireAt(QPointF position) const;

    std::vector<Node> nodes;
    std::vector<Wire> wires;
    bool hasRoomForNumbers = true;
};

/// The column, or the curved unit, that it is a scaled copy of.
QString nameOf(const Input& input, const TrainingRows& training);

} // namespace fenceline::ui
