#include "engine/base/parallel.h"
#include "engine/families/tables/families.h"
#include "engine/families/tables/formula_fit.h"
#include "engine/families/tables/shapes.h"
#include "engine/measure/effort.h"
#include "engine/measure/price.h"
#include "engine/model/law_text.h"

#include <Eigen/Core>

#include <set>

namespace fenceline {
namespace {

/// A search takes time as the cube of its columns. In a wider table it keeps to a few related ones.
constexpr std::size_t widestSearch = 48;
constexpr std::size_t relatedInputs = 12;
/// With one row in twenty bad, all of this many handfuls hold one in about one table in fifty.
constexpr std::size_t handfuls = 3;
constexpr std::size_t handful = std::tuple_size_v<Witnesses>;

/// A column for each profile: its ranks in the first rows, centred and of length 1.
Eigen::MatrixXf ranksOf(std::span<const Profile* const> profiles, std::size_t rows) {
    Eigen::MatrixXf ranks(std::min<std::size_t>(rows, effort::rowsAtAGlance), profiles.size());
    for (Eigen::Index index = 0; index < ranks.cols(); ++index) {
        std::copy_n(profiles[index]->levels.begin(), ranks.rows(), ranks.col(index).begin());
        ranks.col(index).array() -= ranks.col(index).mean();
        ranks.col(index).normalize();
    }
    return ranks;
}

std::vector<const Profile*> inputsFor(std::size_t target, std::span<const Profile* const> all,
                                      const Eigen::MatrixXf& ranks) {
    std::vector<std::size_t> places = except(firstRows(all.size()), std::array{target});
    if (all.size() > widestSearch) {
        std::vector<float> likeness(all.size());
        for (const std::size_t place : places)
            likeness[place] = std::abs(ranks.col(static_cast<Eigen::Index>(place))
                                           .dot(ranks.col(static_cast<Eigen::Index>(target))));
        std::ranges::stable_sort(places, std::greater(), [&](std::size_t place) { return likeness[place]; });
        places.resize(relatedInputs);
    }
    std::vector<const Profile*> inputs(places.size());
    std::ranges::transform(places, inputs.begin(), [&](std::size_t place) { return all[place]; });
    return inputs;
}

/// Rows from the larger half of the target, where its rounding matters least.
std::vector<std::size_t> tellingRows(const Profile& target) {
    std::vector<std::size_t> places;
    std::map<std::uint16_t, std::size_t> uses;
    for (std::size_t place = 0; place < target.cells.size() && places.size() < 2 * handfuls * handful;
         ++place)
        if (std::isnormal(target.cells[place]) && ++uses[target.levels[place]] <= handfuls)
            places.push_back(place);
    std::ranges::stable_sort(places, std::greater(),
                             [&](std::size_t place) { return std::abs(target.cells[place]); });
    places.resize(std::min(places.size(), handfuls * handful));
    return places;
}

std::vector<FormulaFit> fitsFor(const Profile& target, std::span<const Profile* const> inputs,
                                const LawEvidence& evidence) {
    std::vector<FormulaFit> fits;
    std::set<std::string> tried;
    const auto search = [&](const Witnesses& witnesses) {
        for (const Expression& shape : shapesFor(target, inputs, witnesses))
            if (tried.insert(expressionText(shape, evidence.table().names())).second)
                if (std::optional<FormulaFit> fit = fitFormula(target, shape, evidence))
                    fits.push_back(std::move(*fit));
    };
    const std::vector<std::size_t> places = tellingRows(target);
    const std::size_t rounds = places.size() / handful;
    Witnesses witnesses{};
    for (std::size_t round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < handful; ++index)
            witnesses.at(index) = places[round + index * rounds];
        search(witnesses);
    }
    if (fits.empty())
        return fits;
    // The exceptions may be the few rows with a discount.
    const auto exceptionsOf = [](const FormulaFit& fit) { return fit.exceptions.size(); };
    std::vector<std::size_t> odd = std::ranges::min(fits, {}, exceptionsOf).exceptions;
    std::erase_if(odd, [&](std::size_t place) { return target.cells[place] == 0; });
    for (std::size_t first = 0; first + 2 <= std::min(odd.size(), 2 * handfuls); first += 2) {
        std::copy_n(odd.begin() + static_cast<std::ptrdiff_t>(first), 2, witnesses.begin());
        search(witnesses);
    }
    std::erase_if(fits, [fewest = exceptionsOf(std::ranges::min(fits, {}, exceptionsOf))](
                            const FormulaFit& fit) { return fit.exceptions.size() > 2 * fewest + 2; });
    return fits;
}

std::size_t leavesOf(const Expression& expression) {
    std::size_t count = expression.operands.empty() ? 1 : 0;
    for (const Expression& operand : expression.operands)
        count += operand.operation == Operation::Number && expression.operation == Operation::Multiply
                     ? 0
                     : leavesOf(operand);
    return count;
}

} // namespace

std::vector<LawCandidate> proposeFormulas(const LawEvidence& evidence) {
    const std::vector<const Profile*> all =
        evidence.where([](const Profile& each) { return isQuantity(each.type) && each.distinct() > 1; });
    const Eigen::MatrixXf ranks =
        all.size() > widestSearch ? ranksOf(all, evidence.size()) : Eigen::MatrixXf();
    std::vector<std::vector<FormulaFit>> found(all.size());
    parallelFor(all.size(), [&](std::size_t target) {
        if (all[target]->isNumber() && all[target]->distinct() > handful)
            found[target] = fitsFor(*all[target], inputsFor(target, all, ranks), evidence);
    });

    // Of the ways to write one relation, the first gives the column that was computed: the one that
    // was rounded, or else the one that has most digits.
    std::multimap<std::tuple<std::size_t, int, bool, double, std::size_t>, LawCandidate> ordered;
    for (std::size_t target = 0; target < all.size(); ++target)
        for (FormulaFit& fit : found[target]) {
            const Law& law = fit.candidate.law;
            const std::size_t leaves = leavesOf(law.tests[0].right());
            fit.candidate.price += priceOfColumns(leaves + 1, all.size() + 1);
            ordered.emplace(std::tuple(columnsOf(law).size(), fit.digits, !fit.looksRounded,
                                       -richness(*all[target]), leaves),
                            std::move(fit.candidate));
        }
    return inOrder(std::move(ordered));
}

} // namespace fenceline
