#pragma once

#include "engine/refine/region.h"

namespace fenceline {

struct Proposal {
    Plane plane;
    double profit = -infinity; ///< Its gain less its price.
};

/// Turns a plane toward where it cuts most, by seating it again and again at the centre of its own face.
/// It also tries the plane with more and with fewer columns, and returns the most profitable.
Proposal centre(const Plane& plane, const Region& region, const Region::Backdrop& backdrop,
                const Frame& frame);

/// The same on the plane's own columns only, which is far quicker.
Proposal centreOnSupport(Plane plane, const Region& region, const Region::Backdrop& backdrop,
                         const Frame& frame);

} // namespace fenceline
