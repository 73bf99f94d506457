#include "engine/judge/shapes/background.h"

#include "engine/base/random.h"
#include "engine/geometry/probes.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

namespace fenceline {
namespace {

/// Heights in bins. The first half spans the rows, and the second lies as far past the limit.
struct Histogram {
    static constexpr Eigen::Index inside = 32;
    using Bins = Eigen::Array<double, 2 * inside, 1>;

    Bins rows = Bins::Zero();
    Bins background = Bins::Zero();

    /// Of the rows, if they are to the background in these first bins as 1, or as exp(a*x + b*x^2) where that
    /// pays for its two numbers.
    double likelihood(Eigen::Index bins) const {
        const double count = rows.sum();
        const Bins place = Bins::LinSpaced(-2, 6);
        const Bins weights = (place < place[bins - 1] + 1e-9).select(background, 0);
        const Eigen::Array2d wanted((rows * place).sum() / count, (rows * place.square()).sum() / count);
        const auto densityAt = [&](const Eigen::Array2d& trend) -> Bins {
            return weights * (trend[0] * place + trend[1] * place.square()).min(200).exp();
        };
        const auto valueAt = [&](const Eigen::Array2d& trend) {
            return count * ((trend * wanted).sum() - std::log(densityAt(trend).sum()));
        };
        Eigen::Array2d trend(0, 0);
        const double flat = valueAt(trend);
        double best = flat;
        // Newton's method, with shorter steps after one that fails. A few levels would fit any trend.
        for (double length = 1, round = 0; round < effort::roundsOfNewton && length > effort::shortestStep &&
                                           (rows > 0).count() > threshold::levelsOfTrend;
             ++round) {
            const Bins density = densityAt(trend) / densityAt(trend).sum();
            const Bins first = place - (density * place).sum();
            const Bins second = place.square() - (density * place.square()).sum();
            const double a = (density * first.square()).sum() + 1e-6;
            const double b = (density * first * second).sum();
            const double c = (density * second.square()).sum() + 1e-6;
            const Eigen::Array2d miss =
                wanted - Eigen::Array2d(place[0] - first[0], place[0] * place[0] - second[0]);
            const Eigen::Array2d next =
                trend + length / (a * c - b * b) *
                            Eigen::Array2d(c * miss[0] - b * miss[1], a * miss[1] - b * miss[0]);
            const double progress = valueAt(next) - best;
            const bool hasSettled = progress >= 0 && progress < effort::settledNats && length == 1;
            length = progress > 0 ? std::min(1.0, 3 * length) : length / 4;
            trend = progress > 0 ? next : trend;
            best += std::max(0.0, progress);
            if (hasSettled)
                break;
        }
        return std::max(flat, best - 2 * priceOfNumber(static_cast<std::size_t>(count)));
    }
};

double cliffGain(const Eigen::VectorXd& rows, const Eigen::VectorXd& background, const Mask& allowed,
                 double limit) {
    const double scale = (Histogram::inside - 1e-6) / (limit - rows.minCoeff());
    // The first place of the tally takes what is lower than any row, and what does not count.
    const auto countBins = [&](const Eigen::VectorXd& heights, const bool* counts) {
        std::array<int, 2 * Histogram::inside + 1> tally{};
        for (Eigen::Index point = 0; point < heights.size(); ++point) {
            const double fromTop = std::max(
                0.0, std::min(Histogram::inside + (limit - heights[point]) * scale, 2.0 * Histogram::inside));
            ++tally[counts == nullptr || counts[point] ? 2 * Histogram::inside - static_cast<int>(fromTop)
                                                       : 0];
        }
        return Histogram::Bins(
            Eigen::Map<Eigen::Array<int, 2 * Histogram::inside, 1>>(&tally[1]).cast<double>());
    };
    Histogram histogram{countBins(rows, nullptr), countBins(background, allowed.data())};
    histogram.rows.tail(Histogram::inside) = 0;
    // Wherever rows lie, the background can too, though it may be too thin there to show it.
    histogram.background += histogram.rows / histogram.rows.sum();
    return histogram.likelihood(Histogram::inside) - histogram.likelihood(2 * Histogram::inside);
}

} // namespace

PointSet shuffled(const Evidence& evidence, std::span<const Dependent> dependents) {
    const std::size_t width = evidence.points().width();
    const auto count = static_cast<Eigen::Index>(width <= effort::widestShuffled ? effort::shuffledRows
                                                                                 : effort::shuffledRows / 4);
    PointSet points{std::vector(width, Eigen::VectorXd(count)), std::vector<std::size_t>(count)};
    Random random(0);
    for (const std::size_t column : evidence.columns()) {
        Eigen::VectorXd cells = evidence.sample().knownHeights({{column, 1}});
        // On a coarse grid every point is a case that the rules must decide, however rare its values.
        if (evidence.isCoarse()) {
            std::ranges::sort(cells);
            cells.conservativeResize(std::unique(cells.begin(), cells.end()) - cells.begin());
        }
        for (double& cell : points.columns[column])
            cell = cells.size() > 0 ? cells[static_cast<Eigen::Index>(random.below(cells.size()))] : NAN;
    }
    for (std::size_t index = dependents.size(); index-- > 0;) {
        const auto& [column, form, value] = dependents[index];
        points.columns[column].array() += (value - points.heights(form).array()) /
                                          std::ranges::find(form, column, &Term::column)->coefficient;
    }
    return points;
}

PointSet surroundings(const Frame& frame, const PointSet& rows, std::span<const HalfSpace> sides,
                      double blowUp, std::size_t count) {
    const auto isFinite = [](const Eigen::VectorXd& normal) { return normal.allFinite(); };
    std::vector<Eigen::VectorXd> normals;
    for (const HalfSpace& side : sides)
        if (isLinear(side.form) && side.form.size() > 1)
            normals.push_back(frame.normal(side));
    const auto slanted = std::ranges::count_if(normals, isFinite);
    for (const std::size_t column : frame.allColumns())
        for (const double sign : {-1, 1})
            normals.push_back(frame.normal({{{column, sign}}, (sign * rows.columns[column]).maxCoeff()}));
    std::erase_if(normals, std::not_fn(isFinite));
    Eigen::MatrixXf planes(frame.width(), normals.size());
    for (Eigen::Index plane = 0; plane < planes.cols(); ++plane)
        planes.col(plane) = normals[plane].cast<float>();

    Probes probes(frame.place(rows).cast<float>(), count, 0);
    const double stretch = std::log(blowUp) / static_cast<double>(frame.width());
    // In many columns that leaves too thin a shell to show what a plane refuses. Where slanted planes are a
    // small part of the surface they can move further, up to as far as in eight columns.
    if (const double most = std::log(blowUp) / effort::columnsOfThinnestShell;
        stretch < most && slanted > 0) {
        probes.walk(planes, 1);
        const auto owned =
            std::ranges::count_if(probes.owners(), [&](auto owner) { return owner < slanted; });
        const double others =
            static_cast<double>(std::ssize(probes.owners()) - owned) / static_cast<double>(owned + 1);
        planes.leftCols(slanted) *=
            static_cast<float>(std::exp(-std::min(most - stretch, stretch * others / 2)));
    }
    probes.walk(planes, effort::stepsOfProbe + effort::stepsForColumn * frame.width());
    return frame.pointsAt(probes.places() * std::exp(stretch));
}

std::size_t pointsForCurves(std::size_t width) {
    return static_cast<std::size_t>(
        std::min(effort::pointsAroundCurves * std::pow(effort::morePointsForColumn, width),
                 effort::cellsAroundCurves / static_cast<double>(width)));
}

double gainOf(const ShapeCandidate& rule, const Eigen::VectorXd& rows, const Eigen::VectorXd& background,
              const Mask& allowed) {
    Eigen::Index all = 0;
    Eigen::Index kept = 0;
    for (Eigen::Index point = 0; point < background.size(); ++point) {
        all += allowed[point] ? 1 : 0;
        kept += static_cast<int>(allowed[point]) & static_cast<int>(background[point] <= rule.limit);
    }
    // A background of few points cannot speak for many rows.
    const double weight = std::min(1.0, static_cast<double>(all) / static_cast<double>(rows.size() + 1));
    const double gain = gainOf(static_cast<double>(all - kept) / static_cast<double>(all + 1), rows.size());
    const bool needsCliff =
        rule.kind == Kind::Rule && !rule.isFixed && gain > rule.price && rows.minCoeff() < rule.limit;
    return weight * (needsCliff ? cliffGain(rows, background, allowed, rule.limit) : gain);
}

} // namespace fenceline
