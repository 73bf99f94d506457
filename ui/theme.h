#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

#include <cstdint>

namespace fenceline::ui {

enum class Theme : std::uint8_t { System, Light, Dark };

void applyTheme(Theme theme);

/// The font in force, but bold. It goes on following the size.
QFont boldened();

/// Colours that follow the application's palette.
namespace colours {

inline constexpr std::size_t lineCount = 10;

/// A constraint's own colour, the same in every view.
QColor line(std::size_t index);
/// Of a label, where no line is meant.
QColor category(std::size_t index);
/// The mean, border and anchor terms of the loss, and the penalty.
QColor lossTerm(std::size_t index);
/// From low values at 0 to high ones at 1.
QColor ramp(double share);
/// From deep at 0 to the colour of paper at 1.
QColor depth(double share);
QColor truth();
/// The outline of the network's own region.
QColor network();
QColor infeasible();
QColor point();
QColor selection();
QColor paper();
QColor text();
QColor violation();
QColor region();
QColor grid();
QColor quietText();
QColor withAlpha(QColor colour, double alpha);

} // namespace colours

/// One of our line icons, in the palette's text colour.
QIcon themedIcon(const QString& name);

} // namespace fenceline::ui
