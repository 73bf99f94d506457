#include "ui/widgets/recent.h"

#include <QSettings>

namespace fenceline::ui {

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

void rememberFile(const QString& path) {
    if (path.isEmpty())
        return;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue("recent", paths.mid(0, 10));
}

} // namespace fenceline::ui
