#pragma once

#include <string_view>

namespace fenceline {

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
