#include "engine/model/whole_days.h"

namespace fenceline {
namespace {

Expression plusDays(Expression side, double days) {
    if (side.is(Operation::Number)) {
        side.number += days;
        return side;
    }
    const Expression step = Expression::ofNumber(std::abs(days));
    return Expression::of(Operation::Add, {std::move(side), days < 0 ? step.inverse() : step});
}

} // namespace

std::vector<Expression> onWholeDays(const Expression& comparison, bool addsTimeOnLeft) {
    const auto with = [&](Relation relation, double days) {
        return Expression::comparison(comparison.left(), relation,
                                      days == 0 ? comparison.right() : plusDays(comparison.right(), days));
    };
    const Expression atMost = addsTimeOnLeft ? with(Relation::Less, 1) : with(Relation::AtMost, 0);
    const Expression atLeast = addsTimeOnLeft ? with(Relation::AtLeast, 0) : with(Relation::More, -1);
    switch (comparison.relation) {
    case Relation::Less: return {atLeast.negated()};
    case Relation::AtMost: return {atMost};
    case Relation::Equal: return {atLeast, atMost};
    case Relation::AtLeast: return {atLeast};
    case Relation::More: return {atMost.negated()};
    default: return {Expression::of(Operation::Or, {atLeast.negated(), atMost.negated()})};
    }
}

} // namespace fenceline
