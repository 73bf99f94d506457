#include "ui/panels/network_score_label.h"

#include "engine/model/number.h"
#include "engine/study/network_score.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/text.h"

#include <QLabel>

namespace fenceline::ui {
namespace {

/// Its region is then open on purpose, and has no volume to compare.
bool hasSteps(const Result& result) {
    return std::ranges::any_of(result.laws, [](const Finding& each) { return limitsStep(*each.law); });
}

QString sentenceOf(const NetworkScore& score, bool isAgainstTruth, std::size_t rows) {
    const double share = 100 * static_cast<double>(score.rowsLeftOut) / static_cast<double>(rows);
    const QString leftOut =
        score.rowsLeftOut == 0 ? QObject::tr("leaves out no row")
        : score.rowsLeftOut == rows
            ? QObject::tr("leaves out every row")
            : QObject::tr("leaves out %1% of the rows")
                  .arg(qt(numberText(std::min(roundToDigits(share, share < 1 ? 1 : 2), 99.0))));
    if (!score.overlap)
        return QObject::tr("The network alone %1.").arg(leftOut);
    return QObject::tr("The network alone has %1% overlap with %2, and %3.")
        .arg(std::floor(100 * *score.overlap))
        .arg(isAgainstTruth ? QObject::tr("the truth") : QObject::tr("the refined region"), leftOut);
}

class NetworkScoreLabel : public QLabel {
public:
    NetworkScoreLabel(const Document& document, QWidget* parent) : QLabel(parent), document_(document) {
        setObjectName("network-score");
        setWordWrap(true);
        setMinimumWidth(1);
        setToolTip(
            tr("This is the region as the network left it, before refinement. Overlap is the volume that two "
               "regions share, out of what they cover together. It is estimated by sampling."));
        for (const auto signal : {&Document::resultChanged, &Document::viewChanged})
            connect(&document, signal, this, &NetworkScoreLabel::follow);
        hide();
    }

private:
    /// The result as it was learned, so that the user's edits do not count for or against the network.
    using Subject = std::pair<std::shared_ptr<const Result>, bool>;

    void follow() {
        const std::shared_ptr<const Result> learned =
            document_.refined() ? document_.state().run->result : nullptr;
        const bool hasNetwork = learned != nullptr && !learned->network.lines.empty();
        setVisible(hasNetwork);
        if (!hasNetwork) {
            if (scoring_ && scoring_->isRunning())
                scored_ = {};
            scoring_.reset();
            return;
        }
        const std::vector<Constraint> truth =
            document_.view().showsTruth ? document_.data()->truthShown() : std::vector<Constraint>();
        if (const Subject subject{learned, truth.empty()}; std::exchange(scored_, subject) == subject)
            return;
        setText(tr("Measuring the network alone…"));
        scoring_ = std::make_unique<Job>(
            [this, learned, truth, points = document_.data()->points]() -> Job::Ending {
                const NetworkScore score = scoreNetwork(
                    networkRegion(*learned),
                    truth.empty() && !hasSteps(*learned) ? learned->constraints() : truth, points);
                return [this, text = sentenceOf(score, !truth.empty(), points.rows())] { setText(text); };
            },
            [this](const QString& message) { setText(message); });
    }

    const Document& document_;
    Subject scored_;
    std::unique_ptr<Job> scoring_;
};

} // namespace

QWidget* networkScoreLabel(const Document& document, QWidget* parent) {
    return new NetworkScoreLabel(document, parent);
}

} // namespace fenceline::ui
