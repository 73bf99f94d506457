#pragma once

#include <QTabWidget>

class QMenu;

namespace fenceline::ui {

class Document;

/// The panels under the plot. Any view can ask the document's focus for one by its name, or hide them all
/// with another name.
class PanelTabs : public QTabWidget {
public:
    PanelTabs(Document& document, QWidget* parent);

    void add(const QString& name, const QString& title, QWidget* panel);
    /// Has an action for each panel.
    QMenu& menu() const { return *menu_; }

    /// Leaves only the first three tabs, which are about training.
    void setSpare(bool spare);

private:
    void bringForward(const QString& name);

    QMenu* menu_;
};

} // namespace fenceline::ui
