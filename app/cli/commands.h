#pragma once

#include <QStringList>

// Each command takes its own name and what follows it, and returns the exit status.

namespace fenceline::cli {

int learnCommand(const QStringList& words);
int inspectCommand(const QStringList& words);
int generateCommand(const QStringList& words);
int checkCommand(const QStringList& words);
int exportCommand(const QStringList& words);

} // namespace fenceline::cli
