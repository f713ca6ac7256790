// All that the path tracer aims at, as one table: pick a light, sample it by its id, and ask by its id how likely a
// direction was. Its ids run through the analytic lights, then the emitters, and end with the panorama.
#include "common/random.glsl"
#include "scene/light_list.glsl"
#include "trace/emitter_sampling.glsl"
#include "trace/panorama_sampling.glsl"

const bool samplesEmitters = hasEmitters && settingLightSampling;
// Scattered rays already sample an even environment as well as can be.
const bool samplesPanorama = hasPanorama && settingLightSampling;
// Each kind that there is makes a section of the table.
const int sectionCount = int(hasLights) + int(samplesEmitters) + int(samplesPanorama);

uint firstEmitterId() {
    return uint(hasLights ? lightCount() : 0);
}

uint panoramaId() {
    return firstEmitterId() + uint(frame.emitterCount);
}

struct PickedLight {
    uint id;
    // Over the chance of the pick, where the sample's density leaves that out. Any weights that sum to 1 are right, so
    // scattered rays need not repeat the choice.
    float weight;
};

// In proportion to what each could give the point (Chao 1982).
PickedLight pickAnalytic(vec3 position, vec3 normal, float pick) {
    if (hasOneLight) return PickedLight(0U, 1.0);
    int chosen = 0;
    float chosenWeight = 0.0;
    float total = 0.0;
    int index = 0;
    do {
        Incoming incoming = incomingLight(lightAt(index), position);
        // Never zero for facing away: part of a large light may show, and frosted glass sees both sides.
        float weight =
            luminance(incoming.intensity) * (max(dot(incoming.direction, normal), 0.0) + 0.05 + incoming.spread);
        total += weight;
        if (choose(pick, weight / max(total, 1e-30))) {
            chosen = index;
            chosenWeight = weight;
        }
    } while (++index < lightCount());
    return PickedLight(uint(chosen), total / max(chosenWeight, 1e-30));
}

PickedLight pickLight(int section, vec3 position, vec3 normal, float pick) {
    if (hasLights && (sectionCount == 1 || section == 0)) return pickAnalytic(position, normal, pick);
    if (samplesEmitters && (!samplesPanorama || section == int(hasLights)))
        return PickedLight(firstEmitterId() + pickEmitter(pick), 1.0);
    return PickedLight(panoramaId(), 1.0);
}

bool isAnalytic(uint id) {
    return hasLights && (sectionCount == 1 || id < firstEmitterId());
}

LightSample sampleLightById(uint id, vec3 position, vec2 u) {
    if (isAnalytic(id)) return sampleLight(lightAt(int(id)), position, u);
    if (samplesEmitters && (!samplesPanorama || id < panoramaId()))
        return sampleEmitter(emitters[id - firstEmitterId()], position, u);
    return samplePanorama(u);
}

// The density with which sampling a rectangle or the panorama gives a ray that meets it at `reach`; 0 if it is not
// sampled. A ray that meets an emitter has its patch at hand, for `emitterDensity`.
float lightDensityById(uint id, vec3 direction, float reach) {
    if (hasLights && id < firstEmitterId()) return rectangleDensity(lightAt(int(id)), direction, reach);
    return samplesPanorama ? panoramaDensity(environmentUv(direction)) : 0.0;
}
