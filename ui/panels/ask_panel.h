#pragma once

#include <QWidget>

class QLabel;
class QMenu;

namespace fenceline::ui {

class Document;

/// Proposes the point whose verdict would teach most, for as long as it is in sight. It adds its actions to
/// the menu.
class AskPanel : public QWidget {
public:
    AskPanel(Document& document, QMenu& menu, QWidget* parent);

private:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void propose();

    Document& document_;
    QLabel* question_;
    std::uint64_t skips_ = 0;
};

} // namespace fenceline::ui
