// A material at one point, with its maps applied.
struct Material {
    vec3 diffuse;
    vec3 specular;
    vec3 emission;
    vec3 reflection;
    vec3 transmission;
    float shininess;
    float roughness;
    float blur;  // The roughness of the mirror and the glass; 0 unless one was given.
    float metallic;
    float ior;
    float opacity;
    bool isThin;
};

// Reflected light, split as the classic formula splits it.
struct Terms {
    vec3 ambient;
    vec3 diffuse;
    vec3 specular;
};

// Beckmann's alpha is sqrt(2 / (shininess + 2)) (Walter and others 2007), and is roughness squared.
float roughnessFromShininess(float shininess) {
    return sqrt(sqrt(2.0 / (shininess + 2.0)));
}

float shininessFromRoughness(float roughness) {
    return min(2.0 / max(roughness * roughness * roughness * roughness, 1e-9) - 2.0, 1e6);
}
