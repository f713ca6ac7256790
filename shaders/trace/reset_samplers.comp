// Does nothing with every sampler. llvmpipe compiles a kernel anew for whatever state the last one left in the places
// of its buffer textures, which have none of their own. After this one, that is always the same.
layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D samplers[16];

layout(std430, binding = counterStorage) writeonly buffer Unwritten {
    vec4 sum;
};

void main() {
    vec4 value = vec4(0.0);
    for (int i = 0; i < 16; ++i) value += textureLod(samplers[i], vec2(0.0), 0.0);
    if (gl_NumWorkGroups.x > 1U) sum = value;
}
