#include "ui/plot/landscape_chart.h"

#include "ui/document/document.h"
#include "ui/theme.h"

#include <QMouseEvent>
#include <QtCharts/QValueAxis>

#include <numbers>

namespace fenceline::ui {
namespace {

constexpr int angles = 360;
constexpr int offsets = 120;
constexpr double fullTurn = 2 * std::numbers::pi;
constexpr std::size_t mostPaths = 24;

} // namespace

LandscapeChart::LandscapeChart(Document& document, QWidget* parent) : ChartView(parent), document_(document) {
    setAccessibleName(tr("Loss landscape"));
    setToolTip(tr("Each spot is a line. The colour is its loss without penalties, at the selected network's "
                  "present steepness: dark is low. A path is faint where its network was much flatter. "
                  "Offsets are in the network's own units."));
    setViewportUpdateMode(QGraphicsView::FullViewportUpdate);
    across_->setTitleText(tr("The way that the line faces, in degrees. Dark is low loss."));
    up_->setTitleText(tr("Offset"));
    connect(&document, &Document::linesChanged, this, &LandscapeChart::refresh);
    connect(&document, &Document::dataChanged, this, [this] { profiles_ = {}; });
    repaintOnChange(document, viewport());
}

std::optional<Subject> LandscapeChart::subject() const {
    const std::optional<Subject> subject = subjectOf(document_);
    return subject && subject->snapshot->headStates.empty() &&
                   subject->snapshot->trainingRows[0]->inputs.size() == 2 &&
                   subject->snapshot->networks[subject->network].shape().isPlain()
               ? subject
               : std::nullopt;
}

const std::vector<LossProfile>& LandscapeChart::profiles(const Subject& subject) {
    const double gamma = tuningShown(document_).gamma;
    return profiles_.get({subject.snapshot->trainingRows[0], gamma}, [&] {
        std::vector<LossProfile> all;
        all.reserve(angles);
        const TrainingRows sample = subject.snapshot->trainingRows[0]->thinned(16'384);
        for (int angle = 0; angle < angles; ++angle)
            all.emplace_back(sample, (angle + 0.5) * fullTurn / angles, gamma);
        return all;
    });
}

void LandscapeChart::refresh() {
    const std::optional<Subject> shown = isVisible() ? subject() : std::nullopt;
    const double reach = shown ? std::ranges::max(profiles(*shown), {}, &LossProfile::reach).reach() : 20;
    if (up_->max() == 1.5 * reach)
        return;
    setRanges(0, 360, 0, 1.5 * reach);
    across_->setTickInterval(45);
}

QImage LandscapeChart::map(const Subject& subject) {
    const double steepness = polarLineOf(*subject.snapshot, subject.network).steepness;
    const std::vector<LossProfile>& all = profiles(subject);
    const Tuning tuning = tuningShown(document_);
    std::vector<double> losses;
    for (int offset = offsets; offset-- > 0;)
        for (const LossProfile& profile : all)
            losses.push_back(profile.loss((offset + 0.5) * up_->max() / offsets, steepness, tuning));

    // The walls are thousands of times higher than the valley's floor is uneven, so colours go by rank.
    std::vector<double> levels;
    for (std::size_t index = 0; index < losses.size(); index += 7)
        levels.push_back(losses[index]);
    std::ranges::sort(levels);
    std::array<QRgb, 64> ramp{};
    for (std::size_t step = 0; step < ramp.size(); ++step)
        ramp[step] = colours::depth(std::pow(static_cast<double>(step) / 63, 1.1)).rgb();
    QImage image(angles, offsets, QImage::Format_RGB32);
    std::ranges::transform(losses, reinterpret_cast<QRgb*>(image.bits()), [&](double loss) {
        const double rank = static_cast<double>(std::ranges::lower_bound(levels, loss) - levels.begin()) /
                            static_cast<double>(levels.size());
        return ramp[static_cast<std::size_t>(63 * std::pow(rank, 0.4))];
    });
    return image;
}

QPointF LandscapeChart::place(const PolarLine& polar) const {
    const QRectF area = chart()->plotArea();
    return {area.left() + area.width() * polar.angle / fullTurn,
            area.bottom() - area.height() * std::clamp(polar.offset / up_->max(), -1.0, 2.0)};
}

void LandscapeChart::drawPath(QPainter& painter, const Subject& subject, std::size_t network) const {
    const bool isSelected = document_.focus().lit() == network;
    const QColor colour = document_.colours().of(network);
    const PolarLine now = polarLineOf(*subject.snapshot, network);
    std::optional<QPointF> last;
    for (const auto& snapshot : document_.history()) {
        if (snapshot->stage != Stage::Training || snapshot->epoch > subject.snapshot->epoch ||
            (!isSelected && network >= mostPaths))
            break;
        const PolarLine polar = polarLineOf(*snapshot, network);
        if (polar.steepness == 0 || now.steepness == 0)
            break;
        // A flatter network had another map, whose valley lay further out.
        QColor faded = colour;
        faded.setAlphaF(static_cast<float>(std::clamp(4 * polar.steepness / now.steepness, 0.22, 1.0)));
        painter.setPen(QPen(faded, isSelected ? 3 : 1.3, Qt::SolidLine, Qt::FlatCap));
        // The left and right edges are the same angle.
        if (last && std::abs(place(polar).x() - last->x()) < chart()->plotArea().width() / 2)
            painter.drawLine(*last, place(polar));
        last = place(polar);
    }
    painter.setPen(QPen(Qt::white, 1.5));
    painter.setBrush(colour);
    if (now.steepness > 0)
        painter.drawEllipse(place(now), isSelected ? 6.5 : 4.5, isSelected ? 6.5 : 4.5);
}

void LandscapeChart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF area = chart()->plotArea();
    const std::optional<Subject> shown = subject();
    if (!shown) {
        painter->fillRect(rect(), colours::paper());
        painter->setPen(colours::quietText());
        painter->drawText(rect(), Qt::AlignCenter,
                          tr("The landscape is of the paper's method, for straight lines on two columns.\nIn "
                             "Discover, each head's loss changes as the other heads move."));
        return;
    }
    refresh();
    painter->setRenderHint(QPainter::SmoothPixmapTransform);
    painter->drawImage(area, map(*shown));
    painter->setClipRect(area.adjusted(-8, 0, 8, 0));
    for (std::size_t network = 0; network < shown->snapshot->networks.size(); ++network)
        if (network != shown->network)
            drawPath(*painter, *shown, network);
    drawPath(*painter, *shown, shown->network);
}

void LandscapeChart::mousePressEvent(QMouseEvent* event) {
    const std::optional<Subject> shown = subject();
    std::vector<std::size_t> picked;
    double nearest = 14;
    for (std::size_t network = 0; shown && network < shown->snapshot->networks.size(); ++network) {
        const PolarLine polar = polarLineOf(*shown->snapshot, network);
        if (const double distance = QLineF(event->position(), place(polar)).length();
            polar.steepness > 0 && distance < nearest) {
            nearest = distance;
            picked = {network};
        }
    }
    document_.focus().selectLines(picked);
}

} // namespace fenceline::ui
