#pragma once

#include "engine/read/file.h"
#include "engine/read/read_options.h"
#include "engine/store/project.h"

#include <QString>

namespace fenceline {
struct MadeUpTable;
struct Sample;
} // namespace fenceline

namespace fenceline::ui {

/// Where a table comes from, kept so that it can be read again in another way.
struct Source {
    QString title;
    QString path; ///< Empty for pasted text and samples.
    std::function<Project(const ReadOptions&)> read;
    ReadOptions options;
    bool isUnsaved = false; ///< Nothing on disk holds this table.
    /// Each change starts from the same weights, so that a difference is due to it alone. Nothing is worth
    /// saving.
    bool isExperiment = false;
    QString recoveredFrom; ///< The copy that a crash left behind, if it is that.
    int identity = 0;      ///< Tells one opening from another. The document sets it.
    FileStamp stamp;       ///< Of the file, when its reading began.
    bool isSample = false; ///< The program can make it again.
};

Source sampleSource(const Sample& sample);
Source madeUpSource(const MadeUpTable& table);

struct Recipe {
    QString region;
    std::size_t rows = 0;
    double noise = 0;
    double strays = 0;
    std::uint64_t seed = 0;
};

Source generatedSource(const Recipe& recipe);
/// One dab of points in an empty plane.
Source canvasSource();
Source fileSource(const QString& path);
Source pastedSource(const QString& text);
/// Reads it now, since a pipe can neither be interrupted nor read again.
Source standardInputSource();

} // namespace fenceline::ui
