#pragma once

#include <cstddef>
#include <numbers>

// The numbers that decide what is accepted, and do not follow from the prices of price.h or from the limits
// of exceptions.h. Each is a choice, and says what it guards against.

namespace fenceline::threshold {

// Rounding. An error is the bound of roundingError(), for one sum of exact cells.

/// Cells that a program computed carry the errors of several sums.
inline constexpr double errorsInEquality = 16;
/// Two differences of values that each have an error on either side.
inline constexpr double errorsInTie = 4;
inline constexpr double singlePrecision = 0x1p-23;
/// The roundings of several cells seldom all go one way.
inline constexpr double usualShareOfBand = 0.75;
/// Cells that are rounded to less than this share of their span were rounded by a program, and not by their
/// owner.
inline constexpr double programsRounding = 1e-5;
/// People write no more digits of a span, so a limit with more is rounded up by the next share.
inline constexpr int mostWrittenDigits = 7;
inline constexpr double shareRoundedUp = 1e-4;
/// Decimal coefficients are rounded, so they cancel only to this share.
inline constexpr double cancelledShare = 1e-4;
/// A range that passes what implies it by this share of its distance from the mean adds nothing.
inline constexpr double impliedRangeShare = 1e-3;
/// The simplex method, and a fit by least squares, are right to about this share.
inline constexpr double solverTolerance = 1e-7;
/// What is left of a variance of 1 when all of it is explained.
inline constexpr double noVariance = 1e-9;
/// The square of the distance from a point to itself.
inline constexpr double samePoint = 1e-20;
/// A column with less of its length left, beside those before it, is their sum up to rounding.
inline constexpr double independentColumn = 1e-12;
/// A product has no offset if the middle of its misses is within one such part of their band.
inline constexpr double offsetOfProduct = 4;
/// A double has 15 sure digits, and a multiple of 5 takes one more.
inline constexpr double largestExactCount = 1e14;
/// Sums of logarithms that differ by less are equal.
inline constexpr double sameNats = 1e-9;
/// Coefficients that differ by a smaller share were scaled from the same ones.
inline constexpr double sameRatio = 1e-9;

// Simple numbers.

/// People choose a number less often by this power of its size in steps. A power above 1 lets all their
/// chances add up to 1.
inline constexpr double priceOfSize = 1.5;
/// In nats, where the coefficients are whole.
inline constexpr double oddsOfWholeBound = 1.5;
/// A curve's number is rounded to one digit if that loses fewer nats. Each further digit is worth priceOfSize
/// less.
inline constexpr double gainForOneDigit = 4;
/// A ratio whose logarithm is smaller is tried as 1.
inline constexpr double nearOne = 0.3;
/// Rows would end by chance within a gap of one bound in so many, so a bound with a larger step is meant.
inline constexpr double roundStepInGaps = 6;
/// Rows that reach this share of 1 or 100 are taken for shares or percentages.
inline constexpr double nearNaturalLimit = 0.9;
/// Simple numbers may widen the band of an equality by this factor.
inline constexpr double widerThanFit = 1.3;
/// Terms may be dropped from a plane up to one such part of its squared normal, which turns it by 30 degrees.
inline constexpr double droppedOfNormal = 4;
/// A round limit may let in one in so many of the rows that it was to leave out.
inline constexpr std::size_t rowsLetInByRounding = 8;
/// Nobody chose the bound of a fitted plane or an envelope, so it is rounded by so much less.
inline constexpr double finerWhereFitted = 3;
/// A round number may widen the band of an equality by one such part.
inline constexpr double roundingOfBand = 5;
/// There is a 1, a 2 or a 5 within this factor of any tolerance.
inline constexpr double roundTolerance = 3;
/// A coefficient that is farther from a whole number is also tried rounded the other way.
inline constexpr double clearRounding = 0.25;
/// About the root of 10, so that a power of ten is the nearest and not the one below.
inline constexpr double middleOfDecade = 3;

// Edges and strays. A gap is the mean distance between the outermost rows.

/// So many give a gap to about a third, and still lie where the edge has one shape.
inline constexpr std::size_t rowsInGap = 8;
/// Behind a sharp edge the rows lie evenly, so more of them tell. The larger of these two gaps counts.
inline constexpr std::size_t rowsInSharpGap = 12;
inline constexpr std::size_t rowsInLongGap = 30;
/// Where rows thin out, a margin of so many gaps lets in about two thirds of those beyond.
inline constexpr double gapsInTail = 3;
/// A fitted plane lies too far in by this for each row that it rests on.
inline constexpr double gapsForRestingRow = 0.35;
/// The fewest that show whether an edge is sharp.
inline constexpr std::size_t rowsInFace = 16;
/// So many on one value are no chance. In a larger table it takes one row in the next number, up to
/// rowsInLongGap.
inline constexpr std::size_t rowsInCrowd = 4;
inline constexpr std::size_t crowdedShare = 100;
/// Strays lie at least one such part of the usual spread beyond the other rows.
inline constexpr double straysClearance = 10;
/// So many far rows for each of their values make those the column's own, and no faults.
inline constexpr std::size_t rowsOnFarValue = 8;
/// A cell is unusual among this share of the lowest or of the highest.
inline constexpr double usualRows = 0.1;
/// The exceptions of a sum lie at least one such part of its spread past the limit.
inline constexpr double faultsClearance = 8;
/// And their middle half spans one such part of their distance from it. Rows that keep closer are a mode.
inline constexpr double scatteredFaults = 3;
/// Rows that miss an equality by fewer bands show a relation that is merely close.
inline constexpr double nearMiss = 3;
/// So many times the slips that are allowed are no longer bad luck in a sample.
inline constexpr std::size_t manySlips = 4;
/// A limit lies between these shares of the way from the rows to an infeasible example, which is about
/// halfway.
inline constexpr double nearestToExample = 0.4;
inline constexpr double farthestToExample = 0.75;
/// With such an example beyond it, a limit can afford so many more lengths of the tail.
inline constexpr double marginBeforeExample = 3;
/// The step of the margins that is taken where there are too few rows to hold any out: one length of the
/// tail.
inline constexpr std::size_t marginOfFewRows = 4;
/// Rows in time get at least two lengths, since those that are held out tell of just one stretch of it.
inline constexpr std::size_t marginInTime = 6;
/// No more rows are held out once so many standard errors fit into the share that may be outside.
inline constexpr double settledErrors = 8;
/// A face with fewer rows behind it is priced as if it had these, or any turn of it would be free.
inline constexpr double fewestBehindFace = 8.0;
/// A seat is on the same face if it loses fewer nats for each term, and less than one in the next number of
/// its depth.
inline constexpr double natsForSeat = 3;
inline constexpr double depthLostBySeat = 100;
/// The rules of a pattern pool their outermost rows, so the gap is taken from more.
inline constexpr std::size_t rowsInSharedGap = 15;
/// A trend has two numbers, so it fits any rows on twice as many levels.
inline constexpr int levelsOfTrend = 4;
/// An infeasible example must lie so many times farther past a spare range to be put down to it, since no
/// rows press against that.
inline constexpr double spareRangeOdds = 4;
/// In the order of the list, a rule that no row touches counts this much, and one that all do 1 more.
inline constexpr double interestOfClearRule = 0.2;
/// A mode is about so many times as wide as its middle half.
inline constexpr double spanInMiddleHalves = 3;
/// A mode comes in many of these, and a fault that lasts a while in few.
inline constexpr std::size_t stretchesOfTable = 10;
/// An edge is also judged on one such part of its rows, since a slope farther in would hide it. Half as many
/// must lie along its face.
inline constexpr std::size_t nearerEdge = 4;
/// Rows outside the sample are taken for strays this many times farther out than chance would put them.
inline constexpr double tailsPastSample = 4;

// Kinds of column, and how much there must be of them.

/// Whole numbers with no larger span are a rating, whose ends are its limits.
inline constexpr double longestRating = 10;
/// A column with fewer values, or with one in more than a fifth of its rows, is not continuous.
inline constexpr std::size_t fewestLevels = 16;
inline constexpr int commonValue = 5;
/// The days of a month. The rarest value of a code has this share of the rows of the commonest.
inline constexpr double longestCode = 31;
inline constexpr double evenCode = 0.8;
/// Different rows on one in so many points of their grid are a list of its cases.
inline constexpr std::size_t coarseGrid = 5;
/// A plane rests on one row for each column, and takes as many again on each side of those to be judged.
inline constexpr std::size_t rowsForColumn = 4;
/// With fewer, no relation of two columns could pay its price.
inline constexpr std::size_t rowsForRelation = 12;
/// Rows come near an ordering if its gap is less than this share of the larger side. Columns that share a
/// word need only be within a factor of ten.
inline constexpr double gapOfOrdering = 0.5;
inline constexpr double gapOfNamesakes = 0.9;
/// A pin that correlates so well with a rule on the same columns has the say.
inline constexpr double sameRanking = 0.99;
/// Other rules count against a rule for as long as one in so many of the shuffled rows is left to judge it
/// by.
inline constexpr std::size_t backgroundLeft = 8;
/// The middle half of the ratios of a product to its result lie within this share.
inline constexpr double steadyRatio = 0.01;
/// Four standard errors, squared: a term that adds less is left out of an equality.
inline constexpr double significantTerm = 16;
/// Columns play the same part if their means and deviations agree to one such part of a deviation.
inline constexpr double alikeColumns = 3;
/// So many spans from 0, a square is all but straight.
inline constexpr double farFromZero = 20;
/// Fewer steps from row to row cannot rule out an equality at a glance.
inline constexpr int stepsToGlance = 64;
/// A sum is no constant if it changes in one of so many steps in which its terms do, and in the next number
/// more, which slips could not account for.
inline constexpr int restlessShare = 3;
inline constexpr int restlessSteps = 12;
/// A column with more steps in its span is as good as continuous to a curve.
inline constexpr double stepsThatShow = 1e4;

// Time.

/// A column wanders if this share of its variance lies between the stretches of time. Of random walks, 99 in
/// 100 have more. With no clock, it takes the next share to show that the lines are in the order of time.
inline constexpr double wanderingShare = 0.5;
inline constexpr double driftingShare = 0.7;
/// With less, two columns that wander do so together.
inline constexpr double steadyShare = 0.1;
/// A level that goes up and down so often has a season, and will come back.
inline constexpr std::size_t swingsOfCycle = 6;
/// A limit has failed if this share of a fifth of the rows passes all earlier ones. That is half of what the
/// default coverage lets out.
inline constexpr double passingShare = 0.025;
/// A counter may span so many numbers for each row.
inline constexpr double gapsOfCounter = 1.25;
/// A step may be so many times the largest that was seen.
inline constexpr double roomForSteps = 2;
/// A limit on a ratio must refuse a cell that is ten times too large, with room to spare.
inline constexpr double widestRatio = 5;
/// In nats for each row. Differences read better, so ratios must tell the next cell that much better.
inline constexpr double gainOfRatios = 0.05;

// Curves.

/// In nats. A free number gains about 1 by chance, so a head's unit must gain more, and also pay for naming
/// a column. Its units together must gain the next number.
inline constexpr double priceOfUnit = 1.3;
inline constexpr double priceOfBend = 6;
/// The shell inside a curve is as large as what the curve cuts off, but holds at most this share of the
/// region.
inline constexpr double widestShell = 0.15;
inline constexpr double fewestRowsInShell = 50;
/// Rows thin out toward a curve if its shell has less than this share of their mean density.
inline constexpr double thinShell = 0.75;
/// And they pile up along it if it has more than this.
inline constexpr double crowdedShell = 1.6;
/// Lines whose directions have a larger cosine, which is within 45 degrees, may be tangents of one curve.
inline constexpr double neighbouringLines = 0.7;
/// The variances of a region and of rows that fill most of it evenly differ by a smaller factor.
inline constexpr double spreadOfEvenRegion = 1.2;
/// A lonely row is so many times farther from its neighbours than most. A right-angled corner makes it 2.
inline constexpr double lonelyReach = 2.2;
/// In a cloud that thins out, the outer rows are so many times farther. In an even one that is about 1.1.
inline constexpr double reachInTail = 1.4;
/// Keeps the density of a trend from following the noise of its probes.
inline constexpr double leastVarianceOfTrend = 0.01;
/// A smaller gain in nats is the noise of the probes.
inline constexpr double progressOfCurve = 0.2;
/// Among products to try, so many nats of price weigh as much as a factor of e in their pull on a curve, or
/// in how badly they stand in for its terms.
inline constexpr double natsForPull = 10;
inline constexpr double natsForMisfit = 3;
/// A face is known no better than this, so the cheapest of the products that fit it as well comes first.
inline constexpr double leastMisfit = 3e-3;
/// Two empty spots are one unless they lie the root of this times as far apart as from the rows.
inline constexpr double spotsApart = 16;
/// A head has found a plane that lies within this angle of it, which is five degrees, if training turned it
/// farther. It has found a curve if the two share the next number of what either refuses.
inline constexpr double nearAngle = std::numbers::pi / 36;
inline constexpr double sharedWithHead = 0.8;

// Whether rows fill a region evenly, and whether it has holes or parts.

/// An even region reaches less far than this times its rows' deviation, in any direction.
inline constexpr double widerThanRows = 1.5;
/// And its points lie less than this times as far from the rows as those do from one another.
inline constexpr double clumped = 1.3;
/// Fewer points tell nothing of a region.
inline constexpr std::size_t fewestPoints = 20;
/// Two parts are apart if, for one pair of their rows in the next number, the midpoint is this much lonelier
/// than both together.
inline constexpr double gapBetweenParts = 1.5;
inline constexpr int lonelyPairs = 10;
/// A line in place of a curve may stand this share of its span off the rows, for a rounder number.
inline constexpr double roomAroundStandIn = 1e-3;
/// A union is offered if its parts take no more of the volume.
inline constexpr double volumeLeftByOffer = 0.85;
/// A split is tried if its halves take no more, less what so many rows would leave empty by chance.
inline constexpr double volumeLeftBySplit = 0.97;
inline constexpr double rowsLostByChance = 12;
/// In nats for each row, which is 4% of the volume. A smaller gain is not worth a further region to read.
inline constexpr double gainOfSplit = 0.04;
/// A side of a part was sought out for leaving space empty, so it pays this times its price.
inline constexpr double soughtOut = 1.5;
/// A side that mostly cuts off what another part holds is a seam, and must gain this times that share of its
/// price.
inline constexpr double seamPrice = 2.2;
inline constexpr double leastSeamPrice = 0.3;

// Laws of tables.

/// One in so many of the rows that a law refuses must be let through by the laws before it.
inline constexpr int newShare = 3;
/// The share of its consequence's variance that a condition must account for. A label comes with many others
/// by chance, and a step or an absence with few.
inline constexpr double explainedByCondition = 0.5;
inline constexpr double explainedOfLabel = 0.75;
inline constexpr double explainedOfStep = 1.0 / 3;
/// Just past a threshold, the consequence fails at least this share as often as it does farther on.
inline constexpr double cliffPastThreshold = 0.75;
/// A label or a date is so much likelier to be a cause than a number is.
inline constexpr double likelierCause = 3;
/// One cell in so many may be a new label, a blank, a negative number or off its step.
inline constexpr std::size_t rowsForOddCell = 1000;
/// A list is closed only with so many rows for each label.
inline constexpr std::size_t rowsForLabel = 10;
/// A lookup must tell what chance would not in one of so many rows.
inline constexpr double rowsForRepeat = 10;
/// Rows end at a lag if so many times fewer pass it as were expected to.
inline constexpr double edgeOfDays = 4;
/// Smaller whole numbers are counts, and were not rounded.
inline constexpr double largestCount = 1000;
/// New rows may miss a formula by between this and twice this times what the rows did.
inline constexpr double leastWidening = 1.25;
/// Rounding misses by a quarter of a digit on average, and an exact result by nothing. More than one such
/// part is rounding.
inline constexpr double roundedMiss = 6;
/// Further copies of a value add nothing to a formula's gain.
inline constexpr std::size_t rowsForValue = 4;
/// The logarithms of two factors agree to this in single precision.
inline constexpr double sameFactor = 1e-4;
/// What cells in single precision may miss a sum by.
inline constexpr double relativeMiss = 1e-6;
/// A formula may miss by its last digit if the rows do by one such part of it. A smaller miss is stated as
/// it is.
inline constexpr double missOfLastDigit = 10;
/// A formula that misses one in so many of the first rows has more than slips.
inline constexpr std::size_t missesAtAGlance = 4;
/// The shortest lookups come first, and an identifier counts half, since it is made to be looked up. The
/// values that share a key share its length, up to the last number of them. The first two divide by any such
/// count with little left over.
inline constexpr std::size_t priceOfIdentifier = 6;
inline constexpr std::size_t priceOfKey = 12;
inline constexpr std::size_t sharersOfKey = 4;
/// A column is added to 1 or 100 only if it is no more than so many times that, as a rate is.
inline constexpr double largestRate = 100;
/// A product that stays within so many times the rounding would fit any sum.
inline constexpr double clearOfRounding = 10;

// Rules over arrays.

/// A walk has moved if one in so many of the cells has changed, of at most the next number.
inline constexpr std::size_t movedCells = 20;
inline constexpr std::size_t cellsThatCount = 50;
/// So many values give the rate at which they thin out to about a fifth.
inline constexpr std::size_t valuesInLevel = 24;
/// An entry of a list may have one such part of the exceptions, or a long list would have many.
inline constexpr std::size_t exceptionsOfList = 4;
/// A sum is tried with weights if it varies less than in the others by so many standard errors.
inline constexpr double tighterSum = 3;
/// So many numbers that rise by 1 read better as they are than as a formula of the index.
inline constexpr std::size_t shortestStairs = 3;
/// The rate at which values thin out needs so many levels.
inline constexpr std::size_t fewestLevelsOfTail = 3;
/// Solutions that the user insists on are repeated past the slips, unless they would be one in so many.
inline constexpr std::size_t insistedShare = 4;
/// Fewer would lie on some plane by chance.
inline constexpr std::size_t solutionsForWeight = 3;

} // namespace fenceline::threshold
