#pragma once

#include "diptych/io/wavefront/obj_block.hpp"

namespace diptych {

/// Returns the `v`, `vt`, `vn` and `f` statements of `text` in the one form that tinyobjloader reads rightly, having
/// checked each number, since it turns bad ones into 0. Lines and points go to it as faces. All that its callbacks
/// lack goes into `block`: line numbers, kinds of element, colours, names and smoothing groups.
std::string tidyObjBlock(std::string_view text, ObjBlock& block);

}  // namespace diptych
