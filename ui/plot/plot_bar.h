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

    /// Adds a submenu for each picker.
    void fill(QMenu& menu) const;

private:
    void showColumns();
    void showView();
    QString caption() const;

    Document& document_;
    std::array<QComboBox*, 3> axes_{};
    QComboBox* hidden_;
    QComboBox* colouring_;
    QLabel* caption_;
};

} // namespace fenceline::ui
