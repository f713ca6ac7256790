#pragma once

#include <string_view>

/// The way to the terminal for any text that may hold a user's path or name. No control code gets through.
namespace diptych {

/// To standard output; a line end within `text` is spelt out like any other control code.
void printLine(std::string_view text);

/// To standard error, in the same way.
void printWarning(std::string_view text);

/// What is spelt out is spelt as JSON's own escapes, so the values stay the same.
void printJson(std::string_view json);

}  // namespace diptych
