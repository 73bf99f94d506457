#include "ui/plot/law_view.h"

#include "engine/study/law_picture.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/plot/law_scatter.h"
#include "ui/text.h"
#include "ui/theme.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace fenceline::ui {
namespace {

class LawBars : public QWidget {
public:
    LawBars(const LawPicture& picture, QWidget* parent) : QWidget(parent), picture_(picture) {
        setAccessibleName(tr("The rows that keep the law, and those that do not"));
    }

private:
    static QString countText(const LawPicture::Bar& bar) { return qt(bar.countText()); }

    int widest(const std::function<QString(const LawPicture::Bar&)>& textOf) const {
        int most = 0;
        for (const LawPicture::Bar& bar : picture_.bars)
            most = std::max(most, fontMetrics().horizontalAdvance(textOf(bar)));
        return most == 0 ? 0 : std::min(most + 14, width() * 3 / 10);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const auto label = [](const LawPicture::Bar& bar) { return typeset(qt(bar.label)); };
        const auto detail = [](const LawPicture::Bar& bar) { return qt(bar.detail); };
        const int line = std::min(fontMetrics().height() * 3 / 2,
                                  height() / std::max(1, static_cast<int>(picture_.bars.size())));
        const std::array widths{widest(label), widest(detail), widest(countText)};
        std::size_t longest = 1;
        for (const LawPicture::Bar& bar : picture_.bars)
            longest = std::max(longest, bar.rows());
        QRect cell(0, 0, 0, line);
        for (const LawPicture::Bar& bar : picture_.bars) {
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

    const LawPicture& picture_;
};

class LawView : public QWidget {
public:
    LawView(const Document& document, QWidget* parent)
        : QWidget(parent), document_(document), title_(plainLabel(this)), caption_(quietLabel(this)),
          scatter_(new LawScatter(picture_, this)), bars_(new LawBars(picture_, this)) {
        setObjectName("proof");
        scatter_->setAccessibleName(tr("One side of the law against the other"));
        title_->setFont(boldened());
        caption_->setObjectName("proof-caption");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(14, 10, 14, 4);
        layout->addWidget(title_);
        layout->addWidget(caption_);
        layout->addWidget(scatter_, 1);
        layout->addWidget(bars_, 1);
        connect(&document, &Document::resultChanged, this, &LawView::prove);
        connect(&document.focus(), &Focus::linesChanged, this, &LawView::prove);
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
                return [this, picture = pictureOf(*law, *found, part)] { display(picture); };
            },
            [this](const QString& message) { caption_->setText(message); });
        proving_->endIfQuick();
    }

    void display(LawPicture picture) {
        picture_ = std::move(picture);
        caption_->setText(qt(picture_.caption));
        scatter_->setVisible(!picture_.points.empty());
        bars_->setVisible(picture_.points.empty());
        scatter_->refresh();
        bars_->update();
    }

    const Document& document_;
    LawPicture picture_;
    QLabel* title_;
    QLabel* caption_;
    LawScatter* scatter_;
    LawBars* bars_;
    std::unique_ptr<Job> proving_;
};

} // namespace

QWidget* lawView(const Document& document, QWidget* parent) {
    return new LawView(document, parent);
}

} // namespace fenceline::ui
