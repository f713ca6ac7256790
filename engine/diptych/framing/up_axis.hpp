#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// Which axis points up in the files of a program.
enum class UpHabit {
    Unknown,
    Y,       ///< It turns its own axes to the format's.
    Z,       ///< Unless its user asks otherwise.
    Either,  ///< As its user set it, and often Z.
};

/// Why Z is up in a model, as the words after "since"; nothing if Y is, or if it is in doubt. Turning a model that was
/// right is worse than leaving one on its side.
std::optional<std::string> whyZIsUp(const Mesh& mesh, UpHabit habit, std::string_view exporter);

}  // namespace diptych
