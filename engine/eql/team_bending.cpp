// A team whose heads bend. The probes can no longer walk between them, so a survey takes their place.

#include "engine/base/parallel.h"
#include "engine/eql/bends.h"
#include "engine/eql/team.h"
#include "engine/geometry/heights.h"
#include "engine/measure/effort.h"
#include "engine/measure/losers.h"

namespace fenceline {
namespace {

std::vector<Survey::Side> sidesOf(std::span<Head* const> heads) {
    std::vector<Survey::Side> sides(heads.size());
    std::ranges::transform(heads, sides.begin(), [](const Head* head) { return Survey::Side{head->side()}; });
    return sides;
}

} // namespace

bool Team::isBent() const {
    return std::ranges::any_of(heads_,
                               [](const Head& head) { return head.isAwake() && !head.layer().isPlain(); });
}

Survey Team::surveyOf(std::vector<Survey::Side> sides, std::size_t inside, std::size_t rows) {
    PointSet probes = surveyor_.value().draw(sides, inside, effort::drawsForProbeInside * inside);
    units().roundCells(probes);
    return {std::move(probes), std::move(sides), rows};
}

Survey Team::seenBy(const Head& head, Survey survey, std::span<Head* const> heads) const {
    const std::vector<std::size_t>& tangents = bendings_[&head - heads_.data()].tangents;
    for (std::size_t place = 0; place < heads.size() && !head.layer().isPlain(); ++place)
        if (heads[place]->layer().isPlain() && std::ranges::count(tangents, idOf(*heads[place])) > 0)
            survey.set(place, {});
    return survey;
}

void Team::surveyFaces() {
    const std::vector<Head*> heads = awake();
    const Survey survey = surveyOf(sidesOf(heads), effort::probesInsideSurvey, rowCount_);
    const auto inside = static_cast<double>(countOf(survey.inside()) + 1);
    faces_.assign(heads_.size(), {});
    parallelFor(heads.size(), [&](std::size_t index) {
        const Head& head = *heads[index];
        // In heights of 1 on the face, and 0 at the centre.
        const HalfSpace& side = survey.sides()[index];
        const PointSet left = survey.probes().where(seenBy(head, survey, heads).leftTo(index));
        const std::vector<RankedRow> face = faceAmong(left.heights(side.form), side.limit);
        if (face.empty())
            return;
        // The cone under a face is as many times shallower as there are columns.
        const double density = static_cast<double>(face.size()) / inside / (-2 * face.back().height);
        const Eigen::MatrixXd places = head.layer().place(pointsAt(face, left));
        faces_[&head - heads_.data()] = {
            std::min(density / static_cast<double>(frame().width()), 1.0),
            places.colwise().mean().transpose(),
            head.layer().isPlain() ? Eigen::MatrixXd() : places.transpose() * places / places.rows()};
    });
    inside_ = survey.probes().where(survey.inside(), effort::probesInsideSurvey);
}

std::vector<Head::Territory> Team::surveyedTerritories() {
    const auto isSurveyed = [this](const Head* head) {
        return !faces_.empty() && faces_[head - heads_.data()].sum.size() == head->normal().size();
    };
    if (epoch_ % effort::epochsPerSurvey == 1 || !std::ranges::all_of(awake(), isSurveyed))
        surveyFaces();
    std::vector<Head::Territory> territories;
    for (const Head* head : awake()) {
        const auto& [share, centre, squares] = faces_[head - heads_.data()];
        // The face has moved a little since, and one that is far from all probes has no share.
        territories.push_back(
            {share,
             isSurveyed(head) ? Eigen::VectorXd(share / std::max(centre.dot(head->normal()), 0.5) * centre)
                              : Eigen::VectorXd::Zero(head->normal().size()),
             squares});
    }
    return territories;
}

void Team::retireIdleAmongCurves() {
    std::vector<Head*> heads = awake();
    std::erase_if(heads, [](const Head* head) { return head->age() < grace && head->layer().isPlain(); });
    Survey survey = surveyOf(sidesOf(heads), effort::probesInsideTrial, rowCount_);
    const auto profit = [&](std::size_t place) {
        return profitOf(*heads[place], seenBy(*heads[place], survey, heads).gainOf(place));
    };
    // A curve's tangents go before it can.
    for (const bool sparesCurves : {true, false})
        dropWhileAtLoss(
            heads.size(),
            [&](std::size_t place) {
                return survey.isGone(place) || (sparesCurves && !heads[place]->layer().isPlain())
                           ? 0
                           : profit(place);
            },
            [&](std::size_t place) {
                survey.set(place, {});
                heads[place]->retire();
            });
    // A curve may have another branch beyond them.
    isWallNeeded_.assign(walls_.cols(), true);
    for (Head* head : awake())
        if (const HalfSpace side = head->side(); !head->layer().isPlain() && isLinear(side.form))
            moveTo(*head, plain_, side);
}

bool Team::moveTo(Head& head, std::shared_ptr<SymbolicLayer> layer, const HalfSpace& side) {
    const std::optional<Eigen::VectorXd> normal = layer ? layer->normalOf(side) : std::nullopt;
    if (!normal)
        return false;
    const double travel = head.isAwake() ? head.travel() : 0;
    layer->leaveOutOnly(isLeftOut_);
    head.startAt(std::move(layer), *normal, random_, travel);
    return true;
}

void Team::retireYoungHeads() {
    for (Head* head : awake())
        if (head->age() < grace)
            head->retire();
}

void Team::markStraysAlong(const Form& form) {
    const Eigen::VectorXd heights = plain_->cells().heights(form);
    isStray_ = isStray_ || heights.array() > edgeBehindStrays(heights);
}

void Team::bendHeads(std::size_t age) {
    std::vector<Head*> heads = awake();
    std::erase_if(heads, [](const Head* head) { return head->age() < grace; });
    bool& followsTrend = surveyor_.value().followsTrend;
    const PointSet rows = plain_->cells().where(!(isLeftOut_ || isLonely_), effort::rowsForCurves);
    bool seemsEven = false;
    const auto tryUnits = [&] {
        // A head that is still in among the rows would hide the gaps that a curve could close.
        std::vector<Survey::Side> sides = sidesOf(heads);
        for (Survey::Side& side : sides)
            side = {{side.form, rows.heights(side.form).maxCoeff()}, priceOfHead(side.form)};
        Survey survey = surveyOf(sides, effort::probesInsideTrial, rows.size());
        seemsEven = seemsFilled(survey, frame());
        return findBends(units(), frame(), rows, std::move(survey), followsTrend);
    };
    followsTrend = followsTrend && isBent();
    std::vector<Bend> bends = tryUnits();
    if (bends.empty() && !isBent() && !seemsEven &&
        frame().columns().size() <= effort::mostColumnsWithTrend) {
        followsTrend = true;
        bends = tryUnits();
    }
    if (bends.empty()) {
        nextBend_ = infinity;
        return;
    }
    nextBend_ = static_cast<double>(age) / static_cast<double>(epochs_) + betweenBends;
    if (!isBent()) {
        straight_.reset();
        straight_ = std::make_shared<const Team>(*this);
    }
    retireYoungHeads(); // New lines across the same gaps would be in a curve's way.
    for (const Bend& bend : bends) {
        const auto idle = std::ranges::find_if_not(heads_, &Head::isAwake);
        if (bend.side == heads.size() && idle == heads_.end())
            continue;
        Head& head = bend.side < heads.size() ? *heads[bend.side] : *idle;
        Features units = bend.curve.features;
        std::erase_if(units, isLinear);
        // The new units start without weight, and it is the loss that bends the line.
        if (moveTo(head, SymbolicLayer::with(*plain_, units),
                   bend.side < heads.size() ? head.side() : bend.curve.side)) {
            Bending& bending = bendings_[&head - heads_.data()];
            bending = {age};
            for (const std::size_t side : bend.tangents)
                bending.tangents.push_back(idOf(*heads[side]));
        }
        if (!followsTrend)
            markStraysAlong(bend.curve.side.form);
    }
    leaveOutOnly(isLeftOut_ || isStray_ || isLonely_);
    faces_.clear();
}

void Team::startBending() {
    const auto age = static_cast<std::size_t>(std::ceil(lastPeel * static_cast<double>(epochs_)));
    bendHeads(age);
    addedEpochs_ = isBent() ? epochs_ - age : 0;
}

void Team::giveUpBending(std::size_t age) {
    Team team = straightened();
    team.epoch_ = epoch_;
    team.addedEpochs_ = age + addedEpochs_ - epochs_;
    *this = std::move(team);
}

Team Team::straightened() const {
    Team team = straight_ ? *straight_ : *this;
    // It may have gone on from a run whose heads had bent.
    for (Head* head : team.awake())
        if (!head->layer().isPlain())
            head->retire();
    return team;
}

} // namespace fenceline
