#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

// All that Fenceline asks of Linux about memory.

namespace fenceline {

/// Learning makes and frees many matrices, which glibc would hand back to the system each time. A program
/// that calls this at its start keeps up to 64 MB for reuse, and a small run takes about a third less time.
void keepFreedMemory();

/// For a large block that is about to be filled, which otherwise takes a fault every 4 KiB.
void preferLargePages(void* block, std::size_t bytes);
/// Lets the system take back the pages of a mapped file. They are read again if they are wanted.
void releasePages(std::string_view mapped);

/// What `ulimit -v` still allows.
std::size_t addressSpaceLeft();
/// The least of that, what the machine has free, and what a container still allows. The root is that of the
/// system's reports.
std::size_t availableBytes(const std::filesystem::path& root = "/");

/// When a mapped file shrinks, reading a page that is gone kills the program with SIGBUS. While this lives,
/// such pages of these bytes read as zeros.
class MappingGuard {
public:
    explicit MappingGuard(std::string_view bytes);
    ~MappingGuard();
    MappingGuard(const MappingGuard&) = delete;
    MappingGuard& operator=(const MappingGuard&) = delete;

    bool hasLostPages() const;

    struct Slot;

private:
    Slot* slot_;
};

} // namespace fenceline
