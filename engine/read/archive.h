#pragma once

#include <QByteArray>
#include <QString>

#include <memory>

struct zip;

namespace fenceline {

/// A zip file in memory, which must outlive it.
class Archive {
public:
    /// Throws Error if the bytes are no whole archive.
    explicit Archive(std::string_view bytes);

    /// Empty if there is no such entry. Throws Error if it is damaged or unpacks past the limit.
    QByteArray read(const QString& name);

private:
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::size_t size_;
    std::size_t unpacked_ = 0;
};

} // namespace fenceline
