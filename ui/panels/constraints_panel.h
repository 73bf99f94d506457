#pragma once

#include <QWidget>

#include <optional>

class QLabel;
class QLineEdit;
class QListView;
class QMenu;
class QToolButton;

namespace fenceline::ui {

class ConstraintModel;
class Document;
class FormulaEdit;

/// The list of constraints, the ways to handle them, and the summary of the result.
class ConstraintsPanel : public QWidget {
public:
    ConstraintsPanel(Document& document, QWidget* parent);

    QMenu& menu() const { return *menu_; }
    /// Hides the tools, which stay in the menu.
    void setSpare(bool spare);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void setUpList();
    QLayout* addActions();
    /// The selected lines that still exist.
    std::vector<std::size_t> selected() const;
    bool arePinned() const;
    void takeSelection();
    void showSelection();
    void showSummary();
    void startTyping(std::optional<std::size_t> edited);
    void setEdited(std::optional<std::size_t> id);
    void give(const std::string& text);
    void useOnly();

    Document& document_;
    ConstraintModel* model_;
    QMenu* menu_;
    QLineEdit* filter_;
    QWidget* tools_;
    QListView* list_;
    FormulaEdit* entry_;
    QLabel* editing_;
    QLabel* summary_;
    QToolButton* outside_;
    std::optional<std::pair<std::size_t, QString>> edited_; ///< Its id and its text.
    bool isShowing_ = false; ///< The list's selection is following the document's.
};

} // namespace fenceline::ui
