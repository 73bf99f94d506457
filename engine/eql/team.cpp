#include "engine/eql/team.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/eql/read_out.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/measure/price.h"
#include "engine/measure/tail.h"
#include "engine/model/number.h"

#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t mostRows = 4000;
constexpr std::size_t epochsPerReview = 20;
/// A head gets this long to find an edge.
constexpr std::size_t grace = 2 * epochsPerReview;
// The phases of a run, as shares of its epochs.
constexpr double lastPeel = 1.0 / 3;
constexpr double firstReturn = 0.5;
constexpr double lastStart = 0.75;

std::shared_ptr<const TrainingRows> trainingRowsOf(const Points& points, const PointSet& rows,
                                                   const Frame& frame, Direction direction) {
    std::vector<Input> inputs;
    for (const std::size_t column : frame.columns())
        inputs.push_back({column, frame.centre(column), 1 / frame.deviation(column)});
    return std::make_shared<const TrainingRows>(points, inputs, rows.rows, direction);
}

/// Which planes are nearest to each probe, and so how much room each plane alone takes away.
class Standings {
public:
    Standings(const Eigen::MatrixXf& probes, const Eigen::MatrixXf& planes)
        : heights_(probes.rows(), planes.cols()), width_(static_cast<float>(probes.cols())),
          first_(probes.rows()), second_(probes.rows()) {
        for (Eigen::Index plane = 0; plane < planes.cols(); ++plane)
            heights_.col(plane) = heightsOf(probes, planes.col(plane).cast<double>());
        rank(0, probes.rows());
    }

    /// As a share of the region. The volume along a ray goes as its length to the power of the width.
    double removedBy(Eigen::Index plane) const {
        double sum = 0;
        for (Eigen::Index probe = 0; probe < first_.size(); ++probe)
            if (heights_(probe, plane) >= first_[probe])
                sum += std::min(std::pow(first_[probe] / second_[probe], width_), 50.0F) - 1;
        return sum / static_cast<double>(first_.size());
    }

    void drop(Eigen::Index plane) {
        for (Eigen::Index probe = 0; probe < first_.size(); ++probe)
            if (std::exchange(heights_(probe, plane), 0) >= second_[probe])
                rank(probe, 1);
    }

private:
    void rank(Eigen::Index probe, Eigen::Index count) {
        float* const first = &first_[probe];
        float* const second = &second_[probe];
        std::fill_n(first, count, 1e-6F);
        std::fill_n(second, count, 1e-6F);
        for (Eigen::Index plane = 0; plane < heights_.cols(); ++plane)
            for (Eigen::Index each = 0; each < count; ++each) {
                const float height = heights_(probe + each, plane);
                second[each] = std::max(second[each], std::min(first[each], height));
                first[each] = std::max(first[each], height);
            }
    }

    Eigen::ArrayXXf heights_;
    float width_;
    Eigen::ArrayXf first_;
    Eigen::ArrayXf second_;
};

double roundUp(double value, int exponent) {
    const double nearest = roundTo(value, exponent);
    return nearest >= value ? nearest : std::max(value, roundTo(value + decimal(1, exponent), exponent));
}

} // namespace

Team::Team(const Points& points, const PointSet& rows, std::shared_ptr<const Frame> frame,
           std::vector<Line> ranges, const Options& options, std::size_t firstId, std::size_t headCount)
    : frame_(std::move(frame)),
      training_(trainingRowsOf(points, rows.first(mostRows), *frame_, options.direction)),
      rowCount_(rows.size()), allRows_(frame_->place(rows.first(mostRows)).cast<float>()), rows_(allRows_),
      ranges_(std::move(ranges)), walls_(frame_->width(), 2 * ranges_.size()),
      isWallNeeded_(walls_.cols(), true), epochs_(options.epochs), firstId_(firstId),
      random_(options.seed, firstId),
      probes_(rows_, std::clamp<std::size_t>(128 * frame_->width(), 512, 4096), random_.seed()) {
    Eigen::Index wall = 0;
    for (const Line& range : ranges_)
        for (const HalfSpace& side : halfSpaces(range.constraint))
            walls_.col(wall++) = frame_->normal(side).cast<float>();
    while (heads_.size() < headCount) {
        const Eigen::VectorXd way =
            Eigen::VectorXd::NullaryExpr(frame_->width(), [this] { return random_.normal(); });
        heads_.emplace_back(*frame_, training_->sign(firstId + heads_.size()), random_);
        heads_.back().startAt(way / heightsOf(rows_, way).maxCoeff(), random_);
    }
}

std::optional<Eigen::VectorXd> Team::normalOf(const HalfSpace& side) const {
    const auto isOwn = [this](const Term& term) {
        return std::ranges::count(frame_->allColumns(), term.column) > 0;
    };
    if (std::ranges::all_of(side.form, isOwn))
        if (Eigen::VectorXd normal = frame_->normal(side);
            normal.allFinite() && normal.dot(frame_->direction(side.form)) > 0)
            return normal;
    return std::nullopt;
}

void Team::startFrom(const HalfSpace& side) {
    if (const std::optional<Eigen::VectorXd> normal = normalOf(side))
        heads_.front().startAt(*normal, random_);
}

void Team::goOnFrom(const Snapshot& snapshot) {
    epoch_ = snapshot.epoch;
    for (std::size_t id = firstId_; id < std::min(firstId_ + heads_.size(), snapshot.headStates.size());
         ++id) {
        if (!training_->hasColumnsOf(snapshot.trainingRows[id]->inputs))
            continue;
        const auto line = std::ranges::find(snapshot.lines, id, &Line::id);
        if (line == snapshot.lines.end())
            heads_[id - firstId_].retire();
        else if (const std::optional<Eigen::VectorXd> normal = normalOf(halfSpaces(line->constraint).front()))
            heads_[id - firstId_].goOnFrom(snapshot.networks[id], snapshot.headStates[id], *normal, random_);
    }
}

std::vector<Head*> Team::awake() {
    std::vector<Head*> some;
    for (Head& head : heads_)
        if (head.isAwake())
            some.push_back(&head);
    return some;
}

Eigen::MatrixXf Team::normals() {
    const std::vector<Head*> heads = awake();
    Eigen::MatrixXf planes(walls_.rows(), std::ssize(heads) + walls_.cols());
    for (Eigen::Index index = 0; index < std::ssize(heads); ++index)
        planes.col(index) = heads[index]->normal().cast<float>();
    planes.rightCols(walls_.cols()) = walls_;
    return planes;
}

std::vector<Head::Territory> Team::walkProbes(const Eigen::MatrixXf& planes) {
    probes_.walk(planes, 1 + planes.rows() / 4);
    const Eigen::MatrixXf& places = probes_.places();
    const Eigen::ArrayXf stretches = probes_.reaches().array().max(1e-6F).inverse();
    // The last row counts the probes.
    Eigen::MatrixXf sums = Eigen::MatrixXf::Zero(places.cols() + 1, planes.cols());
    for (Eigen::Index probe = 0; probe < places.rows(); ++probe) {
        float* sum = sums.col(probes_.owners()[probe]).data();
        for (Eigen::Index axis = 0; axis < places.cols(); ++axis)
            sum[axis] += stretches[probe] * places(probe, axis);
        ++sum[places.cols()];
    }
    sums /= static_cast<float>(places.rows());
    std::vector<Head::Territory> territories;
    for (Eigen::Index head = 0; head < planes.cols() - walls_.cols(); ++head)
        territories.push_back({sums(places.cols(), head), sums.col(head).head(places.cols()).cast<double>()});
    return territories;
}

void Team::step(std::size_t age, const Tuning& given) {
    ++epoch_;
    if (age == 1)
        rows_ = allRows_;
    // Steps and borders shrink to a tenth, so that the heads first find their edges and then settle on them.
    const double done = std::min(static_cast<double>(age - 1) / static_cast<double>(epochs_), 1.0);
    Tuning tuning = given;
    tuning.rate *= 1 - 0.9 * done;
    tuning.gamma *= std::pow(0.1, done);

    const std::vector<Head*> heads = awake();
    const Eigen::MatrixXf planes = normals();
    fenceIds_.clear();
    for (const Head* head : heads)
        fenceIds_.push_back(firstId_ + (head - heads_.data()));
    for (const Line& range : ranges_)
        fenceIds_.insert(fenceIds_.end(), 2, range.id);
    std::vector<Head::Territory> territories;
    together([&] { territories = walkProbes(planes); },
             [&] {
                 parallelStretches(heads.size(), 4, [&](std::size_t first, std::size_t end) {
                     for (Head* head : std::span(heads).subspan(first, end - first))
                         head->findBorder(rows_, tuning.gamma);
                 });
             });
    for (std::size_t index = 0; index < heads.size(); ++index) {
        // A head that is still turning passes weights through 0 that it will need.
        Tuning own = tuning;
        own.mask *= std::pow(static_cast<double>(std::min(heads[index]->age() + 1, epochs_)) /
                                 static_cast<double>(epochs_),
                             3);
        heads[index]->step(rows_, territories[index], own);
        if (heads[index]->hasDiverged())
            reportDivergence(epoch_, given.rate);
    }
    if (epoch_ % epochsPerReview == 0 || age == epochs_)
        review(done);
}

void Team::review(double done) {
    // A stray bends the head that would show it to be one. So the outermost rows are first left out, and come
    // back, unless they are strays, once the heads lie along their edges.
    if (done < lastPeel)
        peel();
    retireIdle();
    if (done > firstReturn)
        markStrays();
    if (done < lastStart)
        restartIdle();
}

void Team::peel() {
    const std::vector<Head*> heads = awake();
    // In all, twice as many as may be strays, since some heads have none to meet.
    const double share = 2 * chance * epochsPerReview / (lastPeel * static_cast<double>(epochs_));
    const auto count = static_cast<std::size_t>(share * static_cast<double>(rows_.rows()));
    for (std::size_t peeled = 0; peeled < count && !heads.empty(); ++peeled)
        rows_
            .row(static_cast<Eigen::Index>(
                highestRows(rows_, heads[peeled % heads.size()]->normal(), 1)[0].row))
            .setZero();
}

void Team::markStrays() {
    const std::vector<Head*> heads = awake();
    const auto count = static_cast<std::size_t>(allRows_.rows());
    std::vector<std::vector<RankedRow>> strays(heads.size());
    parallelFor(heads.size(), [&](std::size_t index) {
        strays[index] = highestRows(allRows_, heads[index]->normal(), tailLength(count));
        const double edge =
            strays[index].empty() ? 0 : findStrays(heightsOf(strays[index]), 1e-6, count, Fill::Even).edge;
        std::erase_if(strays[index], [edge](const RankedRow& each) { return each.height <= edge; });
    });
    rows_ = allRows_;
    for (const std::vector<RankedRow>& some : strays)
        for (const RankedRow& each : some)
            rows_.row(static_cast<Eigen::Index>(each.row)).setZero();
}

void Team::retireIdle() {
    const std::vector<Head*> heads = awake();
    Eigen::MatrixXf planes = normals();
    // A head that has only just started must not oust its settled twin.
    for (Eigen::Index plane = 0; plane < std::ssize(heads); ++plane)
        if (heads[plane]->age() < grace)
            planes.col(plane).setZero();
    Standings standings(probes_.places(), planes);
    // Refinement prices what is left more exactly, so here half of the price is enough.
    const auto profit = [&](Eigen::Index plane) {
        double outside = 0;
        std::size_t terms = 1;
        if (plane < std::ssize(heads)) {
            if (heads[plane]->age() < grace)
                return infinity;
            for (const RankedRow& each : heads[plane]->border())
                outside += each.height > 1 ? 1 / static_cast<double>(rows_.rows()) : 0;
            const std::vector<Term> weights = frame_->weights(heads[plane]->normal());
            terms = 2 + std::count_if(weights.begin() + 2, weights.end(), [&](const Term& term) {
                        return 10 * term.coefficient > weights[0].coefficient;
                    });
        }
        return static_cast<double>(rowCount_) * (standings.removedBy(plane) - outside) -
               priceOfPlane(terms, frame_->width(), rowCount_) / 2;
    };
    // Twins both seem idle until one has gone, so the worst goes first and the rest are asked again.
    const auto dropIdle = [&](Eigen::Index first, Eigen::Index end, const auto& drop) {
        std::vector<std::pair<double, Eigen::Index>> all;
        for (Eigen::Index plane = first; plane < end; ++plane)
            all.emplace_back(profit(plane), plane);
        std::ranges::sort(all);
        for (const auto& [before, plane] : all)
            if (before < 0 && profit(plane) < 0) {
                standings.drop(plane);
                drop(plane - first);
            }
    };
    dropIdle(0, std::ssize(heads), [&](Eigen::Index head) { heads[head]->retire(); });
    isWallNeeded_.assign(walls_.cols(), true);
    dropIdle(std::ssize(heads), std::ssize(heads) + walls_.cols(),
             [&](Eigen::Index wall) { isWallNeeded_[wall] = false; });
}

Eigen::VectorXd Team::acrossCorner(Eigen::Index probe, std::span<const double> blend,
                                   const Eigen::MatrixXf& planes) const {
    // Empty room hides where planes meet, so this is a blend of those that are nearest.
    const Eigen::VectorXf place = probes_.places().row(probe);
    if (blend.size() == 1)
        return place.cast<double>();
    Eigen::VectorXf heights = planes.transpose().lazyProduct(place);
    Eigen::VectorXd way = Eigen::VectorXd::Zero(place.size());
    for (const double weight : blend) {
        Eigen::Index nearest = 0;
        heights.maxCoeff(&nearest);
        heights[nearest] = std::numeric_limits<float>::lowest();
        way += std::exp(weight) / planes.col(nearest).norm() * planes.col(nearest).cast<double>();
    }
    return way;
}

Eigen::VectorXd Team::towardCliff(Eigen::VectorXd way) const {
    // A cut through many columns is in no corner. But across it the rows spread less, and are skewed.
    const Eigen::MatrixXd toSlope = inverseOfTriangle(frame_->fromSlope());
    for (int round = 0; round < 8; ++round)
        way = (toSlope.transpose() * (toSlope * way)).normalized();
    for (int round = 0; round < 4; ++round)
        way = -(rows_.transpose() * heightsOf(rows_, way).array().square().matrix())
                   .cast<double>()
                   .normalized();
    return way;
}

void Team::restartIdle() {
    const Eigen::MatrixXf planes = normals();
    const Eigen::MatrixXf& probes = probes_.places();
    constexpr std::size_t startsPerColumn = 24;
    std::vector<Eigen::VectorXd> starts(startsPerColumn * frame_->width());
    std::vector<std::pair<Eigen::Index, std::vector<double>>> corners(starts.size());
    for (auto& [probe, blend] : corners) {
        probe = static_cast<Eigen::Index>(random_.below(probes.rows()));
        blend.resize(1 + random_.below(std::min<std::size_t>(frame_->width(), 5)));
        std::ranges::generate(blend, [this] { return random_.uniform(0, 2); });
    }
    std::vector<std::vector<RankedRow>> cutOff(starts.size());
    parallelFor(starts.size(), [&](std::size_t index) {
        starts[index] = acrossCorner(corners[index].first, corners[index].second, planes);
        if (index % startsPerColumn == 0)
            starts[index] = towardCliff(starts[index]);
        // A stray or two in a corner must not hide that it is empty.
        starts[index] /= std::max(highestRows(rows_, starts[index], 3).back().height, 1e-6);
        cutOff[index] = highestRows(probes, starts[index], probes.rows() / 8, 1);
    });

    // The emptiest corner first. Probes that one start cuts off count for no other.
    std::vector<bool> isTaken(probes.rows());
    std::size_t started = 0;
    for (Head& head : heads_) {
        if (head.isAwake())
            continue;
        for (std::vector<RankedRow>& some : cutOff)
            std::erase_if(some, [&](const RankedRow& probe) { return isTaken[probe.row]; });
        const auto best = std::ranges::max_element(cutOff, {}, &std::vector<RankedRow>::size);
        if (best->empty() || 8 * started++ > heads_.size())
            break;
        head.startAt(starts[best - cutOff.begin()], random_);
        for (const RankedRow& probe : *best)
            isTaken[probe.row] = true;
    }
}

std::vector<Line> Team::lines() const {
    std::vector<Line> all;
    for (std::size_t index = 0; index < heads_.size(); ++index)
        if (heads_[index].isAwake())
            if (Constraint line = readOut(heads_[index].network(), *training_); !line.form.empty())
                all.push_back({firstId_ + index, std::move(line)});
    for (std::size_t index = 0; index < ranges_.size(); ++index) {
        Line range = ranges_[index];
        Constraint& ends = range.constraint;
        const int digit = decade(ends.upper - ends.lower) - 4;
        ends.lower = isWallNeeded_[2 * index] ? -roundUp(-ends.lower, digit) : -infinity;
        ends.upper = isWallNeeded_[2 * index + 1] ? roundUp(ends.upper, digit) : infinity;
        if (isWallNeeded_[2 * index] || isWallNeeded_[2 * index + 1])
            all.push_back(std::move(range));
    }
    return all;
}

void Team::describe(Snapshot& snapshot) const {
    std::ranges::copy(lines(), std::back_inserter(snapshot.lines));
    for (const Head& head : heads_) {
        snapshot.losses.push_back(head.isAwake() ? head.terms() : LossTerms());
        snapshot.networks.push_back(head.network());
        snapshot.trainingRows.push_back(training_);
        HeadState& headState = snapshot.headStates.emplace_back();
        if (!head.isAwake())
            continue;
        headState.age = head.age();
        headState.travel = head.travel();
        headState.unweighted = head.unweighted();
        for (Eigen::Index term = 0; term < 3; ++term) {
            const auto pull = head.pulls().col(term);
            const Eigen::VectorXd slope = frame_->fromSlope().transpose() * pull.head(frame_->width());
            headState.pulls[term] = {{slope.begin(), slope.end()}, pull[frame_->width()]};
        }
        for (const RankedRow& each : head.border())
            headState.border.push_back(training_->tableRow(each.row));
    }
    describeProbes(snapshot);
}

void Team::describeProbes(Snapshot& snapshot) const {
    const std::size_t width = training_->points.width();
    if (width > Probe::mostColumns || frame_->allColumns().size() < width || fenceIds_.empty())
        return;
    const PointSet places = frame_->pointsAt(probes_.places());
    for (Eigen::Index index = 0; index < probes_.places().rows(); ++index) {
        Probe& probe = snapshot.probes.emplace_back(Probe{.owner = fenceIds_[probes_.owners()[index]]});
        for (std::size_t column = 0; column < width; ++column)
            probe.cells[column] = places.columns[column][index];
    }
}

Trained trainTeams(std::span<Team> teams, const Options& options, const Observer& observer,
                   const TrainingPlan& plan) {
    if (teams.empty())
        return {options.tuning, options.epochs};
    for (Team& team : plan.from ? teams : std::span<Team>())
        team.goOnFrom(*plan.from);
    return trainEpochs(
        options, plan, observer,
        [teams](std::size_t age, const Tuning& tuning) {
            const StopScope wholeEpoch(nullptr);
            parallelFor(teams.size(), [&](std::size_t index) { teams[index].step(age, tuning); });
        },
        [teams](Snapshot& snapshot) {
            for (const Team& team : teams)
                team.describe(snapshot);
        });
}

} // namespace fenceline
