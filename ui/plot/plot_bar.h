#pragma once

#include <QWidget>

#include <array>

class QComboBox;

class QLabel;
class QMenu;

namespace fenceline::ui {

class Document;

/// Picks the plot's axes and colours, and says what its lines and shading stand for.
class PlotBar : public QWidget {
public:
    PlotBar(Document& document, QWidget* parent);

    /// Leaves only the axes and the caption.
    void setSpare(bool spare);
    /// Adds a submenu for each picker.
    void fill(QMenu& menu) const;
    /// They are for tables of two columns.
    void addDrawingTools(QMenu& menu);

private:
    void showColumns();
    void showView();
    QString caption() const;

    Document& document_;
    std::array<QComboBox*, 3> axes_{};
    QComboBox* hidden_;
    QComboBox* colouring_;
    QLabel* caption_;
    QWidget* tools_;
    bool isSpare_ = false;
};

} // namespace fenceline::ui
