#pragma once

#include <QScrollArea>

class QLabel;
class QLineEdit;
class QSlider;

namespace fenceline::ui {

class Document;

/// A slider for each column that the plot hides, to say where its slice lies. In a wide table they are found
/// by name.
class SlicePanel : public QScrollArea {
public:
    SlicePanel(Document& document, QWidget* parent);

private:
    struct Control {
        std::size_t column = 0;
        QWidget* box = nullptr;
        QSlider* slider = nullptr;
        QLabel* value = nullptr;
    };

    QLayout* tools(QWidget* parent);
    void build();
    Control control(std::size_t column, QWidget* parent);
    void showView();
    void sliceAt(std::vector<double> anchor);

    Document& document_;
    QLineEdit* find_;
    QLabel* hint_;
    QWidget* sliders_ = nullptr;
    std::vector<Control> controls_;
};

} // namespace fenceline::ui
