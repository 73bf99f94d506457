#include "ui/actions.h"

#include "ui/theme.h"

#include <QFile>
#include <QMenu>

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

} // namespace fenceline::ui
