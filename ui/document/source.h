#pragma once

#include "engine/io/project.h"
#include "engine/io/read_options.h"

#include <QString>

namespace fenceline {
struct Sample;
}

namespace fenceline::ui {

/// Where a table comes from, kept so that it can be read again in another way.
struct Source {
    QString title;
    QString path; ///< Empty for pasted text and samples.
    std::function<Project(const ReadOptions&)> read;
    ReadOptions options;
    bool isUnsaved = false; ///< Nothing on disk holds this table.
};

Source sampleSource(const Sample& sample);
Source fileSource(const QString& path);
Source pastedSource(const QString& text);

} // namespace fenceline::ui
