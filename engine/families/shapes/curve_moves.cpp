#include "engine/families/shapes/curve_moves.h"

#include "engine/data/row_list.h"
#include "engine/geometry/heights.h"
#include "engine/geometry/linear_algebra.h"
#include "engine/measure/effort.h"
#include "engine/measure/thresholds.h"

#include <numeric>
#include <set>

namespace fenceline {
namespace {

using Powers = Units::Powers;

bool isConstant(const Powers& powers) {
    return std::ranges::all_of(powers, [](int exponent) { return exponent == 0; });
}

Features without(Features features, std::span<const std::size_t> places) {
    for (std::size_t place = places.size(); place-- > 0;)
        features.erase(features.begin() + static_cast<std::ptrdiff_t>(places[place]));
    return features;
}

/// Adds the short products that go on from these powers, in the columns from this place on.
void addShortProducts(Powers& powers, std::size_t from, const Units& units, const std::vector<bool>& isUsed,
                      std::set<Powers>& all) {
    const auto factors = std::ranges::count_if(powers, [](int exponent) { return exponent != 0; });
    int degree = 0;
    int newColumns = 0;
    for (std::size_t place = 0; place < from; ++place) {
        degree += std::abs(powers[place]);
        newColumns += powers[place] != 0 && !isUsed[place] ? 1 : 0;
    }
    if (newColumns > 1 || (factors > 2 && degree > effort::degreeOfLongProduct))
        return;
    if (units.allows(powers))
        all.insert(powers);
    for (std::size_t place = from; place < powers.size() && factors < effort::factorsOfShortProduct;
         ++place) {
        for (int exponent = -effort::largestExponent; exponent <= effort::largestExponent; ++exponent)
            if (powers[place] = exponent; exponent != 0)
                addShortProducts(powers, place + 1, units, isUsed, all);
        powers[place] = 0;
    }
}

/// The short products, and those that differ from one of the curve's own in one exponent.
std::vector<Powers> productsNear(const CurveFit& curve, const Units& units) {
    std::vector<bool> isUsed(units.columns().size());
    for (const std::size_t column : columnsOf(curve.side.form))
        isUsed[units.placeOf(column)] = true;
    std::set<Powers> all;
    Powers powers(isUsed.size());
    addShortProducts(powers, 0, units, isUsed, all);
    for (const Form& feature : curve.features)
        for (std::size_t place = 0; place < isUsed.size(); ++place)
            for (const int step : {-1, 1})
                if (std::optional<Powers> next = units.powersOf(feature);
                    next && ((*next)[place] += step, units.allows(*next)))
                    all.insert(*next);
    return {all.begin(), all.end()};
}

Eigen::MatrixXd valuesOf(std::span<const Powers> products, const Units& units, const PointSet& points) {
    const auto count = std::ssize(points.rows);
    std::vector<Eigen::ArrayXXd> raised;
    for (std::size_t place = 0; place < units.columns().size(); ++place) {
        const Eigen::ArrayXd base =
            points.columns[units.columns()[place]].array() + units.baseOf(place).offset;
        Eigen::ArrayXXd& table =
            raised.emplace_back(Eigen::ArrayXXd::Ones(count, 2 * effort::largestExponent + 1));
        for (int exponent = 1; exponent <= effort::largestExponent; ++exponent) {
            table.col(effort::largestExponent + exponent) =
                table.col(effort::largestExponent + exponent - 1) * base;
            table.col(effort::largestExponent - exponent) =
                table.col(effort::largestExponent + exponent).inverse();
        }
    }
    Eigen::MatrixXd values = Eigen::MatrixXd::Ones(count, std::ssize(products));
    for (Eigen::Index product = 0; product < values.cols(); ++product)
        for (std::size_t place = 0; place < raised.size(); ++place)
            if (const int exponent = products[product][place]; exponent != 0)
                values.col(product).array() *= raised[place].col(effort::largestExponent + exponent);
    return values;
}

/// Ranks power products by what they would do on a curve's face.
class ProductRanking {
public:
    ProductRanking(const CurveFit& curve, const Units& units, const PointSet& face)
        : curve_(curve), units_(units), products_(productsNear(curve, units)),
          prices_(std::ssize(products_)) {
        std::ranges::transform(products_, prices_.begin(),
                               [&](const Powers& each) { return units.priceOf(each); });
        const Eigen::MatrixXd own = ownIn(face);
        triangle_ = triangleOf(own);
        const Eigen::MatrixXd values = valuesOf(products_, units, face);
        const Eigen::MatrixXd axes = own * inverseOfTriangle(triangle_);
        explained_ = axes.transpose() * values;
        const Eigen::ArrayXd squares = values.colwise().squaredNorm();
        unexplained_ = (squares - explained_.colwise().squaredNorm().transpose().array()).max(0) +
                       threshold::independentColumn * squares;
    }

    /// Those whose mean on the border rows differs most from what the face would have it be.
    std::vector<Features> additions(const PointSet& border) const {
        const Eigen::RowVectorXd expected =
            ownIn(border).colwise().mean() * inverseOfTriangle(triangle_) * explained_;
        const Eigen::ArrayXd pulls =
            (valuesOf(products_, units_, border).colwise().mean() - expected).cwiseAbs();
        return best((pulls / unexplained_.sqrt()).log() - prices_ / threshold::natsForPull, {},
                    2 * effort::productsTried);
    }

    /// Those that stand in best for these terms, which are in order.
    std::vector<Features> swaps(std::span<const std::size_t> gone, std::size_t count) const {
        // On the axes of the own terms, these span what only the terms that go could say.
        const Eigen::MatrixXd inverse = inverseOfTriangle(triangle_);
        Eigen::MatrixXd only(inverse.cols(), gone.size());
        Eigen::VectorXd lost = Eigen::VectorXd::Zero(inverse.cols());
        for (Eigen::Index place = 0; place < only.cols(); ++place) {
            const auto term = static_cast<Eigen::Index>(gone[place]) + 1;
            only.col(place) = inverse.row(term);
            lost += curve_.weights[gone[place]] * triangle_.col(term);
        }
        only = orthonormal(only);
        const Eigen::MatrixXd parts = only.transpose() * explained_;
        const Eigen::ArrayXd shared = parts.transpose() * (only.transpose() * lost).normalized();
        const Eigen::ArrayXd misfits =
            1 - shared.square() / (parts.colwise().squaredNorm().transpose().array() + unexplained_);
        return best(-(misfits.abs() + threshold::leastMisfit).log() - prices_ / threshold::natsForMisfit,
                    gone, count);
    }

private:
    /// A constant, and then its features.
    Eigen::MatrixXd ownIn(const PointSet& points) const {
        Eigen::MatrixXd own = Eigen::MatrixXd::Ones(std::ssize(points.rows), std::ssize(curve_.features) + 1);
        for (Eigen::Index place = 1; place < own.cols(); ++place)
            own.col(place) = points.heights(curve_.features[place - 1]);
        return own;
    }

    std::vector<Features> best(const Eigen::VectorXd& merits, std::span<const std::size_t> gone,
                               std::size_t count) const {
        std::vector<Features> moves;
        for (const RankedRow& each : highestOf(merits, count + curve_.features.size()))
            if (const Form product = units_.productOf(products_[each.row]);
                moves.size() < count && std::ranges::count(curve_.features, product) == 0)
                moves.push_back(joined(without(curve_.features, gone), {product}));
        return moves;
    }

    const CurveFit& curve_;
    const Units& units_;
    std::vector<Powers> products_;
    Eigen::ArrayXd prices_;
    Eigen::MatrixXd triangle_;
    Eigen::MatrixXd explained_;  ///< Each product on the axes of the own terms.
    Eigen::ArrayXd unexplained_; ///< The square of what is left of it.
};

/// One power product is a plane in logarithms. These are its direction, rounded at each scale.
std::vector<Features> singleProducts(const Columns& columns, const Units& units, const CurveFitter& fitter) {
    Features logarithms;
    for (const std::size_t column : columns)
        if (units.extentOf(column).min > 0)
            logarithms.push_back(InnerFunction{Primitive::Log, column, 1, 0}.feature());
    const CurveFit plane = fitter.fit(logarithms, 2);
    std::vector<Features> moves;
    for (int most = 1; most <= effort::largestExponent && !plane.weights.empty(); ++most) {
        const double largest =
            std::abs(std::ranges::max(plane.weights, {}, [](double each) { return std::abs(each); }));
        Powers powers(units.columns().size());
        for (std::size_t place = 0; place < logarithms.size(); ++place)
            powers[units.placeOf(columnsOf(logarithms[place])[0])] =
                static_cast<int>(std::round(plane.weights[place] / largest * most));
        const int divisor = std::accumulate(powers.begin(), powers.end(), 0, std::gcd<int, int>);
        const int sign = std::accumulate(powers.begin(), powers.end(), 0) < 0 ? -1 : 1;
        std::ranges::transform(powers, powers.begin(),
                               [&](int exponent) { return sign * exponent / divisor; });
        if (units.allows(powers))
            moves.push_back({units.productOf(powers)});
    }
    return moves;
}

/// The same bound divided by one of its terms or columns, or multiplied by a column, where that is cheaper.
std::vector<Features> multipliedThrough(const CurveFit& curve, const Units& units, std::size_t rows) {
    std::vector<Powers> terms{Powers(units.columns().size())};
    for (const Form& feature : curve.features)
        if (const std::optional<Powers> powers = units.powersOf(feature))
            terms.push_back(*powers);
        else
            return {};
    std::vector<Powers> divisors = terms;
    for (const std::size_t column : columnsOf(curve.side.form))
        for (const int exponent : {-1, 1})
            divisors.emplace_back(terms[0])[units.placeOf(column)] = exponent;
    std::vector<Features> moves;
    for (const Powers& divisor : divisors) {
        Features features;
        bool isAllowed = true;
        for (Powers term : terms) {
            std::ranges::transform(term, divisor, term.begin(), std::minus());
            isAllowed = isAllowed && (isConstant(term) || units.allows(term));
            if (isAllowed && !isConstant(term))
                features.push_back(units.productOf(term));
        }
        // With a term more, the one that was constant may go next.
        if (isAllowed && units.priceOf(features, rows) < units.priceOf(curve.features, rows))
            moves.push_back(std::move(features));
    }
    return moves;
}

} // namespace

std::vector<Features> movesToSimplest(const CurveFit& curve, const Units& units, const CurveFitter& fitter) {
    const Columns used = columnsOf(curve.side.form);
    std::vector<Features> moves = singleProducts(used, units, fitter);
    moves.push_back(units.powers(used, 1));
    // A column that hardly varies can take any exponent.
    for (std::size_t place = 0; place < used.size() && used.size() > 2; ++place) {
        const Columns fewer = except(used, Columns{used[place]});
        std::ranges::move(singleProducts(fewer, units, fitter), std::back_inserter(moves));
    }
    for (const Form& feature : curve.features)
        if (columnsOf(feature).size() > 1)
            moves.push_back({feature});
    return moves;
}

std::vector<Features> movesAmongProducts(const CurveFit& curve, const Units& units, const CurveGround& ground,
                                         const CurveFitter& fitter) {
    std::vector<Features> moves = singleProducts(columnsOf(curve.side.form), units, fitter);
    const auto add = [&](std::vector<Features> more) { std::ranges::move(more, std::back_inserter(moves)); };
    add(multipliedThrough(curve, units, ground.rowCount));
    const std::size_t count = curve.features.size();
    if (fitter.face().size() > 2 * count + 2) {
        const ProductRanking ranking(curve, units, pointsAt(fitter.face(), ground.probes));
        add(ranking.additions(
            pointsAt(highestOf(ground.rows.heights(curve.side.form), threshold::rowsForColumn * (count + 3)),
                     ground.rows)));
        for (std::size_t first = 0; first < count && count > 1 && count <= effort::mostTermsSwapped;
             ++first) {
            add(ranking.swaps(std::array{first}, effort::productsTried));
            for (std::size_t second = first + 1; second < count && count > 2; ++second)
                add(ranking.swaps(std::array{first, second}, 1));
        }
    }
    for (std::size_t place = 0; place < count; ++place)
        moves.push_back(without(curve.features, std::array{place}));
    // A sum over the columns is far from any other curve, term by term.
    const Columns used = columnsOf(curve.side.form);
    for (int exponent = -effort::largestExponent; exponent <= effort::largestExponent; ++exponent)
        if (const Features sum = units.powers(used, exponent); sum.size() == used.size())
            add({sum, joined(units.powers(used, 1), sum)});
    for (const Form& square : units.powers(used, 2))
        moves.push_back(joined(curve.features, {square}));
    std::erase_if(moves, [](const Features& move) { return move.empty(); });
    return moves;
}

std::vector<Features> movesToFunctions(const CurveFit& curve, const Units& units) {
    std::vector<Features> moves;
    const Columns used = columnsOf(curve.side.form);
    // A function of the only column would say no more than its range.
    for (const std::size_t column : used.size() > 1 ? used : Columns()) {
        const Form plain{{column, 1}};
        Features others = curve.features;
        const std::size_t replaced = std::erase_if(others, [&](const Form& feature) {
            return columnsOf(feature) == Columns{column} || InnerFunction::of(feature);
        });
        std::vector<Features> functions;
        for (const Primitive primitive : {Primitive::Log, Primitive::Sqrt})
            if (Features function = units.plain(primitive, std::array{column}); !function.empty())
                functions.push_back(std::move(function));
        // One with inner weights costs as much as two or three terms.
        if (replaced > 1)
            std::ranges::move(units.functionsOf(column), std::back_inserter(functions));
        // Curved terms of the other columns may only have made up for the function's lack.
        const Features straight = units.powers(except(used, Columns{column}), 1);
        for (const Features& function : functions) {
            moves.push_back(joined(others, function));
            if (used.size() <= effort::mostColumnsWithFunctions)
                moves.push_back(joined(straight, function));
        }
        if (replaced > 0 && !others.empty())
            for (int degree = 2; degree <= effort::largestExponent; ++degree)
                moves.push_back(
                    others = joined(joined(others, {plain}), units.powers(std::array{column}, degree)));
    }
    return moves;
}

} // namespace fenceline
