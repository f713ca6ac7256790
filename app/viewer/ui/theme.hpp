#pragma once

#include <imgui.h>

namespace diptych {

namespace colors {
constexpr ImU32 canvas = IM_COL32(16, 17, 19, 255);
constexpr ImU32 text = IM_COL32(226, 228, 233, 255);
constexpr ImU32 faint = IM_COL32(146, 151, 162, 255);
constexpr ImU32 accent = IM_COL32(72, 124, 196, 255);
constexpr ImU32 marker = IM_COL32(255, 214, 92, 255);
constexpr ImU32 warning = IM_COL32(240, 184, 96, 255);
constexpr ImU32 error = IM_COL32(255, 128, 116, 255);
constexpr ImU32 plate = IM_COL32(16, 17, 19, 200);
constexpr ImU32 outline = IM_COL32(0, 0, 0, 170);
}  // namespace colors

/// Neutral greys, so that the interface does not tint one's judgement of the picture.
void applyTheme(float scale);

}  // namespace diptych
