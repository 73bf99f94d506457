// Rules over arrays, written out slice by slice in a language that has no arrays.

#include "engine/export/logic.h"
#include "engine/model/indexed.h"

#include <fmt/format.h>

namespace fenceline {
namespace {

class GroundWriter {
public:
    GroundWriter(const Logic& logic, const IndexedRule& rule) : logic_(logic), rule_(rule) {}

    std::string truth(const Ground& ground) const {
        const std::span<const Ground> parts = ground.operands;
        Logic::Texts tests;
        switch (ground.operation) {
        case Operation::Number:
            return compared({}, ground.number == 0 ? Relation::Unequal : Relation::Equal, {});
        case Operation::Not: return negated(truth(parts[0]));
        case Operation::Implies: return logic_.implied({truth(parts[0])}, truth(parts[1]));
        case Operation::Compare:
            for (std::size_t next = 1; next < parts.size(); ++next)
                tests.push_back(compared(parts[next - 1], parts[next].relation, parts[next]));
            break;
        case Operation::AllDifferent:
            for (std::size_t one = 0; one < parts.size(); ++one)
                for (const Ground& other : parts.first(one))
                    tests.push_back(compared(other, Relation::Unequal, parts[one]));
            break;
        default:
            for (const Ground& part : parts)
                tests.push_back(ground.operation == Operation::Or ? negated(truth(part)) : truth(part));
        }
        const std::string all =
            tests.empty() ? compared({}, Relation::Equal, {}) : logic_.allOf(std::move(tests));
        return ground.operation == Operation::Or ? negated(all) : all;
    }

private:
    std::string negated(const std::string& test) const {
        return fmt::format(fmt::runtime(logic_.negation), test);
    }
    std::string number(double value) const { return logic_.value(Expression::ofNumber(value)); }
    std::string either(const std::string& test, const std::string& yes, const std::string& no) const {
        return fmt::format(fmt::runtime(logic_.choice), test, yes, no);
    }
    std::string related(const std::string& one, std::string_view sign, const std::string& other) const {
        return fmt::format(fmt::runtime(logic_.comparison), one, sign, other);
    }
    std::string worked(const std::string& one, char sign, const std::string& other) const {
        return fmt::format(fmt::runtime(logic_.operation), one, sign, other);
    }

    std::string compared(const Ground& one, Relation relation, const Ground& other) const {
        const bool isEquation = relation == Relation::Equal || relation == Relation::Unequal;
        const std::string test = related(
            value(one), isEquation ? logic_.equal : relationSigns.at(static_cast<std::size_t>(relation)),
            value(other));
        return relation == Relation::Unequal ? negated(test) : test;
    }

    /// Halved again and again, since languages limit how deep brackets go.
    std::string sum(std::span<const Ground> parts) const {
        if (parts.size() > 1)
            return worked(sum(parts.first(parts.size() / 2)), '+', sum(parts.subspan(parts.size() / 2)));
        return parts[0].isSubtracted ? worked(number(0), '-', value(parts[0])) : value(parts[0]);
    }

    std::string extreme(std::span<const Ground> parts, std::string_view sign) const {
        if (parts.size() == 1)
            return value(parts[0]);
        const std::string one = extreme(parts.first(parts.size() / 2), sign);
        const std::string other = extreme(parts.subspan(parts.size() / 2), sign);
        return either(related(one, sign, other), one, other);
    }

    /// Of whole numbers, toward 0.
    std::string quotient(const Ground& above, double below) const {
        const std::string top = value(above);
        const double half = (below - 1) / 2;
        const std::string inward =
            worked(top, '-', either(related(top, "<", number(0)), number(-half), number(half)));
        return fmt::format(fmt::runtime(logic_.rounded), worked(inward, '/', number(below)));
    }

    std::string value(const Ground& ground) const {
        const std::span<const Ground> parts = ground.operands;
        switch (ground.operation) {
        case Operation::Number: return number(ground.number);
        case Operation::Label: return logic_.label(rule_.labels[ground.place]);
        case Operation::Element:
            return ground.isText ? logic_.labelIn(ground.place)
                                 : logic_.value(Expression::ofColumn(ground.place));
        case Operation::Add: return sum(parts);
        case Operation::Multiply: return worked(value(parts[0]), '*', value(parts[1]));
        case Operation::Divide: return quotient(parts[0], parts[1].number);
        case Operation::Modulo:
            return worked(value(parts[0]), '-',
                          worked(value(parts[1]), '*', quotient(parts[0], parts[1].number)));
        case Operation::Absolute: return fmt::format(fmt::runtime(logic_.absolute), value(parts[0]));
        case Operation::Most: return extreme(parts, ">=");
        case Operation::Least: return extreme(parts, "<=");
        default: return either(truth(ground), number(1), number(0));
        }
    }

    const Logic& logic_;
    const IndexedRule& rule_;
};

} // namespace

std::string Logic::keeps(const IndexedRule& rule) const {
    const GroundWriter writer(*this, rule);
    Texts tests;
    for (const IndexedRule::Slice& slice : rule.slices) {
        Texts guards;
        for (const std::size_t column : slice.columns)
            guards.push_back(isQuantity((*table)[column].type) ? isKnown(column) : "");
        tests.push_back(implied(guards, writer.truth(slice.test)));
    }
    return allOf(tests);
}

} // namespace fenceline
