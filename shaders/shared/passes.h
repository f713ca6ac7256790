// Valid as C++ and as GLSL. What each kind of pass is told besides its frame, in the uniform block `passBlock`.

// A fragment shader over the whole viewport.
struct GpuScreenPass {
    vec4 sampleOffsets[4];  // xy: each sample's place in the pixel.
    vec2 depthRange;        // The depths that show as white and as nearly black.
    float weight;           // This pass's share of the picture, where supersampling makes several.
    float screenDepth;
};

// Triangles, lines or points.
struct GpuDrawPass {
    vec4 ink;  // With an alpha above 0, it replaces the material's colour; guides are drawn with white.
    vec2 sampleOffset;
    float leastOpacity;  // Fragments with less are dropped.
    float unused;
};

// Beside an instance's own flags: the triangles of a draw have bits that say which are twins.
const uint drawHasTwins = 1U << 16U;

// A kernel over a run of tiles.
struct GpuTilePass {
    mat4 historyFromStage;  // To the denoiser's history: texture coordinates (xy over w), and depth (z).
    vec2 sampleOffset;      // Where in the pixel the sample lies, unless it `jitters`.
    int firstTile;
    int rowStride;  // Rows of tiles are taken this far apart, which spreads cheap and costly ones evenly.
    int sampleIndex;
    int addsFeatures;  // 0 if this sample's features were found ahead of it, by a run with `findsFeaturesOnly`.
    int sampleCount;
    float historyWorth;  // The most samples that the history may count for.
    int spacing;         // Of the denoiser's taps.
    int isLast;
    vec2 unused;
};
