#include "ui/panels/slice_panel.h"

#include "engine/geometry/domain.h"
#include "engine/model/number.h"
#include "ui/document/document.h"
#include "ui/keys.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace fenceline::ui {
namespace {

constexpr int notches = 200;

} // namespace

SlicePanel::SlicePanel(Document& document, QWidget* parent) : QScrollArea(parent), document_(document) {
    setAccessibleName(tr("Slice"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    connect(&document, &Document::columnsChanged, this, &SlicePanel::build);
    connect(&document, &Document::viewChanged, this, &SlicePanel::showView);
}

void SlicePanel::build() {
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(10, 4, 10, 4);
    grid->setHorizontalSpacing(18);
    grid->setVerticalSpacing(3);
    QToolButton* means = textButton("slice-means", tr("Slice through the mean of all rows"), content);
    means->setText(tr("Through the Means"));
    connect(means, &QToolButton::clicked, this,
            [this] { sliceAt(meansOf(document_.data()->points.extents())); });
    QToolButton* row = textButton("slice-row", tr("Slice through the first selected row"), content);
    row->setText(tr("Through the Selected Row"));
    const auto selectedRow = [this] {
        const RowList& rows = document_.focus().rows();
        return rows.empty() ? std::nullopt : document_.data()->points.rowAt(rows.front());
    };
    row->setEnabled(false);
    connect(&document_.focus(), &Focus::rowsChanged, row,
            [row, selectedRow] { row->setEnabled(selectedRow().has_value()); });
    connect(row, &QToolButton::clicked, this,
            [this, selectedRow] { sliceAt(document_.data()->points.filledRow(selectedRow().value_or(0))); });
    QLabel* hint = quietLabel(content);
    hint->setText(tr("Hold the hidden columns still."));
    auto* top = new QHBoxLayout;
    top->addWidget(hint, 1);
    top->addWidget(means);
    top->addWidget(row);
    grid->addLayout(top, 0, 0, 1, 2);

    controls_.clear();
    for (int column = 0; column < static_cast<int>(document_.data()->points.width()); ++column)
        grid->addWidget(controls_.emplace_back(control(column, content)).box, 1 + column / 2, column % 2);
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(content);
}

SlicePanel::Control SlicePanel::control(std::size_t column, QWidget* parent) {
    const QString name = qt(document_.data()->points.names()[column]);
    auto* box = new QWidget(parent);
    const Control made{box, new QSlider(Qt::Horizontal, box), plainLabel(box)};
    made.slider->setObjectName(QString("slice-%1").arg(column));
    made.slider->setAccessibleName(tr("Slice at %1").arg(name));
    made.slider->setRange(0, notches);
    keepArrowKeys(made.slider);
    ignoreWheelUnlessFocused(made.slider);
    made.value->setFixedWidth(4 * fontMetrics().height());
    QLabel* label = plainLabel(box);
    label->setFixedWidth(9 * fontMetrics().height());
    label->setText(fontMetrics().elidedText(name, Qt::ElideMiddle, label->width()));
    box->setToolTip(literalHtml(name));
    auto* layout = new QHBoxLayout(box);
    layout->setContentsMargins({});
    layout->addWidget(label);
    layout->addWidget(made.slider, 1);
    layout->addWidget(made.value);
    connect(made.slider, &QSlider::valueChanged, this, [this, column](int notch) {
        const Extent& extent = document_.data()->points.extents()[column];
        std::vector<double> anchor = document_.view().anchor;
        anchor[column] =
            roundTo(extent.min + extent.span() * notch / notches, decade(unitOf(extent) / notches));
        sliceAt(anchor);
    });
    return made;
}

void SlicePanel::sliceAt(std::vector<double> anchor) {
    document_.changeView([&](ViewState& view) {
        view.anchor = anchor;
        view.isSlice = true;
        view.edgeOn.reset();
        view.mode = view.mode == ViewState::Mode::Pairs ? ViewState::Mode::Flat : view.mode;
    });
}

void SlicePanel::showView() {
    const ViewState& view = document_.view();
    for (std::size_t column = 0; column < controls_.size(); ++column) {
        const Extent& extent = document_.data()->points.extents()[column];
        const auto [box, slider, value] = controls_[column];
        const bool isHidden = std::ranges::count(view.shownColumns(), column) == 0;
        const QSignalBlocker blocker(slider);
        box->setEnabled(isHidden);
        slider->setValue(static_cast<int>(
            std::round(std::clamp((view.anchor[column] - extent.min) / unitOf(extent), 0.0, 1.0) * notches)));
        value->setText(isHidden ? QString::number(view.anchor[column], 'g', 5) : tr("shown"));
    }
}

} // namespace fenceline::ui
