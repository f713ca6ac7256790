#pragma once

#include "diptych/diptych.hpp"

namespace diptych::test {

/// A scene with every kind of material, map, light and shape, for which no part of a shader is left out.
Document everyFeature();

/// Draws that scene, and a plain one, in enough ways to compile every shader file.
void compileEveryProgram(Renderer& renderer);

}  // namespace diptych::test
