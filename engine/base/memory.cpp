#include "engine/base/memory.h"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <malloc.h>
#include <memory>
#include <mutex>
#include <optional>
#include <sys/mman.h>
#include <sys/resource.h>

namespace fenceline {

/// A signal handler can take no lock, so slots are only ever added to their list, and used again.
struct MappingGuard::Slot {
    Slot* next = nullptr;
    std::atomic<const char*> first = nullptr; ///< Null while the slot is free.
    std::atomic<std::size_t> size = 0;
    std::atomic<bool> hasLostPages = false;
};

namespace {

std::atomic<MappingGuard::Slot*> guardSlots = nullptr;
struct sigaction earlierHandler;

void onBusError(int signal, siginfo_t* details, void* /*context*/) {
    const auto* address = static_cast<const char*>(details->si_addr);
    for (MappingGuard::Slot* slot = guardSlots; slot != nullptr; slot = slot->next) {
        const char* first = slot->first;
        if (first == nullptr || address < first || address >= first + slot->size)
            continue;
        slot->hasLostPages = true;
        if (mmap(const_cast<char*>(first), slot->size, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1,
                 0) != MAP_FAILED)
            return;
    }
    sigaction(signal, &earlierHandler, nullptr);
    raise(signal);
}

/// The number after the key, or with none the first word. Nothing for "max".
std::optional<std::size_t> reported(const std::filesystem::path& path, std::string_view key = {}) {
    std::ifstream report(path);
    for (std::string word; word != key && report >> word;) {
    }
    std::size_t number = 0;
    return report >> number ? std::optional(number) : std::nullopt;
}

/// Any control group that holds the process may have a limit. Files in its cache can give way.
std::size_t roomInGroups(const std::filesystem::path& root) {
    std::size_t room = SIZE_MAX;
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool isFirstVersion = line.find(":memory:") != std::string::npos;
        if (!isFirstVersion && !line.starts_with("0::"))
            continue;
        std::filesystem::path group = root / "sys/fs/cgroup" / (isFirstVersion ? "memory" : "");
        for (const auto& part :
             std::filesystem::path('.' + line.substr(line.find(':', line.find(':') + 1) + 1))) {
            group /= part;
            if (const auto limit =
                    reported(group / (isFirstVersion ? "memory.limit_in_bytes" : "memory.max"))) {
                const std::size_t used =
                    reported(group / "memory.stat", isFirstVersion ? "total_rss" : "anon").value_or(0);
                room = std::min(room, *limit - std::min(*limit, used));
            }
        }
    }
    return room;
}

} // namespace

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

void preferLargePages(void* block, std::size_t bytes) {
    constexpr std::size_t largePage = 2 << 20;
    if (std::align(largePage, largePage, block, bytes) != nullptr)
        madvise(block, bytes / largePage * largePage, MADV_HUGEPAGE);
}

void releasePages(std::string_view mapped) {
    madvise(const_cast<char*>(mapped.data()), mapped.size(), MADV_DONTNEED);
}

std::size_t addressSpaceLeft() {
    rlimit space{RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    return space.rlim_cur -
           std::min<std::size_t>(space.rlim_cur, 1024 * reported("/proc/self/status", "VmSize:").value_or(0));
}

std::size_t availableBytes(const std::filesystem::path& root) {
    return std::min({addressSpaceLeft(), roomInGroups(root),
                     1024 * reported(root / "proc/meminfo", "MemAvailable:").value_or(SIZE_MAX / 1024)});
}

MappingGuard::MappingGuard(std::string_view bytes) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (guardSlots == nullptr) {
        struct sigaction action {};
        action.sa_sigaction = onBusError;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGBUS, &action, &earlierHandler);
    }
    for (slot_ = guardSlots; slot_ != nullptr && slot_->first != nullptr;)
        slot_ = slot_->next;
    if (slot_ == nullptr)
        guardSlots = slot_ = new Slot{guardSlots};
    slot_->hasLostPages = false;
    slot_->size = bytes.size();
    slot_->first = bytes.data();
}

MappingGuard::~MappingGuard() {
    slot_->first = nullptr;
}

bool MappingGuard::hasLostPages() const {
    return slot_->hasLostPages;
}

} // namespace fenceline
