#pragma once

#include "engine/result.h"

#include <QVariantMap>

#include <set>

namespace fenceline {

/// Everything that a .fenceline file holds.
struct Project {
    std::string title;
    std::shared_ptr<const Table> table;
    std::vector<std::size_t> columns; ///< Empty only for a bare table, from which none are chosen yet.
    Options options;
    std::shared_ptr<const Result> result;
    std::set<std::size_t> switchedOff;                    ///< Ids of findings.
    std::vector<std::shared_ptr<const Snapshot>> history; ///< Only their epochs and losses are kept.
    QVariantMap view;
};

bool isProject(std::string_view bytes);
std::string projectBytes(const Project& project);

/// Throws Error if the file is damaged, or from a later version.
Project parseProject(std::string_view bytes);

/// The result with only the findings that are switched on.
Result chosenFindings(Result result, const std::set<std::size_t>& switchedOff);

} // namespace fenceline
