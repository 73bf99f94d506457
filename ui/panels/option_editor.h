#pragma once

class QGridLayout;

namespace fenceline {
struct OptionSpec;
}

namespace fenceline::ui {

class Document;

/// Adds the controls for one option to the end of a two-column grid, and keeps them in step with the
/// document. The box is named after the option's key, and its slider has "-slider" added.
void addOptionEditor(QGridLayout& grid, const OptionSpec& spec, Document& document);

} // namespace fenceline::ui
