#include "ui/panels/sweep_view.h"

#include "engine/solve/decision.h"
#include "engine/study/law_picture.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/plot/law_scatter.h"
#include "ui/text.h"

#include <QBoxLayout>
#include <QComboBox>

namespace fenceline::ui {
namespace {

class SweepView : public QWidget {
public:
    SweepView(const Document& document, QWidget* parent)
        : QWidget(parent), document_(document), conditions_(new QComboBox(this)),
          chart_(new LawScatter(picture_, this)) {
        setObjectName("sweep");
        conditions_->setObjectName("swept");
        conditions_->setAccessibleName(tr("The condition to move"));
        conditions_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        chart_->setObjectName("trade-off");
        chart_->setAccessibleName(tr("The optimum as that condition moves"));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(2);
        layout->addWidget(conditions_);
        layout->addWidget(chart_, 1);
        connect(conditions_, &QComboBox::activated, this, &SweepView::start);
        connect(&document, &Document::resultChanged, this, &SweepView::offer);
        hide();
    }

private:
    void offer() {
        sweeping_.reset();
        if (document_.isOptimising())
            return;
        const int before = conditions_->currentIndex();
        conditions_->clear();
        const Result* result = document_.result();
        for (const std::size_t place : document_.decision() ? sweepable(*result) : RowList())
            conditions_->addItem(
                tr("Trade-off: move %1").arg(typeset(qt(result->textOf(result->goal.supposed[place])))),
                static_cast<int>(place));
        conditions_->setCurrentIndex(before < conditions_->count() ? std::max(before, 0) : 0);
        setVisible(conditions_->count() > 0);
        start();
    }

    void showEvent(QShowEvent* /*event*/) override { start(); }

    void start() {
        if (!isVisible() || document_.decision() == nullptr || conditions_->count() == 0)
            return;
        sweeping_ = std::make_unique<Job>(
            [this, model = document_.chosen(),
             place = conditions_->currentData().toUInt()]() mutable -> Job::Ending {
                model.goal.sweep = std::make_shared<const Sweep>(sweep(model, place));
                return [this, picture = tradeOff(model)] {
                    picture_ = picture;
                    chart_->setToolTip(literalHtml(qt(picture_.caption)));
                    chart_->refresh();
                };
            },
            [this](const QString& message) { chart_->setToolTip(literalHtml(message)); });
        picture_.curve.clear();
        picture_.chosen.reset();
    }

    const Document& document_;
    LawPicture picture_;
    QComboBox* conditions_;
    LawScatter* chart_;
    std::unique_ptr<Job> sweeping_;
};

} // namespace

QWidget* sweepView(const Document& document, QWidget* parent) {
    return new SweepView(document, parent);
}

} // namespace fenceline::ui
