// Added up by blending, it counts the fragments at each pixel.
layout(location = 0) out vec4 count;

void main() {
    count = vec4(1.0);
}
