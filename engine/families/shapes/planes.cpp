#include "engine/families/shapes/planes.h"

#include "engine/base/parallel.h"
#include "engine/families/shapes/envelopes.h"
#include "engine/families/shapes/face.h"
#include "engine/judge/shapes/simple_numbers.h"
#include "engine/model/number.h"

namespace fenceline {
namespace {

Face faceOf(const Head& head, const Frame& frame, const Eigen::MatrixXd& rows, const Evidence& evidence) {
    return {frame, rows, evidence.extents(), head.normal(), head.territory().sum, head.territory().share};
}

/// The rows that are strays by no head.
PointSet withoutStrays(std::span<const Head* const> heads, const Frame& frame, const Evidence& evidence,
                       Fill fill) {
    PointSet complete = evidence.sample().completeIn(frame.columns());
    std::vector<Mask> strays(heads.size());
    parallelFor(heads.size(), [&](std::size_t index) {
        const Form form = heads[index]->side().form;
        strays[index] = complete.refusedBy(form, edgeOf(form, evidence, fill).reach);
    });
    const auto strayByNone = [&](std::span<const Mask> all) {
        Mask isKept = Mask::Constant(std::ssize(complete.rows), true);
        for (const Mask& some : all)
            isKept = isKept && !some;
        return isKept;
    };
    const Mask isKept = strayByNone(strays);
    if (isKept.all())
        return complete;

    // The tip of a corner also sticks out past a head that is a little off. But a plane can take that in at
    // less than the price of the exceptions.
    const Eigen::MatrixXd kept = frame.place(complete.where(isKept));
    parallelFor(heads.size(), [&](std::size_t index) {
        if (!strays[index].any() || !heads[index]->layer().isPlain())
            return;
        const Eigen::MatrixXd more = frame.place(complete.where(isKept || strays[index]));
        const double loss = faceOf(*heads[index], frame, kept, evidence).gain() *
                                static_cast<double>(more.rows()) / static_cast<double>(kept.rows()) -
                            faceOf(*heads[index], frame, more, evidence).gain();
        if (loss < priceOfPicking(countOf(strays[index]), complete.size()) +
                       priceOfPlane(frame.width(), frame.width(), complete.size()) / 2)
            strays[index].setZero();
    });
    return complete.where(strayByNone(strays));
}

std::size_t restingRows(const ShapeCandidate& plane) {
    return plane.isFitted ? plane.form.size() : 1;
}

ShapeCandidate placed(ShapeCandidate plane, double limit, bool isSharp, const Head& head,
                      const Frame& frame) {
    const Eigen::VectorXd stated = frame.normal({plane.form, limit});
    const bool isFound =
        head.hasTravelled() && (stated - head.normal()).norm() < threshold::nearAngle * stated.norm();
    plane.limit = limit;
    plane.isSharp = isSharp;
    plane.kind = isSharp ? Kind::Rule : Kind::Envelope;
    plane.origin = isFound ? Origin::Head : Origin::Refinement;
    return plane;
}

std::optional<RestedHead> rested(const Head& head, const Frame& frame, const PointSet& kept,
                                 const Eigen::MatrixXd& rows, const Evidence& evidence, Fill fill) {
    Face face = faceOf(head, frame, rows, evidence);
    const ShapeCandidate plane = face.rest() ? face.written() : ShapeCandidate();
    if (plane.form.size() < 2)
        return std::nullopt;
    const Edge edge = edgeOf(plane.form, evidence, fill, restingRows(plane));
    // Only a snapped plane is exact enough to show strays that lay too close to the head.
    const double top = plane.isFitted ? std::max(edge.top, kept.heights(plane.form).maxCoeff()) : edge.top;
    // Whole coefficients speak for an edge too, and rows thin out toward the face of any small corner.
    const bool isWhole = std::ranges::all_of(plane.form, fenceline::isWhole, &Term::coefficient);
    return RestedHead{face.rested(), placed(plane, top, true, head, frame),
                      edge.sharpness < (isWhole ? -plane.price / 2 : 0)};
}

} // namespace

Fill fillIfEven(const Team& team, const Evidence& evidence) {
    const Frame& frame = team.frame();
    std::vector<Form> edges;
    for (const std::size_t column : frame.columns())
        for (const double sign : {-1, 1})
            edges.push_back({{column, sign}});
    for (const Head& head : team.heads())
        if (head.isAwake())
            edges.push_back(head.side().form);
    std::vector<std::uint8_t> isPassed(edges.size());
    parallelFor(edges.size(), [&](std::size_t index) {
        const Edge edge = edgeOf(edges[index], evidence, Fill::Even);
        const auto beyond = (evidence.sample().heights(edges[index]).array() > edge.reach).count();
        isPassed[index] = beyond > 1 && edge.sharpness > 0 ? 1 : 0;
    });
    return std::ranges::count(isPassed, 1) > 2 ? Fill::Littered : Fill::Even;
}

std::vector<RestedHead> proposePlanes(const Team& team, const Evidence& evidence, Fill fill) {
    std::vector<const Head*> heads;
    for (const Head& head : team.heads())
        if (head.isAwake())
            heads.push_back(&head);
    const PointSet kept = withoutStrays(heads, team.frame(), evidence, fill);
    const Eigen::MatrixXd rows = team.frame().place(kept);

    std::vector<std::optional<RestedHead>> each(heads.size());
    parallelFor(heads.size(), [&](std::size_t index) {
        if (heads[index]->layer().isPlain())
            each[index] = rested(*heads[index], team.frame(), kept, rows, evidence, fill);
    });
    std::vector<RestedHead> planes;
    for (std::size_t index = 0; index < heads.size(); ++index)
        if (std::optional<RestedHead>& plane = each[index]) {
            plane->edge.id = team.idOf(*heads[index]);
            planes.push_back(*plane);
        }
    return planes;
}

std::vector<ShapeCandidate> proposeUnevenPlanes(const Team& team, std::span<const RestedHead> planes,
                                                const Evidence& evidence) {
    const Frame& frame = team.frame();
    const Eigen::MatrixXd rows = frame.place(evidence.sample().completeIn(frame.columns()));
    std::vector<ShapeCandidate> rules(planes.size());
    parallelFor(planes.size(), [&](std::size_t index) {
        ShapeCandidate plane = planes[index].edge;
        const Head& head = team.heads()[plane.id - team.firstId()];
        const auto edgeNow = [&] { return edgeOf(plane.form, evidence, Fill::Unknown, restingRows(plane)); };
        const bool isSharp = !planes[index].isBlunt && edgeNow().sharpness > plane.price;
        if (!isSharp && plane.form.size() > longestEnvelope) {
            Face face = faceOf(head, frame, rows, evidence);
            plane = face.rest(longestEnvelope) ? face.written() : ShapeCandidate();
            plane.id = planes[index].edge.id;
        }
        // Nothing but the outermost rows holds an envelope's further digits.
        if (int digits = 0; !isSharp && plane.isFitted && !plane.form.empty())
            plane.form = decimalForm(plane.form, weightiest(plane.form, evidence.extents()),
                                     evidence.extents(), [&](const Form&) { return ++digits == 2; });
        if (plane.form.size() > 1)
            rules[index] = placed(plane, edgeNow().top, isSharp, head, frame);
    });
    std::erase_if(rules, [](const ShapeCandidate& rule) { return rule.form.empty(); });
    return rules;
}

} // namespace fenceline
