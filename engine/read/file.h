#pragma once

#include <QByteArray>
#include <QFile>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace fenceline {

/// Tells one version of a file from another. All that do not exist have the same.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t node = 0;
    std::int64_t size = 0;
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;
    bool isRegular = false;

    static FileStamp of(const std::string& path);
    static FileStamp of(int descriptor);

    bool exists() const { return node != 0; }
    /// Under whatever name, and in whatever version.
    bool isSameFile(const FileStamp& other) const {
        return exists() && device == other.device && node == other.node;
    }
    bool operator==(const FileStamp&) const = default;
};

class MappingGuard;

/// The bytes of a file, or of standard input for the path "-". Throws Error if it cannot be read.
class InputFile {
public:
    explicit InputFile(const std::string& path);
    ~InputFile();

    std::string_view bytes() const { return bytes_; }
    /// Lets the system take back the memory of what has been read. It is read again if it is wanted.
    void release() const;
    /// Throws Error if another program has changed the file, so that the bytes may mix two versions.
    void requireUnchanged() const;

private:
    QFile file_;
    FileStamp stamp_;
    std::unique_ptr<MappingGuard> guard_;
    QByteArray streamed_;
    std::string_view bytes_;
};

/// Replaces a file in one step, or leaves it as it was. A pipe, a device or, for the path "-", standard
/// output is written into. Each call throws Error if it fails.
class OutputFile {
public:
    explicit OutputFile(std::string path);

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;

    std::string path_;
    std::unique_ptr<QFileDevice> file_;
};

/// All of that in one call. Only a project may replace a project.
void writeFile(const std::string& path, std::string_view bytes);

/// The file itself, or the files of solutions in a folder, in the order in which they are read.
std::vector<std::string> filesOfInput(const std::string& path);

inline constexpr std::string_view projectSignature = "Fenceline project\n";
inline bool isProject(std::string_view bytes) {
    return bytes.starts_with(projectSignature);
}
bool holdsProject(const std::string& path);
/// These throw Error if writing to `output` would destroy a project, or the input.
void requireNoProject(const std::string& output);
void requireNotInput(const std::string& output, const std::string& input);

} // namespace fenceline
