#include "diptych/prepare/lights.hpp"

#include "diptych/scene/emitters.hpp"

namespace diptych {

PackedLights packLights(const Stage& stage) {
    const std::vector<Emitter> faces = findEmitters(stage);
    PackedLights lights{.analytic = stage.lights};
    std::ranges::copy(deriveLights(stage, faces), std::back_inserter(lights.analytic));

    std::vector<double> sums;
    for (Emitter emitter : faces) {
        if (const Instance& instance = stage.instances[emitter.instance]; instance.isSphere) {
            if (!lights.emitters.empty() && lights.emitters.back().instance == emitter.instance) continue;
            emitter.triangle = exactSphere;
            emitter.area = 4 * pi * std::pow(std::abs(determinant(instance.worldFromMesh)), 2.0 / 3);
        }
        lights.emitters.push_back({emitter.instance, emitter.triangle});
        lights.emitterPower += emitter.power();
        sums.push_back(lights.emitterPower);
    }
    for (std::size_t i = 0; i < sums.size(); ++i)
        lights.emitters[i].cumulative = static_cast<float>(sums[i] / lights.emitterPower);
    return lights;
}

bool shineAlike(const Stage& first, const Stage& second) {
    return first.lights == second.lights && first.instances == second.instances &&
           std::ranges::equal(first.materials, second.materials, {}, &Material::meanEmission, &Material::meanEmission);
}

}  // namespace diptych
