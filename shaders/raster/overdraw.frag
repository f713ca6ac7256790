// Added up by blending, it counts the fragments at each pixel.
#include "raster/fragment.glsl"

layout(location = 0) out vec4 count;

void main() {
    if (dropsSides && isDropped()) discard;
    count = vec4(1.0);
}
