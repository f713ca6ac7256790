// Records which triangle each sample sees, to be shaded once afterwards (Burns and Hunt 2013). Shadow maps use it too.
#include "raster/fragment.glsl"
#include "raster/peeling.glsl"

// The instance plus one, so that 0 is the background, and the triangle.
layout(location = 0) out uvec2 visible;

void main() {
    if ((dropsSides || testsOpacity) && isDropped()) discard;
#if PEELS
    if (!isUnpeeled(gl_SampleID)) discard;
    // Writing the depth makes sure that the next layer compares with the very same number.
    gl_FragDepth = layerDepth();
#endif
    visible = writesTriangles ? uvec2(links.x + 1U, fragmentTriangle()) : uvec2(0U);
}
