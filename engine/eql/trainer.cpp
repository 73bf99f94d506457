#include "engine/eql/trainer.h"

#include "engine/base/error.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/stop.h"
#include "engine/data/row_list.h"
#include "engine/eql/read_out.h"

#include <numeric>

namespace fenceline {
namespace {

/// Takes the fullest columns first. Returns those that it took, and the rows that have them all.
std::pair<RowList, RowList> wholePart(const Points& points) {
    RowList order = firstRows(points.width());
    if (!points.hasGaps())
        return {order, {}};
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t column) { return points.extents()[column].count; });
    RowList columns;
    RowList rows = firstRows(points.rows());
    for (const std::size_t column : order) {
        RowList left = rows;
        std::erase_if(left, [&](std::size_t row) { return std::isnan(points.column(column)[row]); });
        if (2 * left.size() >= points.rows() || columns.empty()) {
            rows = std::move(left);
            columns.insert(std::ranges::upper_bound(columns, column), column);
        }
    }
    return {columns, rows};
}

} // namespace

Trainer::Trainer(std::shared_ptr<const TrainingRows> training, std::vector<Run> runs)
    : training_(std::move(training)), runs_(std::move(runs)) {}

void Trainer::startFrom(const Constraint& line) {
    std::optional<Affine> function = training_->excessOver(halfSpaces(line).front());
    if (!function || runs_.empty() || !runs_.front().network().shape().isPlain())
        return;
    const double sign = training_->sign(0);
    for (double& slope : function->slope)
        slope *= sign;
    function->offset *= sign;
    Network network = runs_.front().network();
    network.aimAt(*function, -sign / 2);
    Affine aimed;
    network.collapse(aimed);
    network.parameters[network.bias()] += function->offset - aimed.offset;
    runs_.front() = Run(network, sign);
}

Trained Trainer::train(const Options& options, const Observer& observer, const TrainingPlan& plan) {
    if (!observer) { // Unwatched, the runs need not keep in step.
        advance(options.epochs, options.tuning);
        return {options.tuning, plan.epochsBefore() + options.epochs};
    }
    return trainEpochs(
        options, plan, observer,
        [this](std::size_t /*age*/, const Tuning& tuning) {
            advance(1, tuning);
            return std::size_t{0};
        },
        [this](Snapshot& snapshot) {
            snapshot.lines = lines();
            snapshot.losses = losses();
            snapshot.trainingRows.assign(runs_.size(), training_);
            std::ranges::transform(runs_, std::back_inserter(snapshot.networks), &Run::network);
        });
}

void Trainer::advance(std::size_t epochs, const Tuning& tuning) {
    // A stop keeps the epochs so far, so the loop must not throw for it.
    const std::stop_token* stop = StopScope::current();
    const StopScope unstopped(nullptr);
    parallelFor(runs_.size(), [&](std::size_t index) {
        const StopScope scope(stop);
        // Runs are neighbours in memory, so each works on a copy to keep its cache lines to itself.
        Run run = runs_[index];
        for (std::size_t epoch = 0; epoch < epochs && !run.hasDiverged() && !isStopAsked(); ++epoch)
            run.step(training_->set, tuning);
        runs_[index] = std::move(run);
    });
    if (const auto run = std::ranges::find_if(runs_, &Run::hasDiverged); run != runs_.end())
        reportDivergence(run->epoch(), tuning.rate);
}

std::vector<Line> Trainer::lines() const {
    std::vector<Line> lines;
    for (std::size_t index = 0; index < runs_.size(); ++index)
        if (Constraint constraint = readOut(runs_[index].network(), *training_); !constraint.form.empty())
            lines.push_back({index, std::move(constraint)});
    return lines;
}

std::vector<LossTerms> Trainer::losses() const {
    std::vector<LossTerms> losses(runs_.size());
    std::ranges::transform(runs_, losses.begin(), &Run::terms);
    return losses;
}

Trainer paperTrainer(const Points& points, const Options& options, const Snapshot* from) {
    // The span is that of the paper's data. Off centre, the slow bias would hold all lines near the origin.
    constexpr double reach = 15;
    std::vector<Input> inputs;
    const auto [columns, rows] = wholePart(points);
    for (const std::size_t column : columns) {
        const Extent& extent = points.extents()[column];
        if (extent.span() > 0)
            inputs.push_back({column, std::midpoint(extent.min, extent.max), 2 * reach / extent.span()});
    }
    if (inputs.empty())
        throw Error("All rows are the same, so the network has no border to learn.");
    const bool goesOn = from != nullptr && from->trainingRows.front()->hasColumnsOf(inputs);
    if (goesOn)
        inputs = from->trainingRows.front()->inputs;

    const auto training = std::make_shared<TrainingRows>(points, inputs, rows, options.direction);
    // Few rows are read quickly anyway, and many runs would keep too many copies.
    training->set.keepsNearRows = training->set.batch.rows() >= 8192 && options.runs <= 20;
    const auto shape =
        std::make_shared<const Shape>(inputs.size(), options.primitiveList(), options.units, options.layers);
    if (const double curves = std::pow(options.units * options.primitiveList().size(), options.layers);
        curves > 1000)
        throw Error("This network would multiply out to {} curves, and the limit is 1,000. Choose fewer "
                    "layers, units or curves.",
                    curves);
    std::vector<Run> runs;
    for (std::size_t run = 0; run < options.runs; ++run) {
        Random random(options.seed, run);
        // With the centre outside, the loss would first flatten the network, and masking would keep it so.
        const double bias = -training->sign(run) * random.uniform(0, reach / 2);
        runs.emplace_back(goesOn ? from->networks.at(run) : Network(shape, bias, random), training->sign(run),
                          from ? from->epoch : 0);
    }
    return {training, std::move(runs)};
}

} // namespace fenceline
