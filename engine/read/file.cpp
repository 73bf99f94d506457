#include "engine/read/file.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/data/limits.h"

#include <QDir>
#include <QSaveFile>

#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace fenceline {
namespace {

FileStamp stampFrom(const struct stat& status) {
    return {status.st_dev,         status.st_ino,          status.st_size,
            status.st_mtim.tv_sec, status.st_mtim.tv_nsec, S_ISREG(status.st_mode)};
}

} // namespace

FileStamp FileStamp::of(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? stampFrom(status) : FileStamp();
}

FileStamp FileStamp::of(int descriptor) {
    struct stat status {};
    return fstat(descriptor, &status) == 0 ? stampFrom(status) : FileStamp();
}

InputFile::InputFile(const std::string& path) : file_(QString::fromStdString(path)) {
    if (!(path == "-" ? file_.open(stdin, QIODevice::ReadOnly) : file_.open(QIODevice::ReadOnly)))
        throw Error("Cannot open {}: {}.", path, file_.errorString().toStdString());
    stamp_ = FileStamp::of(file_.handle());
    requireSpaceToMap(stamp_.size);
    if (const uchar* mapped = stamp_.isRegular ? file_.map(0, stamp_.size) : nullptr) {
        bytes_ = {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(stamp_.size)};
        guard_ = std::make_unique<MappingGuard>(bytes_);
    } else {
        streamed_ = file_.readAll();
        bytes_ = {streamed_.constData(), static_cast<std::size_t>(streamed_.size())};
    }
}

InputFile::~InputFile() = default;

void InputFile::release() const {
    if (guard_)
        releasePages(bytes_);
}

void InputFile::requireUnchanged() const {
    if (guard_ && (guard_->hasLostPages() || FileStamp::of(file_.handle()) != stamp_))
        throw Error("The file changed while it was being read. Try again once it is complete.");
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    // Unbuffered, since in Qt 6.4 commit() replaces the file even if its own flush fails.
    constexpr QIODevice::OpenMode mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    const FileStamp target = FileStamp::of(path_);
    const QString name = QString::fromStdString(path_);
    const bool isStandard = path_ == "-" || target.isSameFile(FileStamp::of(STDOUT_FILENO));
    if (isStandard || (target.exists() && !target.isRegular))
        file_ = std::make_unique<QFile>(name);
    else
        file_ = std::make_unique<QSaveFile>(name);
    if (!(isStandard ? qobject_cast<QFile*>(file_.get())->open(STDOUT_FILENO, mode) : file_->open(mode)))
        fail(file_->errorString().toStdString());
}

void OutputFile::write(std::string_view bytes) {
    // Qt has no cause to give for a write that stops part way, as on a full disk.
    if (file_->write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        fail(std::generic_category().message(errno));
}

void OutputFile::commit() {
    if (auto* replacement = qobject_cast<QSaveFile*>(file_.get());
        replacement != nullptr && !replacement->commit())
        fail(replacement->errorString().toStdString());
}

void OutputFile::fail(const std::string& cause) const {
    throw Error("Cannot write {}: {}.", path_ == "-" ? "to standard output" : path_, cause);
}

void writeFile(const std::string& path, std::string_view bytes) {
    if (!isProject(bytes))
        requireNoProject(path);
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

bool holdsProject(const std::string& path) {
    QFile file(QString::fromStdString(path));
    return FileStamp::of(path).isRegular && file.open(QIODevice::ReadOnly) &&
           isProject(file.read(64).toStdString());
}

void requireNoProject(const std::string& output) {
    if (holdsProject(output))
        throw Error("{} is a project, and this would destroy it. Write to another file.", output);
}

std::vector<std::string> filesOfInput(const std::string& path) {
    const QDir folder(QString::fromStdString(path));
    if (path.empty() || path == "-" || !folder.exists())
        return {path};
    QStringList names = folder.entryList({"*.dzn", "*.json"}, QDir::Files);
    // So 2.dzn comes before 10.dzn.
    std::ranges::stable_sort(names, {}, [](const QString& name) { return name.size(); });
    std::vector<std::string> files;
    for (const QString& name : names)
        files.push_back(folder.filePath(name).toStdString());
    return files;
}

void requireNotInput(const std::string& output, const std::string& input) {
    const FileStamp target = FileStamp::of(output);
    for (const std::string& file : target.isRegular ? filesOfInput(input) : std::vector<std::string>())
        if (target.isSameFile(file == "-" ? FileStamp::of(STDIN_FILENO) : FileStamp::of(file)))
            throw Error("{} is {}the input, and this would destroy it. Write to another file.", output,
                        file == input ? "" : "part of ");
}

} // namespace fenceline
