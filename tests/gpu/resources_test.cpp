#include <cmath>
#include <set>

#include "diptych/core/embedded.hpp"
#include "diptych/gl/state.hpp"
#include "diptych/prepare/array_plan.hpp"
#include "diptych/renderer/state.hpp"
#include "support/gpu.hpp"
#include "support/programs.hpp"

namespace diptych::test {
namespace {

constexpr ArrayLimits limits{6, 16384, 2048, 3.7e8, 1.1e9};

TEST(TextureArrays, KeepExactSizesWhileThereAreFew) {
    const std::vector<TextureShape> shapes{
        {{33, 7}, true}, {{512, 256}, true}, {{33, 7}, false}, {{16384, 16384}, true}, {{16384, 16384}, true}};
    const std::vector<ArrayPlan> plans = planArrays(shapes, limits);
    EXPECT_EQ(plans.size(), 5U);
    for (const ArrayPlan& plan : plans) EXPECT_EQ(plan.shape.size, shapes[plan.textures.at(0)].size);
}

TEST(TextureArrays, HoldAnyMixWithinTheLimitsAndShrinkOnlyWhatMustBe) {
    Random random(1);
    for (const int largest : {2048, 20'000}) {
        std::vector<TextureShape> shapes(300);
        for (TextureShape& shape : shapes)
            shape = {ivec2(pow(dvec3(largest), random.point(0, 1))), random.below(2) == 0};
        const std::vector<ArrayPlan> plans = planArrays(shapes, limits);
        EXPECT_LE(plans.size(), limits.arrays);
        std::set<std::size_t> placed;
        bool isAnyShrunk = false;
        for (const ArrayPlan& plan : plans) {
            EXPECT_LE(1.0 * plan.shape.size.x * plan.shape.size.y * plan.textures.size(), limits.texelsInArray);
            for (const std::size_t index : plan.textures) {
                EXPECT_TRUE(placed.insert(index).second);
                EXPECT_EQ(shapes[index].isSrgb, plan.shape.isSrgb);
                isAnyShrunk = isAnyShrunk || any(lessThan(plan.shape.size, shapes[index].size));
            }
        }
        EXPECT_EQ(placed.size(), shapes.size());
        EXPECT_EQ(isAnyShrunk, largest > limits.side);
    }
}

TEST(TextureArrays, AnOversizedTextureIsScaledDownWithAWarning) {
    Scene scene;
    addSquare(scene,
              withMap({.diffuse = vec3(1)}, MapSlot::Diffuse,
                      paint({gl::limit(GL_MAX_TEXTURE_SIZE) + 2, 1}, [](int, int) { return Rgba8(0, 255, 0, 255); })));
    Settings settings = frontView(2);
    settings.pass = Pass::Albedo;
    EXPECT_CLOSE(meanOf(render(scene, settings)), dvec3(0, 1, 0), 1e-3);
    EXPECT_THAT(renderer().warning(), testing::HasSubstr("scaled down"));
}

TEST(LargeScenes, ThreeMillionTrianglesDrawAlikeInBothRenderers) {
    // More than fit a storage block of the guaranteed 128 MiB.
    Scene scene;
    scene.add(std::make_shared<Model>(
        Model{.mesh = std::make_shared<Mesh>(makeShape(Shape::Sphere, 220)), .materials = {Material()}}));
    ASSERT_GT(scene.objects[0].model->mesh->triangles.size(), 3'000'000U);
    for (const auto& [kind, tuning] : {std::pair(RendererKind::Raster, Tuning::Gpu),
                                       {RendererKind::Raster, Tuning::Software},
                                       {RendererKind::Whitted, Tuning::Auto}}) {
        Settings settings = frontView(32);
        settings.tuning = tuning;
        settings.pass = Pass::Normal;
        settings.renderer = kind;
        const Image normals = render(scene, settings);
        for (int y = 1; y < 31; ++y) {
            const dvec2 point = centerOf(normals, 16, y);
            EXPECT_CLOSE(normals.at(16, y), dvec3(point, std::sqrt(1 - dot(point, point))), 2e-3);
        }
    }
}

/// Sums `weightOf(index)` over a program's active resources of one kind that `stage` uses.
GLint countResources(GLuint program, GLenum interface, GLenum stage, const std::function<GLint(GLuint)>& weightOf) {
    GLint count = 0;
    GLint total = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    for (GLint index = 0; index < count; ++index) {
        GLint isUsed = 0;
        glGetProgramResourceiv(program, interface, index, 1, &stage, 1, nullptr, &isUsed);
        total += isUsed != 0 ? weightOf(index) : 0;
    }
    return total;
}

void expectWithinMinimums(GLuint program) {
    const auto property = [&](GLenum interface, GLuint index, GLenum name) {
        GLint value = 0;
        glGetProgramResourceiv(program, interface, index, 1, &name, 1, nullptr, &value);
        return value;
    };
    const auto ofTypes = [&](const std::set<GLint>& types) {
        return [&property, types](GLuint index) {
            return types.contains(property(GL_UNIFORM, index, GL_TYPE)) ? property(GL_UNIFORM, index, GL_ARRAY_SIZE)
                                                                        : 0;
        };
    };
    const std::set<GLint> samplers{GL_SAMPLER_2D,
                                   GL_SAMPLER_2D_ARRAY,
                                   GL_SAMPLER_2D_MULTISAMPLE,
                                   GL_UNSIGNED_INT_SAMPLER_2D,
                                   GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE,
                                   GL_UNSIGNED_INT_SAMPLER_BUFFER};
    const auto largeBlocks = [&](GLuint index) {
        return property(GL_UNIFORM_BLOCK, index, GL_BUFFER_DATA_SIZE) > 16384 ? 1 : 0;
    };
    for (const GLenum stage :
         {GL_REFERENCED_BY_VERTEX_SHADER, GL_REFERENCED_BY_FRAGMENT_SHADER, GL_REFERENCED_BY_COMPUTE_SHADER}) {
        const GLint most = stage == GL_REFERENCED_BY_VERTEX_SHADER ? 0 : 8;
        EXPECT_LE(countResources(program, GL_UNIFORM, stage, ofTypes(samplers)), 16);
        EXPECT_LE(countResources(program, GL_UNIFORM, stage, ofTypes({GL_IMAGE_2D})), most);
        EXPECT_LE(countResources(program, GL_SHADER_STORAGE_BLOCK, stage, [](GLuint) { return 1; }), most);
        EXPECT_LE(countResources(program, GL_UNIFORM_BLOCK, stage, [](GLuint) { return 1; }), 12);
        EXPECT_EQ(countResources(program, GL_UNIFORM_BLOCK, stage, largeBlocks), 0);
    }
    // Images, storage blocks and fragment outputs also count together.
    EXPECT_LE(
        countResources(program, GL_SHADER_STORAGE_BLOCK, GL_REFERENCED_BY_FRAGMENT_SHADER, [](GLuint) { return 1; }) +
            2,
        8);
}

TEST(Programs, KeepToWhatOpenGl45Guarantees) {
    Renderer own;
    compileEveryProgram(own);
    std::set<std::string> compiled;
    for (const auto& entry : own.state().shaders->library->programs()) {
        SCOPED_TRACE(entry->files.back());
        expectWithinMinimums(entry->program.id());
        for (const gl::ShaderStage& stage : entry->stages) compiled.insert(stage.files.begin(), stage.files.end());
    }
    for (const EmbeddedFile& file : embeddedShaders())
        EXPECT_TRUE(compiled.contains(std::string(file.name))) << file.name << " is in no program";
}

std::size_t countObjects() {
    std::size_t count = 0;
    for (GLuint name = 1; name < 100'000; ++name) {
        count += glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name) + glIsFramebuffer(name) + glIsQuery(name);
        // A driver may hold on to the last program that it ran, after it was deleted.
        GLint isDeleted = GL_TRUE;
        if (glIsProgram(name) == GL_TRUE) glGetProgramiv(name, GL_DELETE_STATUS, &isDeleted);
        if (glIsShader(name) == GL_TRUE) glGetShaderiv(name, GL_DELETE_STATUS, &isDeleted);
        count += isDeleted == GL_TRUE ? 0 : 1;
    }
    return count;
}

TEST(Leaks, TwoHundredModelsInARowLeaveNothingBehind) {
    const std::size_t before = countObjects();
    std::vector<std::weak_ptr<const void>> loaded;
    {
        Renderer own;
        std::size_t settled = 0;
        for (int round = 0; round < 200; ++round) {
            Document document = openDocument(sourcePath("tests/data/obj/kd-tints-map/model.obj"));
            loaded.insert(loaded.end(),
                          {document.scene.objects[0].model->mesh, document.scene.materials[0].maps[0].texture});
            own.render(document.scene, {.renderer = directRenderers.at(round % 2),
                                        .pass = Pass::Albedo,
                                        .draw = Draw::Edges,
                                        .resolution = {8, 8}});
            if (round == 1) settled = countObjects();
        }
        EXPECT_EQ(countObjects(), settled);
        EXPECT_EQ(std::ranges::count(loaded, false, &std::weak_ptr<const void>::expired), 2);
    }
    EXPECT_EQ(countObjects(), before);
}

/// Changes one piece of the caller's state, and reads it.
struct Oddity {
    GLenum name;
    std::function<void(bool isOdd)> set;
};

std::vector<Oddity> oddities(GLuint buffer) {
    std::vector<Oddity> all{
        {GL_SCISSOR_BOX, [](bool odd) { glScissor(0, 0, odd ? 1 : 99, 1); }},
        {GL_VIEWPORT, [](bool odd) { glViewport(odd ? 1 : 0, 2, 3, 4); }},
        {GL_DEPTH_FUNC, [](bool odd) { glDepthFunc(odd ? GL_NEVER : GL_LESS); }},
        {GL_DEPTH_RANGE, [](bool odd) { glDepthRange(odd ? 1 : 0, odd ? 0 : 1); }},
        {GL_CLIP_ORIGIN, [](bool odd) { glClipControl(odd ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE); }},
        {GL_POLYGON_MODE, [](bool odd) { glPolygonMode(GL_FRONT_AND_BACK, odd ? GL_LINE : GL_FILL); }},
        {GL_POLYGON_OFFSET_FACTOR, [](bool odd) { glPolygonOffset(odd ? 7 : 0, 0); }},
        {GL_POINT_SIZE, [](bool odd) { glPointSize(odd ? 9 : 1); }},
        {GL_LINE_WIDTH, [](bool odd) { glLineWidth(odd ? 0.25F : 1); }},
        {GL_LOGIC_OP_MODE, [](bool odd) { glLogicOp(odd ? GL_CLEAR : GL_COPY); }},
        {GL_SAMPLE_COVERAGE_VALUE, [](bool odd) { glSampleCoverage(odd ? 0 : 1, GL_FALSE); }},
        {GL_COLOR_WRITEMASK, [](bool odd) { glColorMask(!odd, GL_TRUE, GL_TRUE, GL_TRUE); }},
        {GL_FRONT_FACE, [](bool odd) { glFrontFace(odd ? GL_CW : GL_CCW); }},
        {GL_MIN_SAMPLE_SHADING_VALUE, [](bool odd) { glMinSampleShading(odd ? 0.5F : 0); }},
        {GL_DRAW_INDIRECT_BUFFER_BINDING, [=](bool odd) { glBindBuffer(GL_DRAW_INDIRECT_BUFFER, odd ? buffer : 0); }},
        {GL_QUERY_BUFFER_BINDING, [=](bool odd) { glBindBuffer(GL_QUERY_BUFFER, odd ? buffer : 0); }},
        {GL_PIXEL_PACK_BUFFER_BINDING, [=](bool odd) { glBindBuffer(GL_PIXEL_PACK_BUFFER, odd ? buffer : 0); }}};
    for (const GLenum name : {GL_SCISSOR_TEST, GL_COLOR_LOGIC_OP, GL_SAMPLE_COVERAGE, GL_CLIP_DISTANCE3, GL_LINE_SMOOTH,
                              GL_RASTERIZER_DISCARD})
        all.push_back({name, [=](bool odd) { gl::setEnabled(name, odd); }});
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SWAP_BYTES, GL_UNPACK_SKIP_PIXELS})
        all.push_back({name, [=](bool odd) { glPixelStorei(name, odd ? 1 : 0); }});
    return all;
}

TEST(OwnContext, TheCallersStateNeitherMattersNorChanges) {
    Scene scene;
    const auto stripes = [](int x, int) { return Rgba8(60 * x, 0, 0, 255); };
    addSquare(scene, withMap({.opacity = 0.5F}, MapSlot::Diffuse, paint({4, 4}, stripes)));
    const Settings settings{.shading = Shading::Blinn, .draw = Draw::Edges, .ambient = vec3(1), .resolution = {16, 16}};
    const gl::Buffer buffer(64);
    const std::vector<Oddity> all = oddities(buffer.id());
    const auto readState = [&] {
        std::vector<vec4> state(all.size(), vec4(0));
        for (std::size_t i = 0; i < all.size(); ++i) glGetFloatv(all[i].name, &state[i].x);
        return state;
    };
    for (const Oddity& oddity : all) oddity.set(true);
    const std::vector<vec4> before = readState();
    const Image amongOddities = render(scene, settings);
    EXPECT_EQ(readState(), before);

    for (const Oddity& oddity : all) oddity.set(false);
    // A new texture is uploaded anew.
    scene.materials[0] = withMap({.opacity = 0.5F}, MapSlot::Diffuse, paint({4, 4}, stripes));
    EXPECT_EQ(amongOddities, render(scene, settings));
    EXPECT_GT(meanOf(amongOddities).r, 0.01);
}

}  // namespace
}  // namespace diptych::test
