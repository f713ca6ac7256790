#pragma once

#include <map>
#include <vector>

#include "diptych/io/files/files.hpp"

namespace diptych {

/// Matches names of which at least one is not UTF-8. Nothing tells which encoding that is, so only ASCII is compared,
/// in any letter case, and each run of other characters fits any other run.
class OldNameIndex {
public:
    void add(const std::string& name);

    /// The names that could be `written`.
    [[nodiscard]] std::vector<fs::path> fitting(std::string_view written) const;

private:
    struct Name {
        std::string text;
        bool isOld;
    };

    std::multimap<std::string, Name> byOutline_;
};

}  // namespace diptych
