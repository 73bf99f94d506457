#include "ui/actions.h"

#include "ui/document/document.h"
#include "ui/theme.h"

#include <QFile>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace fenceline::ui {

QAction* addAction(QMenu& menu, const ActionSpec& spec, std::function<void()> act) {
    QAction* action = menu.addAction(spec.text);
    action->setObjectName(spec.name);
    if (QFile::exists(":/icons/" + spec.name + ".svg"))
        action->setIcon(themedIcon(spec.name));
    action->setShortcut(spec.shortcut);
    action->setToolTip(spec.shortcut.isEmpty() ? spec.tip : QString("%1 (%2)").arg(spec.tip, spec.shortcut));
    QObject::connect(action, &QAction::triggered, &menu, std::move(act));
    return action;
}

void addMenuButton(QToolBar& toolBar, QMenu& menu) {
    toolBar.addAction(menu.menuAction());
    qobject_cast<QToolButton*>(toolBar.widgetForAction(menu.menuAction()))
        ->setPopupMode(QToolButton::InstantPopup);
}

void follow(QAction* action, const Document& document, const std::function<bool()>& isEnabled,
            const std::function<bool()>& isChecked) {
    action->setCheckable(static_cast<bool>(isChecked));
    const auto update = [=, &document] {
        action->setEnabled(document.data() != nullptr && isEnabled());
        action->setChecked(document.data() != nullptr && isChecked && isChecked());
    };
    QObject::connect(action, &QAction::triggered, action, update);
    for (const auto signal : {&Document::resultChanged, &Document::viewChanged})
        QObject::connect(&document, signal, action, update);
    for (const auto signal :
         {&Focus::linesChanged, &Focus::rowsChanged, &Focus::toolChanged, &Focus::questionChanged})
        QObject::connect(&document.focus(), signal, action, update);
    update();
}

} // namespace fenceline::ui
