#pragma once

#include <QString>

#include <functional>

class QAction;
class QMenu;

namespace fenceline::ui {

struct ActionSpec {
    QString name; ///< Also the name of its icon, if there is one.
    QString text;
    QString shortcut;
    QString tip;
};

QAction* addAction(QMenu& menu, const ActionSpec& spec, std::function<void()> act);

} // namespace fenceline::ui
