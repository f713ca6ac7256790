#include "diptych/io/wavefront/mtl_file.hpp"

#include <map>
#include <set>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/statements.hpp"
#include "diptych/io/files/text.hpp"

namespace diptych {
namespace {

using M = MtlMaterial;

const std::map<std::string_view, std::optional<vec3> M::*> colorKeywords{
    {"ka", &M::ka}, {"kd", &M::kd}, {"ks", &M::ks}, {"ke", &M::ke}, {"tf", &M::tf}, {"kt", &M::tf}};
const std::map<std::string_view, std::optional<float> M::*> numberKeywords{
    {"ns", &M::ns}, {"ni", &M::ni}, {"d", &M::d}, {"tr", &M::tr}, {"pr", &M::pr}, {"pm", &M::pm}};
const std::map<std::string_view, MapSlot> mapKeywords{
    {"map_kd", MapSlot::Diffuse},   {"map_ks", MapSlot::Specular},     {"map_ke", MapSlot::Emission},
    {"map_ns", MapSlot::Shininess}, {"map_pr", MapSlot::Roughness},    {"map_pm", MapSlot::Metallic},
    {"map_d", MapSlot::Opacity},    {"map_opacity", MapSlot::Opacity}, {"bump", MapSlot::Bump},
    {"map_bump", MapSlot::Bump},    {"norm", MapSlot::Bump},           {"map_norm", MapSlot::Bump},
    {"map_normal", MapSlot::Bump},  {"map_kn", MapSlot::Bump}};
const std::map<std::string_view, std::optional<MtlMap> M::*> spareMapKeywords{
    {"map_ka", &M::ambientMap}, {"refl", &M::reflectionMap}, {"map_refl", &M::reflectionMap}};
/// Written for every material by some programs, and so not worth a note.
const std::set<std::string_view> silentKeywords{"sharpness", "ps", "pc", "pcr", "aniso", "anisor"};

/// The map options that take numbers, with the values of those that are left out.
const std::map<std::string_view, std::vector<double>> numberOptions{
    {"-o", {0, 0, 0}}, {"-s", {1, 1, 1}}, {"-t", {0, 0, 0}}, {"-mm", {0, 1}},
    {"-bm", {1}},      {"-boost", {0}},   {"-texres", {0}}};
const std::set<std::string_view> wordOptions{"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"};
/// The format calls alpha the matte.
const std::map<std::string_view, Channel> channelLetters{{"r", Channel::Red},   {"g", Channel::Green},
                                                         {"b", Channel::Blue},  {"m", Channel::Alpha},
                                                         {"a", Channel::Alpha}, {"l", Channel::Luminance}};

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

float scalarIn(std::string_view arguments) {
    constexpr std::string_view halo = "-halo";
    if (lowerCase(arguments).starts_with(halo)) arguments.remove_prefix(halo.size());
    return static_cast<float>(std::clamp(numbersIn(numberWords(arguments)).front(), -1e9, 1e9));
}

vec3 colorIn(std::string_view arguments) {
    const std::vector<std::string> words = numberWords(arguments);
    const bool isXyz = !words.empty() && lowerCase(words.front()) == "xyz";
    const std::vector<double> numbers = numbersIn(std::span(words).subspan(isXyz ? 1 : 0));
    if (numbers.size() == 2) throw Error("a colour needs one number or three");
    const dvec3 color = numbers.size() == 1 ? dvec3(numbers[0]) : dvec3(numbers[0], numbers[1], numbers[2]);
    // IEC 61966-2-1.
    const dmat3 rgbFromXyz(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570);
    return max(vec3(isXyz ? rgbFromXyz * color : color), 0.0F);
}

void applyOption(std::string_view option, std::span<const double> numbers, MtlMap& map) {
    if (option == "-s") map.options.scale = vec2(numbers[0], numbers[1]);
    if (option == "-o") map.options.offset = vec2(numbers[0], numbers[1]);
    if (option == "-bm") map.bumpMultiplier = static_cast<float>(numbers[0]);
    if (option == "-mm") {
        map.options.base = static_cast<float>(numbers[0]);
        map.options.gain = static_cast<float>(numbers[1]);
    }
}

void applyOption(std::string_view option, std::string_view word, MtlMap& map) {
    if (option == "-clamp") map.options.clamp = word == "on";
    if (option == "-imfchan" && channelLetters.contains(word)) map.options.channel = channelLetters.at(word);
}

/// Options may stand on either side of the file's name, which may hold blanks.
std::optional<MtlMap> mapIn(std::string_view arguments, std::size_t line) {
    // Exporters write the keyword alone for a map that is not set.
    if (beforeComment(arguments).empty()) return std::nullopt;
    const std::vector<std::string_view> words = split(arguments);
    MtlMap map{.line = line};
    std::string_view name;
    for (std::size_t i = 0; i < words.size();) {
        const std::string_view word = words[i++];
        const std::string option = lowerCase(word);
        if (const auto found = numberOptions.find(option); found != numberOptions.end()) {
            std::vector<double> numbers = found->second;
            for (double& number : numbers) {
                // The last word is the name, if there is none yet, even if it looks like a number.
                const bool mayBeValue = i + (name.empty() ? 1 : 0) < words.size();
                const std::optional<double> value = mayBeValue ? numberIn(words[i]) : std::nullopt;
                if (!value) break;
                number = *value;
                ++i;
            }
            applyOption(option, numbers, map);
        } else if (wordOptions.contains(option) && i < words.size()) {
            applyOption(option, lowerCase(words[i++]), map);
        } else if (word.starts_with('#') && !name.empty() && (word.size() == 1 || name.end() + 1 != word.begin())) {
            break;
        } else {
            name = {name.empty() ? word.begin() : name.begin(), word.end()};
        }
    }
    if (name.empty()) throw Error("the map's file name is missing");
    map.file = name;
    return map;
}

void readMap(MapSlot slot, const Statements& statement, MtlMaterial& material) {
    std::optional<MtlMap> map = mapIn(statement.arguments(), statement.line());
    if (!map) return;
    map->isNormalMap = slot == MapSlot::Bump && !statement.keyword().ends_with("bump");
    std::optional<MtlMap>& current = material.maps.at(static_cast<std::size_t>(slot));
    if (!current || map->isNormalMap || !current->isNormalMap) current = std::move(map);
}

/// Returns whether the keyword is known.
bool readStatement(const Statements& statement, std::vector<MtlMaterial>& materials) {
    const std::string_view keyword = statement.keyword();
    const std::string_view arguments = statement.arguments();
    const auto material = [&]() -> MtlMaterial& {
        if (materials.empty()) throw Error("no newmtl comes before it");
        return materials.back();
    };
    if (keyword == "newmtl") {
        materials.push_back({.name = std::string(arguments), .line = statement.line()});
    } else if (const auto color = colorKeywords.find(keyword); color != colorKeywords.end()) {
        material().*color->second = colorIn(arguments);
    } else if (const auto number = numberKeywords.find(keyword); number != numberKeywords.end()) {
        material().*number->second = scalarIn(arguments);
    } else if (const auto slot = mapKeywords.find(keyword); slot != mapKeywords.end()) {
        readMap(slot->second, statement, material());
    } else if (const auto spare = spareMapKeywords.find(keyword); spare != spareMapKeywords.end()) {
        material().*spare->second = mapIn(arguments, statement.line());
    } else if (keyword == "illum") {
        material().illum = static_cast<int>(scalarIn(arguments));
    } else if (keyword == "interpolatemode") {
        material().isSharp = lowerCase(arguments).starts_with("nearest");
    } else {
        return keyword.starts_with('#') || silentKeywords.contains(keyword);
    }
    return true;
}

/// Programs disagree on which way `Tr` runs, but each keeps to one. Most materials are solid, so a `Tr` at either end
/// of its range votes for the way that makes it so; one beside `d` votes for the way in which the two agree.
bool trIsOpacityIn(std::span<const MtlMaterial> materials) {
    int votes = 0;
    for (const MtlMaterial& material : materials) {
        if (!material.tr) continue;
        const float opacity = material.d.value_or(1);
        votes += std::abs(*material.tr - opacity) < 0.001F ? 1 : 0;
        votes -= std::abs(1 - *material.tr - opacity) < 0.001F ? 1 : 0;
    }
    return votes > 0;
}

}  // namespace

const std::optional<MtlMap>& MtlMaterial::mapFor(MapSlot slot) const {
    if (map(slot)) return map(slot);
    if (slot == MapSlot::Diffuse) return ambientMap;
    if (slot == MapSlot::Metallic && exporter.dialect == MtlDialect::Principled) return reflectionMap;
    return map(slot);
}

std::vector<MtlMaterial> readMtlFile(const fs::path& path, const Exporter& modelExporter, Report& report) {
    const std::string whole = readText(path, limits::textBytes);
    const std::string_view text = withoutClosingNul(whole);
    if (text.find('\0') != std::string::npos) throw Error("{}: not a text file", path.string());
    std::vector<MtlMaterial> materials;
    for (Statements statements(text); statements.next();) {
        const std::string_view keyword = statements.keyword();
        try {
            if (readStatement(statements, materials)) continue;
            report.add({.what = fmt::format("the unknown statement {} was passed over", quote(keyword)),
                        .file = path.string(),
                        .line = statements.line(),
                        .isGuess = seemsHarmless(keyword)});
        } catch (const Error& error) {
            report.add({fmt::format("{}, so {} was passed over", error.what(), quote(keyword)), path.string(),
                        statements.line()});
        }
    }
    const Exporter exporter = libraryExporter(exporterOf(text), modelExporter);
    const bool trIsOpacity = trIsOpacityIn(materials);
    for (MtlMaterial& material : materials) {
        material.library = path;
        material.exporter = exporter;
        material.trIsOpacity = trIsOpacity;
    }
    return materials;
}

}  // namespace diptych
