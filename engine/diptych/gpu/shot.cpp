#include "diptych/gpu/shot.hpp"

namespace diptych {

std::vector<vec2> sampleOffsets(const Settings& settings) {
    if (settings.antialias == Antialias::Msaa)
        return {{0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}};
    const int side = settings.antialias == Antialias::Ssaa ? settings.supersampling : 1;
    std::vector<vec2> offsets;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) offsets.push_back((vec2(x, y) + 0.5F) / static_cast<float>(side));
    }
    return offsets;
}

}  // namespace diptych
