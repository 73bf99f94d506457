#pragma once

#include "engine/model/model_column.h"

#include <QJsonObject>

// How a model's JSON says what it knows of a column.

namespace fenceline {

QJsonObject fieldJson(const ModelColumn& field);
/// Throws Error for a word that it does not know.
ModelColumn fieldIn(const QJsonValue& entry);

std::vector<double> numbersIn(const QJsonValue& array);

} // namespace fenceline
