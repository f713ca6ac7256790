// One triangle that covers the viewport.
#include "common/screen_pass.glsl"

void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, pass.screenDepth, 1.0);
}
