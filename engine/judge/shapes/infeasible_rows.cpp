#include "engine/judge/shapes/infeasible_rows.h"

#include "engine/base/random.h"
#include "engine/geometry/frame.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// Of saying which rows are infeasible, and that not all are alike.
double priceOfLabels(std::size_t infeasible, std::size_t feasible) {
    const std::size_t odd = std::min(infeasible, feasible);
    return odd == 0
               ? 0
               : priceOfPicking(odd, infeasible + feasible) + std::log(static_cast<double>(odd) / chance);
}

std::vector<double> descending(const PointSet& points, const Form& form, double most) {
    const Eigen::VectorXd known = points.knownHeights(form);
    std::vector<double> heights;
    std::ranges::copy_if(known, std::back_inserter(heights),
                         [most](double height) { return height <= most; });
    std::ranges::sort(heights, std::greater());
    return heights;
}

InfeasibleRows::Split splitOf(std::span<const double> infeasible, std::span<const double> feasible,
                              bool mayGiveUp) {
    const double whole = priceOfLabels(infeasible.size(), feasible.size());
    std::vector<InfeasibleRows::Split> splits;
    for (std::size_t given = 0, refused = 0; given < feasible.size() && (mayGiveUp || given == 0); ++given) {
        const std::size_t before = refused;
        while (refused < infeasible.size() && infeasible[refused] > feasible[given])
            ++refused;
        if (refused > before && refused * feasible.size() > given * infeasible.size())
            splits.push_back({whole - priceOfLabels(infeasible.size() - refused, feasible.size() - given) -
                                  priceOfLabels(refused, given),
                              feasible[given], infeasible[refused - 1], given});
    }
    if (splits.empty())
        return {};
    InfeasibleRows::Split best = std::ranges::max(splits, {}, &InfeasibleRows::Split::gain);
    for (const InfeasibleRows::Split& split : splits)
        if (best.feasibleBeyond > 0 && split.gain > best.gain - std::sqrt(best.feasibleBeyond)) {
            best.low = std::min(best.low, split.low);
            best.high = std::max(best.high, split.high);
        }
    return best;
}

} // namespace

InfeasibleRows::InfeasibleRows(std::span<const Example> examples, std::span<const Constraint> fixed,
                               const Evidence& evidence) {
    std::vector<const Example*> open;
    for (const Example& example : examples)
        if (holdAt(fixed, example.point))
            open.push_back(&example);
    // Sorted and then shuffled, so that their order in the table does not matter.
    std::ranges::sort(open, [&](const Example* one, const Example* other) {
        for (const std::size_t column : evidence.columns())
            if (const auto order = std::strong_order(one->point[column], other->point[column]);
                std::is_neq(order))
                return std::is_lt(order);
        return false;
    });
    all_ = {std::vector(evidence.points().width(), Eigen::VectorXd(open.size())),
            Random(0).choose(open.size(), open.size())};
    for (Eigen::Index place = 0; place < std::ssize(open); ++place)
        for (std::size_t column = 0; column < all_.columns.size(); ++column)
            all_.columns[column][place] = open[all_.rows[place]]->point[column];
    admitted_ = all_.first(std::max<std::size_t>(effort::rowsForCorrelation,
                                                 open.size() * evidence.sample().size() / evidence.count()));
}

InfeasibleRows::Split InfeasibleRows::split(const Form& form, const Evidence& evidence,
                                            bool mayGiveUp) const {
    return splitOf(descending(admitted_, form, infinity), descending(evidence.sample(), form, infinity),
                   mayGiveUp);
}

bool InfeasibleRows::areMislabelled(const Form& form, double limit, const Evidence& evidence) const {
    const Columns columns = columnsOf(form);
    const PointSet feasible = evidence.sample().completeIn(columns);
    const Frame frame(feasible, columns);
    if (!frame.isSolid())
        return false;
    const Eigen::MatrixXd rows = frame.place(feasible);
    const Eigen::MatrixXd examples = frame.place(admitted_.completeIn(columns));
    const Eigen::MatrixXd beyond =
        frame.place(feasible.where(feasible.refusedBy(form, limit), effort::pointsForHoles));
    return 2 * (squaresToNearest(beyond, examples).array() <
                squaresToNearest(beyond, rows, threshold::samePoint).array())
                   .count() >
           beyond.rows();
}

void InfeasibleRows::settle(const ShapeCandidate& rule, const Evidence& evidence) {
    double limit = rule.limit + evidence.noise(rule.form);
    for (bool isCut = rule.origin == Origin::Counterexample; isCut;) {
        const Split uncertainty = splitOf(descending(admitted_, rule.form, limit),
                                          descending(evidence.sample(), rule.form, limit), true);
        isCut = uncertainty.gain > priceOfNumber(evidence.sample().size()) + priceOfChance;
        limit = isCut ? uncertainty.low : limit;
    }
    if (admitted_.size() > 0)
        admitted_ = admitted_.where(!(admitted_.heights(rule.form).array() > limit));
}

void InfeasibleRows::setCeilings(std::span<ShapeCandidate> rules, const Evidence& evidence) const {
    struct Answer {
        double distance = 0;
        double height = 0;
        ShapeCandidate* rule = nullptr;
    };
    std::vector<Answer> farthest(all_.size());
    for (ShapeCandidate& rule : all_.size() > 0 ? rules : rules.first(0)) {
        const double top =
            (rule.isFixed ? rule.limit : evidence.top(rule.form, 1)[0].height) + evidence.noise(rule.form);
        const Eigen::VectorXd rows = evidence.sample().knownHeights(rule.form);
        const double unit =
            rows.size() > 0 ? (rule.isSpare ? threshold::spareRangeOdds : 1) * (top - rows.mean()) : infinity;
        const Eigen::VectorXd heights = all_.heights(rule.form);
        for (Eigen::Index example = 0; example < heights.size(); ++example)
            if (const double distance = (heights[example] - top) / unit;
                distance > farthest[example].distance)
                farthest[example] = {distance, heights[example], &rule};
    }
    for (const auto& [distance, height, rule] : farthest)
        if (rule != nullptr) {
            rule->ceiling = std::min(rule->ceiling, height);
            rule->isSpare = false;
        }
}

} // namespace fenceline
