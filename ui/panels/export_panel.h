#pragma once

#include <QWidget>

class QComboBox;
class QPlainTextEdit;

namespace fenceline {
struct ExportFormat;
}

namespace fenceline::ui {

class Document;

/// A preview of the constraints that are switched on, and the ways to take them away.
class ExportPanel : public QWidget {

public:
    ExportPanel(Document& document, QWidget* parent);

    void copy(const ExportFormat& format);
    /// Asks where to save the format in the preview.
    void save();
    void copyFigure(QWidget& plot);
    void saveFigure(QWidget& plot);

private:
    const ExportFormat& format() const;
    void showPreview();

    Document& document_;
    QComboBox* formats_;
    QPlainTextEdit* preview_;
};

} // namespace fenceline::ui
