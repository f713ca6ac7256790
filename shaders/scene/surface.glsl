// The one function that turns what a renderer found into something to shade.
#include "scene/geometry.glsl"
#include "scene/maps.glsl"
#include "shading/material.glsl"

// Normals are turned to the side that the ray came from.
struct Surface {
    Patch part;
    Material material;
    vec3 position;
    vec3 faceNormal;
    vec3 normal;
    vec3 toEye;
    vec2 uv;
    float distance;
    float coneWidth;
    bool isFront;
};

// The material as far as light that passes through it is concerned.
Material plainMaterial(GpuMaterial stored, vec2 uv) {
    return Material(stored.diffuse, stored.specular, hasEmission ? stored.emission : vec3(0.0),
                    hasMirrors ? stored.reflection : vec3(0.0), hasGlass ? stored.transmission : vec3(0.0),
                    stored.shininess, stored.roughness, 0.0, stored.metallic, stored.ior, opacityAt(stored, uv),
                    hasBits(stored.flags, materialIsThin));
}

// A height map's slopes tilt the normal against them (Blinn 1978); a normal map gives the tilt itself.
vec3 tangentNormal(GpuMap map, vec4 texel) {
    // 128 is level.
    vec3 stored = (texel.xyz * 255.0 - 128.0) / 127.0;
    vec2 way = hasBits(map.flags, mapHoldsSlopes) ? vec2(-1.0) : vec2(1.0, settingFlipGreen ? -1.0 : 1.0);
    return vec3(stored.xy * way * sign(map.scale) * (map.strength * settingBumpStrength), max(stored.z, 0.01));
}

// Multiplies the material by its maps, and returns the bump map's normal in tangent space.
vec3 applyMaps(GpuMaterial stored, vec2 uv, mat2 footprint, inout Material material) {
    vec3 bump = vec3(0.0, 0.0, 1.0);
    const uint slots = mapSlots & ~(1U << opacitySlot);
    uint remaining = settingTextures ? stored.flags & slots : 0U;
    if (slots == 0U || remaining == 0U) return bump;
    // One call in a loop keeps the shader small.
    do {
        uint slot = uint(findLSB(remaining));
        GpuMap map = mapIn(stored, slot);
        vec4 texel = filterMap(map, uv, footprint);
        vec3 value = mapValue(map, texel);
        if (isSlot(slot, diffuseSlot)) material.diffuse *= value;
        if (isSlot(slot, specularSlot)) material.specular *= value;
        if (isSlot(slot, emissionSlot)) material.emission *= value;
        if (isSlot(slot, shininessSlot)) material.shininess *= mapNumber(map, texel);
        if (isSlot(slot, roughnessSlot)) material.roughness = saturate(material.roughness * mapNumber(map, texel));
        if (isSlot(slot, metallicSlot)) material.metallic = saturate(material.metallic * mapNumber(map, texel));
        if (isSlot(slot, bumpSlot)) bump = tangentNormal(map, texel);
        remaining &= remaining - 1U;
    } while (remaining != 0U);

    if (hasBits(mapSlots, 1U << shininessSlot) && !hasBits(stored.flags, materialHasRoughness)) {
        material.roughness = roughnessFromShininess(material.shininess);
    }
    if (hasBits(mapSlots, 1U << roughnessSlot) && hasBits(stored.flags, materialHasRoughness) &&
        !hasBits(stored.flags, materialHasShininess)) {
        material.shininess = shininessFromRoughness(material.roughness);
    }
    return bump;
}

// Ten squares each way, redder along u and greener along v.
vec3 uvChecker(vec2 uv) {
    vec2 square = floor(10.0 * uv);
    vec2 tint = (mod(square, 10.0) + 0.5) / 10.0;
    return vec3(0.1 + 0.8 * tint, 0.45) * (mod(square.x + square.y, 2.0) < 0.5 ? 0.35 : 1.0);
}

// Shows from outside what another camera clips (dark) and culls (red).
vec3 inspectedColor(vec3 color, vec3 position, vec3 frontNormal) {
    vec4 clip = frame.inspectedFromStage * vec4(position, 1.0);
    if (max(abs(clip.x), abs(clip.y)) > clip.w || clip.z < 0.0 || clip.z > clip.w) return vec3(0.02, 0.03, 0.06);
    bool seesFront = dot(frontNormal, frame.inspectedEye.xyz - frame.inspectedEye.w * position) > 0.0;
    return settingCull == (seesFront ? CullFront : CullBack) ? vec3(0.8, 0.05, 0.05) : color;
}

Surface surfaceOf(Patch part, Ray ray, Cone cone) {
    Surface surface;
    surface.position = part.corners * part.weights;
    surface.uv = part.uvs * part.weights;
    surface.toEye = -ray.direction;
    surface.distance = dot(surface.position - ray.origin, ray.direction);
    surface.coneWidth = cone.width + cone.spread * surface.distance;

    vec3 frontNormal = unitOr(part.areaNormal, surface.toEye);
    float eyeCosine = dot(frontNormal, surface.toEye);
    surface.isFront = eyeCosine >= 0.0;
    surface.faceNormal = surface.isFront ? frontNormal : -frontNormal;
    if (settingNormals == NormalsFaceted) part.normals = mat3(frontNormal, frontNormal, frontNormal);
    vec3 normal = unitOr(part.normals * part.weights, frontNormal);
    // A file's normals may disagree with its winding.
    float side = dot(normal, surface.faceNormal) < 0.0 ? -1.0 : 1.0;

    // The gradients of u and v along the surface serve for the footprint, and as the tangents (Schuler 2013).
    mat2 uvEdges = mat2(part.uvs[1] - part.uvs[0], part.uvs[2] - part.uvs[0]);
    mat2x3 uvGradients = weightGradients(part, frontNormal) * transpose(uvEdges);
    vec3 along = unitOr(onPlane(ray.direction, frontNormal), axesAround(frontNormal)[0]);
    mat2 footprint = surface.coneWidth *
                     mat2(along * uvGradients / max(abs(eyeCosine), 1e-3), cross(frontNormal, along) * uvGradients);

    GpuMaterial stored = materialAt(part.material);
    Material material = plainMaterial(stored, surface.uv);
    vec3 bump = applyMaps(stored, surface.uv, footprint, material);
    if (hasBits(mapSlots, 1U << bumpSlot)) {
        vec3 tangent = unitOr(onPlane(uvGradients[0], normal), vec3(0.0));
        vec3 bitangent = unitOr(onPlane(uvGradients[1], normal), vec3(0.0));
        normal = normalize(mat3(tangent, bitangent, normal) * bump);
    }
    if (hasBlur && hasBits(stored.flags, materialHasRoughness)) material.blur = material.roughness;
    if (hasVertexColors && settingVertexColors && hasBits(stored.flags, materialUsesVertexColors)) {
        material.diffuse *= part.colors * part.weights;
    }
    if (settingUvChecker) material.diffuse = uvChecker(surface.uv);
    if (settingBackfaceTint && !surface.isFront) material.diffuse = vec3(0.8, 0.05, 0.05);
    if (settingFrustumView) material.diffuse = inspectedColor(material.diffuse, surface.position, frontNormal);

    part.normals *= side;
    surface.part = part;
    surface.normal = side * normal;
    surface.material = material;
    return surface;
}

Surface surfaceAt(Hit hit, Ray ray, Cone cone) {
    return surfaceOf(patchAt(hit, ray), ray, cone);
}

// The point on the smooth surface that the normals describe, where that lies above the triangle (Hanika 2021).
vec3 smoothLift(Surface surface) {
    mat3 corners = surface.part.corners;
    // A sliver cannot bulge by more than about its width, however its normals lean along its length.
    float width = maxComponent(abs(surface.part.areaNormal)) /
                  max(maxComponent(max(abs(corners[1] - corners[0]), abs(corners[2] - corners[0]))), 1e-30);
    vec3 lift = vec3(0.0);
    for (int i = 0; i < 3; ++i) {
        vec3 normal = surface.part.normals[i];
        lift += surface.part.weights[i] * clamp(dot(corners[i] - surface.position, normal), 0.0, width) * normal;
    }
    return lift;
}

// Where a ray along `direction` starts, on the eye's side, so as not to hit the surface that it leaves. Only a grazing
// ray is lifted: it is the one that facets would shadow, and lifting the others would lose contact shadows.
vec3 departure(Surface surface, vec3 direction, bool staysOnEyeSide) {
    // A step inwards keeps a point on an edge from starting beyond the wall that meets it there.
    vec3 inwards = unitOr(surface.part.corners * vec3(1.0 / 3.0) - surface.position, vec3(0.0));
    vec3 start =
        surface.position + surface.part.rounding * (0.5 * inwards + (staysOnEyeSide ? 1.0 : -1.0) * surface.faceNormal);
    float grazing = staysOnEyeSide ? saturate(1.0 - 4.0 * dot(direction, surface.faceNormal)) : 0.0;
    return start + grazing * smoothLift(surface);
}
