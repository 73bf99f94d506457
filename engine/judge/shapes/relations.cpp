#include "engine/judge/shapes/relations.h"

#include "engine/base/parallel.h"
#include "engine/judge/shapes/strays.h"
#include "engine/measure/effort.h"
#include "engine/measure/price.h"
#include "engine/measure/thresholds.h"

#include <set>
#include <utility>

namespace fenceline {
namespace {

/// Training takes time as the square of a group's width, so more columns go together only if they fill a box.
constexpr std::size_t widestGroup = 20;
constexpr std::size_t widestBox = 32;
constexpr std::size_t mostInGroups = 3 * widestGroup;

bool fillsBox(const Columns& group, const Evidence& evidence) {
    const auto endsSharply = [&](std::size_t column) {
        return edgeOf({{column, 1}}, evidence).sharpness > 0;
    };
    return 2 * std::ranges::count_if(group, endsSharply) > std::ssize(group);
}

bool isWorkable(const Columns& group, const Evidence& evidence) {
    if (group.size() > widestBox || (group.size() > widestGroup && !fillsBox(group, evidence)))
        return false;
    const std::size_t complete = evidence.sample().completeIn(group).size();
    return complete >= threshold::rowsForColumn * (group.size() + 1) &&
           (group.size() <= 2 || threshold::rowsForColumn * complete >= evidence.sample().size());
}

} // namespace

Relations::Relations(const Evidence& evidence)
    : rows_(std::min(evidence.sample().size(),
                     std::max<std::size_t>(effort::rowsForCorrelation,
                                           effort::cellsForCorrelation / evidence.points().width()))) {
    const auto width = static_cast<Eigen::Index>(evidence.points().width());
    // A row for each column, with 0 for a blank.
    Eigen::MatrixXd standard = Eigen::MatrixXd::Zero(width, static_cast<Eigen::Index>(rows_));
    Eigen::MatrixXf present = Eigen::MatrixXf::Zero(width, standard.cols());
    for (const std::size_t column : evidence.columns()) {
        const Eigen::VectorXd known = evidence.sample().knownHeights({{column, 1}});
        if (!(deviationOf(known) > 0))
            continue;
        columns_.push_back(column);
        const Eigen::ArrayXd cells = evidence.sample().columns[column].head(standard.cols()).array();
        present.row(static_cast<Eigen::Index>(column)) = (!cells.isNaN()).cast<float>();
        const Eigen::ArrayXd centred = cells.isNaN().select(0, cells - known.mean());
        standard.row(static_cast<Eigen::Index>(column)) = centred.matrix().stableNormalized();
    }
    const Eigen::ArrayXd counts = present.rowwise().sum().cast<double>();
    correlations_.setZero(width, width);
    parallelFor(columns_.size(), [&](std::size_t index) {
        const auto column = static_cast<Eigen::Index>(columns_[index]);
        correlations_.col(column) = heightsOf(standard, standard.row(column));
        if (evidence.points().hasGaps())
            correlations_.col(column).array() *=
                (counts * counts[column]).sqrt() /
                heightsOf(present, present.row(column).cast<double>()).array().max(1).cast<double>();
    });
    // Sums in another order differ in their last bits, which must not break a tie.
    correlations_ = (correlations_ * 0x1p40).array().round() * 0x1p-40;
}

bool Relations::pays(double squaredCorrelation) const {
    return gainOf(squaredCorrelation, rows_) / 2 > priceOfColumns(1, columns_.size());
}

Relations::Explanation Relations::explain(std::size_t column, const Columns& among, std::size_t most,
                                          std::size_t rank) const {
    // These are of what is left of each column once those taken are accounted for (Cholesky's steps).
    Eigen::VectorXd shared = correlations_.col(static_cast<Eigen::Index>(column));
    Eigen::VectorXd own = correlations_.diagonal();
    Eigen::MatrixXd steps(own.size(), most);
    Explanation explanation{{column}};
    for (Eigen::Index taken = 0; taken < steps.cols() && explanation.variance > threshold::noVariance;
         ++taken) {
        TopRows best(taken == 0 ? rank + 1 : 1, 0);
        for (std::size_t place = 0; place < among.size(); ++place)
            if (const auto other = static_cast<Eigen::Index>(among[place]);
                among[place] != column && own[other] > threshold::noVariance)
                best.offer(shared[other] * shared[other] / own[other], place);
        const std::vector<RankedRow> ranking = std::move(best).ranking();
        // The first may explain little by itself, as a does of a - b.
        if (ranking.size() <= (taken == 0 ? rank : 0) ||
            (taken > 0 && !pays(ranking.back().height / explanation.variance)))
            break;
        const auto next =
            static_cast<Eigen::Index>(explanation.columns.emplace_back(among[ranking.back().row]));
        steps.col(taken) =
            (correlations_.col(next) - steps.leftCols(taken) * steps.row(next).head(taken).transpose()) /
            std::sqrt(own[next]);
        shared -= steps.col(taken) * steps(static_cast<Eigen::Index>(column), taken);
        own -= steps.col(taken).cwiseAbs2();
        explanation.variance -= ranking.back().height;
    }
    return explanation.columns.size() > 2 || pays(1 - explanation.variance) ? explanation
                                                                            : Explanation{{column}};
}

std::vector<Columns> Relations::groups(const Columns& among, const Evidence& evidence) const {
    if (isWorkable(among, evidence))
        return among.size() > 1 ? std::vector(1, among) : std::vector<Columns>();

    std::vector<std::tuple<double, std::size_t, std::size_t>> links;
    for (std::size_t first = 0; first < among.size(); ++first)
        for (std::size_t second = 0; second < first; ++second)
            if (const double square = std::pow(correlations_(among[first], among[second]), 2);
                gainOf(square, rows_) / 2 > priceOfColumns(2, among.size()))
                links.emplace_back(-square, first, second);
    std::ranges::sort(links);
    std::vector<std::set<std::size_t>> sets(among.size());
    std::vector<std::size_t> setOf(among.size());
    for (std::size_t place = 0; place < among.size(); ++place)
        sets[setOf[place] = place] = {place};
    const auto columnsIn = [&](const std::set<std::size_t>& places) {
        Columns group(places.size());
        std::ranges::transform(places, group.begin(), [&](std::size_t place) { return among[place]; });
        return group;
    };
    std::size_t grouped = 0;
    for (const auto& [strength, first, second] : links) {
        std::set<std::size_t>& one = sets[setOf[first]];
        std::set<std::size_t>& other = sets[setOf[second]];
        const std::size_t more = (one.size() == 1 ? 1 : 0) + (other.size() == 1 ? 1 : 0);
        if (&one == &other || grouped + more > mostInGroups || one.size() + other.size() > widestGroup)
            continue;
        std::set<std::size_t> both = one;
        both.insert(other.begin(), other.end());
        if (!isWorkable(columnsIn(both), evidence))
            continue;
        grouped += more;
        for (const std::size_t place : std::exchange(other, {}))
            setOf[place] = setOf[first];
        one = std::move(both);
    }
    std::vector<Columns> all;
    for (const std::set<std::size_t>& places : sets)
        if (places.size() > 1)
            all.push_back(columnsIn(places));
    return all;
}

} // namespace fenceline
