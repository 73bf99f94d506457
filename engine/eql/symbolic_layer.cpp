#include "engine/eql/symbolic_layer.h"

#include "engine/measure/thresholds.h"

namespace fenceline {

SymbolicLayer::SymbolicLayer(const Points& points, PointSet rows, std::shared_ptr<const Frame> frame,
                             Direction direction)
    : cells_(std::make_shared<const PointSet>(std::move(rows))), frame_(std::move(frame)) {
    placeRows(points, direction);
}

std::shared_ptr<SymbolicLayer> SymbolicLayer::with(const SymbolicLayer& plain, const Features& units) {
    auto layer = std::make_shared<SymbolicLayer>(plain);
    layer->units_ = units;
    Columns columns = plain.frame().columns();
    for (std::size_t unit = 0; unit < units.size(); ++unit)
        columns.push_back(plain.cells().columns.size() + unit);
    layer->frame_ = std::make_shared<const Frame>(layer->lifted(plain.cells()), columns);
    if (!layer->frame_->isSolid())
        return nullptr;
    layer->placeRows(plain.training_->points, plain.training_->direction);
    return layer;
}

PointSet SymbolicLayer::lifted(PointSet points) const {
    for (const Form& unit : units_)
        points.columns.push_back(points.heights(unit));
    return points;
}

void SymbolicLayer::placeRows(const Points& points, Direction direction) {
    std::vector<Input> inputs;
    for (const std::size_t column : frame_->columns()) {
        const Term term = column < points.width() ? Term{column} : units_[column - points.width()][0];
        inputs.push_back({term.column, frame_->centre(column), 1 / frame_->deviation(column), term.curve});
    }
    training_ = std::make_shared<const TrainingRows>(points, inputs, cells_->rows, direction);
    rows_ = allRows_ = place(*cells_).cast<float>();
}

void SymbolicLayer::leaveOutOnly(const Mask& rows) {
    rows_ = allRows_;
    for (Eigen::Index row = 0; row < rows.size(); ++row)
        if (rows[row])
            leaveOut(row);
}

HalfSpace SymbolicLayer::sideOf(const Eigen::VectorXd& normal, std::span<const std::size_t> support) const {
    HalfSpace side = frame_->halfSpace(normal, support);
    for (Term& term : side.form)
        if (term.column >= cells_->columns.size())
            term = {Term::noColumn, term.coefficient, units_[term.column - cells_->columns.size()][0].curve};
    return side;
}

std::optional<Eigen::VectorXd> SymbolicLayer::normalOf(HalfSpace side) const {
    for (Term& term : side.form) {
        if (term.curve)
            term = {cells_->columns.size() +
                        (std::ranges::find(units_, Form{{term.column, 1, term.curve}}) - units_.begin()),
                    term.coefficient};
        if (std::ranges::count(frame_->allColumns(), term.column) == 0)
            return std::nullopt;
    }
    Eigen::VectorXd normal = frame_->normal(side);
    // A unit that started with no weight at all would count as masked.
    normal.array() += isPlain() ? 0 : threshold::solverTolerance;
    return normal.allFinite() && normal.dot(frame_->direction(side.form)) > 0 ? std::optional(normal)
                                                                              : std::nullopt;
}

} // namespace fenceline
