#include "diptych/io/wavefront/mtl_file.hpp"

#include <tiny_obj_loader.h>

#include <set>
#include <sstream>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/statements.hpp"
#include "diptych/io/files/text.hpp"

namespace diptych {
namespace {

/// Keywords in lower case, and how tinyobjloader spells them.
const std::map<std::string_view, std::string_view> colorKeywords{
    {"kd", "Kd"}, {"ks", "Ks"}, {"ke", "Ke"}, {"tf", "Tf"}, {"kt", "Tf"}};
const std::map<std::string_view, std::string_view> numberKeywords{{"ns", "Ns"}, {"ni", "Ni"}, {"d", "d"},
                                                                  {"pr", "Pr"}, {"pm", "Pm"}, {"illum", "illum"}};
const std::map<std::string_view, MapSlot> mapKeywords{
    {"map_kd", MapSlot::Diffuse},   {"map_ks", MapSlot::Specular},     {"map_ke", MapSlot::Emission},
    {"map_ns", MapSlot::Shininess}, {"map_pr", MapSlot::Roughness},    {"map_pm", MapSlot::Metallic},
    {"map_d", MapSlot::Opacity},    {"map_opacity", MapSlot::Opacity}, {"bump", MapSlot::Bump},
    {"map_bump", MapSlot::Bump},    {"norm", MapSlot::Bump},           {"map_norm", MapSlot::Bump},
    {"map_normal", MapSlot::Bump},  {"map_kn", MapSlot::Bump}};
const std::set<std::string_view> harmlessKeywords{"ka", "map_ka", "sharpness", "ps", "pc", "pcr", "aniso", "anisor"};

/// The map options that take numbers, with the values of those that are left out.
const std::map<std::string_view, std::vector<double>> numberOptions{
    {"-o", {0, 0, 0}}, {"-s", {1, 1, 1}}, {"-t", {0, 0, 0}}, {"-mm", {0, 1}},
    {"-bm", {1}},      {"-boost", {0}},   {"-texres", {0}}};
const std::set<std::string_view> wordOptions{"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"};

std::optional<double> numberIn(std::string_view word) {
    const std::vector<std::string> words = numberWords(word);
    const std::optional<double> value = words.size() == 1 ? parseNumber(words.front()) : std::nullopt;
    return value && std::abs(*value) < limits::coordinate ? value : std::nullopt;
}

std::vector<double> numbersIn(std::span<const std::string> words) {
    std::vector<double> numbers;
    for (const std::string& word : words) {
        const std::optional<double> value = numberIn(word);
        if (!value) throw Error("{} is not a number", quote(word));
        numbers.push_back(*value);
    }
    if (numbers.empty()) throw Error("a value is missing");
    return numbers;
}

dvec3 colorIn(std::string_view arguments) {
    const std::vector<std::string> words = numberWords(arguments);
    const bool isXyz = !words.empty() && lowerCase(words.front()) == "xyz";
    const std::vector<double> numbers = numbersIn(std::span(words).subspan(isXyz ? 1 : 0));
    if (numbers.size() == 2) throw Error("a colour needs one number or three");
    const dvec3 color = numbers.size() == 1 ? dvec3(numbers[0]) : dvec3(numbers[0], numbers[1], numbers[2]);
    // IEC 61966-2-1.
    const dmat3 rgbFromXyz(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570);
    return isXyz ? rgbFromXyz * color : color;
}

/// tinyobjloader needs options before the name, each with all of its numbers, so they are put in that form.
MtlMap mapIn(std::string_view arguments) {
    const std::vector<std::string_view> words = split(arguments);
    std::string options;
    std::string_view name;
    for (std::size_t i = 0; i < words.size();) {
        const std::string_view word = words[i++];
        const std::string option = lowerCase(word);
        if (const auto found = numberOptions.find(option); found != numberOptions.end()) {
            options += option;
            for (const double absent : found->second) {
                // The last word is the name, if there is none yet, even if it looks like a number.
                const bool mayBeValue = i + (name.empty() ? 1 : 0) < words.size();
                const std::optional<double> value = mayBeValue ? numberIn(words[i]) : std::nullopt;
                options += fmt::format(" {} ", value.value_or(absent));
                i += value ? 1U : 0U;
            }
        } else if (wordOptions.contains(option) && i < words.size()) {
            if (option == "-clamp") options += fmt::format("-clamp {} ", lowerCase(words[i]));
            ++i;
        } else if (word.starts_with('#') && !name.empty() && (word.size() == 1 || name.end() + 1 != word.begin())) {
            break;
        } else {
            name = {name.empty() ? word.begin() : name.begin(), word.end()};
        }
    }
    if (name.empty()) throw Error("the map's file name is missing");

    tinyobj::texture_option_t parsed{};
    parsed.scale[0] = parsed.scale[1] = parsed.contrast = parsed.bump_multiplier = 1;
    std::string unused;
    tinyobj::ParseTextureNameAndOption(&unused, &parsed, options.c_str());
    return {.file = std::string(name),
            .options = {.scale = vec2(parsed.scale[0], parsed.scale[1]),
                        .offset = vec2(parsed.origin_offset[0], parsed.origin_offset[1]),
                        .base = static_cast<float>(parsed.brightness),
                        .gain = static_cast<float>(parsed.contrast),
                        .clamp = parsed.clamp},
            .bumpMultiplier = static_cast<float>(parsed.bump_multiplier)};
}

/// Rewrites a library in the one form that tinyobjloader reads rightly, and notes which values are there, since
/// it cannot tell an absent one from zero.
class Tidier {
public:
    Tidier(const fs::path& path, Report& report) : path_(path), report_(report) {}

    std::vector<MtlMaterial> read() {
        const std::string whole = readText(path_, limits::textBytes);
        const std::string_view text = withoutClosingNul(whole);
        if (text.find('\0') != std::string::npos) throw Error("{}: not a text file", path_.string());
        for (Statements statements(text); statements.next();) {
            try {
                read(statements.keyword(), statements.arguments(), statements.line());
            } catch (const Error& error) {
                report_.add({fmt::format("{}, so {} was passed over", error.what(), quote(statements.keyword())),
                             path_.string(), statements.line()});
            }
        }
        std::istringstream stream(tidied_);
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> values;
        tinyobj::LoadMtl(&numbers, &values, &stream, nullptr, nullptr);
        for (std::size_t i = 0; i < materials_.size(); ++i) fill(materials_[i], values[i], given_[i]);
        return std::move(materials_);
    }

private:
    void read(std::string_view keyword, std::string_view arguments, std::size_t line) {
        if (keyword.starts_with('#') || harmlessKeywords.contains(keyword)) return;
        if (keyword == "newmtl") {
            materials_.push_back({.name = std::string(arguments), .library = path_, .line = line});
            given_.emplace_back();
            tidied_ += fmt::format("newmtl {}\n", materials_.size());
        } else if (materials_.empty()) {
            throw Error("no newmtl comes before it");
        } else if (const auto color = colorKeywords.find(keyword); color != colorKeywords.end()) {
            const dvec3 rgb = colorIn(arguments);
            emit(color->second, fmt::format("{} {} {}", rgb.x, rgb.y, rgb.z));
        } else if (const auto number = numberKeywords.find(keyword); number != numberKeywords.end()) {
            if (lowerCase(arguments).starts_with("-halo")) arguments.remove_prefix(5);
            emit(number->second, fmt::format("{}", std::clamp(numbersIn(numberWords(arguments)).front(), -1e9, 1e9)));
        } else if (keyword == "tr") {
            // tinyobjloader would fold it into d.
            materials_.back().tr = numbersIn(numberWords(arguments)).front();
        } else if (const auto slot = mapKeywords.find(keyword); slot != mapKeywords.end()) {
            readMap(slot->second, keyword, arguments, line);
        } else {
            throw Error("it is not supported");
        }
    }

    void readMap(MapSlot slot, std::string_view keyword, std::string_view arguments, std::size_t line) {
        // Exporters write the keyword alone for a map that is not set.
        if (beforeComment(arguments).empty()) return;
        MtlMap map = mapIn(arguments);
        map.line = line;
        map.isNormalMap = slot == MapSlot::Bump && !keyword.ends_with("bump");
        std::optional<MtlMap>& current = materials_.back().maps.at(static_cast<std::size_t>(slot));
        if (!current || map.isNormalMap || !current->isNormalMap) current = std::move(map);
    }

    void emit(std::string_view keyword, std::string_view values) {
        given_.back().insert(keyword);
        tidied_ += fmt::format("{} {}\n", keyword, values);
    }

    static void fill(MtlMaterial& material, const tinyobj::material_t& values,
                     const std::set<std::string_view>& given) {
        const auto color = [&](std::string_view keyword, std::span<const double, 3> rgb) {
            return given.contains(keyword) ? std::optional(max(vec3(rgb[0], rgb[1], rgb[2]), 0.0F)) : std::nullopt;
        };
        const auto number = [&](std::string_view keyword, double value) {
            return given.contains(keyword) ? std::optional(static_cast<float>(value)) : std::nullopt;
        };
        material.kd = color("Kd", values.diffuse);
        material.ks = color("Ks", values.specular);
        material.ke = color("Ke", values.emission);
        material.tf = color("Tf", values.transmittance);
        material.ns = number("Ns", values.shininess);
        material.ni = number("Ni", values.ior);
        material.d = number("d", values.dissolve);
        material.pr = number("Pr", values.roughness);
        material.pm = number("Pm", values.metallic);
        if (given.contains("illum")) material.illum = values.illum;
    }

    const fs::path& path_;
    Report& report_;
    std::vector<MtlMaterial> materials_;
    std::vector<std::set<std::string_view>> given_;
    std::string tidied_;
};

}  // namespace

std::vector<MtlMaterial> readMtlFile(const fs::path& path, Report& report) {
    return Tidier(path, report).read();
}

}  // namespace diptych
