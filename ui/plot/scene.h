#pragma once

#include "ui/memo.h"
#include "ui/plot/legend.h"
#include "ui/plot/marks.h"
#include "ui/plot/row_look.h"

#include <QPen>

class QWidget;

namespace fenceline::ui {

class Document;
struct Data;

/// One side of a constraint, as it is to be drawn.
struct Stroke {
    enum class Role : std::uint8_t { Bound, Ghost, Fading, Kept, Truth, Network };

    std::size_t id = 0;
    Boundary boundary;
    QColor colour;
    double strength = 1; ///< Lower for lines that stand back.
    Role role = Role::Bound;
    bool isLit = false;
    bool isUpper = false;
    std::size_t region = 0;
    std::optional<HalfSpace> curve; ///< If it is one, the boundary means nothing.
};

/// The sign of the optimum.
void drawStar(QPainter& painter, QPointF centre);

bool showsDates(const Document& document);
bool hidesChosenColumns(const Document& document);
/// Lines in training use all columns, and a curve on a hidden column has no shadow that can be traced.
bool hasShadow(const Document& document);
/// Whether the plot has hidden columns and holds them still.
bool showsSlice(const Document& document);

/// Whether there is a refined result, and the region of its network has a true outline in this view.
bool canOutlineNetwork(const Document& document);

void repaintOnChange(const Document& document, QWidget* plot);

/// What the flat and the solid plot both show of a document.
class Scene {
public:
    Scene(const Document& document, QWidget& surface) : document_(document), surface_(surface) {}

    /// Follows the document's view. Returns whether the axes changed, which also fits them. A change of rows
    /// leaves them be.
    bool follow(std::size_t axes);
    void fit() { view = fitted_; }
    const Viewport& fitted() const { return fitted_; }

    /// If the view asks for it, widens axes of these lengths until a unit is as long on each.
    void equalise(const std::array<double, 3>& lengths);
    bool showsOneLine() const;

    /// The lit one comes last. A shadow has only the lines that are true of every point drawn.
    std::vector<Stroke> strokes() const;
    /// The model, the result that was kept for comparison, and if they are wanted the truth and the network's
    /// own region.
    enum class Layer : std::uint8_t { Model, Kept, Truth, Network };
    /// One of a layer's regions.
    struct Piece {
        std::vector<Boundary> shadowWalls; ///< What the hidden columns add.
        std::vector<Constraint> drawn;
    };
    std::vector<Piece> piecesOf(Layer layer);
    /// The piece's shadow walls and straight sides.
    std::vector<Boundary> wallsOf(const Piece& piece) const;
    /// Curves that move are traced more coarsely.
    std::size_t fineness() const;
    /// The rows with their marks. They are kept between frames, as mostly only the lines move.
    const Raster& rows(const QRectF& area, double pixelRatio, const Projection& projection);
    /// The selected line's pulls, the optimum, the question and the probes and the legends.
    void drawOverlays(QPainter& painter, const QRectF& area, const Projection& projection, bool showsNetwork);

    Viewport view;

private:
    using DataPointer = std::shared_ptr<const Data>;
    using Place = std::tuple<std::vector<Axis>, Projection, QSize>;
    using CloudKey = std::tuple<DataPointer, RowStyle, Place, QColor>;
    using Walls =
        Memo<std::pair<std::vector<Constraint>, std::vector<Axis>>, std::vector<std::vector<Boundary>>>;

    std::vector<Constraint> constraintsOf(Layer layer) const;
    void addStrokes(const Constraint& constraint, Stroke pen, std::vector<Stroke>& all) const;
    /// The probes, the pulls, the optimum and the question. They have no place on an axis of dates.
    void drawPoints(QPainter& painter, const QRectF& area, const Projection& projection,
                    InSight& inSight) const;
    bool isFitted() const;
    /// Each as an arrow at the edge.
    void drawFarRows(QPainter& painter, const QRectF& area, const Projection& projection) const;
    RowStyle style() const;
    const RowLook& look();

    const Document& document_;
    QWidget& surface_;
    Viewport fitted_;
    std::tuple<DataPointer, std::vector<std::size_t>, std::optional<Constraint>> followed_;
    std::array<Walls, 4> walls_;
    Memo<std::pair<DataPointer, RowStyle>, RowLook> look_;
    Memo<CloudKey, Raster> cloud_;
    Memo<std::pair<CloudKey, std::vector<Marks>>, Raster> marked_;
    bool hadEqualScales_ = false;
    bool hasWaited_ = false;
    std::optional<std::pair<Place, Raster>> outdated_; ///< The rows before they changed.
};

} // namespace fenceline::ui
