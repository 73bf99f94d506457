#pragma once

#include <QWidget>

#include <memory>

class QComboBox;
class QPlainTextEdit;

namespace fenceline {
struct ExportFormat;
}

namespace fenceline::ui {

class Document;
class Job;

/// A preview of the constraints that are switched on, and the ways to take them away.
class ExportPanel : public QWidget {

public:
    ExportPanel(Document& document, QWidget* parent);
    ~ExportPanel() override;

    void copy(const ExportFormat& format);
    /// Asks where to save the format in the preview.
    void save();
    void saveReport();
    void copyFigure(QWidget& plot);
    void saveFigure(QWidget& plot);

private:
    const ExportFormat& format() const;
    void showEvent(QShowEvent* /*event*/) override { showPreview(); }
    void showPreview();
    void saveAs(const ExportFormat& format, const QString& title);

    Document& document_;
    QComboBox* formats_;
    QPlainTextEdit* preview_;
    std::unique_ptr<Job> previewing_;
};

} // namespace fenceline::ui
