#include "ui/widgets/labels.h"

#include "ui/theme.h"

#include <QAction>
#include <QLabel>
#include <QTextBrowser>
#include <QToolButton>

namespace fenceline::ui {

QLabel* plainLabel(QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // One long word must not widen the window.
    return label;
}

QLabel* quietLabel(QWidget* parent) {
    QLabel* label = plainLabel(parent);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* alertLabel(QWidget* parent) {
    QLabel* label = plainLabel(parent);
    label->setForegroundRole(QPalette::BrightText);
    return label;
}

QTextBrowser* reportView(const QString& id, const QString& name, QWidget* parent) {
    auto* view = new QTextBrowser(parent);
    view->setObjectName(id);
    view->setAccessibleName(name);
    view->setFrameShape(QFrame::NoFrame);
    view->setMinimumHeight(30);
    return view;
}

QToolButton* textButton(const QString& id, const QString& tip, QWidget* parent) {
    auto* button = new QToolButton(parent);
    button->setObjectName(id);
    button->setToolTip(tip);
    return button;
}

QToolButton* actionButton(QAction* action, QWidget* parent) {
    QToolButton* button = textButton(action->objectName(), {}, parent);
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

QLabel* heading(const QString& text, QWidget* parent) {
    auto* label = new QLabel(text, parent);
    label->setFont(boldened());
    return label;
}

} // namespace fenceline::ui
