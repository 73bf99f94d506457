#include "engine/eql/training_plan.h"

#include "engine/base/error.h"
#include "engine/base/stop.h"
#include "engine/eql/read_out.h"
#include "engine/model/number.h"

#include <utility>

namespace fenceline {

Trained trainEpochs(const Options& options, const TrainingPlan& plan, const Observer& observer,
                    const std::function<std::size_t(std::size_t, const Tuning&)>& step,
                    const std::function<void(Snapshot&)>& describe) {
    Trained now{options.tuning, plan.epochsBefore()};
    std::size_t origin = now.epoch;
    const auto show = [&] {
        auto snapshot =
            std::make_shared<Snapshot>(Snapshot{.epoch = now.epoch,
                                                .lastEpoch = origin + options.epochs + now.addedEpochs,
                                                .tuning = now.tuning});
        describe(*snapshot);
        if (plan.from && now.epoch == plan.from->epoch) // No loss has been measured yet.
            std::copy_n(plan.from->losses.begin(),
                        std::min(plan.from->losses.size(), snapshot->losses.size()),
                        snapshot->losses.begin());
        const Tuning next = observer(std::move(snapshot));
        if (std::exchange(now.tuning, next) != next && plan.isProlongedByChange)
            origin = now.epoch;
    };
    if (plan.from && observer)
        show();
    while (!isStopAsked() && (now.epoch < origin + options.epochs + now.addedEpochs || plan.isEndless())) {
        now.addedEpochs = step(++now.epoch - origin, now.tuning);
        if (observer)
            show();
    }
    return now;
}

Snapshot withParameter(Snapshot snapshot, std::size_t network, std::size_t parameter, double value) {
    Network& weights = snapshot.networks[network];
    if (snapshot.headStates.empty()) {
        weights.parameters[parameter] = value;
    } else { // A head's bias keeps its error the same at the centre of the rows.
        Affine before;
        Affine after;
        weights.collapse(before);
        weights.parameters[parameter] = value;
        weights.collapse(after);
        weights.parameters[weights.bias()] += before.offset - after.offset;
        snapshot.headStates[network] = {.age = snapshot.headStates[network].age};
        snapshot.probes.clear();
    }
    auto place =
        std::ranges::find_if(snapshot.lines, [network](const Line& line) { return line.id >= network; });
    if (const auto own = std::ranges::find(snapshot.lines, network, &Line::id); own != snapshot.lines.end())
        place = snapshot.lines.erase(own);
    if (Constraint line = readOut(weights, *snapshot.trainingRows[network]); !line.form.empty())
        snapshot.lines.insert(place, {network, std::move(line)});
    return snapshot;
}

void reportDivergence(std::size_t epoch, double rate) {
    throw Error(
        "Training diverged at epoch {}: the loss grew without bound. Lower the learning rate, which is {}.",
        epoch, numberText(rate));
}

} // namespace fenceline
