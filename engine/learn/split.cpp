#include "engine/learn/split.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/geometry/domain.h"
#include "engine/geometry/lp.h"
#include "engine/judge/shapes/evenness.h"
#include "engine/learn/partition.h"
#include "engine/learn/union.h"
#include "engine/measure/effort.h"
#include "engine/measure/exact.h"
#include "engine/measure/thresholds.h"
#include "engine/model/power_product.h"

#include <fmt/format.h>

#include <utility>

namespace fenceline {
namespace {

Mask allowedBy(std::span<const Constraint> constraints, const PointSet& points) {
    Mask allowed = Mask::Constant(std::ssize(points.rows), true);
    for (const HalfSpace& side : halfSpaces(constraints))
        allowed = allowed && !points.refusedBy(side.form, side.limit);
    return allowed;
}

/// Points of the surroundings only keep an equality up to rounding.
std::vector<Constraint> boundsOf(const Result& result) {
    std::vector<Constraint> bounds;
    for (const Finding& finding : result.findings)
        if (finding.kind != Kind::Equality)
            bounds.push_back(finding.constraint);
    return bounds;
}

/// Whether the region would have no end without this bound. The surroundings reach too little way to show it.
bool closes(const Result& part, std::size_t index, bool isUpper) {
    std::vector<Constraint> others = part.constraints();
    const Form form = isUpper ? others[index].form : negated(others[index].form);
    (isUpper ? others[index].upper : others[index].lower) = isUpper ? infinity : -infinity;
    return areLinear(others) &&
           std::isinf(LinearProgram(part.columns.size(), standardised(halfSpaces(others), part.extents))
                          .maximise(standardised({{form}}, part.extents).front().form)
                          .value);
}

/// How many of the sides are this one on other columns. They share one price.
double sharersOf(const HalfSpace& side, std::span<const HalfSpace> sides) {
    const auto isAlike = [&](const HalfSpace& other) {
        return other.limit == side.limit &&
               std::ranges::is_permutation(other.form, side.form, {}, &Term::coefficient, &Term::coefficient);
    };
    return side.form.size() > 1
               ? std::max<double>(1, static_cast<double>(std::ranges::count_if(sides, isAlike)))
               : 1;
}

struct Part {
    Result result;
    Mask rows;    ///< Of the cells: those that it was learned from.
    Mask allowed; ///< Of the surroundings: those that it allows.
    bool isSettled = false;
};

class Splitter {
public:
    Splitter(const Result& whole, const Evidence& evidence, const Frame& frame,
             const RegionLearner& learnRegion)
        : evidence_(evidence),
          rows_(evidence.sample().completeIn(evidence.columns()).first(effort::rowsForParts)), frame_(frame),
          learn_(learnRegion),
          surroundings_(surroundings(frame, rows_, halfSpaces(boundsOf(whole)), effort::volumeAroundParts,
                                     pointsForCurves(frame.width()))) {
        allowedByWhole_ = allowedBy(boundsOf(whole), surroundings_);
        parts.push_back({whole, Mask::Constant(std::ssize(rows_.rows), true), allowedByWhole_});
    }

    /// Makes the best split of any part. Unless it is forced to, it makes none that does not clearly pay.
    bool split(bool isForced) {
        const auto count = static_cast<double>(rows_.size());
        const double worthwhile = costOf(parts) - threshold::gainOfSplit * count;
        std::vector<Part> best;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            std::vector<Part> trial =
                parts[index].isSettled && !isForced ? std::vector<Part>() : splitOf(index, isForced);
            parts[index].isSettled = trial.empty() || costOf(trial) >= worthwhile;
            if (!trial.empty() && (isForced || !parts[index].isSettled) &&
                (best.empty() || costOf(trial) < costOf(best)))
                best = std::move(trial);
        }
        const bool hasSplit = !best.empty();
        if (hasSplit)
            parts = std::move(best);
        return hasSplit;
    }

    /// Learns each part again from all rows that it holds. A row that none holds goes to the one it is
    /// nearest to, even if it was a stray to the one region.
    void learnFromAllRows() {
        const Points& points = evidence_.points();
        std::vector<RowList> members(parts.size());
        std::vector<double> depths(parts.size());
        std::vector<std::vector<std::pair<HalfSpace, double>>> gauges(parts.size());
        for (std::size_t index = 0; index < parts.size(); ++index)
            for (const HalfSpace& side : halfSpaces(boundsOf(parts[index].result)))
                gauges[index].emplace_back(
                    side, side.limit - rows_.where(parts[index].rows).heights(side.form).mean());
        for (std::size_t row = 0; row < points.rows(); ++row) {
            const std::vector<double> point = points.row(row);
            std::ranges::transform(gauges, depths.begin(), [&](const auto& sides) {
                double most = 0;
                for (const auto& [side, unit] : sides)
                    most = std::max(most, (valueAt(side.form, point) - side.limit) / unit);
                return most;
            });
            for (std::size_t index = 0; index < parts.size(); ++index)
                if (depths[index] == std::ranges::min(depths))
                    members[index].push_back(row);
        }
        parallelFor(parts.size(), [&](std::size_t index) {
            if (members[index].size() < 2)
                return;
            parts[index].result = learn_(points.only(members[index]), true);
            parts[index].allowed = allowedBy(boundsOf(parts[index].result), surroundings_);
        });
    }

    /// Whether some row that the one region held lies in no part.
    bool leavesRowsOut() const {
        RowList outside = firstRows(evidence_.points().rows());
        for (const Part& part : parts)
            outside = shared(outside, violators(part.result.constraints(), evidence_.points()));
        return std::ranges::any_of(outside, [this](std::size_t row) { return evidence_.counts(row); });
    }

    /// Drops each bound that only parts its region from another.
    void dropSeams(std::span<const Example> infeasible) {
        for (std::size_t index = 0; index < parts.size(); ++index)
            openSeams(parts[index], allowedByAny(parts, index), infeasible, true);
    }

    /// Whether the rows fill each part evenly, right up to its edges.
    bool areSharp() const {
        return std::ranges::all_of(parts, [this](Part part) {
            part.rows = allowedBy(boundsOf(part.result), rows_);
            return isFilled(part) &&
                   std::ranges::count(part.result.findings, Kind::Envelope, &Finding::kind) == 0;
        });
    }

    /// One with straight bounds has lost already.
    bool beats(const Result& whole) const {
        return areLinear(whole.constraints()) ||
               costOf(parts) < costOf(std::array{Part{whole, {}, allowedBy(boundsOf(whole), surroundings_)}});
    }

    std::vector<Result> results() const {
        std::vector<Result> all(parts.size());
        std::ranges::transform(parts, all.begin(), &Part::result);
        return all;
    }

    std::vector<Part> parts;

private:
    /// Drops each bound that keeps the part out of little but the harmless volume. Returns whether there was
    /// one.
    bool openSeams(Part& part, const Mask& harmless, std::span<const Example> infeasible,
                   bool staysClosed = false) const {
        std::vector<Finding>& findings = part.result.findings;
        const std::vector<HalfSpace> before = halfSpaces(part.result.constraints());
        std::vector<Mask> refused(2 * findings.size());
        const auto boundOf = [&](std::size_t side) -> double& {
            return side % 2 == 1 ? findings[side / 2].constraint.upper : findings[side / 2].constraint.lower;
        };
        parallelFor(findings.size(), [&](std::size_t index) {
            if (findings[index].kind == Kind::Equality)
                return;
            const Eigen::ArrayXd heights = surroundings_.heights(findings[index].constraint.form);
            if (std::isfinite(boundOf(2 * index)))
                refused[2 * index] = !(heights >= boundOf(2 * index));
            if (std::isfinite(boundOf(2 * index + 1)))
                refused[2 * index + 1] = !(heights <= boundOf(2 * index + 1));
        });
        Eigen::ArrayX<std::int16_t> refusals = decltype(refusals)::Zero(std::ssize(surroundings_.rows));
        for (const Mask& some : refused)
            if (some.size() > 0)
                refusals += some.cast<std::int16_t>();

        part.result.judge(infeasible);
        const std::size_t admitted = part.result.labels.admitted.size();
        for (std::size_t side = 0; side < refused.size(); ++side) {
            if (refused[side].size() == 0)
                continue;
            const Mask allowed = refusals == refused[side].cast<std::int16_t>();
            const Form& form = findings[side / 2].constraint.form;
            const HalfSpace own =
                side % 2 == 1 ? HalfSpace{form, boundOf(side)} : HalfSpace{negated(form), -boundOf(side)};
            if (!isSeam(priceOf(form) / sharersOf(own, before), allowed && !part.allowed, harmless) ||
                (staysClosed && closes(part.result, side / 2, side % 2 == 1)))
                continue;
            const double bound = std::exchange(boundOf(side), side % 2 == 1 ? infinity : -infinity);
            part.result.judge(infeasible);
            if (part.result.labels.admitted.size() == admitted) {
                part.allowed = allowed;
                refusals -= refused[side].cast<std::int16_t>();
            } else {
                boundOf(side) = bound;
            }
        }
        std::erase_if(findings,
                      [](const Finding& finding) { return halfSpaces(finding.constraint).empty(); });
        return halfSpaces(part.result.constraints()).size() < before.size();
    }

    /// Takes the volume that opens without the bound.
    bool isSeam(double price, const Mask& opened, const Mask& elsewhere) const {
        const auto leaked = static_cast<double>(countOf(opened && !elsewhere));
        const double loss =
            static_cast<double>(rows_.size()) * leaked / static_cast<double>(countOf(allowedByWhole_) + 1);
        // Between two seams lies a sliver that was sought out for being empty, and is so by luck.
        const double shareElsewhere = 1 - leaked / static_cast<double>(countOf(opened) + 1);
        return loss < price * std::clamp(threshold::seamPrice * shareElsewhere, threshold::leastSeamPrice,
                                         threshold::soughtOut);
    }

    double priceOf(const Form& form) const {
        std::size_t numbers = form.size();
        for (const Term& term : form) // Exponents are numbers too.
            numbers += term.curve ? factorsOf(term).size() + 1 : 0;
        return priceOfColumns(1, frame_.width()) +
               static_cast<double>(numbers) * (1 + priceOfNumber(rows_.size()));
    }

    /// In nats, of the rows and of the constraints.
    double costOf(std::span<const Part> all) const {
        const std::size_t count = rows_.size();
        Mask held = Mask::Constant(std::ssize(rows_.rows), false);
        double cost = 0;
        for (const Part& part : all) {
            held = held || allowedBy(boundsOf(part.result), rows_);
            const std::vector<HalfSpace> sides = halfSpaces(boundsOf(part.result));
            for (const HalfSpace& side : sides)
                cost += threshold::soughtOut * priceOf(side.form) / sharersOf(side, sides);
        }
        return cost +
               static_cast<double>(count) * std::log(static_cast<double>(allowedByAny(all).count() + 1)) +
               static_cast<double>((!held).count()) * 2 * priceOf({{}});
    }

    Part partOf(const Mask& mask) const {
        RowList members = rows_.where(mask).rows;
        std::ranges::sort(members);
        Result result = learn_(evidence_.points().only(std::move(members)), false);
        const Mask allowed = allowedBy(boundsOf(result), surroundings_);
        return {std::move(result), mask, allowed};
    }

    /// A part may be cut short where it runs into another, so it is learned again from all that it holds with
    /// its seams open. Returns whether the outcome is better than the parts to beat, and then puts it in
    /// their place.
    bool regrow(std::vector<Part> trial, std::size_t index, std::vector<Part>& toBeat) const {
        std::vector<Part> opened = trial;
        const Mask held = openSeams(opened[index], allowedByAny(trial, index) || !allowedByWhole_, {})
                              ? allowedBy(boundsOf(opened[index].result), rows_)
                              : trial[index].rows;
        if ((held && !trial[index].rows).any())
            opened[index] = partOf(held || trial[index].rows);
        for (std::vector<Part>* each : {&trial, &opened})
            openSeams((*each)[index], allowedByAny(*each, index), {});
        std::vector<Part>& better =
            (opened[index].rows != trial[index].rows).any() && costOf(opened) < costOf(trial) ? opened
                                                                                              : trial;
        const bool wins = costOf(better) < costOf(toBeat) - 1;
        if (wins)
            toBeat = std::move(better);
        return wins;
    }

    /// A part may also have taken in rows of another, and be too large for that. So it starts again from
    /// those that only it holds.
    bool shrink(std::vector<Part>& all, std::size_t index) const {
        Mask alone = all[index].rows;
        for (const Part& other : all)
            alone = &other == &all[index] ? alone : alone && !allowedBy(boundsOf(other.result), rows_);
        if (countOf(alone) < threshold::rowsForColumn || (alone == all[index].rows).all())
            return false;
        std::vector<Part> trial = all;
        trial[index] = partOf(alone);
        return regrow(trial, index, all);
    }

    /// Empty if the part cannot be split, or shows no promise.
    std::vector<Part> splitOf(std::size_t index, bool isForced) const {
        std::vector<Part> next = parts;
        next.erase(next.begin() + static_cast<std::ptrdiff_t>(index));
        const Part& part = parts[index];
        Random random(part.result.options.seed, index);
        const std::optional<Partition> halves =
            partition(rows_.where(part.rows), surroundings_.where(!allowedByAny(next)), frame_.columns(),
                      halfSpaces(boundsOf(part.result)), random);
        if (!halves ||
            (halves->volumeLeft > threshold::volumeLeftBySplit -
                                      threshold::rowsLostByChance / static_cast<double>(part.rows.count()) &&
             !isForced))
            return {};
        next.resize(next.size() + 2);
        parallelFor(2, [&](std::size_t half) {
            Mask rows = part.rows;
            for (Eigen::Index place = 0, within = 0; place < rows.size(); ++place)
                rows[place] = part.rows[place] && halves->hulls[half][within++];
            next[next.size() - 2 + half] = partOf(rows);
        });
        for (const std::size_t half : {next.size() - 2, next.size() - 1})
            regrow(next, half, next);
        for (int round = 0; round < 2; ++round)
            if (const bool hasShrunk = shrink(next, next.size() - 2);
                !shrink(next, next.size() - 1) && !hasShrunk)
                break;
        // Splitting saves volume around any cloud that thins out, and says nothing about it.
        const bool isTelling = halves->isApart || (isFilled(next.back()) && isFilled(next[next.size() - 2]));
        return isTelling || isForced ? next : std::vector<Part>();
    }

    bool isFilled(const Part& part) const {
        return fillsEvenly(rows_.where(part.rows),
                           surroundings_.where(part.allowed, effort::pointsForEvenness), frame_.columns(),
                           evidence_);
    }

    Mask allowedByAny(std::span<const Part> all, std::size_t except = SIZE_MAX) const {
        Mask allowed = Mask::Constant(std::ssize(surroundings_.rows), false);
        for (std::size_t index = 0; index < all.size(); ++index)
            allowed = index == except ? allowed : allowed || all[index].allowed;
        return allowed;
    }

    const Evidence& evidence_;
    PointSet rows_;
    const Frame& frame_;
    const RegionLearner& learn_;
    PointSet surroundings_;
    Mask allowedByWhole_;
};

} // namespace

void splitIntoRegions(Result& result, const Judge& judge, std::span<const Example> infeasible,
                      const RegionLearner& learnRegion, Reporter& reporter) {
    constexpr std::size_t mostByChoice = 6;
    const auto wanted = static_cast<std::size_t>(std::max(result.options.regions, 0));
    const std::string tooFlat = fmt::format("The rows are too few or too flat for {} regions.", wanted);
    const Evidence& evidence = judge.evidence();
    const Frame frame(evidence.sample().completeIn(evidence.columns()), judge.freeColumns(),
                      except(firstRows(result.columns.size()), unitedAll(std::array{judge.freeColumns()})));
    if (!frame.isSolid()) {
        result.notes.insert(result.notes.end(), wanted > 0 ? 1 : 0, tooFlat);
        return;
    }
    // A curve around a notch would hide it.
    Splitter splitter(result.straightened(), evidence, frame, learnRegion);
    while (splitter.parts.size() < (wanted == 0 ? mostByChoice : wanted) && splitter.split(wanted != 0)) {
        std::vector<Line> lines;
        for (const Finding& finding : unitedFindings(splitter.results(), reporter))
            lines.push_back({finding.id, finding.constraint});
        reporter.show(Stage::Regions, std::move(lines));
    }
    if (splitter.parts.size() < wanted)
        result.notes.push_back(tooFlat);
    const bool isUnasked = result.options.regions == Options::evenRegions;
    if (splitter.parts.size() == 1)
        return;
    splitter.learnFromAllRows();
    splitter.dropSeams(infeasible);
    // A lone row beyond a seam looks like a stray, until the seam is open.
    if (splitter.leavesRowsOut()) {
        splitter.learnFromAllRows();
        splitter.dropSeams(infeasible);
    }
    if (wanted > 0 || (splitter.beats(result) && (!isUnasked || splitter.areSharp())))
        adoptUnion(result, splitter.results(), evidence.points(), reporter);
}

} // namespace fenceline
