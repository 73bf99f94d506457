#pragma once

class QMenuBar;

namespace fenceline::ui {

void addHelpMenu(QMenuBar& bar);

} // namespace fenceline::ui
