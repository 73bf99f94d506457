#include "engine/refine/counterexamples.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/refine/frame.h"
#include "engine/refine/seat.h"
#include "engine/refine/simple_numbers.h"
#include "engine/refine/surroundings.h"

namespace fenceline {
namespace {

using Columns = std::vector<std::size_t>;

struct Cut {
    HalfSpace side;
    Mask refused;
    double merit = 0;
};

Cells cellsOf(std::span<const Example> examples, std::size_t width) {
    Cells cells{Eigen::MatrixXd(examples.size(), width), std::vector<std::size_t>(examples.size())};
    for (std::size_t index = 0; index < examples.size(); ++index)
        std::ranges::copy(examples[index].point, cells.values.row(index).begin());
    return cells;
}

/// The sets of columns to try a plane on.
std::vector<Columns> supports(const Columns& columns) {
    std::vector<Columns> all{columns};
    for (std::size_t first = 0; first < columns.size() && columns.size() > 2 && columns.size() <= 12; ++first)
        for (std::size_t second = first + 1; second < columns.size(); ++second)
            all.push_back({columns[first], columns[second]});
    return all;
}

class Cutter {
public:
    Cutter(const RowSet& rows, const Columns& freeColumns) : rows_(rows), frame_(rows.cells(), freeColumns) {
        if (frame_.isSolid())
            placed_ = frame_.place(rows.cells());
    }

    /// Nothing if the example lies within the rows' hull.
    std::optional<Cut> bestCut(const Cells& examples, Eigen::Index example) const {
        if (!frame_.isSolid())
            return std::nullopt;
        const Eigen::MatrixXd targets = frame_.place(examples);
        std::optional<Cut> best;
        for (const Columns& support : supports(frame_.columns())) {
            Seater seater(placed_, frame_.basis(support), targets.row(example));
            Eigen::VectorXd target = targets.row(example);
            for (int round = 0; round < 3; ++round) {
                const Eigen::VectorXd normal = seater.seat(target);
                const Mask refused = (targets * normal).array() > 1 + 1e-7;
                // A plane that clears the examples by more leaves more room for the rows to come. A short one
                // may clear them by a little less.
                const double merit =
                    ((targets * normal).array() - 1).max(0).sqrt().sum() * (support.size() == 2 ? 1.1 : 1);
                if (!refused[example])
                    break;
                if (!best || merit >= best->merit)
                    best = Cut{frame_.halfSpace(normal, support), refused, merit};
                target = targets.transpose() * refused.cast<double>().matrix() / refused.count();
            }
            if (!best)
                break;
        }
        return best;
    }

    /// In the simplest numbers that still part the same examples from the rows, by at least half as much.
    Form written(const Cut& cut, const Cells& examples) const {
        const Cells refused = pointsWhere(cut.refused, examples);
        const auto margin = [&](const Form& form) {
            const Eigen::VectorXd heights = rows_.cells().heights(form);
            return (refused.heights(form).minCoeff() - heights.maxCoeff()) /
                   (heights.maxCoeff() - heights.mean());
        };
        const auto parts = [&, least = margin(cut.side.form) / 2](const Form& form) {
            return margin(form) > least;
        };
        const auto& extents = rows_.points().extents();
        for (const Writing& writing : wholeWritings(cut.side.form, extents, 12))
            if (parts(writing.form))
                return writing.form;
        return decimalWriting(cut.side.form, weightiest(cut.side.form, extents), extents, parts);
    }

private:
    const RowSet& rows_;
    Frame frame_;
    Eigen::MatrixXd placed_;
};

double topOf(const Side& side, const RowSet& rows) {
    return (side.isLaw ? side.limit : rows.top(side.form, 1)[0].height) + rows.noise(side.form);
}

void setCeilings(std::vector<Side>& sides, const Cells& examples, const RowSet& rows) {
    Eigen::MatrixXd heights(examples.values.rows(), sides.size());
    Eigen::MatrixXd distances(examples.values.rows(), sides.size());
    for (Eigen::Index index = 0; index < std::ssize(sides); ++index) {
        const Side& side = sides[index];
        const double top = topOf(side, rows);
        heights.col(index) = examples.heights(side.form);
        distances.col(index) =
            (heights.col(index).array() - top) / (top - rows.cells().heights(side.form).mean());
    }
    for (Eigen::Index example = 0; example < heights.rows() && !sides.empty(); ++example) {
        Eigen::Index farthest = 0;
        if (!distances.row(example).hasNaN() && distances.row(example).maxCoeff(&farthest) > 0)
            sides[farthest].ceiling = std::min(sides[farthest].ceiling, heights(example, farthest));
    }
}

} // namespace

void keepOut(std::span<const Example> examples, std::vector<Side>& sides, const RowSet& rows,
             const Columns& freeColumns, Reporter& reporter) {
    constexpr Eigen::Index triedAtOnce = 24;
    if (examples.empty())
        return;
    const Cells all = cellsOf(examples, rows.points().width());
    Cells inside = all;
    const auto dropThoseBeyond = [&](const Side& side) {
        inside = pointsWhere(!refusedBy({side.form, topOf(side, rows)}, inside), inside);
    };
    std::ranges::for_each(sides, dropThoseBeyond);

    const Cutter cutter(rows, freeColumns);
    while (!inside.rows.empty()) {
        stopIfAsked();
        std::vector<std::optional<Cut>> cuts(std::min(triedAtOnce, inside.values.rows()));
        parallelFor(cuts.size(), [&](std::size_t index) {
            cuts[index] = cutter.bestCut(inside, static_cast<Eigen::Index>(index));
        });
        const std::optional<Cut> best =
            std::ranges::max(cuts, {}, [](const std::optional<Cut>& cut) { return cut ? cut->merit : 0; });
        Mask isSettled = best ? best->refused : Mask::Constant(inside.values.rows(), false);
        for (Eigen::Index index = 0; index < std::ssize(cuts); ++index)
            isSettled[index] = isSettled[index] || !cuts[index];
        if (best) {
            const Form form = cutter.written(*best, inside);
            sides.push_back({.form = form,
                             .limit = rows.top(form, 1)[0].height,
                             .kind = Kind::Rule,
                             .origin = Origin::Counterexample,
                             .id = reporter.newId()});
        }
        inside = pointsWhere(!isSettled, inside);
    }
    setCeilings(sides, all, rows);
    // Where there are examples enough, a plane that barely paid and excludes none of them was most likely
    // chance.
    if (examples.size() >= rows.count() / 2)
        std::erase_if(sides, [](const Side& side) { return side.doubt > 0.05 && std::isinf(side.ceiling); });
}

} // namespace fenceline
