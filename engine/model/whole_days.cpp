#include "engine/model/whole_days.h"

namespace fenceline {
namespace {

Expression plusDays(Expression side, double days) {
    if (side.type <= Expression::Type::Date) {
        side.number += days;
        return side;
    }
    const Expression step = Expression::ofNumber(std::abs(days));
    return Expression::of(Expression::Type::Sum, {std::move(side), days < 0 ? step.inverse() : step});
}

} // namespace

std::vector<Test> onWholeDays(const Test& comparison, bool addsTimeOnLeft) {
    const auto with = [&](Relation relation, double days) {
        return Test::comparison(comparison.left, relation,
                                days == 0 ? comparison.right : plusDays(comparison.right, days));
    };
    const Test atMost = addsTimeOnLeft ? with(Relation::Less, 1) : with(Relation::AtMost, 0);
    const Test atLeast = addsTimeOnLeft ? with(Relation::AtLeast, 0) : with(Relation::More, -1);
    switch (comparison.relation) {
    case Relation::Less: return {atLeast.negated()};
    case Relation::AtMost: return {atMost};
    case Relation::Equal: return {atLeast, atMost};
    case Relation::AtLeast: return {atLeast};
    case Relation::More: return {atMost.negated()};
    default: return {comparison};
    }
}

} // namespace fenceline
