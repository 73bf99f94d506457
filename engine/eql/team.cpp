#include "engine/eql/team.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/eql/read_out.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

constexpr std::size_t mostRows = 4000;

std::shared_ptr<const TrainingRows> trainingRowsOf(const Points& points, const PointSet& rows,
                                                   const Frame& frame, Direction direction) {
    std::vector<Input> inputs;
    for (const std::size_t column : frame.columns())
        inputs.push_back({column, frame.centre(column), 1 / frame.deviation(column)});
    return std::make_shared<const TrainingRows>(points, inputs, rows.rows, direction);
}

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
