#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "common/scene_facts.hpp"
#include "common/terminal.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/document/scene_file.hpp"

namespace diptych {
namespace {

/// Longer lists are for `--json`.
constexpr std::size_t mostListed = 30;

Json referencesJson(std::span<const Reference> references) {
    Json list = Json::array();
    for (const Reference& reference : references) {
        list.push_back(
            {{"name", reference.written}, {"path", reference.found.empty() ? Json() : Json(reference.found.string())}});
    }
    return list;
}

Json toJson(const Document& document, const SceneFacts& facts) {
    const auto point = [&](const dvec3& p) { return facts.bounds.empty() ? Json{0, 0, 0} : Json{p.x, p.y, p.z}; };
    const dvec3 size = facts.bounds.size();
    Json json{{"triangles", facts.triangles},
              {"lines", facts.lines},
              {"points", facts.points},
              {"vertices", facts.vertices},
              {"open_edges", facts.openEdges},
              {"area", facts.area},
              {"bounds", {point(facts.bounds.low), point(facts.bounds.high)}},
              {"size", {size.x, size.y, size.z}},
              {"up", document.settings.up == Up::Y ? "y" : "z"},
              {"exporters", facts.exporters},
              {"objects", document.scene.objects.size()},
              {"lights", document.scene.lights.size()}};
    for (const char* list : {"parts", "materials", "warnings"}) json[list] = Json::array();
    for (const SceneFacts::Part& part : facts.parts)
        json["parts"].push_back({{"name", part.name}, {"triangles", part.triangles}});
    for (const std::size_t index : facts.materials)
        json["materials"].push_back(describeMaterial(document.scene.materials[index]));
    json["libraries"] = referencesJson(facts.libraries);
    json["textures"] = referencesJson(facts.textures);
    for (const Note& note : documentNotes(document)) json["warnings"].push_back(note.text());
    return json;
}

template <class Items, class Describe>
void printList(std::string_view title, const Items& items, std::size_t most, const Describe& describe) {
    if (items.empty()) return;
    printLine("");
    printLine(fmt::format("{} ({})", title, grouped(items.size())));
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) printLine("  " + describe(items[i]));
    if (items.size() > most) printLine(fmt::format("  and {} more; --json lists all", grouped(items.size() - most)));
}

void printText(const Document& document, const SceneFacts& facts) {
    const auto printRow = [](std::string_view name, std::string_view value) {
        printLine(fmt::format("{:<11} {}", name, value));
    };
    for (const auto& [name, value] : facts.summary()) printRow(name, value);
    printRow("Up", document.settings.up == Up::Y ? "Y" : "Z");
    printList("Parts", facts.parts, mostListed, [](const SceneFacts::Part& part) {
        return fmt::format("{}: {} triangles", quote(part.name), grouped(part.triangles));
    });
    printList("Materials", facts.materials, mostListed,
              [&](std::size_t index) { return quote(document.scene.materials[index].name); });
    const auto describe = [](const Reference& reference) {
        return fmt::format("{}: {}", quote(reference.written),
                           reference.found.empty() ? "missing" : reference.found.string());
    };
    printList("Material libraries", facts.libraries, mostListed, describe);
    printList("Textures", facts.textures, facts.textures.size(), describe);
    const std::vector<Note> notes = documentNotes(document);
    printList("Repairs and guesses", notes, notes.size(), [](const Note& note) { return note.text(); });
}

}  // namespace

ExitStatus runInfo(const Arguments& arguments) {
    Progress progress;
    const Document document = openDocument(arguments.files, progress);
    const SceneFacts facts = gatherFacts(document.scene);
    if (arguments.json) {
        printJson(formatJson(toJson(document, facts)));
    } else {
        printText(document, facts);
    }
    return Done;
}

}  // namespace diptych
