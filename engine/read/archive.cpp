#include "engine/read/archive.h"

#include "engine/base/error.h"
#include "engine/data/limits.h"

#include <zip.h>

namespace fenceline {

Archive::Archive(std::string_view bytes) : archive_(nullptr, zip_discard), size_(bytes.size()) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
        zip_source_free(source);
        throw Error("The workbook is cut short or damaged.");
    }
}

QByteArray Archive::read(const QString& name) {
    constexpr zip_uint64_t mostBytes = 1ULL << 31U;
    zip_stat_t entry;
    if (zip_stat(archive_.get(), name.toUtf8().constData(), ZIP_FL_NOCASE, &entry) != 0)
        return {};
    if (entry.size > mostBytes)
        throw Error("The workbook unpacks to more than 2 GiB, which is the limit. Save the sheet as CSV.");
    requireInProportion(unpacked_ += entry.size, size_);

    // Grows with what really comes, whatever size the entry claims.
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
    QByteArray bytes;
    QByteArray block(1 << 16, '\0');
    zip_int64_t count = -1;
    while (file && static_cast<zip_uint64_t>(bytes.size()) <= entry.size &&
           (count = zip_fread(file.get(), block.data(), block.size())) > 0)
        bytes.append(block.constData(), count);
    if (count != 0)
        throw Error("The workbook is damaged or locked by a password.");
    return bytes;
}

} // namespace fenceline
