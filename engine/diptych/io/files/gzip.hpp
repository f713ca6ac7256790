#pragma once

#include <functional>
#include <memory>
#include <string>

#include "diptych/io/files/byte_source.hpp"

namespace diptych {

/// Unpacks what `openPacked` gives as it is read, up to `limit` bytes. `name` is for messages.
std::unique_ptr<ByteSource> openGzipped(const std::function<std::unique_ptr<ByteSource>()>& openPacked,
                                        const std::string& name, std::size_t limit);

}  // namespace diptych
