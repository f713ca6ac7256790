#include "diptych/io/wavefront/obj_file.hpp"

#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <array>
#include <utility>

#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/text.hpp"

namespace diptych {
namespace {

/// Parsing's share of the time that a model takes to load.
constexpr double parsingShare = 0.7;

void refuseOtherFormats(std::string_view start, const std::string& name) {
    using Signature = std::pair<std::string_view, std::string_view>;
    constexpr auto signatures = std::to_array<Signature>({
        {"ply\n", "a PLY file"},
        {"solid ", "an STL file"},
        {"glTF", "a glTF file"},
        {"OFF\n", "an OFF file"},
        {"Kaydara FBX", "an FBX file"},
        {"; FBX", "an FBX file"},
        {"BLENDER", "a Blender file"},
        {"PK\x03\x04", "a ZIP archive"},
        {"\x1f\x8b", "a gzip archive"},
        {"\x89PNG", "a PNG image"},
        {"\xff\xd8\xff", "a JPEG image"},
        {"\x64\x86", "a compiler's object file"},
        {"version https://git-lfs", "a Git LFS pointer"},
        {"<", "a web page or XML"},
        {"{", "JSON (a scene file's name ends in .json)"},
        {"newmtl ", "a material library"},
    });
    for (const auto& [signature, format] : signatures) {
        if (start.starts_with(signature)) throw Error("{}:1: this is {}, not a Wavefront OBJ file", name, format);
    }
}

class Joiner {
public:
    Joiner(ObjFile& file, Report& report) : file_(file), report_(report) {}

    void add(ObjBlock block) {
        if (!block.failure.what.empty()) throw Error("{}", placed(block.failure).text());
        for (const Note& note : block.report.notes()) report_.add(placed(note));
        for (ObjElement& element : block.elements) {
            element.line += static_cast<uint>(lineCount_);
            triangleCount_ += element.kind == ObjElementKind::Face ? element.cornerCount - 2U : 0;
        }
        for (ObjState& state : block.states) state.line += lineCount_;
        for (const PositionRun& run : std::exchange(block.positionRuns, {}))
            file_.positionRuns.push_back({file_.positions.size() + run.firstPosition, lineCount_ + run.firstLine});
        lineCount_ += block.lineCount;

        const ivec3 before(file_.positions.size(), file_.uvs.size(), file_.normals.size());
        for (const std::size_t entry : block.relative) {
            int& index = block.corners[entry / 3][static_cast<int>(entry % 3)];
            index += before[static_cast<int>(entry % 3)];
            // One that reaches back past the first stays negative, and so out of range.
            if (index <= 0) --index;
        }
        block.relative = std::vector<std::size_t>();
        if (!block.colors.empty()) colors_.resize(file_.positions.size(), vec3(-1));
        moveOnto(colors_, block.colors);
        moveOnto(polypaint_, block.polypaint);
        moveOnto(file_.positions, block.positions);
        moveOnto(file_.uvs, block.uvs);
        moveOnto(file_.normals, block.normals);
        checkLimits();
        file_.blocks.push_back(std::move(block));
    }

    void finishColors() {
        if (colors_.empty() && polypaint_.empty()) return;
        if (colors_.empty() && polypaint_.size() != file_.positions.size()) {
            report_.add({.what = "the #MRGB colours do not match the vertices in number", .file = file_.name});
        }
        file_.colors = std::move(polypaint_);
        file_.colors.resize(file_.positions.size(), Rgba8(255));
        const bool areBytes =
            std::ranges::any_of(colors_, [](const vec3& color) { return maxComponent(color) > 1.001F; });
        if (areBytes) {
            report_.add(
                {.what = "vertex colours go above 1, so were read as bytes", .file = file_.name, .isGuess = true});
        }
        for (std::size_t i = 0; i < colors_.size(); ++i) {
            if (colors_[i].x >= 0) file_.colors[i] = bytesFromUnit(vec4(colors_[i] / (areBytes ? 255.0F : 1.0F), 1));
        }
    }

private:
    template <class T>
    static void moveOnto(std::vector<T>& all, std::vector<T>& some) {
        all.insert(all.end(), some.begin(), some.end());
        some = std::vector<T>();
    }

    [[nodiscard]] Note placed(Note note) const {
        note.file = file_.name;
        note.line += lineCount_;
        return note;
    }

    void checkLimits() const {
        if (triangleCount_ > limits::triangles) {
            throw Error("{}:{}: more triangles than the limit of {}", file_.name, lineCount_, limits::triangles);
        }
        if (file_.positions.size() > limits::vertices ||
            std::max(file_.uvs.size(), file_.normals.size()) > 3 * limits::triangles) {
            throw Error("{}:{}: more vertices than the limit of {}", file_.name, lineCount_, limits::vertices);
        }
    }

    ObjFile& file_;
    Report& report_;
    std::vector<vec3> colors_;
    std::vector<Rgba8> polypaint_;
    std::size_t lineCount_ = 0;
    std::size_t triangleCount_ = 0;
};

}  // namespace

std::size_t ObjFile::lineOf(std::size_t position) const {
    const PositionRun& run =
        *std::prev(std::ranges::upper_bound(positionRuns, position, {}, &PositionRun::firstPosition));
    return run.firstLine + position - run.firstPosition;
}

ObjFile readObjFile(const fs::path& path, Report& report, Progress& progress) {
    ObjFile file{.name = path.string()};
    TextReader reader(path, limits::modelBytes);
    Joiner joiner(file, report);
    bool isFirst = true;
    const auto read = [&](tbb::flow_control& control) {
        std::string text = reader.nextBlock();
        if (isFirst && text.empty()) throw Error("{}: the file is empty", file.name);
        if (std::exchange(isFirst, false)) {
            refuseOtherFormats(text, file.name);
            file.exporter = exporterOf(text);
        }
        if (text.empty()) control.stop();
        progress.report(parsingShare * reader.fractionRead());
        return text;
    };
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(
        2 * static_cast<std::size_t>(tbb::info::default_concurrency()),
        tbb::make_filter<void, std::string>(serial_in_order, read) &
            tbb::make_filter<std::string, ObjBlock>(parallel,
                                                    [](const std::string& text) { return parseObjBlock(text); }) &
            tbb::make_filter<ObjBlock, void>(serial_in_order, [&](ObjBlock block) { joiner.add(std::move(block)); }));
    if (file.positions.empty())
        throw Error("{}: there are no vertices, so this is not a Wavefront OBJ model", file.name);
    joiner.finishColors();
    return file;
}

}  // namespace diptych
