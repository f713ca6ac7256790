#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace diptych {

/// Bad input, or a failure of the system. The message is one line, written for the user.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Thrown out of work whose `Progress` was cancelled.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

}  // namespace diptych
