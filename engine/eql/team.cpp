#include "engine/eql/team.h"

#include "engine/base/parallel.h"
#include "engine/base/stop.h"
#include "engine/eql/read_out.h"
#include "engine/geometry/lonely_rows.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

constexpr std::size_t mostRows = 4000;

double roundUp(double value, int exponent) {
    const double nearest = roundTo(value, exponent);
    return nearest >= value ? nearest : std::max(value, roundTo(value + decimal(1, exponent), exponent));
}

} // namespace

Team::Team(const Points& points, const PointSet& rows, std::shared_ptr<const Frame> frame,
           std::vector<Line> ranges, std::optional<Units> units, const Options& options, std::size_t firstId,
           std::size_t headCount)
    : plain_(
          std::make_shared<SymbolicLayer>(points, rows.first(mostRows), std::move(frame), options.direction)),
      rowCount_(rows.size()), isLeftOut_(Mask::Constant(plain_->rows().rows(), false)), isStray_(isLeftOut_),
      isLonely_(isLeftOut_), ranges_(std::move(ranges)), walls_(plain_->frame().width(), 2 * ranges_.size()),
      isWallNeeded_(walls_.cols(), true), epochs_(options.epochs), firstId_(firstId),
      random_(options.seed, firstId),
      probes_(plain_->rows(), std::clamp<std::size_t>(128 * walls_.rows(), 512, 4096), random_.seed()),
      units_(std::move(units)), bendings_(headCount) {
    Eigen::Index wall = 0;
    for (const Line& range : ranges_)
        for (const HalfSpace& side : halfSpaces(range.constraint))
            walls_.col(wall++) = plain_->frame().normal(side).cast<float>();
    if (units_) {
        surveyor_.emplace(plain_->frame(), plain_->allRows(), walls_, firstId_);
        isLonely_ = lonelyRows(plain_->allRows().cast<double>());
    }
    while (heads_.size() < headCount) {
        const Eigen::VectorXd way =
            Eigen::VectorXd::NullaryExpr(walls_.rows(), [this] { return random_.normal(); });
        heads_.emplace_back(plain_, plain_->training()->sign(firstId + heads_.size()), random_);
        heads_.back().startAt(plain_, way / heightsOf(plain_->rows(), way).maxCoeff(), random_);
    }
}

void Team::startFrom(const HalfSpace& side) {
    moveTo(heads_.front(), plain_, side);
}

void Team::goOnFrom(const Snapshot& snapshot) {
    epoch_ = snapshot.epoch;
    for (std::size_t id = firstId_; id < std::min(firstId_ + heads_.size(), snapshot.headStates.size());
         ++id) {
        std::vector<Input> inputs = snapshot.trainingRows[id]->inputs;
        Features units;
        for (; inputs.back().curve; inputs.pop_back())
            units.insert(units.begin(), {inputs.back().times(1)});
        if (!plain_->training()->hasColumnsOf(inputs))
            continue;
        Head& head = heads_[id - firstId_];
        const auto line = std::ranges::find(snapshot.lines, id, &Line::id);
        if (line == snapshot.lines.end() || (!units.empty() && !units_))
            head.retire();
        else if (moveTo(head, units.empty() ? plain_ : SymbolicLayer::with(*plain_, units),
                        halfSpaces(line->constraint).front()))
            head.goOnFrom(snapshot.networks[id], snapshot.headStates[id]);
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
    std::vector<Head*> heads = awake();
    std::erase_if(heads, [](const Head* head) { return !head->layer().isPlain(); });
    Eigen::MatrixXf planes(walls_.rows(), std::ssize(heads) + walls_.cols());
    for (Eigen::Index index = 0; index < std::ssize(heads); ++index)
        planes.col(index) = heads[index]->normal().cast<float>();
    planes.rightCols(walls_.cols()) = walls_;
    return planes;
}

std::vector<Head::Territory> Team::walkProbes(const Eigen::MatrixXf& planes) {
    faces_.clear();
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

double Team::doneBy(const Head& head, std::size_t age) const {
    const std::size_t start = head.layer().isPlain() ? 0 : bendings_[&head - heads_.data()].start;
    return std::min(static_cast<double>(age - 1 - start) / static_cast<double>(epochs_ - start), 1.0);
}

void Team::step(std::size_t age, const Tuning& given) {
    ++epoch_;
    if (age == 1) {
        leaveOutOnly(isStray_ || isLonely_);
        nextBend_ = 0;
        addedEpochs_ = 0;
        for (Bending& bending : bendings_)
            bending.start = 0;
    }
    age -= addedEpochs_;
    const std::vector<Head*> heads = awake();
    std::vector<Tuning> tunings(heads.size(), given);
    fenceIds_.clear();
    for (std::size_t index = 0; index < heads.size(); ++index) {
        const Head& head = *heads[index];
        fenceIds_.push_back(idOf(head));
        // Steps and borders shrink to a tenth, so that the heads first find their edges and then settle on
        // them.
        const double done = doneBy(head, age);
        // A line that has gained units has far to go in what is left of the run.
        tunings[index].rate *= 1 - 0.9 * done + (head.layer().isPlain() ? 0 : 2 * std::pow(1 - done, 2));
        tunings[index].gamma *= std::pow(0.1, done);
        // A head that is still turning passes weights through 0 that it will need.
        const double grown =
            static_cast<double>(std::min(head.age() + 1, epochs_)) / static_cast<double>(epochs_);
        tunings[index].mask *= std::pow(head.layer().isPlain() ? grown : std::max(grown, done), 3);
    }
    for (const Line& range : ranges_)
        fenceIds_.insert(fenceIds_.end(), 2, range.id);
    std::vector<Head::Territory> territories;
    together([&] { territories = isBent() ? surveyedTerritories() : walkProbes(normals()); },
             [&] {
                 parallelStretches(heads.size(), 4, [&](std::size_t first, std::size_t end) {
                     for (std::size_t index = first; index < end; ++index)
                         heads[index]->findBorder(tunings[index].gamma);
                 });
             });
    for (std::size_t index = 0; index < heads.size(); ++index) {
        heads[index]->step(territories[index], tunings[index]);
        if (heads[index]->hasDiverged())
            reportDivergence(epoch_, given.rate);
    }
    if (epoch_ % epochsPerReview == 0 || age == epochs_)
        review(age, std::min(static_cast<double>(age - 1) / static_cast<double>(epochs_), 1.0));
    if (addedEpochs_ > 0 && straight_ && !isBent())
        giveUpBending(age);
    else if (age == epochs_ && addedEpochs_ == 0 && epoch_ > grace && units_ && !isBent())
        startBending();
}

std::vector<Line> Team::lines() const {
    std::vector<Line> all;
    for (std::size_t index = 0; index < heads_.size(); ++index)
        if (heads_[index].isAwake())
            if (Constraint line = readOut(heads_[index].network(), *heads_[index].layer().training());
                !line.form.empty())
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
        snapshot.trainingRows.push_back(head.layer().training());
        HeadState& headState = snapshot.headStates.emplace_back();
        if (!head.isAwake())
            continue;
        headState.age = head.age();
        headState.travel = head.travel();
        headState.unweighted = head.unweighted();
        for (Eigen::Index term = 0; term < 3; ++term) {
            const auto pull = head.pulls().col(term);
            const Frame& own = head.layer().frame();
            const Eigen::VectorXd slope = own.fromSlope().transpose() * pull.head(own.width());
            headState.pulls[term] = {{slope.begin(), slope.end()}, pull[own.width()]};
        }
        for (const RankedRow& each : head.border())
            headState.border.push_back(plain_->training()->tableRow(each.row));
    }
    describeProbes(snapshot);
}

std::vector<std::size_t> Team::ownersOf(const PointSet& places) const {
    std::vector<std::size_t> owners(places.size());
    if (owners.empty())
        return owners;
    Eigen::ArrayXd highest = Eigen::ArrayXd::Constant(std::ssize(owners), -infinity);
    const auto claim = [&](std::size_t id, const Eigen::VectorXd& heights) {
        for (Eigen::Index index = 0; index < heights.size(); ++index)
            owners[index] = heights[index] > highest[index] ? id : owners[index];
        highest = highest.max(heights.array());
    };
    for (const Head& head : heads_)
        if (head.isAwake())
            claim(idOf(head), head.layer().place(places) * head.normal());
    for (Eigen::Index wall = 0; wall < walls_.cols(); ++wall)
        claim(ranges_[wall / 2].id, frame().place(places) * walls_.col(wall).cast<double>());
    return owners;
}

void Team::describeProbes(Snapshot& snapshot) const {
    const std::size_t width = plain_->training()->points.width();
    if (width > Probe::mostColumns || frame().allColumns().size() < width || fenceIds_.empty())
        return;
    if (!isBent() && !faces_.empty()) // The last curve has only just gone, and the probes have yet to walk.
        return;
    const PointSet places =
        isBent() ? inside_.first(probes_.owners().size()) : frame().pointsAt(probes_.places());
    std::vector<std::size_t> owners(places.size());
    if (isBent())
        owners = ownersOf(places);
    else
        std::ranges::transform(probes_.owners(), owners.begin(),
                               [this](std::int32_t owner) { return fenceIds_[owner]; });
    for (Eigen::Index index = 0; index < std::ssize(owners); ++index) {
        Probe& probe = snapshot.probes.emplace_back(Probe{.owner = owners[index]});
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
        [teams, epochs = options.epochs](std::size_t age, const Tuning& tuning) {
            const StopScope wholeEpoch(nullptr);
            const auto mostAdded = [teams] {
                return std::ranges::max_element(teams, {}, &Team::addedEpochs)->addedEpochs();
            };
            // One that has finished waits for those that bend.
            parallelFor(teams.size(), [&, isEndless = age > epochs + mostAdded()](std::size_t index) {
                if (age <= epochs + teams[index].addedEpochs() || isEndless)
                    teams[index].step(age, tuning);
            });
            return mostAdded();
        },
        [teams](Snapshot& snapshot) {
            for (const Team& team : teams)
                team.describe(snapshot);
        });
}

} // namespace fenceline
