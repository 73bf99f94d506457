#include "ui/document/revision.h"

#include "engine/learn/learn.h"
#include "engine/solve/decision.h"
#include "engine/study/row_reasons.h"
#include "ui/document/job.h"
#include "ui/document/state.h"

namespace fenceline::ui {

Revision::Revision() = default;
Revision::~Revision() = default;

void Revision::measureOn(const Data& data) {
    clear();
    reviser_ = std::make_unique<Reviser>(data.points, data.study.infeasible, data.study.part);
}

void Revision::clear() {
    result_.reset();
    reasons_.reset();
    optimising_.reset();
    decision_.reset();
}

void Revision::revise(const State& state) {
    clear();
    const Points& points = state.data->points;
    result_ = std::make_shared<const Result>(reviser_->revise(
        state.run->result ? *state.run->result : blankResult(points, state.options), state.edits));
    const Result model = chosen(state, {});
    reasons_ = std::make_shared<const RowReasons>(model, points, *reviser_);
    if (model.goal.objective)
        seekOptimum(model);
}

Result Revision::chosen(const State& state, std::vector<Line> lines) const {
    Result model = result_ ? *result_ : blankResult(state.data->points, state.options);
    if (!result_) {
        std::erase_if(lines, [](const Line& line) { return line.isFading || line.id >= Edits::firstOwnId; });
        model.findings = candidates(state.data->points, lines);
        model = reviser_->revise(model, state.edits);
    }
    model.title = state.data->source.title.toStdString();
    model.goal.decision = decision_;
    return chosenFindings(std::move(model), state.edits.switchedOff);
}

void Revision::seekOptimum(const Result& model) {
    optimising_ = std::make_unique<Job>(
        [this, model]() -> Job::Ending {
            return [this, decision = decisionOf(model)] {
                decision_ = decision;
                Q_EMIT decided();
            };
        },
        [this](const QString& message) {
            QTimer::singleShot(0, this, [this, message] { Q_EMIT failed(message); });
        });
    // The views hear of it with the rest of this change.
    const QSignalBlocker quiet(this);
    optimising_->endIfQuick();
}

bool Revision::isOptimising() const {
    return optimising_ && optimising_->isRunning();
}

} // namespace fenceline::ui
