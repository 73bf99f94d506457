#pragma once

#include <QByteArray>
#include <QFile>

#include <string>
#include <string_view>

namespace fenceline {

/// The bytes of a file, or of standard input for the path "-". Throws Error if it cannot be read.
class InputFile {
public:
    explicit InputFile(const std::string& path);

    std::string_view bytes() const { return bytes_; }
    /// Lets the system take back the memory of what has been read. It is read again if it is wanted.
    void release() const;

private:
    QFile file_;
    QByteArray streamed_;
    std::string_view bytes_;
};

/// Replaces the file in one step, or throws Error and leaves it as it was.
void writeFile(const std::string& path, std::string_view bytes);

} // namespace fenceline
