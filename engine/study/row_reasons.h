#pragma once

#include "engine/study/reviser.h"

namespace fenceline {

/// Says why a row is bad. It keeps what it needs, so any thread may ask.
class RowReasons {
public:
    /// The result has only what is switched on.
    RowReasons(Result result, Points points, Reviser& reviser);
    RowReasons(const RowReasons&) = delete;
    RowReasons& operator=(const RowReasons&) = delete;

    /// The rows of the table that break something, or have a cell of the wrong type.
    const RowList& rows() const { return rows_; }
    /// Their columns are the table's.
    std::vector<Reason> of(std::size_t row) const;
    bool blames(std::size_t row, std::size_t column) const;

private:
    struct Broken {
        const Finding* finding;
        std::shared_ptr<const LawTally> tally;
        RowTests tests;
    };

    Result result_;
    Points points_;
    RowList rows_;
    std::vector<Broken> laws_;
};

} // namespace fenceline
