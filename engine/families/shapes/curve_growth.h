#pragma once

#include "engine/eql/units.h"

namespace fenceline {

/// Its gain less its price, in nats.
double profitOf(const CurveFit& curve, const Units& units, const CurveGround& ground);

/// The best plane or single term near it.
CurveFit simplest(const CurveFit& curve, const Units& units, const CurveGround& ground);

/// Adds, swaps and drops terms for as long as that pays.
CurveFit grown(CurveFit curve, const Units& units, const CurveGround& ground);

/// With the best inner weights near those of its function, if it has one. The scale may be held.
CurveFit tuned(CurveFit curve, const Units& units, const CurveGround& ground, bool movesScale = true);

/// The simplest curves at the ends of its face. A long curve may be two short ones that meet at a crease.
std::vector<CurveFit> piecesOf(const CurveFit& curve, const Units& units, const CurveGround& ground);

} // namespace fenceline
