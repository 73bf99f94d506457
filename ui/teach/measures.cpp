#include "ui/teach/measures.h"

#include "engine/eql/landscape.h"
#include "engine/geometry/likeness.h"
#include "engine/measure/exact.h"
#include "engine/measure/slack.h"
#include "engine/study/row_reasons.h"
#include "ui/document/document.h"
#include "ui/document/subject.h"
#include "ui/plot/team_overlay.h"
#include "ui/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace fenceline::ui {
namespace {

using Measure = std::function<double(const Document&)>;

double count(std::size_t things) {
    return static_cast<double>(things);
}

Measure meanOverLines(double (*of)(const Constraint&, const Points&)) {
    return [of](const Document& document) {
        double sum = 0;
        for (const Constraint& constraint : document.constraints())
            sum += of(constraint, document.data()->points);
        return sum / count(document.constraints().size());
    };
}

Measure meanOverNetworks(double (*of)(const Snapshot&, std::size_t)) {
    return [of](const Document& document) -> double {
        const std::optional<Subject> subject = subjectOf(document);
        if (!subject)
            return NAN;
        double sum = 0;
        for (std::size_t network = 0; network < subject->snapshot->networks.size(); ++network)
            sum += of(*subject->snapshot, network);
        return sum / count(subject->snapshot->networks.size());
    };
}

Measure ofSelected(double (*of)(const Finding&)) {
    return [of](const Document& document) {
        const Finding* finding =
            document.result() ? document.result()->find(document.focus().line().value_or(SIZE_MAX)) : nullptr;
        return finding ? of(*finding) : NAN;
    };
}

double gapOf(const Constraint& constraint, const Points& points) {
    const auto [low, high] = quantilesOf(constraint.form, points, 0);
    return 100 * std::min(slackOf(constraint, low), slackOf(constraint, high)) / (high - low);
}

double outsideOf(const Document& shown) {
    return count(shown.result() && shown.result()->isRefined
                     ? shown.reasons()->rows().size()
                     : violators(shown.constraints(), shown.data()->points).size());
}

/// In degrees, from the starting line to the first one shown.
double turnOf(const Document& shown) {
    const std::optional<Constraint> start = shown.state().edits.startOn(shown.data()->points);
    const std::vector<Constraint> lines = shown.constraints();
    return start && !lines.empty() ? meanDegreesOff({&*start, 1}, {lines.data(), 1}, shown.data()->points)
                                   : NAN;
}

/// The lines that lie above the rows, as a flat plot shows them.
double linesAbove(const Document& shown) {
    return count(std::ranges::count_if(halfSpaces(shown.constraints()), [](const HalfSpace& side) {
        return side.form.back().column == 1 && side.form.back().coefficient > 0;
    }));
}

/// Once a run is over, its last.
double epochOf(const Document& shown) {
    if (shown.snapshot() != nullptr)
        return count(shown.snapshot()->epoch);
    const std::optional<Subject> subject = subjectOf(shown);
    return count(subject ? subject->snapshot->epoch : shown.state().options.epochs);
}

double newHeads(const Document& shown) {
    return count(std::ranges::count_if(shown.lines(),
                                       [&](const Line& line) { return hasStartedAgain(shown, line.id); }));
}

double termOf(const Document& shown, std::size_t term) {
    const std::optional<Explanation> explanation = explanationOf(shown);
    return explanation ? explanation->unweighted.at(term) : NAN;
}

/// How far the anchor is past the selected line, on the network's inputs.
double pastOf(const Document& shown) {
    const std::optional<Subject> subject = subjectOf(shown);
    return subject ? termOf(shown, 2) / polarLineOf(*subject->snapshot, subject->network).steepness : NAN;
}

const QMap<QString, Measure>& measures() {
    // clang-format off
    static const QMap<QString, Measure> all{
        {"lines", [](const Document& shown) { return count(shown.constraints().size()); }},
        {"curves", [](const Document& shown) { return count(shown.constraints().size() - linearOnes(shown.constraints()).size()); }},
        {"outside", outsideOf},
        {"error", meanOverLines([](const Constraint& line, const Points& points) { return 100 * count(violators(line, points).size()) / count(points.rows()); })},
        {"gap", meanOverLines(gapOf)},
        {"terms", meanOverLines([](const Constraint& line, const Points&) { return count(line.form.size()); })},
        {"tilt", [](const Document& shown) { return meanDegreesOff(shown.data()->truthShown(), shown.constraints(), shown.data()->points); }},
        {"edges", [](const Document& shown) { return count(edgesFound(shown.data()->truthShown(), shown.constraints(), shown.data()->points).found); }},
        {"overlap", [](const Document& shown) { return 100 * shown.overlap(); }},
        {"coverage", [](const Document& shown) { return shown.result() ? shown.result()->coverage.value_or(NAN) : NAN; }},
        {"epoch", epochOf},
        {"steepness", meanOverNetworks([](const Snapshot& snapshot, std::size_t network) { return polarLineOf(snapshot, network).steepness; })},
        {"masked", meanOverNetworks([](const Snapshot& snapshot, std::size_t network) { return count(std::ranges::count(snapshot.networks[network].parameters, 0)); })},
        {"turn", turnOf},
        {"above", linesAbove},
        {"restarted", newHeads},
        {"anchor", [](const Document& shown) { return termOf(shown, 2); }},
        {"past", pastOf},
        {"loss", meanOverNetworks([](const Snapshot& snapshot, std::size_t network) { return snapshot.losses[network].total(); })},
        {"positive", meanOverNetworks([](const Snapshot& snapshot, std::size_t network) { return snapshot.networks[network].shape().isPlain() && isPositiveAtRows(snapshot, network) ? 100.0 : 0.0; })},
        {"breaking", ofSelected([](const Finding& finding) { return count(finding.violations); })},
        {"applies", ofSelected([](const Finding& finding) { return count(finding.applies); })},
        {"tight", ofSelected([](const Finding& finding) { return count(finding.rowsOn); })},
        {"removes", ofSelected([](const Finding& finding) { return 100 * finding.removes; })},
    };
    // clang-format on
    return all;
}

} // namespace

QStringList measureNames() {
    return measures().keys();
}

double measure(const Document& document, const QString& name) {
    return measures().value(name)(document);
}

bool measuresAreWithin(const Document& document, const QJsonObject& ranges) {
    return std::ranges::all_of(ranges.keys(), [&](const QString& name) {
        const double value = measure(document, name);
        return value >= ranges[name][0].toDouble() && value <= ranges[name][1].toDouble();
    });
}

QString withMeasures(QString text, const Document& document) {
    for (const QString& name : measureNames()) {
        if (!text.contains('{' + name + '}'))
            continue;
        const double value = measure(document, name);
        const QString figure = std::abs(value) < 10 ? QString::number(value, 'g', 2)
                                                    : QString::number(std::round(10 * value) / 10);
        text.replace('{' + name + '}', std::isnan(value) ? "…" : typeset(figure));
    }
    return text;
}

} // namespace fenceline::ui
