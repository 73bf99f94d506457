#include "engine/io/mapping_guard.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <sys/mman.h>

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

} // namespace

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
