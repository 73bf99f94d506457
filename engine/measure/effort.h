#pragma once

#include <array>
#include <cstddef>
#include <utility>

// How much work the learner does. More makes it slower and its figures steadier, and changes no test that a
// statement must pass.

namespace fenceline::effort {

// Rows that a test looks at.

inline constexpr std::size_t rowsAtAGlance = 256;
inline constexpr std::size_t rowsForCourse = 4096;
inline constexpr std::size_t rowsForLevels = 400;
inline constexpr std::size_t rowsAtAnEdge = 1024;
inline constexpr std::size_t rowsOnBorder = 64;
inline constexpr std::size_t rowsForEvenness = 1280;
/// At least so many, and as many as have the next number of cells.
inline constexpr std::size_t rowsForCorrelation = 1024;
inline constexpr std::size_t cellsForCorrelation = 262'144;
inline constexpr std::size_t rowsForParts = 1000;
inline constexpr std::size_t rowsToOfferParts = 300;
inline constexpr std::size_t rowsForRatio = 32;
inline constexpr std::size_t rowsForSpaces = 100;
inline constexpr std::size_t spareRowsInHandful = 12;
inline constexpr std::size_t smallestHandful = 8;
inline constexpr std::size_t rowsAtPatternsEdge = 160;
inline constexpr int solutionsForMedian = 9;
/// To find each different one.
inline constexpr std::size_t rowsForSolution = 16;
inline constexpr int neighboursForSquaredWidth = 100;
/// So that a draw by chance all but never falls short of a sample.
inline constexpr double spareDraws = 1.2;
inline constexpr std::size_t spareTopRows = 12;

// Points that stand for what could otherwise occur.

/// A quarter as many in a table wider than the next number.
inline constexpr std::size_t shuffledRows = 8192;
inline constexpr std::size_t widestShuffled = 256;
/// Between these, so many for each row.
inline constexpr std::size_t fewestAroundPlanes = 12'000;
inline constexpr std::size_t mostAroundPlanes = 40'000;
inline constexpr std::size_t aroundPlanesForRow = 6;
/// As many times the rows' own volume. More would waste points, and less would not show what an edge refuses.
inline constexpr double volumeAroundPlanes = 3;
inline constexpr double volumeAroundCurves = 2.2;
inline constexpr double volumeAroundParts = 1.8;
inline constexpr std::size_t pointsForEvenness = 2000;
inline constexpr std::size_t pointsToScreen = 3000;
inline constexpr double columnsOfThinnestShell = 8;
/// And the next number for each column.
inline constexpr std::size_t stepsOfProbe = 6;
inline constexpr std::size_t stepsForColumn = 3;
/// Times the next number for each column, up to as many as have the last number of cells.
inline constexpr double pointsAroundCurves = 20'000;
inline constexpr double morePointsForColumn = 1.4;
inline constexpr double cellsAroundCurves = 1'200'000;
inline constexpr std::size_t shufflesOfFewRows = 8;

// How far the searches go.

/// Of whole coefficients that are tried for an equality or a cut, for a plane, and for an envelope.
inline constexpr int largestSmallWeight = 12;
inline constexpr int largestWeightOfPlane = 60;
inline constexpr int largestWeightOfEnvelope = 3;
inline constexpr int digitsOfFactor = 12;
inline constexpr std::size_t startsOfEnvelope = 3;
inline constexpr std::size_t startsAmongFewRows = 8;
inline constexpr int handfulsForEquality = 6;
inline constexpr std::size_t relatedFactors = 8;
inline constexpr std::size_t seatsOfFace = 12;
inline constexpr std::size_t placesOfStrays = 4;
inline constexpr int hintsForSplit = 12;
/// As many random directions for each column, up to the next number of columns.
inline constexpr std::size_t startsOfSplit = 6;
inline constexpr std::size_t columnsWithStarts = 4;
/// The search for sets of cells grows with a power of their number.
inline constexpr std::size_t cellsForSets = 144;
/// A slice that has no others beside it may be so many times longer.
inline constexpr std::size_t longerLoneSlice = 5;
inline constexpr int digitsOfLooseFit = 3;
inline constexpr std::size_t termsTriedAsUnit = 4;
/// As a share of the face's radius.
inline constexpr double reachOfSeats = 0.8;
inline constexpr int shiftsOfGlance = 8;
/// A column with so many times the labels of the longest list is not even counted.
inline constexpr std::size_t codesForLabel = 16;
inline constexpr double slipsPastBestSplit = 4;
inline constexpr std::size_t cellsOfLargeMove = 100;
inline constexpr std::size_t changesForCell = 8;
/// With more solutions, a walk may be shorter by the next factor.
inline constexpr std::size_t fewSolutions = 100;
inline constexpr std::size_t shorterWalk = 4;
/// A walk that has left the solution behind needs fewer steps to the next look.
inline constexpr std::size_t shorterLeg = 3;
inline constexpr int roundsOfNewton = 40;
inline constexpr double shortestStep = 1e-4;
inline constexpr double settledNats = 0.02;
/// In a wider table, a side is compared with the next number of others.
inline constexpr std::size_t columnsAllLinked = 64;
inline constexpr std::size_t linkedSides = 32;
inline constexpr std::size_t formsInCache = 512;
inline constexpr int epochsForWeights = 150;
inline constexpr std::size_t cutsAlongDirection = 20;
/// One in so many.
inline constexpr std::size_t rowsMovedAtOnce = 5;

// Curves: what the heads try.

/// In a wider team no head bends.
inline constexpr std::size_t mostSquaredColumns = 16;
inline constexpr std::size_t mostMultipliedColumns = 5;
inline constexpr std::size_t mostColumnsWithFunctions = 3;
/// In more, real rows are so unlike a bell that curves would follow the difference.
inline constexpr std::size_t mostColumnsWithTrend = 4;
/// Twice as many once a head has bent.
inline constexpr std::size_t headsTriedForBend = 3;
inline constexpr std::size_t spotsTried = 2;
/// The outermost one in so many.
inline constexpr std::size_t probesForCorner = 20;
inline constexpr std::size_t rowsForCurves = 2500;
inline constexpr std::size_t pointsForHoles = 200;
inline constexpr std::size_t epochsPerSurvey = 5;
inline constexpr std::size_t probesInWalk = 2048;
inline constexpr std::size_t probesInsideSurvey = 1500;
inline constexpr std::size_t probesInsideTrial = 4000;
/// Where curves leave less of the polytope, fewer probes must do.
inline constexpr std::size_t drawsForProbeInside = 16;
/// In many columns, probes must still get past a plane.
inline constexpr double leastStretch = 1.15;
inline constexpr std::size_t probesOnFace = 150;
inline constexpr int neighboursOfLonelyRow = 3;
inline constexpr std::size_t rowsForUsualReach = 100;
inline constexpr int roundsOfTrend = 6;
inline constexpr int roundsOfFit = 4;

// The inner weights that a function starts from, over the span of its column.

inline constexpr int mostQuarterWaves = 28;
inline constexpr std::array growthsOverSpan{-6.0, -2.0, 2.0, 6.0};
/// Each steepness, and where the middle of the step lies.
inline constexpr std::array<std::pair<double, double>, 3> stepsOverSpan{{{10, 0.3}, {10, 0.5}, {10, 0.7}}};
/// One such part of the span outside the rows.
inline constexpr double nearnessOfPole = 8;
inline constexpr double stepOfTuning = 0.02;
inline constexpr int roundsOfTuning = 5;

// Curves: how laws grow.

inline constexpr int largestExponent = 4;
/// All products of two columns are ranked, and those of three up to this degree. Longer ones grow from them.
inline constexpr int factorsOfShortProduct = 3;
inline constexpr int degreeOfLongProduct = 5;
inline constexpr std::size_t productsTried = 3;
inline constexpr std::size_t mostTermsSwapped = 8;
inline constexpr std::size_t partsOfFace = 3;
inline constexpr std::size_t curvesRefitted = 3;
inline constexpr int stepsOfGrowth = 30;
inline constexpr int passesOverLaws = 3;
inline constexpr std::size_t rowsForLaws = 4000;
/// Inside the region, between the next two numbers.
inline constexpr std::size_t probesForRow = 10;
inline constexpr std::size_t fewestProbesForLaws = 12'000;
inline constexpr std::size_t mostProbesForLaws = 40'000;
/// Those nearest to a law, and for a quick trial.
inline constexpr std::size_t probesAlongLaw = 6000;
inline constexpr std::size_t probesNearCurve = 1500;
inline constexpr std::size_t rowsNearCurve = 400;
inline constexpr std::size_t pointsFarOut = 6000;

} // namespace fenceline::effort
