#include "engine/io/file.h"

#include "engine/base/error.h"
#include "engine/data/limits.h"

#include <QSaveFile>

#include <sys/mman.h>

namespace fenceline {

InputFile::InputFile(const std::string& path) : file_(QString::fromStdString(path)) {
    if (!(path == "-" ? file_.open(stdin, QIODevice::ReadOnly) : file_.open(QIODevice::ReadOnly)))
        throw Error("Cannot open {}: {}.", path, file_.errorString().toStdString());
    requireSpaceToMap(file_.size());
    if (const uchar* mapped = file_.isSequential() ? nullptr : file_.map(0, file_.size())) {
        bytes_ = {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(file_.size())};
    } else {
        streamed_ = file_.readAll();
        bytes_ = {streamed_.constData(), static_cast<std::size_t>(streamed_.size())};
    }
}

void InputFile::release() const {
    if (streamed_.isEmpty())
        madvise(const_cast<char*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

void writeFile(const std::string& path, std::string_view bytes) {
    QSaveFile file(QString::fromStdString(path));
    // In Qt 6.4, commit() replaces the file even if its own flush fails.
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes) || !file.flush() || !file.commit())
        throw Error("Cannot write {}: {}.", path, file.errorString().toStdString());
}

} // namespace fenceline
