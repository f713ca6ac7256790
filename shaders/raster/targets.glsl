// texelFetch's last argument is the sample of a multisample texture and the level of another, where 0 serves both.
#if MULTISAMPLED
#define VisibilitySampler usampler2DMS
#define DepthSampler sampler2DMS
#define ColorSampler sampler2DMS
const int sampleCount = msaaSamples;
#else
#define VisibilitySampler usampler2D
#define DepthSampler sampler2D
#define ColorSampler sampler2D
const int sampleCount = 1;
#endif
