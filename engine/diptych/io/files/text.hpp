#pragma once

#include <memory>

#include "diptych/io/files/files.hpp"

namespace diptych {

/// Reads a text file as UTF-8, in blocks of whole statements whose lines end in `\n`.
class TextReader {
public:
    TextReader(const fs::path& path, std::size_t limit);

    /// Empty at the end of the file.
    std::string nextBlock();
    [[nodiscard]] double fractionRead() const;

private:
    /// The next bytes of UTF-8, with their line ends as written. Empty at the end of the file.
    std::string nextBytes();

    std::string name_;
    std::unique_ptr<ByteSource> source_;
    std::string ahead_;          ///< Text that was read to find the encoding.
    std::size_t aheadUsed_ = 0;  ///< How much of it `nextBytes` has given.
    std::string rest_;           ///< The start of a statement that the last block did not finish.
    bool endedInReturn_ = false;
};

std::string readText(const fs::path& path, std::size_t limit);

}  // namespace diptych
