#pragma once

#include <QWidget>

namespace fenceline::ui {

class Document;

/// Every option, with the rare ones folded away.
class SettingsPanel : public QWidget {
public:
    SettingsPanel(Document& document, QWidget* parent);

    /// Leaves the method, the loss and masking.
    void setSpare(bool spare) { rest_->setHidden(spare); }

private:
    QWidget* rest_;
};

} // namespace fenceline::ui
