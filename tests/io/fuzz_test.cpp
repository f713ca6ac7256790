// Mutates the sample files, which must then load whole or be refused with an Error. CI runs it under the sanitizers.
// DIPTYCH_FUZZ_ROUNDS and DIPTYCH_FUZZ_SEED make a longer or another run.
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>

#include "diptych/bvh/triangles.hpp"
#include "diptych/io/document/scene_file.hpp"
#include "diptych/scene/camera.hpp"
#include "diptych/scene/stager.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

int fromEnvironment(const char* name, int usual) {
    const char* const value = std::getenv(name);
    return value != nullptr ? std::stoi(value) : usual;
}

std::string mutated(std::string text, const std::string& other, Random& random) {
    static const std::vector<std::string> pieces{"\n",
                                                 " ",
                                                 "\\\n",
                                                 "/",
                                                 "//",
                                                 "-",
                                                 "#",
                                                 "\"",
                                                 ",",
                                                 "0",
                                                 "-1",
                                                 "1e38",
                                                 "1e-40",
                                                 "nan",
                                                 "999999999",
                                                 "1e15",
                                                 "\r",
                                                 "\xFF\xFE",
                                                 "\nf 1 2 3 4 1 2",
                                                 "\nl 1 2",
                                                 "\np -1",
                                                 "\ns 7",
                                                 "\ng",
                                                 "\nusemtl",
                                                 "\nv 1 1 1 9 9 9",
                                                 "\nvn 0 0 0",
                                                 "\nillum 7",
                                                 " -s",
                                                 " -mm 1e9",
                                                 "\n#MRGB ff00ff00",
                                                 "null",
                                                 "[]",
                                                 "{}",
                                                 "true",
                                                 " /* a */ ",
                                                 " // b\n"};
    for (std::size_t edits = 1 + random.below(3); edits > 0 && !text.empty(); --edits) {
        const std::size_t at = random.below(text.size());
        const std::size_t digit = std::min(text.find_first_of("0123456789", at), text.size());
        switch (random.below(6)) {
            case 0: text[at] = static_cast<char>(random.below(256)); break;
            case 1: text.erase(at, random.below(4) == 0 ? text.size() : random.below(12)); break;
            case 2: text.insert(at, other.substr(random.below(other.size()), random.below(60))); break;
            case 3: text.insert(at, pieces[random.below(pieces.size())]); break;
            default: text.replace(digit, 1, pieces[random.below(pieces.size())]);
        }
    }
    return text;
}

void expectSound(const Document& document) {
    const Stage stage = Stager().stage(document.scene, document.settings);
    for (const Instance& instance : stage.instances) {
        const Mesh& mesh = *instance.mesh;
        ASSERT_EQ(mesh.edgeFlags.size(), mesh.triangles.size());
        ASSERT_EQ(mesh.sections.back().triangles.end(), mesh.triangles.size());
        for (const Vertex& vertex : mesh.vertices) {
            ASSERT_TRUE(std::isfinite(dot(vertex.position, vec3(1)) + vertex.uv.x + vertex.uv.y));
            ASSERT_LT(instance.materialOf({.material = vertex.material}), stage.materials.size());
        }
        for (const uvec3& corners : mesh.triangles) ASSERT_NE(mesh.vertices.at(maxComponent(corners)).normal, noNormal);
        if (mesh.triangles.size() > 100) continue;
        const auto triangleAt = [&](std::size_t i) {
            return TriangleCorners{mesh.corner(i, 0), mesh.corner(i, 1), mesh.corner(i, 2)};
        };
        ASSERT_GE(buildTriangleTree(mesh.triangles.size(), triangleAt).order.size(), mesh.triangles.size());
    }
    ASSERT_TRUE(std::isfinite(determinant(makeCamera(document.settings, stage.bounds, 1).clipFromWorld())));
    const std::string saved = formatScene(document, "/");
    Progress progress;
    SceneInputs inputs("/", progress);
    const auto reopen = [&] {
        EXPECT_EQ(parseScene(saved, "saved", inputs).scene.annotations.comments.size(),
                  document.scene.annotations.comments.size());
    };
    EXPECT_EQ(errorOf(reopen), "") << saved;
}

TEST(Fuzz, MutatedFilesLoadWholeOrAreRefused) {
    const Folder folder;
    fs::copy(sourcePath("tests/data"), folder.path(), fs::copy_options::recursive);
    std::vector<std::pair<fs::path, fs::path>> targets;  // what to mutate, and what to open
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "obj")) {
        const fs::path model = entry.path().parent_path() / "model.obj";
        if (entry.is_regular_file() && extensionOf(entry) != ".json" && fs::exists(model))
            targets.emplace_back(entry, model);
    }
    std::ranges::sort(targets);
    targets.resize(targets.size() * 5 / 4, {folder / "scenes/version-1.json", folder / "scenes/version-1.json"});

    Random random(fromEnvironment("DIPTYCH_FUZZ_SEED", 1));
    const int rounds = fromEnvironment("DIPTYCH_FUZZ_ROUNDS", 3000);
    int refused = 0;
    for (int round = 0; round < rounds && !HasFailure(); ++round) {
        const auto& target = targets[random.below(targets.size())];
        const std::string original = contentsOf(target.first);
        const std::string text = mutated(original, contentsOf(targets[random.below(targets.size())].first), random);
        SCOPED_TRACE(target.first.string() + ": " + testing::PrintToString(text));
        writeFile(target.first, text);
        const std::string error = errorOf([&] { expectSound(openDocument(target.second)); });
        EXPECT_EQ(error.find('\n'), std::string::npos);
        refused += error.empty() ? 0 : 1;
        writeFile(target.first, original);
    }
    // Both outcomes must be common, or the mutations test little.
    EXPECT_GT(refused, rounds / 10);
    EXPECT_LT(refused, rounds * 9 / 10);
}

}  // namespace
}  // namespace diptych::test
