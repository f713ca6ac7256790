// Valid as C++ and as GLSL. The whole product's budget: OpenGL 4.5 guarantees a stage 16 samplers, 8 images and
// 8 storage blocks. Units that the rasterizer and the tracer never need together are shared.

const uint vertexUnit = 0U;
const uint triangleUnit = 1U;
const uint firstMapUnit = 2U;
const uint mostMapArrays = 6U;
const uint panoramaUnit = 8U;
const uint glossyUnit = 9U;
const uint irradianceUnit = 10U;
const uint ggxTableUnit = 11U;

const uint nodeUnit = 12U;
const uint leafUnit = 13U;
const uint distributionUnit = 14U;
const uint topUnit = 15U;

const uint visibilityUnit = 12U;
const uint shadowUnit = 13U;
const uint occlusionUnit = 14U;
const uint layerUnit = 15U;
const uint solidDepthUnit = 14U;

// Passes that only turn images into images number their inputs from here.
const uint inputUnit = 12U;

const uint settingsBlock = 0U;
const uint frameBlock = 1U;
const uint lightBlock = 2U;
const uint shadowBlock = 3U;
const uint passBlock = 4U;

const uint instanceStorage = 0U;
const uint materialStorage = 1U;
const uint mapStorage = 2U;
const uint emitterStorage = 3U;
const uint counterStorage = 4U;
const uint rayLogStorage = 5U;
const uint twinStorage = 3U;
