#include "engine/families/shapes/sums.h"

#include "engine/base/parallel.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/effort.h"
#include "engine/measure/tail.h"
#include "engine/measure/thresholds.h"

#include <array>

#include <utility>

namespace fenceline {
namespace {

constexpr std::size_t longest = 4;
/// All forms of a length are tried if there are no more than these. Longer ones are tried on related columns.
constexpr double mostForms = 100'000;

/// Most forms are ruled out on a glance at this many rows.
constexpr Eigen::Index glanced = 128;
using Glance = Eigen::Array<float, glanced, 1>;

int countAbove(const Glance& values, float level) {
    int count = 0;
    for (const float value : values)
        count += value > level ? 1 : 0;
    return count;
}

/// How far each row is past the limit, for its size. Small rows are near any bound, and say little about it.
Eigen::ArrayXd relativeExcess(const Form& form, double limit, const Evidence& evidence) {
    const PointSet rows = evidence.sample().completeIn(columnsOf(form));
    Eigen::ArrayXd size = Eigen::ArrayXd::Constant(std::ssize(rows.rows), std::abs(limit));
    for (const Term& term : form)
        size += rows.columns[term.column].array().abs();
    const Eigen::ArrayXd excess = rows.heights(form).array() - limit;
    return (size == 0).select(-1, (excess.abs() <= evidence.noise(form)).select(0, excess / size));
}

/// Exceptions pay if rows are far denser just behind the limit than just past it, even allowing for their
/// thinning out toward it.
bool exceptionsPay(const Eigen::ArrayXd& excess) {
    const auto between = [&](double low, double high) {
        return static_cast<double>((excess > low && excess <= high).count());
    };
    const double exceptions = between(0, infinity);
    const double width = quantile(excess, 1 - exceptions / 2 / static_cast<double>(excess.size()));
    const double outer = between(-width, 0);
    const double expected = outer * std::min(1.0, outer / (between(-2 * width, -width) + 1));
    const double beyond = between(0, width);
    return expected > beyond && expected - beyond - beyond * std::log(expected / beyond) >
                                    priceOfPicking(static_cast<std::size_t>(exceptions), excess.size());
}

/// Faults land anywhere. Rows just past a limit, or many at one level, are a way of working.
bool areScattered(const Eigen::ArrayXd& heights, double limit, std::size_t exceptions, double spread) {
    if (!(threshold::faultsClearance * (heights.maxCoeff() - limit) > spread))
        return false;
    const std::vector<double> past = heightsOf(highestOf(heights, exceptions));
    const double middle = past[exceptions / 2];
    return threshold::faultsClearance * (middle - limit) > spread &&
           past[exceptions / 4] - past[exceptions * 3 / 4] > (middle - limit) / threshold::scatteredFaults &&
           2 * static_cast<std::size_t>(std::ranges::count(past, middle)) < exceptions;
}

bool endsInCliff(std::vector<double> top) {
    std::erase_if(top, [](double excess) { return excess > 0; });
    top.insert(top.begin(), 0);
    return sharpness(top) > priceOfChance;
}

class SumSearch {
public:
    SumSearch(const Evidence& evidence, const Columns& columns)
        : evidence_(evidence), width_(columns.size()), glances_(evidence.points().width()),
          spreads_(glances_.size()),
          seen_(std::min<Eigen::Index>(glanced, std::ssize(evidence.sample().rows))) {
        for (const std::size_t column : columns) {
            spreads_[column] = centralSpread(evidence.sample().knownHeights({{column, 1}}));
            glances_[column].setConstant(NAN);
            glances_[column].head(seen_) =
                (evidence.sample().columns[column].head(seen_).array() - evidence.extents()[column].min)
                    .cast<float>();
        }
    }

    /// Tries the forms that begin with the first of these columns: orderings, and others within these
    /// lengths.
    void explore(std::span<const std::size_t> columns, std::size_t least, std::size_t most,
                 std::vector<ShapeCandidate>& rules) const {
        Form form{{columns[0], 1}};
        extend(form, glances_[columns[0]], columns.subspan(1), {least, most}, rules);
    }

private:
    void extend(Form& form, const Glance& sum, std::span<const std::size_t> rest,
                std::pair<std::size_t, std::size_t> lengths, std::vector<ShapeCandidate>& rules) const {
        for (const double sign : {1, -1}) {
            const bool isCrowded = form.size() >= lengths.first && form.size() <= lengths.second &&
                                   seemsCrowded(form, static_cast<float>(sign) * sum, sign);
            if (isCrowded || (isOrdering(form) && seemsOrdered(form, sum, sign)))
                if (const std::optional<ShapeCandidate> rule =
                        ruleOn(plus({}, withColumns(form, std::identity()), sign), isCrowded))
                    rules.push_back(*rule);
        }
        for (std::size_t place = 0;
             place < rest.size() && form.size() < std::max<std::size_t>(lengths.second, 2); ++place)
            for (const double sign : {1, -1}) {
                form.push_back({rest[place], sign});
                extend(form, sum + static_cast<float>(sign) * glances_[rest[place]], rest.subspan(place + 1),
                       lengths, rules);
                form.pop_back();
            }
    }

    /// Among a few whole numbers, exceptions cannot be scattered.
    std::size_t mostPast(const Form& form, std::size_t rows) const {
        const auto isScale = [this](const Term& term) {
            const Extent& extent = evidence_.extents()[term.column];
            return extent.whole && extent.span() < threshold::fewestLevels;
        };
        return std::ranges::all_of(form, isScale) && !evidence_.isCoarse() ? mostSlips(rows)
                                                                           : mostExceptions(rows);
    }

    static bool isOrdering(const Form& form) {
        return form.size() == 2 && form[0].coefficient != form[1].coefficient;
    }

    /// Next to no row is above 0, though the two columns' values mingle.
    bool seemsOrdered(const Form& form, const Glance& sum, double sign) const {
        const std::size_t low = form[sign > 0 ? 0 : 1].column;
        const std::size_t high = form[sign > 0 ? 1 : 0].column;
        const Extent& lows = evidence_.extents()[low];
        const Extent& highs = evidence_.extents()[high];
        const auto zero =
            static_cast<float>(highs.min - lows.min + threshold::relativeMiss * (lows.span() + highs.span()));
        if (lows.max <= highs.min || static_cast<std::size_t>(countAbove(static_cast<float>(sign) * sum,
                                                                         zero)) > 2 * mostPast(form, glanced))
            return false;
        Eigen::Index mingled = 0;
        for (Eigen::Index shift = 1; shift <= effort::shiftsOfGlance && shift < seen_; ++shift)
            mingled +=
                (glances_[low].head(seen_ - shift) - glances_[high].segment(shift, seen_ - shift) > zero)
                    .count();
        return mingled > 2;
    }

    /// Rows crowd at the top, or just under a few exceptions, and not merely because each column is at its
    /// own end.
    bool seemsCrowded(const Form& form, Glance heights, double sign) const {
        double corner = 0;
        double size = 0;
        for (const Term& term : form) {
            corner += sign * term.coefficient > 0 ? evidence_.extents()[term.column].span() : 0;
            size += evidence_.extents()[term.column].span();
        }
        const auto noise = static_cast<float>(threshold::relativeMiss * size);
        for (int passed = 0; passed < static_cast<int>(threshold::rowsInCrowd);) {
            const float top = heights.maxCoeff<Eigen::PropagateNumbers>();
            const int crowd = countAbove(heights, top - noise);
            if (crowd >= static_cast<int>(threshold::rowsInCrowd) || crowd == 0)
                return crowd > 0 && top < corner - noise &&
                       (form.size() == 2 || seemsVaried(form, heights, top - noise));
            passed += crowd;
            for (float& height : heights)
                height = height > top - noise ? NAN : height;
        }
        return false;
    }

    /// Each term takes more than one value in the rows above the level. A rare part joins a sum later.
    bool seemsVaried(const Form& form, const Glance& heights, float level) const {
        return std::ranges::all_of(form, [&](const Term& term) {
            const Glance& cells = glances_[term.column];
            constexpr float far = std::numeric_limits<float>::infinity();
            return (heights > level).select(cells, -far).maxCoeff() >
                   (heights > level).select(cells, far).minCoeff();
        });
    }

    /// The level that most rows lie on, of those with few rows above.
    std::optional<double> crowdedLevel(const Form& form, const Eigen::ArrayXd& heights, double noise) const {
        const std::vector<double> top =
            heightsOf(evidence_.topOfSample(form, mostPast(form, heights.size()) + 1));
        const auto rowsAt = [&](double level) { return ((heights - level).abs() <= noise).count(); };
        std::pair<Eigen::Index, double> best{rowsAt(top.back()), top.back()};
        for (auto first = top.begin(), end = first; first != top.end(); first = end) {
            end = std::find_if(first, top.end(), [&](double each) { return each < *first - noise; });
            best = std::max(best, {end - first, *first});
        }
        const auto [crowd, level] = best;
        const double behind = (heights < level - noise).select(heights, -infinity).maxCoeff();
        // Rows that thinned out as they do toward it would have reached the next level. And with rows past
        // it, it must stand out, or those are just that next level.
        const double ratio = static_cast<double>(crowd) / static_cast<double>(rowsAt(behind) + 1);
        const bool isCrowded =
            static_cast<double>(crowd) * std::min(ratio, 1.0) > priceOfColumns(form.size(), width_) / 2 &&
            (level >= top.front() - noise || ratio > 2);
        return isCrowded && std::isfinite(behind)
                   ? std::optional(roundestBetween(level - noise, level + noise))
                   : std::nullopt;
    }

    /// Rows that crowd at one corner, such as all zeros or one recipe, are no sign of a law between columns.
    /// So each term must vary on the level, in far more rows than break the rule.
    bool variesOn(const Form& form, double level, std::size_t exceptions) const {
        const PointSet& rows = evidence_.sample();
        const Mask isOn = (rows.heights(form).array() - level).abs() <= evidence_.noise(form);
        std::vector<Eigen::Index> on;
        for (Eigen::Index place = 0; place < isOn.size(); ++place)
            if (isOn[place])
                on.push_back(place);
        return !on.empty() && std::ranges::all_of(form, [&](const Term& term) {
            const Eigen::VectorXd cells = rows.columns[term.column](on);
            const auto varied = static_cast<double>((cells.array() != quantile(cells, 0.5)).count());
            return varied > (form.size() > 2 ? priceOfColumns(1, width_) : 0) &&
                   chance * varied + 1 > static_cast<double>(exceptions);
        });
    }

    bool mayExcuse(const Form& form, double limit, const Eigen::ArrayXd& heights) const {
        const std::size_t exceptions = (heights > limit + evidence_.noise(form)).count();
        double spread = 0;
        for (const Term& term : form)
            spread = std::max(spread, spreads_[term.column]);
        return exceptions <= (evidence_.keepsAll() ? 0 : mostPast(form, heights.size())) &&
               (exceptions <= mostSlips(heights.size()) || areScattered(heights, limit, exceptions, spread));
    }

    std::optional<ShapeCandidate> ruleAt(const Form& form, double limit, const Eigen::ArrayXd& heights,
                                         bool isCrowded) const {
        const std::size_t exceptions = (heights > limit + evidence_.noise(form)).count();
        if (!mayExcuse(form, limit, heights) ||
            (isCrowded && !variesOn(form, limit, std::min(exceptions, mostSlips(heights.size())))))
            return std::nullopt;
        const Eigen::ArrayXd excess = relativeExcess(form, limit, evidence_);
        const std::vector<double> top = heightsOf(highestOf(excess, tailLength(excess.size())));
        const bool isSharp = isCrowded || endsInCliff(top);
        // Past a mere tendency, a row is an exception only if it is a stray.
        if (exceptions > 0 &&
            (isSharp ? !exceptionsPay(excess)
                     : findStrays(top, 0, excess.size(), Fill::Unknown, centralSpread(excess)).edge > 0))
            return std::nullopt;
        return ShapeCandidate{.form = form,
                              .limit = limit,
                              .price = priceOfColumns(form.size(), width_) +
                                       (limit == 0 ? 0 : priceOfNumber(heights.size())),
                              .kind = isSharp ? Kind::Rule : Kind::Envelope,
                              .isFixed = true,
                              .isSharp = isSharp};
    }

    std::optional<ShapeCandidate> ruleOn(const Form& form, bool mayBeCrowded) const {
        const Eigen::ArrayXd heights = evidence_.sample().knownHeights(form);
        if (std::cmp_less(heights.size(), threshold::rowsForRelation) ||
            (!mayBeCrowded && !mayExcuse(form, 0, heights)))
            return std::nullopt;
        const std::optional<double> level = crowdedLevel(form, heights, evidence_.noise(form));
        const std::optional<ShapeCandidate> rule = level ? ruleAt(form, *level, heights, true) : std::nullopt;
        if (rule)
            return lengthened(*rule);
        return isOrdering(form) ? ruleAt(form, 0, heights, false) : std::nullopt;
    }

    /// Adds the columns that share the limit with it: a + b <= 1 becomes a + b + c <= 1.
    ShapeCandidate lengthened(ShapeCandidate rule) const {
        const PointSet& rows = evidence_.sample();
        for (const std::size_t column : evidence_.columns()) {
            if (evidence_.extents()[column].min != 0 ||
                std::ranges::count(rule.form, column, &Term::column) > 0)
                continue;
            const Form longer = plus(rule.form, {{column, 1}});
            const Eigen::ArrayXd excess = rows.heights(longer).array() - rule.limit;
            const double noise = evidence_.noise(longer);
            if (!(excess > noise).any() &&
                static_cast<double>((excess >= -noise && rows.columns[column].array() > 0).count()) >
                    priceOfColumns(1, width_))
                rule.form = longer;
        }
        return rule;
    }

    const Evidence& evidence_;
    std::size_t width_;
    std::vector<Glance> glances_;
    std::vector<double> spreads_;
    Eigen::Index seen_;
};

} // namespace

std::vector<ShapeCandidate> proposeSums(const Evidence& evidence, const Relations& relations) {
    const Columns& columns = relations.columns();
    std::size_t length = 1;
    while (length < longest && priceOfColumns(length + 1, columns.size()) < std::log(mostForms / chance))
        ++length;
    const SumSearch search(evidence, columns);
    std::vector<std::vector<ShapeCandidate>> found(columns.size());
    parallelFor(columns.size(), [&](std::size_t first) {
        search.explore(std::span(columns).subspan(first), 2, length, found[first]);
        if (length < longest)
            search.explore(relations.explain(columns[first], columns, longest).columns, length + 1, longest,
                           found[first]);
    });
    std::vector<ShapeCandidate> rules;
    for (const std::vector<ShapeCandidate>& some : found)
        rules.insert(rules.end(), some.begin(), some.end());
    return rules;
}

} // namespace fenceline
