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
    [[nodiscard]] double fractionRead() const { return static_cast<double>(read_) / static_cast<double>(size_ + 1); }

private:
    std::string name_;
    std::unique_ptr<std::istream> stream_;
    std::string rest_;  ///< The start of a statement that the last block did not finish.
    std::size_t size_ = 0;
    std::size_t read_ = 0;
};

std::string readText(const fs::path& path, std::size_t limit);

}  // namespace diptych
