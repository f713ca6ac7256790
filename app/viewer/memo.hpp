#pragma once

#include <optional>

namespace diptych {

/// Something that a panel shows each frame, but that is worked out again only when what it stems from changes.
template <class Key, class Value>
class Memo {
public:
    template <class Make>
    const Value& get(const Key& key, const Make& make) {
        if (key_ != key) value_ = make();
        key_ = key;
        return value_;
    }

private:
    std::optional<Key> key_;
    Value value_;
};

}  // namespace diptych
