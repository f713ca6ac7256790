#pragma once

#include <string>

#include "diptych/core/image.hpp"

namespace diptych {

struct SheetPanel {
    Image8 picture;
    std::string title;
    std::string subtitle;
};

/// Sets pictures of one size in a row, each under its words.
Image8 makeSheet(std::span<const SheetPanel> panels);

}  // namespace diptych
