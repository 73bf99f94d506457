#include "ui/panels/slice_panel.h"

#include "engine/geometry/domain.h"
#include "engine/model/number.h"
#include "ui/document/document.h"
#include "ui/keys.h"
#include "ui/text.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

namespace fenceline::ui {
namespace {

constexpr int notches = 200;

} // namespace

SlicePanel::SlicePanel(Document& document, QWidget* parent)
    : QScrollArea(parent), document_(document), find_(new QLineEdit(this)), hint_(quietLabel(this)) {
    setAccessibleName(tr("Slice"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(10, 4, 10, 4);
    layout->setSpacing(3);
    layout->addLayout(tools(content));
    setWidget(content);
    connect(find_, &QLineEdit::textChanged, this, &SlicePanel::build);
    connect(&document, &Document::columnsChanged, this, [this] {
        const QSignalBlocker blocker(find_);
        find_->clear();
        build();
    });
    connect(&document, &Document::viewChanged, this, &SlicePanel::showView);
}

QLayout* SlicePanel::tools(QWidget* parent) {
    find_->setObjectName("slice-find");
    find_->setAccessibleName(tr("Find columns"));
    find_->setPlaceholderText(tr("Find a column"));
    find_->setToolTip(tr("List only the columns whose names hold this"));
    find_->hide();
    QToolButton* means = textButton("slice-means", tr("Slice through the mean of all rows"), parent);
    means->setText(tr("Through the Means"));
    connect(means, &QToolButton::clicked, this, [this] {
        if (document_.data())
            sliceAt(meansOf(document_.data()->points.extents()));
    });
    QToolButton* row = textButton("slice-row", tr("Slice through the first selected row"), parent);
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
    auto* top = new QHBoxLayout;
    top->addWidget(hint_, 1);
    top->addWidget(find_);
    top->addWidget(means);
    top->addWidget(row);
    return top;
}

void SlicePanel::build() {
    delete std::exchange(sliders_, new QWidget);
    controls_.clear();
    auto* grid = new QGridLayout(sliders_);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(18);
    grid->setVerticalSpacing(3);
    const std::vector<std::string>& names = document_.data()->points.names();
    int found = 0;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (!qt(names[column]).contains(find_->text(), Qt::CaseInsensitive))
            continue;
        if (controls_.size() < mostColumnsInSight)
            grid->addWidget(controls_.emplace_back(control(column, sliders_)).box, found / 2, found % 2);
        ++found;
    }
    grid->setRowStretch(grid->rowCount(), 1);
    static_cast<QBoxLayout*>(widget()->layout())->addWidget(sliders_, 1);
    find_->setVisible(names.size() > mostColumnsInSight);
    hint_->setText(found > std::ssize(controls_)
                       ? tr("The first %1 of %2.").arg(controls_.size()).arg(qt(counted(found, "column")))
                       : tr("Hold the hidden columns still."));
    showView();
}

SlicePanel::Control SlicePanel::control(std::size_t column, QWidget* parent) {
    const QString name = qt(document_.data()->points.names()[column]);
    auto* box = new QWidget(parent);
    const Control made{column, box, new QSlider(Qt::Horizontal, box), plainLabel(box)};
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
    for (const auto& [column, box, slider, value] : controls_) {
        const Extent& extent = document_.data()->points.extents()[column];
        const bool isHidden = std::ranges::count(view.shownColumns(), column) == 0;
        const QSignalBlocker blocker(slider);
        box->setEnabled(isHidden);
        slider->setValue(static_cast<int>(
            std::round(std::clamp((view.anchor[column] - extent.min) / unitOf(extent), 0.0, 1.0) * notches)));
        value->setText(isHidden ? QString::number(view.anchor[column], 'g', 5) : tr("shown"));
    }
}

} // namespace fenceline::ui
