#include "engine/families/shapes/equalities.h"

#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/families/shapes/constancy.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/judge/shapes/redundancy.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/measure/effort.h"
#include "engine/measure/exact.h"
#include "engine/measure/thresholds.h"
#include "engine/model/number.h"

#include <climits>
#include <set>
#include <utility>

namespace fenceline {
namespace {

/// A search takes time as the fourth power of its columns. In a wider table it keeps to related ones.
constexpr std::size_t widestRelation = 32;

enum class Precision : std::uint8_t { Exact, Rounded };

/// Rounding may blur whole and decimal forms by these shares of their spread.
std::optional<ShapeCandidate> writtenWithin(const Form& relation, double wholeUncertainty,
                                            double decimalUncertainty, const Evidence& evidence) {
    const auto& extents = evidence.extents();
    const auto holds = [&](const Form& form, double price, double uncertainty) {
        const std::optional<ShapeCandidate> rule = equalityOn(form, price, uncertainty, evidence);
        return rule && (uncertainty == 0 || uncertaintyOf(form, evidence) <=
                                                threshold::widerThanFit * uncertaintyOf(relation, evidence))
                   ? rule
                   : std::nullopt;
    };
    for (const PricedForm& priced : wholeForms(relation, extents, effort::largestSmallWeight))
        if (std::optional<ShapeCandidate> rule = holds(priced.form, priced.cost, wholeUncertainty))
            return rule;

    // vat = 0.19*net is shorter than net = 5.263*vat.
    const auto priced = [&](const Form& form) {
        double digits = 0;
        for (const Term& term : form)
            digits += decade(term.coefficient) - lastDigit(term.coefficient) + 2;
        return holds(form, digits * std::log(10), decimalUncertainty);
    };
    // A few digits may be right where the fit was a little off. If that does not hold, no more of them will.
    const int mostDigits = holds(relation, 0, decimalUncertainty) ? INT_MAX : effort::digitsOfLooseFit;
    std::optional<ShapeCandidate> best;
    for (const Term& unit :
         relation.size() <= effort::termsTriedAsUnit ? relation : Form{weightiest(relation, extents)}) {
        std::optional<ShapeCandidate> rule;
        int digits = 0;
        decimalForm(relation, unit, extents,
                    [&](const Form& form) { return (rule = priced(form)) || ++digits == mostDigits; });
        if (rule && (!best || rule->price < best->price))
            best = rule;
    }
    return best;
}

/// The plainest writing of the relation that holds, exactly if any does.
std::optional<ShapeCandidate> written(const Form& relation, Precision precision, const Evidence& evidence) {
    if (std::optional<ShapeCandidate> exact = writtenWithin(relation, 0, 0, evidence);
        exact || precision == Precision::Exact)
        return exact;
    return writtenWithin(relation, mostWholeUncertainty, mostDecimalUncertainty, evidence);
}

/// Least squares between the columns of some rows, which are known by their places.
class Regression {
public:
    Regression(const Eigen::MatrixXd& cells, const Columns& columns, const Evidence& evidence)
        : columns_(columns), evidence_(evidence), count_(static_cast<double>(cells.rows())) {
        const Eigen::MatrixXd shifted = cells.rowwise() - cells.row(0);
        triangle_ = triangleOf((shifted.rowwise() - shifted.colwise().mean()) / std::sqrt(count_));
    }

    struct Fit {
        bool isIndependent = true; ///< The column adds a direction to the others.
        Form relation; ///< The shortest with it and some of them that varies no more than rounding would, if
                       ///< any.
    };

    Fit fit(Columns others, std::size_t place, Precision precision) const {
        Fit fit{triangle_.col(static_cast<Eigen::Index>(place)).norm() > 0};
        for (bool isFirst = true; !others.empty(); isFirst = false) {
            const auto size = std::ssize(others);
            others.push_back(place);
            const Eigen::MatrixXd triangle = triangleOf(triangle_(Eigen::indexing::all, others));
            others.pop_back();
            const double residual = std::abs(triangle(size, size));
            fit.isIndependent = isFirst ? residual > threshold::independentColumn * triangle.col(size).norm()
                                        : fit.isIndependent;
            const Eigen::MatrixXd inverse = inverseOfTriangle(triangle.topLeftCorner(size, size));
            const Eigen::VectorXd slopes = inverse * triangle.col(size).head(size);
            Form form{{columns_[place], -1}};
            for (Eigen::Index index = 0; index < size; ++index)
                if (slopes[index] != 0)
                    form.push_back({columns_[others[index]], slopes[index]});
            std::ranges::sort(form, {}, &Term::column);
            const double error =
                threshold::errorsInEquality * roundingError(form, evidence_.points().extents());
            if (!slopes.allFinite() ||
                residual > (precision == Precision::Exact ? error : evidence_.roundingBand(form) / 2))
                break;

            Eigen::Index weakest = 0;
            const double lost = (slopes.array().abs() / inverse.rowwise().norm().array()).minCoeff(&weakest);
            if (lost >
                residual * std::sqrt(threshold::significantTerm / (count_ - static_cast<double>(size))) +
                    error)
                return {fit.isIndependent, form};
            others.erase(others.begin() + weakest);
        }
        return fit;
    }

private:
    const Columns& columns_;
    const Evidence& evidence_;
    double count_;
    Eigen::MatrixXd triangle_;
};

/// Tries each open column against those before it, and closes the ones that they determine.
void sweep(const PointSet& rows, Precision precision, const Evidence& evidence, Columns& open,
           std::vector<ShapeCandidate>& found) {
    const Columns columns = open;
    const Regression regression(rows.matrix(columns), columns, evidence);
    Columns before;
    for (std::size_t place = 0; place < columns.size(); ++place) {
        const auto [isIndependent, relation] = regression.fit(before, place, precision);
        if (const std::optional<ShapeCandidate> rule =
                relation.empty() ? std::nullopt : written(relation, precision, evidence);
            rule && std::ranges::count(rule->form, columns[place], &Term::column) > 0) {
            found.push_back(*rule);
            std::erase(open, columns[place]);
        } else if (isIndependent) {
            before.push_back(place);
        }
        // With as many columns as rows, anything fits.
        if (2 * before.size() > rows.size())
            before.erase(before.begin());
    }
}

bool isExact(const ShapeCandidate& equality, const Evidence& evidence) {
    return equality.allowance <=
           threshold::errorsInEquality * roundingError(equality.form, evidence.points().extents());
}

/// An exact one never gives way to a rounded one: net + vat = gross stays beside 0.19*net = vat.
void shorten(std::vector<ShapeCandidate>& rules, const Evidence& evidence) {
    const auto shorterWith = [&](const ShapeCandidate& rule,
                                 const Form& other) -> std::optional<ShapeCandidate> {
        for (const Term& term : other)
            if (const Form combined = cancelled(rule.form, other, term.column);
                combined.size() > 1 && combined.size() < rule.form.size())
                return written(combined, isExact(rule, evidence) ? Precision::Exact : Precision::Rounded,
                               evidence);
        return std::nullopt;
    };
    for (bool changed = true; std::exchange(changed, false);)
        for (ShapeCandidate& rule : rules)
            for (const ShapeCandidate& other : rules)
                if (const auto shorter = shorterWith(rule, other.form);
                    shorter && shorter->form.size() < rule.form.size()) {
                    rule = *shorter;
                    changed = true;
                }
}

std::vector<ShapeCandidate> equalitiesAmong(Columns open, const Evidence& evidence) {
    const PointSet rows = evidence.sample().completeIn(open);
    std::vector<ShapeCandidate> found;
    Random random(0);
    if (rows.size() <= 2)
        return found;
    // A part that is nearly always 0 shows only in all rows. Without it, a handful finds a false, shorter
    // law.
    std::vector<ShapeCandidate> ofAllRows;
    Columns all = open;
    sweep(rows, Precision::Rounded, evidence, all, ofAllRows);
    for (const Precision precision : {Precision::Exact, Precision::Rounded}) {
        sweep(rows, precision, evidence, open, found);
        // One bad cell hides an equality from least squares, but some handful of rows will be free of them.
        for (int attempt = 0; attempt < effort::handfulsForEquality && !evidence.keepsAll(); ++attempt) {
            const std::size_t handful =
                std::min(2 * open.size() + effort::spareRowsInHandful, rows.size() / 2);
            Mask isDrawn = Mask::Constant(std::ssize(rows.rows), false);
            for (std::size_t draw = 0; draw < handful; ++draw)
                isDrawn[static_cast<Eigen::Index>(draw + handful * random.below(rows.size() / handful))] =
                    true;
            if (handful >= effort::smallestHandful)
                sweep(rows.where(isDrawn), precision, evidence, open, found);
        }
    }
    std::ranges::copy_if(ofAllRows, std::back_inserter(found),
                         [&](const ShapeCandidate& rule) { return !isExact(rule, evidence); });
    shorten(found, evidence);
    return found;
}

/// For each pattern of blanks, the columns that have a number wherever it has.
std::vector<Columns> filledTogether(const Columns& columns, const PointSet& rows) {
    std::vector<Columns> groups;
    for (const std::size_t column : columns) {
        const Mask isFilled = !rows.columns[column].array().isNaN();
        Columns group = columns;
        std::erase_if(group, [&](std::size_t other) {
            return (isFilled && rows.columns[other].array().isNaN()).any();
        });
        if (group != columns && std::ranges::count(groups, group) == 0)
            groups.push_back(std::move(group));
    }
    return groups;
}

std::vector<Columns> setsToSearch(const Evidence& evidence, const Relations& relations) {
    const Columns& columns = relations.columns();
    std::vector<Columns> searches;
    if (columns.size() <= widestRelation)
        searches.push_back(columns);
    if (columns.size() <= widestRelation && evidence.points().hasGaps())
        std::ranges::move(filledTogether(columns, evidence.sample()), std::back_inserter(searches));
    // All columns together may also leave few rows without a blank, or outnumber the rows. With so few rows,
    // the column that seems most related may be so by chance.
    std::set<std::set<std::size_t>> seen;
    const bool hasFewRows = evidence.sample().size() < 2 * columns.size();
    const bool isSearchedWhole =
        columns.size() <= widestRelation && !evidence.points().hasGaps() && !hasFewRows;
    for (const std::size_t column : isSearchedWhole ? Columns() : columns)
        for (std::size_t rank = 0;
             rank <
             (evidence.sample().size() < 2 * widestRelation && hasFewRows ? effort::startsAmongFewRows : 1);
             ++rank)
            if (const auto [related, variance] = relations.explain(column, columns, widestRelation - 1, rank);
                variance < 0.5 && seen.emplace(related.begin(), related.end()).second)
                searches.emplace_back(related.rbegin(), related.rend());
    return searches;
}

} // namespace

std::vector<ShapeCandidate> proposeEqualities(const Evidence& evidence, const Relations& relations) {
    const Columns& columns = relations.columns();
    const std::vector<Columns> searches = setsToSearch(evidence, relations);
    std::vector<std::vector<ShapeCandidate>> found(searches.size());
    parallelFor(searches.size(), [&](std::size_t index) {
        if (searches[index].size() > 1)
            found[index] = equalitiesAmong(searches[index], evidence);
    });
    std::vector<ShapeCandidate> rules;
    for (const std::size_t column : evidence.columns())
        if (const Form alone{{column, 1}}; std::ranges::count(columns, column) == 0)
            if (const std::vector<RankedRow> top = evidence.top(alone, 1);
                !top.empty() && top[0].height == -evidence.top(negated(alone), 1)[0].height)
                rules.push_back(
                    {.form = alone, .limit = top[0].height, .kind = Kind::Equality, .isFixed = true});
    for (const std::vector<ShapeCandidate>& some : found)
        rules.insert(rules.end(), some.begin(), some.end());
    std::ranges::stable_sort(rules, {}, [&](const ShapeCandidate& rule) {
        return std::pair(!isExact(rule, evidence), rule.price);
    });
    return rules;
}

} // namespace fenceline
