#pragma once

#include <memory>
#include <mutex>

#include "diptych/core/id.hpp"

namespace diptych {

/// A value that is made when it is first wanted, on any thread. No thread waits for another: at worst both make it.
template <class Value>
class Lazy {
public:
    /// It is made again if it was made under another `version`.
    template <class Make>
    std::shared_ptr<const Value> get(const Make& make, Id version = Id::None) const {
        std::unique_lock lock(mutex_);
        if (value_ && version_ == version) return value_;
        lock.unlock();
        auto made = std::make_shared<const Value>(make());
        lock.lock();
        version_ = version;
        value_ = made;
        return made;
    }

    [[nodiscard]] bool isMade() const {
        const std::scoped_lock lock(mutex_);
        return value_ != nullptr;
    }

private:
    mutable std::mutex mutex_;
    mutable std::shared_ptr<const Value> value_;
    mutable Id version_ = Id::None;
};

}  // namespace diptych
