#pragma once

#include <zlib.h>

#include "support/files.hpp"

namespace diptych::test {

/// Writes `scan.zip` with these members stored as they are, after PKWARE's APPNOTE, section 4.3.
inline fs::path writeZip(const Folder& folder, const std::map<std::string, std::string>& members) {
    const auto bytes = [](int count, std::size_t value) {
        std::string little;
        for (; count > 0; --count, value >>= 8) little += static_cast<char>(value & 255);
        return little;
    };
    std::string body;
    std::string directory;
    for (const auto& [name, data] : members) {
        const std::size_t check = crc32(0, reinterpret_cast<const Bytef*>(data.data()), static_cast<uInt>(data.size()));
        const std::string header = bytes(2, 20) + bytes(8, 0) + bytes(4, check) + bytes(4, data.size()) +
                                   bytes(4, data.size()) + bytes(2, name.size()) + bytes(2, 0);
        directory.append("PK\1\2").append(bytes(2, 20)).append(header).append(bytes(10, 0));
        directory.append(bytes(4, body.size())).append(name);
        body.append("PK\3\4").append(header).append(name).append(data);
    }
    const std::string count = bytes(2, members.size());
    return folder.write("scan.zip", body + directory + "PK\5\6" + bytes(4, 0) + count + count +
                                        bytes(4, directory.size()) + bytes(4, body.size()) + bytes(2, 0));
}

}  // namespace diptych::test
