// One triangle that covers the viewport.
uniform float screenDepth = 0.0;

void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, screenDepth, 1.0);
}
