#pragma once

#include <QString>

#include <functional>

class QAction;
class QMenu;
class QToolBar;

namespace fenceline::ui {

class Document;

struct ActionSpec {
    QString name; ///< Also the name of its icon, if there is one.
    QString text;
    QString shortcut;
    QString tip;
};

QAction* addAction(QMenu& menu, const ActionSpec& spec, std::function<void()> act);

/// A button that drops the menu down.
void addMenuButton(QToolBar& toolBar, QMenu& menu);

/// Keeps the action enabled, and checked, according to the document. Neither is asked before there is data.
void follow(QAction* action, const Document& document, const std::function<bool()>& isEnabled,
            const std::function<bool()>& isChecked = {});

} // namespace fenceline::ui
