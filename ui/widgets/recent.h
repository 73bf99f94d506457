#pragma once

#include <QStringList>

namespace fenceline::ui {

/// The files that were opened or saved last, the latest first.
QStringList recentFiles();
void rememberFile(const QString& path);

} // namespace fenceline::ui
