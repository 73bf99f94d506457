#include "ui/panels/panel_tabs.h"

#include "ui/actions.h"
#include "ui/document/document.h"
#include "ui/keys.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace fenceline::ui {

PanelTabs::PanelTabs(Document& document, QWidget* parent)
    : QTabWidget(parent), menu_(new QMenu(tr("Pa&nels"), this)) {
    setObjectName("panels");
    setDocumentMode(true);
    setMinimumWidth(360);
    tabBar()->setAccessibleName(tr("Panels"));
    keepArrowKeys(tabBar());
    connect(&document.focus(), &Focus::panelWanted, this, &PanelTabs::bringForward);
    connect(this, &QTabWidget::tabBarClicked, this, [this](int index) {
        if (index < 0)
            return;
        if (room_ == Size::Folded || index == currentIndex())
            setRoom(room_ == Size::Folded ? Size::Open : Size::Folded);
        if (room_ != Size::Folded && widget(index)->focusProxy() != nullptr)
            QMetaObject::invokeMethod(widget(index), qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    });
    fold_ = ui::addAction(*menu_,
                          {"panel", tr("&Open"), "F10", tr("Open or fold away the panels under the plot")},
                          [this] { setRoom(room_ == Size::Folded ? Size::Open : Size::Folded); });
    enlarge_ = ui::addAction(*menu_,
                             {"enlarge", tr("&Enlarged"), "F11", tr("Give this panel the place of the plot")},
                             [this] { setRoom(room_ == Size::Enlarged ? Size::Open : Size::Enlarged); });
    menu_->addSeparator();
    auto* corner = new QWidget(this);
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (QAction* action : {fold_, enlarge_}) {
        action->setCheckable(true);
        QToolButton* button = actionButton(action, corner);
        button->setToolButtonStyle(Qt::ToolButtonIconOnly);
        button->setAutoRaise(true);
        row->addWidget(button);
    }
    setCornerWidget(corner);
}

void PanelTabs::setRoom(Size room) {
    auto* splitter = qobject_cast<QSplitter*>(parentWidget());
    const int all = std::max(splitter->height(), 1);
    if (room_ == Size::Open && isVisible() && height() > all / 8)
        openShare_ = std::min(0.8, static_cast<double>(height()) / all);
    room_ = room;
    fold_->setChecked(room != Size::Folded);
    enlarge_->setChecked(room == Size::Enlarged);
    findChild<QStackedWidget*>()->setHidden(room == Size::Folded);
    splitter->widget(0)->setHidden(room == Size::Enlarged);
    const int tabs = tabBar()->sizeHint().height();
    setMinimumHeight(tabs);
    setMaximumHeight(room == Size::Folded ? tabs : QWIDGETSIZE_MAX);
    const int own = room == Size::Folded ? tabs : static_cast<int>(openShare_ * all);
    splitter->setSizes({all - own, own});
}

void PanelTabs::add(const QString& name, const QString& title, QWidget* panel) {
    panel->setObjectName(name);
    addTab(panel, title);
    ui::addAction(*menu_, {"show-" + name, title, QString("Alt+%1").arg(count() % 10)}, [this, name, panel] {
        bringForward(name);
        (panel->focusProxy() ? panel : tabBar())->setFocus();
    });
}

void PanelTabs::bringForward(const QString& name) {
    auto* panel = findChild<QStackedWidget*>()->findChild<QWidget*>(name, Qt::FindDirectChildrenOnly);
    setVisible(panel != nullptr);
    setTabVisible(indexOf(panel), true);
    setCurrentWidget(panel);
    if (room_ == Size::Folded)
        setRoom(Size::Open);
}

void PanelTabs::setSpare(bool spare) {
    for (int index = trainingTabs; index < count(); ++index)
        setTabVisible(index, !spare || index == currentIndex());
}

} // namespace fenceline::ui
