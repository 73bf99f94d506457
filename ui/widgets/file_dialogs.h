#pragma once

#include <QString>

#include <functional>

class QWidget;

// All return at once, and call back if a file is chosen.

namespace fenceline::ui {

using PathHandler = std::function<void(const QString&)>;

/// Without a kind, it offers all that holds a table.
void askWhatToOpen(QWidget* parent, const QString& title, const PathHandler& handle,
                   const QString& kind = {});

void askWhichFolder(QWidget* parent, const QString& title, const PathHandler& handle);

/// `kinds` are filters such as "PNG image (*.png)". A name typed without an ending gets the chosen kind's.
void askWhereToSave(QWidget* parent, const QString& title, const QString& stem, const QStringList& kinds,
                    const PathHandler& handle);

} // namespace fenceline::ui
