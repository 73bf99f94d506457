#include "ui/panels/constraints_panel.h"

#include "engine/io/report.h"
#include "ui/document/document.h"
#include "ui/panels/constraint_delegate.h"
#include "ui/panels/constraint_model.h"
#include "ui/panels/labels.h"
#include "ui/text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListView>
#include <QMouseEvent>

namespace fenceline::ui {

ConstraintsPanel::ConstraintsPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), model_(new ConstraintModel(document, this)),
      list_(new QListView(this)), summary_(plainLabel(this)) {
    list_->setObjectName("constraints");
    list_->setAccessibleName(tr("Constraints"));
    list_->setModel(model_);
    list_->setItemDelegate(new ConstraintDelegate(list_));
    list_->setResizeMode(QListView::Adjust);
    list_->setWordWrap(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setMouseTracking(true);
    list_->viewport()->installEventFilter(this);
    summary_->setObjectName("summary");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 10, 10, 4);
    layout->addWidget(heading(tr("Constraints"), this));
    layout->addWidget(list_, 1);
    layout->addWidget(summary_);

    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                document_.select(model_->idAt(selected.indexes().value(0)));
            });
    connect(&document, &Document::litChanged, this, &ConstraintsPanel::showSelection);
    connect(&document, &Document::linesChanged, this, [this] {
        const Result* result = document_.result();
        summary_->setText(result ? joined(resultSummary(*result, 6), ' ') : QString());
        summary_->setToolTip(result ? literalHtml(joined(resultSummary(*result, 200), '\n')) : QString());
        showSelection();
    });
}

void ConstraintsPanel::showSelection() {
    const QModelIndex index = model_->indexOf(document_.selected());
    if (!index.isValid())
        list_->clearSelection();
    else if (!list_->selectionModel()->isSelected(index))
        list_->setCurrentIndex(index);
}

bool ConstraintsPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseMove)
        document_.hover(model_->idAt(list_->indexAt(static_cast<QMouseEvent*>(event)->pos())));
    else if (event->type() == QEvent::Leave)
        document_.hover(std::nullopt);
    return false;
}

} // namespace fenceline::ui
