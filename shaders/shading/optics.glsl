// Mirrors, glass and coverage: where the light goes that a surface does not scatter.
#include "shading/fresnel.glsl"
#include "shading/material.glsl"

struct Optics {
    vec3 reflected;
    vec3 refracted;
    vec3 through;  // Passes straight on: by holes, by thin glass, and by any glass that may not bend rays.
};

bool bendsRays(Material material) {
    return hasGlass && settingRefraction && !material.isThin && material.ior != 1.0;
}

// The index beyond the surface over the index before it.
float relativeIndex(Material material, bool isFront) {
    return isFront ? material.ior : 1.0 / material.ior;
}

// `cosine` is the ray's with the facet that it meets.
Optics opticsOf(Material material, float cosine, bool isFront, bool bends) {
    Optics optics = Optics(material.opacity * material.reflection, vec3(0.0), vec3(1.0 - material.opacity));
    if (!hasGlass) return optics;
    // A ray that is not bent meets the back of the glass at the angle at which it would have left.
    float reflectance = material.isThin ? sheetFresnel(cosine, material.ior)
                                        : fresnel(cosine, relativeIndex(material, isFront || !bends));
    vec3 glass = material.opacity * material.transmission;
    optics.reflected += glass * reflectance;
    if (bends) {
        optics.refracted = glass * (1.0 - reflectance);
    } else {
        optics.through += glass * (1.0 - reflectance);
    }
    return optics;
}
