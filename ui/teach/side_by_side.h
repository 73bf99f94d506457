#pragma once

#include "ui/document/document.h"

#include <QDialog>

namespace fenceline::ui {

/// Trains on the same rows and from the same seed with two settings, under one timeline.
class SideBySide : public QDialog {
public:
    /// Takes the document's rows, view and speed.
    SideBySide(const Document& original, const std::array<Options, 2>& options, QWidget* parent);
    ~SideBySide() override;

    /// The left one trains at once, and is then shown at the epoch of the right one.
    std::array<Document, 2> documents;

private:
    void keepInStep();

    QWidget* views_;
};

} // namespace fenceline::ui
