// The passes that come from one surface. Things are numbered from 1, since the background is 0.
#include "scene/lighting.glsl"

vec3 passValue(Surface surface, uint triangle, vec4 viewpoint, float openness) {
    if (showsTerms) {
        Terms terms = shadeTerms(surface, viewpoint, openness);
        return settingPass == PassAmbient ? terms.ambient : settingPass == PassDiffuse ? terms.diffuse : terms.specular;
    }
    switch (settingPass) {
        case PassAlbedo: return surface.material.diffuse;
        case PassNormal: return surface.normal;
        case PassFaceNormal: return surface.faceNormal;
        case PassDepth: return vec3(depthOf(surface.position));
        case PassPosition: return surface.position;
        case PassUv: return vec3(surface.uv, 0.0);
        case PassMaterial: return vec3(surface.part.material + 1U);
        case PassObject: return vec3(surface.part.object + 1U);
        // In two parts as well, since a float cannot count to the most triangles.
        case PassTriangle: return vec3(triangle + 1U, (triangle + 1U) >> 16U, (triangle + 1U) & 0xffffU);
        case PassOcclusion: return vec3(openness);
        default: return vec3(0.0);
    }
}
