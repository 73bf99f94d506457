#pragma once

#include <QWidget>

namespace fenceline::ui {

class Document;

/// Every option, with the rare ones folded away.
class SettingsPanel : public QWidget {
public:
    SettingsPanel(Document& document, QWidget* parent);
};

} // namespace fenceline::ui
