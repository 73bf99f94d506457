#pragma once

#include <optional>
#include <utility>

namespace fenceline::ui {

/// A value that is worked out again only when its key changes.
template <typename Key, typename Value>
class Memo {
public:
    const Value& get(Key key, const auto& compute) {
        if (key_ != key) {
            value_ = compute();
            key_ = std::move(key);
        }
        return value_;
    }

    /// Nothing before the first.
    const std::optional<Key>& key() const { return key_; }
    Value& value() { return value_; }

private:
    std::optional<Key> key_;
    Value value_;
};

} // namespace fenceline::ui
