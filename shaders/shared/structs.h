// Valid as C++ and as GLSL. Each vec3 is followed by a scalar, so that C++, std140 and std430 agree on the layout.
// "Stage" space is the world, moved to Stage::origin.

const uint instanceHasOneMaterial = 1U;
const uint instanceIsMirrored = 2U;
const uint instanceIsSphere = 4U;

// The triangle number that stands for an exact sphere.
const uint exactSphere = 0xffffffffU;

struct GpuInstance {
    mat3x4 stageFromMesh;  // Rows: multiply with the point on the left.
    mat3x4 meshFromStage;
    uint firstVertex;
    uint firstTriangle;
    uint firstMaterial;
    uint flags;
    uint object;
    uint firstRank;  // Of two coincident triangles, the one with the higher firstRank + triangle shows.
    uvec2 unused;
};

// Beside a triangle's number in the tracer's leaves: the axis of its normal's largest component, unless that is X,
// and whether another face stands for its back.
const uint leafFacesY = 1U << 29U;
const uint leafFacesZ = 1U << 30U;
const uint leafHasTwin = 1U << 31U;
const uint leafNumberMask = leafFacesY - 1U;

// As MapSlot.
const uint diffuseSlot = 0U;
const uint specularSlot = 1U;
const uint emissionSlot = 2U;
const uint shininessSlot = 3U;
const uint roughnessSlot = 4U;
const uint metallicSlot = 5U;
const uint opacitySlot = 6U;
const uint bumpSlot = 7U;

const uint materialIsThin = 1U << 8U;
const uint materialIsCutout = 1U << 9U;
const uint materialHasRoughness = 1U << 10U;
const uint materialHasShininess = 1U << 11U;
const uint materialUsesVertexColors = 1U << 12U;

struct GpuMaterial {
    vec3 diffuse;
    float shininess;
    vec3 specular;
    float roughness;
    vec3 emission;
    float emitterDensity;  // The chance, for each unit of area, that light sampling picks a point on it.
    vec3 reflection;
    float metallic;
    vec3 transmission;
    float ior;
    float opacity;
    uint flags;  // The low byte has a bit for each slot with a map.
    uint firstMap;
    uint unused;
};

const uint mapClamps = 1U;
const uint mapIsSharp = 2U;
const uint mapHoldsSlopes = 4U;

struct GpuMap {
    vec4 channel;  // Its dot product with a texel gives a map of one number.
    vec2 scale;
    vec2 offset;
    vec2 size;
    float base;
    float gain;
    uint array;
    float layer;
    uint flags;
    float strength;
    ivec2 tiles;     // The columns and rows of a set of UDIM tiles, or 0.
    uint firstTile;  // Each tile has a map of its own.
    uint unused;
};

// As LightType.
const int pointLight = 0;
const int directionalLight = 1;
const int spotLight = 2;
const int rectLight = 3;
const int headLight = 4;
const int panelLight = 5;
const int glowLight = 6;

const int mostLights = 256;
const int mostShadows = 8;

struct GpuLight {
    vec3 position;
    int type;
    vec3 direction;
    float radius;  // A directional light's is at distance 1.
    vec3 intensity;
    int shadow;  // Its layer of the shadow maps, or -1.
    vec4 shape;  // Rectangle: half its width as a vector, and half its height. Spot: the cosines of its edge and core.
};

// A directional light has a map of the whole stage, and may have finer ones around what the camera looks at.
const int mostSunMaps = 4;

struct GpuShadow {
    mat3x4 lightFromStage;      // For a directional light: Z points to it.
    vec4 windows[mostSunMaps];  // From coarse to fine: the middle of a map in that space, and half its width, or 0.
    vec4 depthRanges;
    vec4 widestFilters;  // The radius of the widest penumbra that each map gives.
    ivec4 layers;
    float nearPlane;  // For any other light.
    float unusedX;
    vec2 unusedYZ;
};

const int shadowFaceSize = 1024;
// In texels, where nothing else is said.
const float widestFilter = 40.0F;

struct GpuEmitter {
    uint instance;
    uint triangle;
    float cumulative;
};

struct GpuFrame {
    mat4 environmentFromStage;
    mat4 inspectedFromStage;  // The clip space of the camera that a frustum view looks at.
    vec4 inspectedEye;
    vec4 sectionPlane;  // What lies on its negative side is cut away.

    // The ray through a point of the picture is linear in its distance, in pixels, from the picture's centre.
    vec3 rayOrigin;
    float nearPlane;
    vec3 rayOriginStepX;
    float farPlane;
    vec3 rayOriginStepY;
    float pixelWidth;  // In a parallel view; otherwise 0.
    vec3 rayDirection;
    float pixelAngle;  // In perspective; otherwise 0.
    vec3 rayDirectionStepX;
    float lensRadius;
    vec3 rayDirectionStepY;
    float focusDepth;

    vec3 eye;
    int lightCount;
    vec3 forward;
    float skyLuminance;  // What the environment gives a white floor.
    vec3 up;
    float groundHeight;
    vec3 center;
    float radius;
    vec3 environmentScale;  // A uniform environment's radiance; otherwise the panorama's strength.
    uint topRoot;           // The first node of the tree over the instances.
    ivec2 pictureSize;
    ivec2 regionOffset;
    ivec2 regionSize;
    vec2 depthToClip;  // Clip z over w is x + y * (1 / depth) in perspective, and x + y * depth otherwise.
    ivec3 unused;
    int emitterCount;
};

struct GpuCounters {
    uint rays;
    uint nodes;
    uint triangles;
    uint unfinished;  // Traversals that the driver's loop limit ended early.
};

// As RayKind.
const uint cameraRayKind = 0U;
const uint shadowRayKind = 1U;
const uint reflectedRayKind = 2U;
const uint refractedRayKind = 3U;
const uint diffuseRayKind = 4U;
const uint throughRayKind = 5U;

const uint mostLoggedRays = 512U;

struct GpuLoggedRay {
    vec3 start;
    uint kind;
    vec3 end;
    uint hit;
};

const int glossyLevels = 5;
const int msaaSamples = 4;
// A work group of the tracers and the denoiser takes a square of pixels with this side.
const int tileSide = 8;

// Surfaces closer together than this share of their distance count as coincident, in every renderer.
const float coincidence = 2e-6F;

// The farthest, in pixels, that ambient occlusion looks. Tiles of a large picture overlap by more.
const int occlusionReach = 160;
