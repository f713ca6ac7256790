// Valid as C++ and as GLSL. From black through purple and orange to pale yellow, in sRGB, for 0 to 1.
vec3 heatColor(float heat) {
    const vec3 stops[5] = {vec3(0.0F, 0.0F, 0.02F), vec3(0.32F, 0.07F, 0.48F), vec3(0.72F, 0.22F, 0.47F),
                           vec3(0.99F, 0.54F, 0.38F), vec3(0.99F, 0.99F, 0.75F)};
    vec3 color = stops[0];
    for (int i = 1; i < 5; ++i) color = mix(color, stops[i], clamp(vec3(4.0F * heat - float(i - 1)), 0.0F, 1.0F));
    return color;
}
