#pragma once

#include <functional>

class QWidget;

namespace fenceline::ui {

struct Source;

/// Asks for constraints and how to fill them with rows. It returns at once, and calls back once they are
/// usable.
void askWhatToGenerate(QWidget* parent, const std::function<void(const Source&)>& open);

} // namespace fenceline::ui
