// All of a material's lobes together, for the path tracer to evaluate and sample.
#include "common/random.glsl"
#include "shading/optics.glsl"
#include "shading/pbr.glsl"

struct Bsdf {
    Material material;
    Lobes lobes;
    vec3 normal;
    vec3 toEye;
    bool isFront;
    vec3 through;
    vec4 chances;  // Of sampling the diffuse lobe, the glossy lobe, the mirror and glass, and the way straight through.
};

// `through` is what `opticsOf` lets straight through, which shadow rays must agree on.
Bsdf makeBsdf(Material material, vec3 normal, vec3 toEye, bool isFront, vec3 through) {
    normal = facingNormal(normal, toEye);
    Lobes lobes = makeLobes(material, dot(normal, toEye));
    lobes.diffuse *= settingDiffuseTerm ? material.opacity : 0.0;
    float glossyScale = settingSpecularTerm ? material.opacity : 0.0;
    lobes.headOn *= glossyScale;
    lobes.grazing *= glossyScale;
    Optics optics = opticsOf(material, dot(normal, toEye), isFront, bendsRays(material));
    vec4 chances = vec4(maxComponent(lobes.diffuse), glossyScale * maxComponent(lobes.glossy),
                        maxComponent(optics.reflected + optics.refracted), maxComponent(through));
    return Bsdf(material, lobes, normal, toEye, isFront, through, chances / max(dot(chances, vec4(1.0)), 1e-20));
}

bool isBlurred(Bsdf bsdf) {
    return hasBlur && bsdf.material.blur > 0.0;
}

float refractedShare(Optics optics) {
    return maxComponent(optics.refracted) / max(maxComponent(optics.refracted) + maxComponent(optics.reflected), 1e-20);
}

// Responses are the BSDF times the cosine in rgb, and the density with which it is sampled in w.
vec4 facetReflection(Bsdf bsdf, vec3 direction, float alpha) {
    float cosine = dot(bsdf.toEye, unitOr(bsdf.toEye + direction, bsdf.normal));
    Optics optics = opticsOf(bsdf.material, cosine, bsdf.isFront, bendsRays(bsdf.material));
    return vec4(optics.reflected, 1.0 - refractedShare(optics)) *
           ggxReflectionDensity(bsdf.normal, bsdf.toEye, direction, alpha);
}

// Walter and others 2007, equations 16 and 17.
vec4 facetRefraction(Bsdf bsdf, vec3 direction, float alpha) {
    float eta = relativeIndex(bsdf.material, bsdf.isFront);
    vec3 facet = unitOr(bsdf.toEye + eta * direction, bsdf.normal);
    if (dot(facet, bsdf.normal) < 0.0) facet = -facet;
    float eyeCosine = dot(facet, bsdf.toEye);
    float lightCosine = -dot(facet, direction);
    if (!bendsRays(bsdf.material) || eyeCosine <= 0.0 || lightCosine <= 0.0) return vec4(0.0);
    Optics optics = opticsOf(bsdf.material, eyeCosine, bsdf.isFront, true);
    float jacobian = eta * eta * lightCosine / max(square(eyeCosine - eta * lightCosine), 1e-12);
    return vec4(optics.refracted, refractedShare(optics)) *
           (ggxFacetDensity(bsdf.normal, bsdf.toEye, facet, alpha) * eyeCosine * jacobian);
}

// A blurred mirror and frosted glass. A ray that a facet sends to the wrong side of the surface is folded back
// rather than dropped. That stands in for its further bounces, and loses no energy at any roughness.
vec4 blurredResponse(Bsdf bsdf, vec3 direction) {
    float alpha = ggxAlpha(bsdf.material.blur);
    vec3 folded = reflect(direction, bsdf.normal);
    if (dot(direction, bsdf.normal) >= 0.0)
        return facetReflection(bsdf, direction, alpha) + facetReflection(bsdf, folded, alpha);
    return facetRefraction(bsdf, direction, alpha) + facetRefraction(bsdf, folded, alpha);
}

// The response of every lobe that is not perfectly sharp.
vec4 evaluateBsdf(Bsdf bsdf, vec3 direction) {
    vec4 response = vec4(diffuseResponse(bsdf.lobes, bsdf.normal, direction),
                         bsdf.chances.x * max(dot(bsdf.normal, direction), 0.0) / pi);
    if (hasGloss) {
        response += vec4(glossyResponse(bsdf.lobes, bsdf.normal, direction, bsdf.toEye),
                         bsdf.chances.y * ggxReflectionDensity(bsdf.normal, bsdf.toEye, direction, bsdf.lobes.alpha));
    }
    if (isBlurred(bsdf)) response += blurredResponse(bsdf, direction) * vec4(1.0, 1.0, 1.0, bsdf.chances.z);
    return response;
}

struct Scatter {
    vec3 direction;
    vec3 weight;    // The response over the density.
    float density;  // 0 for a perfectly sharp lobe.
    uint kind;
};

// Turns `direction` to the side of `normal`.
vec3 foldedTowards(vec3 direction, vec3 normal) {
    return dot(direction, normal) >= 0.0 ? direction : reflect(direction, normal);
}

// `pick` chooses the lobe, and `u` the direction within it.
Scatter sampleBsdf(Bsdf bsdf, float pick, vec2 u) {
    if (hasSeeThrough && choose(pick, bsdf.chances.w))
        return Scatter(-bsdf.toEye, bsdf.through / bsdf.chances.w, 0.0, throughRayKind);
    bool isOptics =
        (hasMirrors || hasGlass) && choose(pick, bsdf.chances.z / max(dot(bsdf.chances.xyz, vec3(1.0)), 1e-20));
    bool isGlossy = hasGloss && !isOptics && pick * (bsdf.chances.x + bsdf.chances.y) < bsdf.chances.y;

    vec3 facet = bsdf.normal;
    if (isGlossy || (isOptics && isBlurred(bsdf))) {
        facet = sampleGgxFacet(bsdf.normal, bsdf.toEye, isGlossy ? bsdf.lobes.alpha : ggxAlpha(bsdf.material.blur), u);
    }
    Scatter scatter = Scatter(reflect(-bsdf.toEye, facet), vec3(0.0), 0.0, reflectedRayKind);
    if (isOptics) {
        Optics optics = opticsOf(bsdf.material, dot(facet, bsdf.toEye), bsdf.isFront, bendsRays(bsdf.material));
        float share = refractedShare(optics);
        if (hasGlass && pick < share) {
            vec3 direction = refracted(bsdf.toEye, facet, relativeIndex(bsdf.material, bsdf.isFront));
            scatter = Scatter(foldedTowards(direction, -bsdf.normal), optics.refracted / (share * bsdf.chances.z), 0.0,
                              refractedRayKind);
        } else {
            scatter.direction = foldedTowards(scatter.direction, bsdf.normal);
            scatter.weight = optics.reflected / ((1.0 - share) * bsdf.chances.z);
        }
        if (!isBlurred(bsdf)) return scatter;
    } else if (!isGlossy) {
        scatter.direction = axesAround(bsdf.normal) * sampleCosine(u);
        scatter.kind = diffuseRayKind;
    }
    vec4 response = evaluateBsdf(bsdf, scatter.direction);
    scatter.weight = response.rgb / max(response.w, 1e-20);
    scatter.density = response.w;
    // A glossy ray can end up under the surface, where frosted glass has a response too.
    if (scatter.kind == reflectedRayKind && dot(scatter.direction, bsdf.normal) < 0.0) scatter.kind = refractedRayKind;
    return scatter;
}
