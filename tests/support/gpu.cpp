#include "support/gpu.hpp"

#include <cmath>

#include "diptych/gpu/tables.hpp"
#include "diptych/renderer/resolve.hpp"
#include "diptych/renderer/state.hpp"

namespace diptych::test {
namespace {

void GLAD_API_PTR onMessage(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                            const GLchar* message, const void* /*user*/) {
    // A shader that does not compile throws by itself.
    const bool isFault = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR;
    if (isFault && source != GL_DEBUG_SOURCE_SHADER_COMPILER) ADD_FAILURE() << "OpenGL: " << message;
}

class Driver : public testing::Environment {
public:
    void SetUp() override {
        context = std::make_unique<HeadlessContext>();
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(onMessage, nullptr);
        shared = std::make_unique<Renderer>();
    }
    void TearDown() override {
        shared.reset();
        context.reset();
    }

    std::unique_ptr<HeadlessContext> context;
    std::unique_ptr<Renderer> shared;
};

Driver* const driver = static_cast<Driver*>(testing::AddGlobalTestEnvironment(new Driver));

}  // namespace

Renderer& renderer() {
    return *driver->shared;
}

std::unique_ptr<Renderer> rendererWithWorkers() {
    return std::make_unique<Renderer>([] { return driver->context->makeShared(); });
}

Image render(const Scene& scene, const Settings& settings) {
    Image image = renderer().renderLinear(scene, settings);
    EXPECT_TRUE(std::ranges::all_of(image.pixels(), [](vec4 p) { return std::isfinite(dot(p, vec4(1))); }))
        << "NaN or infinity";
    return image;
}

Settings frontView(int pixels) {
    return {.shading = Shading::Blinn,
            .antialias = Antialias::None,
            .shadows = false,
            .denoise = false,
            .projection = Projection::Orthographic,
            .cameraPosition = dvec3(0, 0, 10),
            .cameraTarget = dvec3(0),
            .orthoHeight = 2,
            .resolution = ivec2(pixels)};
}

vec4 at(const Image& image, double x, double y) {
    const ivec2 pixel((dvec2(x, y) + 1.0) / 2.0 * dvec2(image.size()));
    return image.at(pixel.x, pixel.y);
}

dvec2 centerOf(const Image& image, int x, int y) {
    return (dvec2(x, y) + 0.5) / dvec2(image.size()) * 2.0 - 1.0;
}

dvec3 meanOf(const Image& image) {
    dvec3 sum(0);
    for (const vec4& pixel : image.pixels()) sum += dvec3(pixel);
    return sum / static_cast<double>(image.pixels().size());
}

double rootMeanSquare(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i)
        sum += std::pow(distance(vec3(a.pixels()[i]), vec3(b.pixels()[i])), 2);
    return std::sqrt(sum / (3.0 * a.pixels().size()));
}

double shareDiffering(const Image& a, const Image& b, double tolerance) {
    double count = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i)
        count += distance(a.pixels()[i], b.pixels()[i]) > tolerance ? 1 : 0;
    return count / a.pixels().size();
}

Object& addSquare(Scene& scene, const Material& material, const Transform& transform) {
    static const std::shared_ptr<const Model> square = modelFrom(squareObj);
    Object& object = scene.add(square);
    scene.materials.back() = material;
    object.placement.transform = transform;
    return object;
}

Light frontLight(float intensity) {
    return {.type = LightType::Directional, .direction = {0, 0, -1}, .intensity = vec3(intensity)};
}

Material withMap(Material material, MapSlot slot, Image8 image) {
    material.map(slot).texture = makeTexture("test", std::move(image));
    return material;
}

std::vector<vec4> runGlsl(const Scene& scene, const Settings& settings, const std::string& source, std::size_t count,
                          const std::vector<vec4>& inputs) {
    constexpr std::string_view frameSource = R"(
        layout(local_size_x = 64) in;
        layout(std430, binding = rayLogStorage + 1U) buffer Results { vec4 results[]; };
        layout(std430, binding = counterStorage) readonly buffer Inputs { vec4 inputs[]; };
        vec4 run(uint index);
        void main() { results[gl_GlobalInvocationID.x] = run(gl_GlobalInvocationID.x); }
)";
    renderer().setScene(scene, settings);
    RendererState& state = renderer().state();
    const gl::Commands::Scope scope(state.device.commands);
    state.feed.provide(Extra::Trees, gl::Waits::Yes);
    const std::string name = fmt::format("test-{:x}.comp", std::hash<std::string>()(source));
    renderer().replaceShaders({{name, std::string(frameSource) + source}});

    const Frame frame = state.frameOf(resolveShot(state.packed(), settings, {settings.resolution}));
    bindForShading(frame);
    frame.scene()->bindForTracing();
    const std::size_t groups = (count + 63) / 64;
    const gl::Buffer results(64 * groups * sizeof(vec4));
    const gl::Buffer given(inputs);
    results.bindStorage(rayLogStorage + 1);
    given.bindStorage(counterStorage);
    frame.program({name}).dispatch({groups, 1}, gl::Copies);
    return results.read<vec4>(count);
}

}  // namespace diptych::test
