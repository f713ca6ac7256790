#pragma once

#include <vector>

#include "diptych/io/files/files.hpp"

namespace diptych {

/// Those of `names` that could be `written`, where one of the two is not UTF-8. Nothing tells which encoding that is,
/// so only ASCII is compared, in any letter case, and each run of other characters fits any other run.
std::vector<fs::path> namesThatFit(std::string_view written, std::span<const fs::path> names);

}  // namespace diptych
