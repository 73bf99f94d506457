#pragma once

#include "engine/eql/survey.h"
#include "engine/eql/units.h"

namespace fenceline {

/// Units that would let a head follow the rows more closely.
struct Bend {
    /// Among the sides. Past the last, it is a new head for a hole, which no line could face.
    std::size_t side = 0;
    CurveFit curve;                    ///< The trial that showed them to pay.
    std::vector<std::size_t> tangents; ///< The sides that it would leave idle.
    double profit = -infinity;
};

/// In nats. Refinement keeps few of its terms, and prices those exactly.
double priceOfHead(const Form& form);

/// Tries units on the sides whose rows thin out toward them, and around empty spots. The best come first, and
/// each pays beside those before it.
/// Even probes speak for a curve only if the rows then seem to fill the region. Those that follow a trend
/// speak only for a short one.
std::vector<Bend> findBends(const Units& units, const Frame& frame, const PointSet& rows, Survey survey,
                            bool followsTrend);

/// Whether the probes inside spread about as far as the rows of the frame.
bool seemsFilled(const Survey& survey, const Frame& frame);

} // namespace fenceline
