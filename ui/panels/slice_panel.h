#pragma once

#include <QScrollArea>

class QLabel;
class QSlider;

namespace fenceline::ui {

class Document;

/// A slider for each column that the plot hides, to say where its slice lies.
class SlicePanel : public QScrollArea {
public:
    SlicePanel(Document& document, QWidget* parent);

private:
    struct Control {
        QWidget* box = nullptr;
        QSlider* slider = nullptr;
        QLabel* value = nullptr;
    };

    void build();
    Control control(std::size_t column, QWidget* parent);
    void showView();
    void sliceAt(std::vector<double> anchor);

    Document& document_;
    std::vector<Control> controls_;
};

} // namespace fenceline::ui
