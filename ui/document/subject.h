#pragma once

#include "engine/eql/explain.h"

namespace fenceline::ui {

class Document;

/// The network that the teaching views are about: the selected line's, or else the first.
struct Subject {
    const Snapshot* snapshot = nullptr; ///< The latest epoch up to what is shown.
    std::size_t network = 0;
};

/// Nothing if no weights are on record.
std::optional<Subject> subjectOf(const Document& document);

/// That of the time, if the run is rewound.
Tuning tuningShown(const Document& document);

/// Of a plain network's f, at the mean of the rows.
bool isPositiveAtRows(const Snapshot& snapshot, std::size_t network);

/// Of the selected line, if that is a network's own.
std::optional<Explanation> explanationOf(const Document& document);

} // namespace fenceline::ui
