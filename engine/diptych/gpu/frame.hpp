#pragma once

#include "diptych/gpu/device.hpp"
#include "diptych/gpu/features.hpp"
#include "diptych/gpu/gpu_scene.hpp"

namespace diptych {

/// A shot of a scene, as passes get it. It holds that scene and the shaders, so that no later call can change what it
/// draws. Making one costs the GPU nothing.
class Frame {
public:
    Frame(Device& device, std::shared_ptr<const Shaders> shaders, GpuScenePtr scene, Shot shot);

    /// The same scene and shaders, for another shot.
    [[nodiscard]] Frame withShot(Shot shot) const { return {*device_, shaders_, scene_, std::move(shot)}; }

    /// Binds its uniform blocks and its scene.
    void bind() const;
    [[nodiscard]] const gl::Program& program(const gl::ProgramFiles& files, const Variant& variant = {}) const;
    /// Runs a fragment shader over the viewport.
    void drawScreen(const char* fragmentFile, const Variant& variant = {}, const GpuScreenPass& pass = {}) const;

    [[nodiscard]] const Device& device() const { return *device_; }
    [[nodiscard]] gl::Commands& commands() const { return device_->commands; }
    [[nodiscard]] bool isRehearsal() const { return device_->purpose == Device::Purpose::Rehearsal; }
    [[nodiscard]] const std::shared_ptr<const Shaders>& shaders() const { return shaders_; }
    [[nodiscard]] const GpuScenePtr& scene() const { return scene_; }
    [[nodiscard]] const PackedScene& packed() const { return *scene_->packed; }
    [[nodiscard]] const Stage& stage() const { return packed().stage; }
    [[nodiscard]] const Shot& shot() const { return shot_; }
    [[nodiscard]] const Settings& settings() const { return shot_.settings; }
    [[nodiscard]] const Camera& camera() const { return shot_.camera; }
    [[nodiscard]] const Region& region() const { return shot_.region; }
    [[nodiscard]] const Features& features() const { return features_; }
    [[nodiscard]] const LightList& lights() const { return lights_; }
    /// In the world; what lies on its negative side is cut away.
    [[nodiscard]] const dvec4& sectionPlane() const { return sectionPlane_; }

private:
    [[nodiscard]] GpuFrame pack() const;

    Device* device_;
    std::shared_ptr<const Shaders> shaders_;
    GpuScenePtr scene_;
    Shot shot_;
    dvec4 sectionPlane_;
    LightList lights_;
    Features features_;
    mutable gl::Buffer blocks_;  ///< Filled when it is first bound.
};

}  // namespace diptych
