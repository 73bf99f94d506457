#include "engine/learn/partition.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/judge/shapes/background.h"
#include "engine/judge/shapes/evenness.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

#include <bitset>

namespace fenceline {
namespace {

constexpr std::size_t mostSamples = 4096;
using Samples = std::bitset<mostSamples>;
using Groups = std::vector<std::uint8_t>;

std::vector<std::size_t> highestFirst(const Eigen::VectorXd& heights) {
    std::vector<std::size_t> order;
    for (const RankedRow& each : highestOf(heights, heights.size()))
        order.push_back(each.row);
    return order;
}

/// One direction. A hull is the samples that lie under its top row in every direction, so its volume takes a
/// few microseconds to count.
struct Face {
    Face() = default;
    Face(const Eigen::VectorXd& rows, const Eigen::VectorXd& samples) : order(highestFirst(rows)) {
        Samples left = ~Samples() >> (mostSamples - samples.size());
        const std::vector<std::size_t> ranked = highestFirst(samples);
        auto next = ranked.begin();
        under.reserve(order.size());
        for (const std::size_t row : order) {
            for (; next != ranked.end() && samples[*next] > rows[row]; ++next)
                left.reset(*next);
            under.push_back(left);
        }
    }

    std::size_t topOf(const Groups& groups, std::uint8_t group) const {
        return std::ranges::find(order, group, [&](std::size_t row) { return groups[row]; }) - order.begin();
    }

    std::vector<std::size_t> order;
    std::vector<Samples> under; ///< For each place in that order.
};

class Search {
public:
    Search(const Eigen::MatrixXd& rowHeights, const Eigen::MatrixXd& sampleHeights, std::size_t leastRows)
        : faces_(rowHeights.cols()), rows_(rowHeights.rows()), leastRows_(leastRows) {
        parallelFor(faces_.size(), [&](std::size_t face) {
            faces_[face] = Face(rowHeights.col(face), sampleHeights.col(face));
        });
    }

    /// From the best few straight cuts.
    std::pair<std::size_t, Groups> best(std::size_t starts) const {
        std::vector<std::pair<std::size_t, Groups>> found(faces_.size() / 2, {SIZE_MAX, {}});
        for (std::size_t index = 0; index < found.size(); ++index) {
            Groups groups(rows_);
            for (std::size_t place = 0; place < rows_; ++place) {
                groups[faces_[2 * index].order[place]] = 1;
                if (const std::size_t taken =
                        place % (rows_ / effort::cutsAlongDirection + 1) == 0 ? volume(groups) : SIZE_MAX;
                    taken < found[index].first)
                    found[index] = {taken, groups};
            }
        }
        std::ranges::sort(found);
        found.resize(std::min(starts, found.size()));
        parallelFor(found.size(),
                    [&](std::size_t index) { descend(found[index].second, found[index].first); });
        return std::ranges::min(found);
    }

    Mask hullOf(const Groups& groups, std::uint8_t group) const {
        Mask isWithin = Mask::Constant(static_cast<Eigen::Index>(rows_), true);
        for (const Face& face : faces_)
            for (const std::size_t row : std::span(face.order).first(face.topOf(groups, group)))
                isWithin[row] = false;
        return isWithin;
    }

private:
    std::size_t volume(const Groups& groups) const {
        const std::size_t second = std::ranges::count(groups, 1);
        if (std::min(second, rows_ - second) < leastRows_)
            return SIZE_MAX;
        Samples joint;
        for (std::uint8_t group = 0; group < 2; ++group) {
            Samples hull = ~Samples();
            for (const Face& face : faces_)
                hull &= face.under[face.topOf(groups, group)];
            joint |= hull;
        }
        return joint.count();
    }

    /// Hands a group's outermost rows in some direction over to the other group, for as long as that saves
    /// volume.
    void descend(Groups& groups, std::size_t& taken) const {
        for (std::size_t before = SIZE_MAX; taken < before;) {
            before = taken;
            for (const Face& face : faces_)
                for (std::uint8_t group = 0; group < 2; ++group)
                    handOver(face, group, groups, taken);
        }
    }

    void handOver(const Face& face, std::uint8_t group, Groups& groups, std::size_t& taken) const {
        Groups trial = groups;
        std::size_t moved = 0;
        std::size_t nextTry = 1;
        for (const std::size_t row : face.order) {
            if (trial[row] != group)
                continue;
            trial[row] = 1 - group;
            if (++moved < nextTry)
                continue;
            nextTry += 1 + nextTry / 2;
            if (const std::size_t next = volume(trial); next < taken) {
                taken = next;
                groups = trial;
            }
            if (nextTry > rows_ / effort::rowsMovedAtOnce)
                return;
        }
    }

    std::vector<Face> faces_;
    std::size_t rows_;
    std::size_t leastRows_;
};

/// In pairs of opposites.
Eigen::MatrixXd directionsIn(const Frame& frame, std::span<const HalfSpace> hints, std::size_t randomCount,
                             Random& random) {
    const auto isFree = [&](const Term& term) {
        return std::ranges::count(frame.columns(), term.column) > 0;
    };
    std::vector<Eigen::VectorXd> all;
    for (const std::size_t column : frame.columns())
        all.push_back(frame.direction({{column, 1}}));
    for (const HalfSpace& hint : hints)
        if (hint.form.size() > 1 && isLinear(hint.form) && std::ranges::all_of(hint.form, isFree) &&
            std::ssize(all) < frame.width() + effort::hintsForSplit)
            all.push_back(frame.direction(hint.form));
    for (std::size_t count = 0; count < randomCount; ++count)
        all.emplace_back(Eigen::VectorXd::NullaryExpr(frame.width(), [&] { return random.normal(); }));
    Eigen::MatrixXd directions(frame.width(), 2 * all.size());
    for (Eigen::Index index = 0; index < std::ssize(all); ++index)
        directions.middleCols(2 * index, 2) << all[index], -all[index];
    return directions;
}

/// Whether many of the points halfway between the groups are far lonelier than the rows themselves.
bool areApart(const std::array<Mask, 2>& hulls, const PointSet& rows, const Frame& frame) {
    constexpr int trials = 200;
    const Eigen::MatrixXd all = frame.place(rows);
    const Eigen::MatrixXd first = frame.place(rows.where(hulls[0]));
    const Eigen::MatrixXd second = frame.place(rows.where(hulls[1]));
    Random random(0);
    Eigen::MatrixXd ones(trials, all.cols());
    Eigen::MatrixXd others(trials, all.cols());
    for (int trial = 0; trial < trials; ++trial) {
        ones.row(trial) = first.row(random.below(first.rows()));
        others.row(trial) = second.row(random.below(second.rows()));
    }
    const auto loneliness = [&](const Eigen::MatrixXd& points) -> Eigen::ArrayXd {
        return squaresToNearest(points, all, threshold::samePoint).cwiseSqrt();
    };
    return (loneliness((ones + others) / 2) >
            threshold::gapBetweenParts * (loneliness(ones) + loneliness(others)))
               .count() > trials / threshold::lonelyPairs;
}

std::optional<Partition> search(const PointSet& rows, const PointSet& background, const Frame& frame,
                                const Eigen::MatrixXd& directions, std::size_t starts) {
    const std::size_t leastRows = threshold::rowsForColumn * (frame.width() + 1);
    if (rows.size() < 3 * leastRows)
        return std::nullopt;
    const Eigen::MatrixXd rowHeights = frame.place(rows) * directions;
    const Eigen::MatrixXd placed = frame.place(background);
    Mask isInHull = Mask::Constant(placed.rows(), true);
    for (Eigen::Index face = 0; face < directions.cols(); ++face)
        isInHull = isInHull && (placed * directions.col(face)).array() <= rowHeights.col(face).maxCoeff();
    const PointSet samples = background.where(isInHull, mostSamples);
    const Search search(rowHeights, frame.place(samples) * directions, leastRows);
    const auto [taken, groups] = search.best(starts);
    const std::array hulls{search.hullOf(groups, 0), search.hullOf(groups, 1)};
    return Partition{hulls, static_cast<double>(taken + 1) / static_cast<double>(samples.size() + 1),
                     areApart(hulls, rows, frame)};
}

/// The top of each hull in each direction, once every row has joined the hull that it is nearest to. The
/// hulls are of the first rows.
std::array<Eigen::RowVectorXd, 2> topsOf(const std::array<Mask, 2>& hulls, const Eigen::MatrixXd& heights) {
    std::array<Eigen::RowVectorXd, 2> tops;
    tops.fill(Eigen::RowVectorXd::Constant(heights.cols(), -infinity));
    for (Eigen::Index row = 0; row < heights.rows(); ++row) {
        const auto excess = [&](std::size_t half) { return (heights.row(row) - tops[half]).maxCoeff(); };
        const std::size_t half = (row < hulls[1].size() ? hulls[1][row] : excess(1) < excess(0)) ? 1 : 0;
        tops[half] = tops[half].cwiseMax(heights.row(row));
    }
    return tops;
}

Mask under(const Eigen::RowVectorXd& tops, const Eigen::MatrixXd& heights) {
    return (heights.rowwise() - tops).rowwise().maxCoeff().array() <= 0;
}

} // namespace

std::optional<Partition> partition(const PointSet& rows, const PointSet& background,
                                   const Columns& freeColumns, std::span<const HalfSpace> hints,
                                   Random& random) {
    const Frame frame(rows, freeColumns);
    if (!frame.isSolid())
        return std::nullopt;
    return search(
        rows, background, frame,
        directionsIn(frame, hints,
                     effort::startsOfSplit * std::min<std::size_t>(frame.width(), effort::columnsWithStarts),
                     random),
        effort::startsOfSplit);
}

PartsInSight partsInSight(const Evidence& evidence, const Columns& freeColumns,
                          std::span<const ShapeCandidate> rules, std::span<const HalfSpace> hints) {
    // There is empty space between the levels of any coarse column.
    const Columns columns = evidence.continuous(freeColumns);
    const PointSet rows = evidence.sample().completeIn(columns).first(effort::rowsForParts);
    const PointSet some = rows.first(effort::rowsToOfferParts);
    const Frame frame(some, columns);
    if (!frame.isSolid())
        return {};
    Random random(0);
    const Eigen::MatrixXd directions = directionsIn(frame, hints, effort::startsOfSplit, random);
    const std::optional<Partition> parts =
        search(some, surroundings(frame, some, {}, 1, effort::pointsToScreen / 2), frame, directions, 2);
    if (!parts)
        return {};
    PartsInSight sight{.areApart = parts->volumeLeft < threshold::volumeLeftByOffer && parts->isApart};
    if (columns.size() < evidence.columns().size() || hasPiles(rows, columns, evidence))
        return sight;

    const Eigen::MatrixXd rowHeights = frame.place(rows) * directions;
    const std::array tops = topsOf(parts->hulls, rowHeights);
    const PointSet points = surroundings(frame, rows, {}, 1, 2 * effort::pointsToScreen);
    const Eigen::MatrixXd heights = frame.place(points) * directions;
    const std::array insides{under(tops[0], heights), under(tops[1], heights)};
    Mask isAllowed = Mask::Constant(heights.rows(), true);
    double priceOfCurves = 0;
    for (const ShapeCandidate& rule : rules) {
        isAllowed = isAllowed && !points.refusedBy(rule.form, rule.limit);
        priceOfCurves += isLinear(rule.form) ? 0 : rule.price;
    }
    const double gain = static_cast<double>(rows.size()) *
                        std::log(static_cast<double>(countOf(isAllowed) + 1) /
                                 static_cast<double>(countOf(insides[0] || insides[1]) + 1));
    const auto isFilled = [&](std::size_t half) {
        return fillsEvenly(rows.where(under(tops[half], rowHeights)),
                           points.where(insides[half], effort::pointsForEvenness), columns, evidence);
    };
    // A face gains a row's worth of room by chance, or two where no gap shows that the hulls are real.
    const double luck = static_cast<double>(directions.cols()) * (parts->isApart ? 1 : 2);
    sight.areEven = gain + priceOfCurves > luck &&
                    (parts->isApart ? isFilled(0) || isFilled(1) : isFilled(0) && isFilled(1));
    return sight;
}

} // namespace fenceline
