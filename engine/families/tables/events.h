#pragma once

#include "engine/judge/tables/law_evidence.h"

namespace fenceline {

/// Some of the rows of a sample.
class RowSet {
public:
    RowSet() = default;
    template <typename IsIn>
    RowSet(std::size_t rows, const IsIn& isIn) : words_((rows + 63) / 64) {
        for (std::size_t place = 0; place < rows; ++place)
            words_[place / 64] |= static_cast<std::uint64_t>(isIn(place)) << (place % 64);
        count_ = sharedWith(*this);
    }

    bool has(std::size_t place) const { return (words_[place / 64] >> (place % 64) & 1U) != 0; }
    std::size_t count() const { return count_; }
    /// It stops counting past `most`.
    std::size_t sharedWith(const RowSet& other, std::size_t most = SIZE_MAX) const;

private:
    std::vector<std::uint64_t> words_;
    std::size_t count_ = 0;
};

/// A test, and the rows of the sample where it is true and false.
struct Event {
    enum class Type : std::uint8_t { Blank, Zero, Value, Bound, Order };

    Type type = Type::Value;
    Expression test;
    RowSet holds;
    RowSet fails;
    const Profile* subject = nullptr;
    const Profile* other = nullptr; ///< The second column of an order.
    std::size_t level = 0;          ///< Of a value.

    Event negated() const { return {type, test.negated(), fails, holds, subject, other, level}; }
    bool reads(const Profile* profile) const { return profile == subject || profile == other; }
    /// A blank or a zero says that something is not there, which is what a condition most often decides.
    bool isAbsence() const { return type <= Type::Zero; }
    bool namesLabel() const { return type == Type::Value && !subject->isNumber(); }
    /// It parts a short scale in two.
    bool isStep() const {
        return type == Type::Bound ||
               (type == Type::Value && subject->isNumber() && subject->distinct() > 2 &&
                (level == 1 || level == subject->distinct()));
    }
};

/// Fewer rows than this on one side of an event could pay for no law.
inline constexpr std::size_t fewestRows = 5;
inline constexpr std::size_t longestScale = 8;

/// Blanks and zeros with their opposites, common values, and the steps of a short scale.
std::vector<Event> eventsOf(const Profile& profile, const LawEvidence& evidence);
/// The ways in which two columns compare, if their values mingle.
std::vector<Event> ordersOf(const Profile& first, const Profile& second);
/// Whether an order would fail often enough for this price, if its columns were shuffled apart among those of
/// the rows that share a label. Otherwise one of them is merely the larger there.
bool mingles(const Event& order, const RowSet& rows, const Profile& labels, double price);
/// Whether these rows have their share of those that only just keep the order.
bool comesClose(const Event& order, const RowSet& rows);

} // namespace fenceline
