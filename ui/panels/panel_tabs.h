#pragma once

#include <QTabWidget>

class QMenu;

namespace fenceline::ui {

class Document;

/// The panels under the plot. Any view can ask the document's focus for one by its name, or hide them all
/// with another name.
class PanelTabs : public QTabWidget {
public:
    /// Just the tabs, a share of the height, or the plot's place too.
    enum class Size : std::uint8_t { Folded, Open, Enlarged };

    /// The first ones.
    static constexpr int trainingTabs = 3;

    PanelTabs(Document& document, QWidget* parent);

    void add(const QString& name, const QString& title, QWidget* panel);
    /// Has an action for each panel.
    QMenu& menu() const { return *menu_; }

    Size room() const { return room_; }
    /// It must be the second of two in a splitter.
    void setRoom(Size room);
    /// Leaves only the tabs about training.
    void setSpare(bool spare);

private:
    void bringForward(const QString& name);

    QMenu* menu_;
    QAction* fold_ = nullptr;
    QAction* enlarge_ = nullptr;
    Size room_ = Size::Open;
    double openShare_ = 0.45;
};

} // namespace fenceline::ui
