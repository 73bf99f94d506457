#include "ui/plot/proof_view.h"

#include "engine/study/proof.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/plot/chart_view.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QtCharts/QValueAxis>

namespace fenceline::ui {
namespace {

std::pair<double, double> spanOf(std::span<const double> values) {
    const Extent extent = extentOf(values);
    const double margin = extent.span() > 0 ? 0.08 * extent.span() : 1;
    return {extent.min - margin, extent.max + margin};
}

class ProofScatter : public ChartView {
public:
    ProofScatter(const Proof& proof, QWidget* parent) : ChartView(parent), proof_(proof) {
        setAccessibleName(tr("One side of the law against the other"));
    }

    void refresh() override {
        if (proof_.points.empty())
            return;
        // The axes span the rows that keep the law, and a row far off is marked at the edge.
        const bool allBreak = std::ranges::all_of(proof_.points, &Proof::Point::isBroken);
        std::vector<double> across;
        std::vector<double> up(proof_.level ? 1 : 0, proof_.level.value_or(0));
        for (const Proof::Point& point : proof_.points)
            if (!point.isBroken || allBreak) {
                across.push_back(point.across);
                (proof_.level ? up : across).push_back(point.up);
            }
        const auto [left, right] = spanOf(across);
        const auto [bottom, top] = spanOf(proof_.level ? up : across);
        setRanges(left, right, bottom, top);
        across_->setTitleText(literalHtml(typeset(qt(proof_.axes[0].title))));
        up_->setTitleText(literalHtml(typeset(qt(proof_.axes[1].title))));
        showDates(Qt::Horizontal, proof_.axes[0].isDate);
        showDates(Qt::Vertical, proof_.axes[1].isDate);
        viewport()->update();
    }

private:
    void drawForeground(QPainter* painter, const QRectF& /*exposed*/) override {
        const QRectF area = chart()->mapRectToScene(chart()->plotArea());
        const auto share = [](double value, const QValueAxis* axis) {
            return std::clamp((value - axis->min()) / (axis->max() - axis->min()), 0.0, 1.0);
        };
        const auto place = [&](double across, double up) {
            return QPointF(area.left() + share(across, across_) * area.width(),
                           area.bottom() - share(up, up_) * area.height());
        };
        painter->setPen(QPen(colours::text(), 1, Qt::DashLine));
        painter->drawLine(place(-infinity, proof_.level.value_or(-infinity)),
                          place(infinity, proof_.level.value_or(infinity)));
        painter->setPen(Qt::NoPen);
        for (const bool isBroken : {false, true}) {
            painter->setBrush(isBroken ? colours::violation() : colours::withAlpha(colours::point(), 0.55));
            const double radius = isBroken ? 4 : 2.2;
            for (const Proof::Point& point : proof_.points)
                if (point.isBroken == isBroken)
                    painter->drawEllipse(place(point.across, point.up), radius, radius);
        }
    }

    const Proof& proof_;
};

class ProofBars : public QWidget {
public:
    ProofBars(const Proof& proof, QWidget* parent) : QWidget(parent), proof_(proof) {
        setAccessibleName(tr("The rows that keep the law, and those that do not"));
    }

private:
    static QString countText(const Proof::Bar& bar) {
        const std::size_t all = bar.kept + bar.broken + bar.other;
        return all == bar.kept ? qt(counted(all, "row"))
                               : tr("%L1 of %2").arg(bar.kept).arg(qt(counted(all, "row")));
    }

    int widest(const std::function<QString(const Proof::Bar&)>& textOf) const {
        int most = 0;
        for (const Proof::Bar& bar : proof_.bars)
            most = std::max(most, fontMetrics().horizontalAdvance(textOf(bar)));
        return most == 0 ? 0 : std::min(most + 14, width() * 3 / 10);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const auto label = [](const Proof::Bar& bar) { return typeset(qt(bar.label)); };
        const auto detail = [](const Proof::Bar& bar) { return qt(bar.detail); };
        const int line = std::min(fontMetrics().height() * 3 / 2,
                                  height() / std::max(1, static_cast<int>(proof_.bars.size())));
        const std::array widths{widest(label), widest(detail), widest(countText)};
        std::size_t longest = 1;
        for (const Proof::Bar& bar : proof_.bars)
            longest = std::max(longest, bar.kept + bar.broken + bar.other);
        QRect cell(0, 0, 0, line);
        for (const Proof::Bar& bar : proof_.bars) {
            cell.setRect(0, cell.top(), 0, line);
            const std::array texts{label(bar), detail(bar), countText(bar)};
            const std::array pens{colours::text(), colours::text(),
                                  bar.broken > 0 ? colours::violation() : colours::quietText()};
            for (std::size_t index = 0; index < texts.size(); ++index) {
                cell.setRect(cell.left() + cell.width(), cell.top(), widths.at(index), line);
                painter.setPen(pens.at(index));
                painter.drawText(
                    cell, Qt::AlignVCenter,
                    fontMetrics().elidedText(texts.at(index), Qt::ElideRight, cell.width() - 10));
            }
            QRectF piece(cell.right(), cell.top() + line / 5.0, 0, line * 0.6);
            const double scale = (width() - cell.right() - 4) / static_cast<double>(longest);
            for (const auto& [rows, colour] : {std::pair{bar.kept, colours::line(0)},
                                               {bar.broken, colours::violation()},
                                               {bar.other, colours::withAlpha(colours::quietText(), 0.3)}}) {
                piece.setRect(piece.right(), piece.top(),
                              rows == 0 ? 0 : std::max(3.0, scale * static_cast<double>(rows)),
                              piece.height());
                painter.fillRect(piece, colour);
            }
            cell.translate(0, line);
        }
    }

    const Proof& proof_;
};

class ProofView : public QWidget {
public:
    ProofView(const Document& document, QWidget* parent)
        : QWidget(parent), document_(document), title_(plainLabel(this)), caption_(quietLabel(this)),
          scatter_(new ProofScatter(proof_, this)), bars_(new ProofBars(proof_, this)) {
        setObjectName("proof");
        title_->setFont(boldened());
        caption_->setObjectName("proof-caption");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(14, 10, 14, 4);
        layout->addWidget(title_);
        layout->addWidget(caption_);
        layout->addWidget(scatter_, 1);
        layout->addWidget(bars_, 1);
        connect(&document, &Document::resultChanged, this, &ProofView::prove);
        connect(&document.focus(), &Focus::linesChanged, this, &ProofView::prove);
    }

private:
    void prove() {
        constexpr qsizetype longestTitle = 200;
        const Finding* finding = document_.selectedLaw();
        proving_.reset();
        display({finding ? ""
                         : "No chosen column holds numbers, so there are no points. Select a law to see its "
                           "picture."});
        const QString text = finding ? typeset(qt(oneLine(document_.result()->textOf(*finding)))) : QString();
        title_->setText(text.size() > longestTitle ? text.left(longestTitle) + "…" : text);
        if (finding == nullptr || finding->law->overArrays() != nullptr)
            return;
        proving_ = std::make_unique<Job>(
            [this, law = finding->law, found = document_.tallyOf(*finding),
             part = document_.data()->study.part]() -> Job::Ending {
                return [this, proof = proofOf(*law, *found, part)] { display(proof); };
            },
            [this](const QString& message) { caption_->setText(message); });
        proving_->endIfQuick();
    }

    void display(Proof proof) {
        proof_ = std::move(proof);
        caption_->setText(qt(proof_.caption));
        scatter_->setVisible(!proof_.points.empty());
        bars_->setVisible(proof_.points.empty());
        scatter_->refresh();
        bars_->update();
    }

    const Document& document_;
    Proof proof_;
    QLabel* title_;
    QLabel* caption_;
    ProofScatter* scatter_;
    ProofBars* bars_;
    std::unique_ptr<Job> proving_;
};

} // namespace

QWidget* proofView(const Document& document, QWidget* parent) {
    return new ProofView(document, parent);
}

} // namespace fenceline::ui
