#include "engine/geometry/probes.h"

#include "engine/base/parallel.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/geometry/probes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>
#include <span>

#ifndef FENCELINE_PROBES_ONCE
#define FENCELINE_PROBES_ONCE
namespace fenceline {

/// Probes move in packs that share a direction, which turns a step into vector arithmetic.
constexpr std::size_t packSize = 32;

/// A counter and a mixer (SplitMix64). Unlike Random, it costs nothing to start one for each pack.
struct Dice {
    std::uint64_t operator()() {
        std::uint64_t bits = state += 0x9E3779B97F4A7C15ULL;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
        return bits ^ (bits >> 31U);
    }
    std::uint64_t state;
};

struct Walk {
    const Eigen::MatrixXf& normals;
    Eigen::MatrixXf ways;
    Eigen::MatrixXf rates; ///< How fast each way nears each plane.
    Eigen::MatrixXf paces; ///< The reciprocals.
    std::size_t steps;
    Eigen::MatrixXf& places;
    std::int32_t* owners;
    float* reaches;
};

} // namespace fenceline
#endif

HWY_BEFORE_NAMESPACE();
namespace fenceline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> tag;

/// How far some probes are from one plane. A vector that straddles two cache lines takes twice as long.
struct alignas(64) Slack {
    std::array<float, 16> lanes;
};

/// Notes how far the probes at `place` are from each plane, after drawing in those that are outside.
void measureSlacks(const Walk& walk, float* place, std::span<Slack> slacks) {
    const Eigen::Index stride = walk.places.rows();
    const Eigen::Index width = walk.normals.rows();
    auto highest = hn::Set(tag, 0.9999F);
    const Eigen::Index last = walk.normals.cols() - 1;
    // Four sums at once keep the processor busy. Past the last plane, they repeat it.
    for (Eigen::Index plane = 0; plane <= last; plane += 4) {
        const auto normal = [&](Eigen::Index next) { return &walk.normals(0, std::min(plane + next, last)); };
        const std::array normals{normal(0), normal(1), normal(2), normal(3)};
        auto a = hn::Zero(tag);
        auto b = a;
        auto c = a;
        auto d = a;
        for (Eigen::Index axis = 0; axis < width; ++axis) {
            const auto cells = hn::LoadU(tag, place + axis * stride);
            a = hn::MulAdd(hn::Set(tag, normals[0][axis]), cells, a);
            b = hn::MulAdd(hn::Set(tag, normals[1][axis]), cells, b);
            c = hn::MulAdd(hn::Set(tag, normals[2][axis]), cells, c);
            d = hn::MulAdd(hn::Set(tag, normals[3][axis]), cells, d);
        }
        highest = hn::Max(highest, hn::Max(hn::Max(a, b), hn::Max(c, d)));
        Slack* four = slacks.data() + plane;
        hn::Store(a, tag, four[0].lanes.data());
        hn::Store(b, tag, four[1].lanes.data());
        hn::Store(c, tag, four[2].lanes.data());
        hn::Store(d, tag, four[3].lanes.data());
    }
    const auto shrink = hn::Div(hn::Set(tag, 0.9999F), highest);
    for (auto& [lanes] : slacks)
        hn::Store(hn::NegMulAdd(shrink, hn::Load(tag, lanes.data()), hn::Set(tag, 1)), tag, lanes.data());
    for (float* cells = place; cells < place + width * stride; cells += stride)
        hn::StoreU(hn::Mul(shrink, hn::LoadU(tag, cells)), tag, cells);
}

void step(const Walk& walk, Eigen::Index way, const float* chances, float* place, std::span<Slack> slacks) {
    // By their bits, the least float is the nearest ahead if unsigned, and the nearest behind if signed.
    const hn::RebindToUnsigned<decltype(tag)> positives;
    const hn::RebindToSigned<decltype(tag)> negatives;
    auto ahead = hn::BitCast(positives, hn::Set(tag, 1e6F));
    auto behind = hn::Zero(negatives);
    for (const float* pace = &walk.paces(0, way); const auto& [lanes] : slacks) {
        const auto distance = hn::Mul(hn::Load(tag, lanes.data()), hn::Set(tag, *pace++));
        ahead = hn::Min(ahead, hn::BitCast(positives, distance));
        behind = hn::Min(behind, hn::BitCast(negatives, distance));
    }
    const auto back = hn::Max(hn::BitCast(tag, behind), hn::Set(tag, -1e6F));
    const auto distance = hn::MulAdd(hn::LoadU(tag, chances), hn::Sub(hn::BitCast(tag, ahead), back), back);
    for (const float* rate = &walk.rates(0, way); auto& [lanes] : slacks) {
        const auto left = hn::NegMulAdd(distance, hn::Set(tag, *rate++), hn::Load(tag, lanes.data()));
        hn::Store(hn::Max(left, hn::Set(tag, 1e-7F)), tag, lanes.data());
    }
    for (const Eigen::Index stride = walk.places.rows();
         const float along : std::span(&walk.ways(0, way), walk.ways.rows())) {
        hn::StoreU(hn::MulAdd(distance, hn::Set(tag, along), hn::LoadU(tag, place)), tag, place);
        place += stride;
    }
}

void findOwners(const Walk& walk, std::size_t first, std::span<const Slack> slacks) {
    const hn::RebindToSigned<decltype(tag)> whole;
    auto least = hn::Set(tag, 2);
    auto owner = hn::Zero(whole);
    for (std::int32_t plane = 0; plane < std::ssize(slacks); ++plane) {
        const auto slack = hn::Load(tag, slacks[plane].lanes.data());
        owner = hn::IfThenElse(hn::RebindMask(whole, hn::Lt(slack, least)), hn::Set(whole, plane), owner);
        least = hn::Min(least, slack);
    }
    hn::StoreU(owner, whole, walk.owners + first);
    hn::StoreU(hn::Sub(hn::Set(tag, 1), least), tag, walk.reaches + first);
}

void walkPacks(const Walk& walk, std::size_t begin, std::size_t end, std::uint64_t seed) {
    std::vector<Slack> padded(walk.normals.cols() + 3);
    const std::span slacks(padded.data(), walk.normals.cols());
    std::vector<std::pair<Eigen::Index, std::array<float, packSize>>> draws(walk.steps);
    for (std::size_t pack = begin; pack < end; pack += packSize) {
        Dice dice{Dice{seed + pack}()};
        for (auto& [way, chances] : draws) {
            way = static_cast<Eigen::Index>(dice() % walk.ways.cols());
            for (std::size_t probe = 0; probe < packSize; probe += 4)
                for (std::uint64_t bits = dice(), part = 0; part < 4; ++part, bits >>= 16U)
                    chances[probe + part] = (static_cast<float>(bits & 0xFFFFU) + 0.5F) / 0x1p16F;
        }
        for (std::size_t first = 0; first < packSize; first += hn::Lanes(tag)) {
            float* place = walk.places.data() + pack + first;
            measureSlacks(walk, place, slacks);
            for (const auto& [way, chances] : draws)
                step(walk, way, &chances[first], place, slacks);
            findOwners(walk, pack + first, slacks);
        }
    }
}

} // namespace fenceline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fenceline {

HWY_EXPORT(walkPacks);

Probes::Probes(const Eigen::MatrixXf& rows, std::size_t count, std::uint64_t seed)
    : places_((count / packSize | 1U) * packSize, rows.cols()), owners_(places_.rows()),
      reaches_(places_.rows()), seed_(seed) {
    // Starting a little inside keeps a probe from sticking in a corner that its row lies in.
    for (Eigen::Index first = 0; first < places_.rows(); first += rows.rows()) {
        const Eigen::Index some = std::min(rows.rows(), places_.rows() - first);
        places_.middleRows(first, some) = 0.99F * rows.topRows(some);
    }
}

void Probes::walk(const Eigen::MatrixXf& normals, std::size_t steps) {
    Dice dice{seed_};
    Walk walk{
        normals,        Eigen::MatrixXf(places_.cols(), 8 * steps), {}, {}, steps, places_, owners_.data(),
        reaches_.data()};
    // Along lines between two probes, a thin region mixes as fast as a round one.
    for (auto way : walk.ways.colwise()) {
        const auto from = static_cast<Eigen::Index>(dice() % owners_.size());
        way = places_.row(static_cast<Eigen::Index>(dice() % owners_.size())) - places_.row(from);
        way[static_cast<Eigen::Index>(dice() % way.size())] += 0.01F;
    }
    walk.rates.noalias() = normals.transpose() * walk.ways;
    walk.paces = walk.rates.cwiseInverse();
    seed_ = dice();
    parallelStretches(owners_.size(), 16 * packSize, [&](std::size_t begin, std::size_t end) {
        HWY_DYNAMIC_DISPATCH(walkPacks)(walk, begin, end, seed_);
    });
}

} // namespace fenceline
#endif
