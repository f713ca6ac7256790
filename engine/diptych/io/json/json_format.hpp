#pragma once

#include <nlohmann/json_fwd.hpp>

#include "diptych/io/json/json_outline.hpp"

namespace diptych {

using Json = nlohmann::ordered_json;

/// Indented, with lists of numbers kept on one line. Bytes that are not UTF-8 are replaced. A comment stands before
/// its value or, if that is gone, before the nearest one that held it.
std::string formatJson(const Json& json, JsonComments comments = {});

}  // namespace diptych
