#pragma once

#include "diptych/io/files/files.hpp"

/// Paths as a scene file holds them. One that JSON's text cannot hold as it is, such as one that is not UTF-8, is
/// written `escaped:Gr%FCn.obj`.
namespace diptych {

/// The text by which a scene file in `folder` names `path`; with no folder, it is absolute.
std::string writePath(const fs::path& path, const fs::path& folder);

/// The path that `written` names in a scene file in `folder`.
fs::path readPath(std::string written, const fs::path& folder);

}  // namespace diptych
