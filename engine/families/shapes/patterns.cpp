#include "engine/families/shapes/patterns.h"

#include "engine/families/shapes/face.h"
#include "engine/geometry/seat.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/effort.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"

#include <map>
#include <numbers>

namespace fenceline {
namespace {

constexpr std::size_t mostPooled = 32'768;

/// Columns that play the same part have about the same mean and deviation.
Columns alike(std::size_t column, const Frame& frame) {
    Columns columns = frame.columns();
    std::erase_if(columns, [&](std::size_t other) {
        return std::hypot(frame.centre(other) - frame.centre(column),
                          frame.deviation(other) - frame.deviation(column)) >
               frame.deviation(column) / threshold::alikeColumns;
    });
    return columns;
}

/// Every ordered pair of the columns, as rows of two columns.
class Pool {
public:
    Pool(const Columns& columns, const Evidence& evidence)
        : columns_(columns), evidence_(evidence), pairs_(pairsOf(columns)), points_(pooled()),
          frame_(points_, {0, 1}), rows_(frame_.isSolid() ? frame_.place(points_) : Eigen::MatrixXd()),
          extents_(2, extentOf({points_.columns[0].data(), points_.size()})),
          box_(frame_.isSolid() ? frame_.place(spreadOverBox()) : Eigen::MatrixXd()) {}

    /// From the edge of the pool that lies about this way.
    std::vector<ShapeCandidate> pattern(const Form& way) const {
        if (!frame_.isSolid())
            return {};
        const Eigen::VectorXd direction = frame_.direction(way);
        Eigen::VectorXd centre =
            rowsAt(highestRows(rows_, direction, mostExceptions(points_.size()) + 1), rows_).colwise().mean();
        const Eigen::VectorXd normal =
            PlaneFitter(rows_, frame_.basis(frame_.columns()), direction).seatAgainst(box_, centre);
        // The cone under a face holds 1 - h^2 of its rows above the height h.
        constexpr double outer = 0.9;
        const double share =
            (heightsOf(rows_, normal).array() > outer).cast<double>().mean() / (1 - outer * outer);
        if (!normal.allFinite() || static_cast<double>((heightsOf(box_, normal).array() > 1).count()) <
                                       priceOfPlane(2, 2, points_.size()))
            return {};
        Face face(frame_, rows_, extents_, normal, centre, share);
        ShapeCandidate shared = face.rest() ? face.written() : ShapeCandidate();
        if (shared.form.size() < 2)
            return {};

        std::vector<ShapeCandidate> rules;
        // Each row counts at its nearest plane. Toward any other, rows thin out because that one is in the
        // way.
        std::map<std::size_t, double> nearest;
        for (const auto& [first, second] : pairs_) {
            const Form own = withColumns(
                shared.form, [pair = std::array{first, second}](std::size_t place) { return pair[place]; });
            if (std::ranges::count(rules, own, &ShapeCandidate::form) > 0)
                continue;
            rules.push_back({.form = own, .kind = Kind::Rule, .isFixed = true, .isSharp = true});
            for (const RankedRow& each : evidence_.top(own, effort::rowsOnBorder)) {
                double& height = nearest.try_emplace(each.row, each.height).first->second;
                height = std::max(height, each.height);
            }
        }
        std::vector<double> top(nearest.size());
        std::ranges::transform(nearest, top.begin(), [](const auto& each) { return each.second; });
        std::ranges::sort(top, std::greater());
        top.resize(std::min(top.size() / 2, std::max<std::size_t>(threshold::rowsInGap * rules.size(),
                                                                  effort::rowsAtPatternsEdge)));
        if (sharpness(top) < -priceOfChance)
            return {};
        const double span = top[0] - points_.heights(shared.form).minCoeff();
        for (ShapeCandidate& rule : rules) {
            rule.limit =
                roundBound(top[0],
                           std::max(meanGap(top, threshold::rowsInSharedGap), evidence_.noise(rule.form)),
                           span, true)
                    .value;
            rule.price = shared.price / static_cast<double>(rules.size());
        }
        return rules;
    }

private:
    static std::vector<std::pair<std::size_t, std::size_t>> pairsOf(const Columns& columns) {
        std::vector<std::pair<std::size_t, std::size_t>> pairs;
        for (const std::size_t first : columns)
            for (const std::size_t second : columns)
                if (first != second)
                    pairs.emplace_back(first, second);
        return pairs;
    }

    PointSet pooled() const {
        const PointSet rows = evidence_.sample().completeIn(columns_).first(mostPooled / pairs_.size());
        const auto count = static_cast<Eigen::Index>(rows.size());
        PointSet all{std::vector(2, Eigen::VectorXd(count * pairs_.size())),
                     std::vector<std::size_t>(count * pairs_.size())};
        for (Eigen::Index pair = 0; pair < std::ssize(pairs_); ++pair) {
            all.columns[0].segment(pair * count, count) = rows.columns[pairs_[pair].first];
            all.columns[1].segment(pair * count, count) = rows.columns[pairs_[pair].second];
        }
        return all;
    }

    /// As many points as there are pairs of cells, on a lattice.
    PointSet spreadOverBox() const {
        const Eigen::ArrayXd steps =
            Eigen::ArrayXd::LinSpaced(std::ssize(points_.rows), 1, static_cast<double>(points_.size()));
        const Eigen::ArrayXd turns = steps * std::numbers::phi;
        const Extent& extent = extents_[0];
        return {{extent.min + extent.span() * steps / steps.size(),
                 extent.min + extent.span() * (turns - turns.floor())},
                points_.rows};
    }

    Columns columns_;
    const Evidence& evidence_;
    std::vector<std::pair<std::size_t, std::size_t>> pairs_;
    PointSet points_;
    Frame frame_;
    Eigen::MatrixXd rows_;
    std::vector<Extent> extents_;
    Eigen::MatrixXd box_; ///< A pattern must refuse some of these to be worth a trial.
};

} // namespace

std::vector<std::vector<ShapeCandidate>> proposePatterns(const Team& team, const Evidence& evidence) {
    const Frame& frame = team.frame();
    Columns columns;
    for (const std::size_t column : frame.columns())
        columns = std::ranges::max(columns, alike(column, frame), {}, &Columns::size);
    if (columns.size() < 3)
        return {};
    // The ends of the columns' ranges, and each head as it runs in its two weightiest columns.
    std::vector<Form> ways{{{0, -1}}, {{0, 1}}};
    for (const Head& head : team.heads()) {
        const std::vector<Term> weights = frame.weights(head.normal());
        const Columns pair{weights[0].column, weights[1].column};
        if (head.isAwake() &&
            std::ranges::count(columns, pair[0]) + std::ranges::count(columns, pair[1]) == 2)
            ways.push_back(withColumns(frame.halfSpace(head.normal(), pair).form,
                                       [&](std::size_t column) { return column == pair[0] ? 0 : 1; }));
    }
    const Pool pool(columns, evidence);
    std::vector<std::vector<ShapeCandidate>> patterns;
    for (const Form& way : ways) {
        std::vector<ShapeCandidate> rules = pool.pattern(way);
        const auto isKnown = [&](const std::vector<ShapeCandidate>& other) {
            return std::ranges::count(other, rules[0].form, &ShapeCandidate::form) > 0;
        };
        if (rules.empty() || std::ranges::any_of(patterns, isKnown))
            continue;
        for (ShapeCandidate& rule : rules)
            rule.price += priceOfPicking(columns.size(), frame.width()) / static_cast<double>(rules.size());
        patterns.push_back(std::move(rules));
    }
    return patterns;
}

} // namespace fenceline
