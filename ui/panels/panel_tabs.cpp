#include "ui/panels/panel_tabs.h"

#include "ui/actions.h"
#include "ui/document/document.h"
#include "ui/keys.h"

#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

namespace fenceline::ui {

PanelTabs::PanelTabs(Document& document, QWidget* parent)
    : QTabWidget(parent), menu_(new QMenu(tr("Pa&nels"), this)) {
    setObjectName("panels");
    setDocumentMode(true);
    tabBar()->setAccessibleName(tr("Panels"));
    keepArrowKeys(tabBar());
    connect(&document.focus(), &Focus::panelWanted, this, &PanelTabs::bringForward);
    connect(this, &QTabWidget::tabBarClicked, this, [this](int index) {
        if (index >= 0 && widget(index)->focusProxy() != nullptr)
            QMetaObject::invokeMethod(widget(index), qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    });
}

void PanelTabs::add(const QString& name, const QString& title, QWidget* panel) {
    panel->setObjectName(name);
    addTab(panel, title);
    ui::addAction(*menu_, {"show-" + name, title, QString("Alt+%1").arg(count())}, [this, name, panel] {
        bringForward(name);
        (panel->focusProxy() ? panel : tabBar())->setFocus();
    });
}

void PanelTabs::bringForward(const QString& name) {
    auto* panel = findChild<QStackedWidget*>()->findChild<QWidget*>(name, Qt::FindDirectChildrenOnly);
    setVisible(panel != nullptr);
    setTabVisible(indexOf(panel), true);
    setCurrentWidget(panel);
}

void PanelTabs::setSpare(bool spare) {
    for (int index = 3; index < count(); ++index)
        setTabVisible(index, !spare || index == currentIndex());
}

} // namespace fenceline::ui
