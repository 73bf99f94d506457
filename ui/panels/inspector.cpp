#include "ui/panels/inspector.h"

#include "engine/model/number.h"
#include "ui/document/document.h"
#include "ui/document/job.h"
#include "ui/document/row_filter.h"
#include "ui/panels/slack_chart.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QGridLayout>
#include <QToolButton>

namespace fenceline::ui {

Inspector::Inspector(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), chart_(new SlackChart(this)),
      tight_(textButton("show-tight", tr("List the rows that lie on the selected constraints"), this)),
      breaking_(textButton("show-breaking", tr("List the rows that break the selected constraints"), this)) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    grid->addWidget(chart_, 0, 0, 2, 1);
    grid->setColumnStretch(0, 1);
    for (const auto& [button, filter] :
         {std::pair{tight_, RowFilter::Tight}, {breaking_, RowFilter::Breaking}}) {
        grid->addWidget(button, button == tight_ ? 0 : 1, 1);
        button->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, this,
                [this, filter = filter] { Q_EMIT document_.focus().rowsWanted(filter); });
    }
    connect(&document, &Document::resultChanged, this, &Inspector::showSelection);
    connect(&document.focus(), &Focus::linesChanged, this, &Inspector::showSelection);
    hide();
}

const Line* Inspector::selected() const {
    return document_.result() ? document_.line(document_.focus().line()) : nullptr;
}

Inspector::~Inspector() = default;

void Inspector::showChart() {
    if (const Line* line = selected())
        counting_ = std::make_unique<Job>(
            [this, line = *line, points = document_.data()->points]() -> Job::Ending {
                return [this, id = line.id, histogram = slackHistogram(line.constraint, points, 40)] {
                    chart_->showHistogram(histogram, document_.colours().of(id));
                };
            },
            [this](const QString& message) { Q_EMIT document_.problem(message); });
}

void Inspector::showSelection() {
    counting_.reset();
    const Line* line = selected();
    setVisible(line != nullptr || document_.selectedLaw() != nullptr);
    if (isHidden())
        return;
    chart_->setVisible(line != nullptr);
    tight_->setVisible(line != nullptr);
    charting_.ask();
    const auto count = [this](QToolButton* button, RowFilter filter, const QString& words) {
        const std::size_t rows = filteredRows(document_, filter).size();
        button->setText(words.arg(qt(counted(rows, "row"))));
        button->setEnabled(rows > 0);
    };
    count(tight_, RowFilter::Tight, tr("%1 on it"));
    count(breaking_, RowFilter::Breaking, tr("%1 outside"));
}

} // namespace fenceline::ui
