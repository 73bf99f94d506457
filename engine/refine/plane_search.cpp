#include "engine/refine/plane_search.h"

#include "engine/base/parallel.h"
#include "engine/refine/choose.h"
#include "engine/refine/edges.h"
#include "engine/refine/evenness.h"
#include "engine/refine/gaps.h"
#include "engine/refine/heads.h"
#include "engine/refine/snap.h"

namespace fenceline {
namespace {

std::vector<Side> columnRanges(const RowSet& rows, Reporter& reporter) {
    std::vector<Side> ranges;
    const Cells& cells = rows.cells();
    for (std::size_t column = 0; column < rows.points().width(); ++column) {
        if (rows.points().extents()[column].span() == 0)
            continue;
        const std::size_t id = reporter.newId();
        for (const double sign : {-1, 1})
            ranges.push_back({{{column, sign}},
                              (sign * cells.values.col(column)).maxCoeff(),
                              Kind::Range,
                              Origin::ColumnRange,
                              id});
    }
    return ranges;
}

class Search {
public:
    Search(RowSet& rows, const Cells& core, const Frame& frame, std::vector<Side> ranges, Reporter& reporter,
           Random& random)
        : rows_(rows), cells_(core), frame_(frame), ranges_(std::move(ranges)), reporter_(reporter),
          random_(random), region_(frame.place(core), rangePlanes(), random) {}

    Outline run(std::span<const Line> heads, double gamma) {
        const std::vector<Plane> seated = seatHeads(heads, gamma, region_.rows(), frame_);
        reporter_.show(Stage::Seating, linesOf(seated));
        admit(seated, region_, random_);
        show(Stage::Choosing);
        fillGaps();

        // A stray can only be told from a tail beyond an edge that the rows fill, so the attempt may be
        // undone.
        const RowSet untouched = rows_;
        for (int round = 0; round < 3 && isFilled(2) && settleStrays(); ++round)
            fillGaps();
        const bool filled = rows_.isCoarse() || (isFilled(1) && hasEdges());
        if (!filled)
            rows_ = untouched;
        for (int round = 0; filled && round < 2; ++round) {
            dropThinEdges(region_);
            region_.resample(random_);
            polish(region_, frame_);
        }
        show(Stage::Centring);
        Outline outline{filled};
        for (Side& side : sides(filled))
            (side.isSharp || side.kind == Kind::Range ? outline.sides : outline.blunt)
                .push_back(std::move(side));
        return outline;
    }

private:
    std::vector<Plane> rangePlanes() const {
        std::vector<Plane> planes;
        for (const Side& range : ranges_)
            if (const Eigen::VectorXd direction = frame_.direction(range.form); direction.norm() > 0)
                planes.push_back({direction, {range.form[0].column}, Origin::ColumnRange, range.id});
        return planes;
    }

    /// Enough planes can shrink-wrap any cloud, so a filled region must also rest on few of the rows.
    bool isFilled(double mostUnevenness) const {
        std::size_t resting = 0;
        for (const Plane& plane : region_.planes())
            resting += plane.isRange() ? 0 : plane.support.size();
        return !hasPiles_ && region_.unevenness() < mostUnevenness && 6 * resting < cells_.rows.size() + 12;
    }

    /// A small sample of a bell looks even enough, but it has neither rows out to its edges nor one sharp
    /// face.
    bool hasEdges() const {
        const double density = region_.edgeDensity();
        for (std::size_t index = 0; index < region_.planes().size() && density > 0.4; ++index) {
            const Plane& plane = region_.planes()[index];
            if (plane.isRange())
                continue;
            const bool isMajor = 2 * region_.gain(plane.normal, region_.without(index)) >
                                 static_cast<double>(cells_.rows.size());
            if (faceSharpness(frame_.halfSpace(plane.normal, plane.support).form, rows_) >
                (isMajor ? 1 : price(plane.support.size(), cells_.rows.size()) / 2))
                return true;
        }
        return density > 0.6 + 1.5 / std::sqrt(static_cast<double>(cells_.rows.size()));
    }

    void fillGaps() {
        polish(region_, frame_);
        region_.resample(random_);
        show(Stage::Centring);
        for (int round = 0, idle = 0; round < 16 && idle < 2; ++round) {
            const std::size_t planes = region_.planes().size();
            const double unevenness = region_.unevenness();
            std::vector<Plane> found = searchGaps(region_, frame_, random_);
            for (Plane& plane : found)
                plane.id = reporter_.newId();
            if (admit(std::move(found), region_, random_) > 0) {
                show(Stage::Searching);
                polish(region_, frame_);
            }
            region_.resample(random_);
            show(Stage::Centring);
            // Planes can be added around a shapeless cloud for ever, and bring the region no closer to it.
            const bool isHopeless =
                !isFilled(1) && (hasPiles_ || region_.unevenness() > 0.75 * unevenness) && !rows_.isCoarse();
            idle = region_.planes().size() > planes && !isHopeless ? 0 : idle + 1;
        }
    }

    /// Sets aside the rows beyond sharp edges, and takes back all others. Returns whether the rows changed.
    bool settleStrays() {
        std::vector<std::vector<std::size_t>> strays(region_.planes().size());
        parallelFor(strays.size(), [&](std::size_t index) {
            if (!region_.planes()[index].isRange() && !rows_.keepsAll())
                strays[index] =
                    straysBeyond(peeledForm(index, region_, frame_), rows_,
                                 {5 * static_cast<double>(region_.planes()[index].support.size())});
        });
        for (const std::vector<std::size_t>& some : strays)
            rows_.setAside(some);
        setAsideStrayCells(rows_, {});
        if (rows_.cells().rows == cells_.rows)
            return false;
        cells_ = rows_.cells();
        region_ = Region(frame_.place(cells_), region_.planes(), random_);
        polish(region_, frame_);
        region_.resample(random_);
        return true;
    }

    std::vector<Side> sides(bool filled) {
        std::vector<Side> planes(region_.planes().size());
        parallelFor(planes.size(), [&](std::size_t index) {
            const Plane& plane = region_.planes()[index];
            if (plane.isRange() || plane.support.size() < 2)
                return;
            const double bar = filled ? -infinity : price(plane.support.size(), cells_.rows.size()) / 2;
            const bool isBlunt =
                faceSharpness(frame_.halfSpace(plane.normal, plane.support).form, rows_) < bar;
            if (isBlunt && plane.support.size() > 2)
                return;
            Side side = snap(index, region_, frame_, cells_, rows_.points().extents());
            const double evidence = faceSharpness(side.form, rows_);
            const bool isSharp = !isBlunt && evidence > (side.misses.empty() ? bar : 2 * bar);
            if (side.form.size() < 2 || (!isSharp && (filled || side.form.size() > 2)))
                return;
            side.isSharp = isSharp;
            side.kind = isSharp && (evidence > 0 || side.misses.empty()) && side.doubt < 0.5 ? Kind::Rule
                                                                                             : Kind::Envelope;
            planes[index] = std::move(side);
        });
        if (filled)
            adopt(planes);
        std::erase_if(planes, [](const Side& side) { return side.form.empty(); });
        // Of ranges that imply each other, the first column's is the one to stay.
        for (Side range : std::vector(ranges_.rbegin(), ranges_.rend())) {
            range.isSharp = filled;
            if (!filled || rows_.isCoarse() || pays(range))
                planes.push_back(range);
        }
        return planes;
    }

    /// Makes the region match the snapped planes, so that none makes a range look needless by what it was
    /// before.
    void adopt(const std::vector<Side>& snapped) {
        for (std::size_t index = snapped.size(); index-- > 0;) {
            Plane plane = region_.planes()[index];
            if (!snapped[index].form.empty()) {
                plane.normal = tightened(frame_.direction(snapped[index].form), region_.rows());
                region_.replace(index, plane);
            } else if (!plane.isRange()) {
                region_.remove(index);
            }
        }
    }

    /// A range that other planes all but imply only records where sampling stopped. It leaves the region.
    bool pays(const Side& range) {
        const auto& planes = region_.planes();
        const Eigen::VectorXd direction = frame_.direction(range.form);
        const std::size_t index =
            std::ranges::find_if(
                planes,
                [&](const Plane& plane) { return plane.id == range.id && plane.normal.dot(direction) > 0; }) -
            planes.begin();
        // A range has no direction to choose, so it costs less than other planes.
        if (index == planes.size() ||
            region_.gain(planes[index].normal, region_.without(index)) > region_.price(planes[index]) - 2.5 ||
            region_.opensWithout(index))
            return true;
        region_.remove(index);
        return false;
    }

    std::vector<Line> linesOf(const std::vector<Plane>& planes) const {
        std::vector<Line> lines;
        for (const Plane& plane : planes)
            if (!plane.isRange() && reporter_.isWatched())
                lines.push_back(reporter_.lineOf(frame_.halfSpace(plane.normal, plane.support), plane.id));
        return lines;
    }

    void show(Stage stage) {
        std::vector<Line> lines = linesOf(region_.planes());
        for (std::size_t end = 0; end < ranges_.size(); end += 2) {
            const auto values = cells_.values.col(ranges_[end].form[0].column);
            lines.push_back({ranges_[end].id, {ranges_[end + 1].form, values.minCoeff(), values.maxCoeff()}});
        }
        reporter_.show(stage, std::move(lines));
    }

    RowSet& rows_;
    Cells cells_;
    const Frame& frame_;
    std::vector<Side> ranges_;
    Reporter& reporter_;
    Random& random_;
    Region region_;
    bool hasPiles_ = hasPiles(rows_);
};

} // namespace

Outline searchPlanes(RowSet& rows, const Cells& core, const std::vector<std::size_t>& freeColumns,
                     std::span<const Line> heads, double gamma, Reporter& reporter, Random& random) {
    std::vector<Side> ranges = columnRanges(rows, reporter);
    const Frame frame(core, freeColumns);
    if (!frame.isSolid())
        return {false, ranges};
    return Search(rows, core, frame, std::move(ranges), reporter, random).run(heads, gamma);
}

} // namespace fenceline
