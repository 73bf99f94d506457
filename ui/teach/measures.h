#pragma once

#include <QStringList>

class QJsonObject;

// Figures on the lines that the window shows, for lessons to quote and to check.

namespace fenceline::ui {

class Document;

QStringList measureNames();
/// NaN where it does not apply.
double measure(const Document& document, const QString& name);

/// Takes a [lowest, highest] for each of some measures.
bool measuresAreWithin(const Document& document, const QJsonObject& ranges);
/// Puts its value in place of each {name}.
QString withMeasures(QString text, const Document& document);

} // namespace fenceline::ui
