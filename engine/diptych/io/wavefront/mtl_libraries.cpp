#include "diptych/io/wavefront/mtl_libraries.hpp"

#include <utility>

#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "diptych/io/files/statements.hpp"

namespace diptych {
namespace {

std::string looseName(std::string_view name) {
    return foldedName(unquoted(beforeComment(name)));
}

}  // namespace

MtlLibraries::MtlLibraries(const ObjNames& names, const Exporter& exporter, Resolver& resolver, Model& model)
    : exporter_(exporter), resolver_(resolver), model_(model), name_(model.path.string()) {
    for (const Mention& library : names.libraries) readLibraries(library);
    const bool namesMaterials = std::ranges::any_of(names.materials, [](const Mention& m) { return !m.text.empty(); });
    if (namesMaterials && definitions_.empty()) readNamesake();
    indexDefinitions();
}

/// A line may name one library with blanks in its name, or several.
void MtlLibraries::readLibraries(const Mention& mention) {
    const std::array folders{model_.path.parent_path()};
    for (const std::string_view whole : {std::string_view(mention.text), beforeComment(mention.text)}) {
        if (const fs::path found = resolver_.find(whole, folders); !found.empty()) return readLibrary(whole, found);
    }
    std::string_view name;
    const std::vector<std::string_view> words = split(beforeComment(mention.text));
    for (const std::string_view& word : words) {
        name = {name.empty() ? word.begin() : name.begin(), word.end()};
        const fs::path found = resolver_.find(name, folders);
        if (found.empty() && &word != &words.back() && !lowerCase(unquoted(name)).ends_with(".mtl")) continue;
        if (found.empty()) {
            model_.report.add({"the material library " + Resolver::describeMiss(name, folders), name_, mention.line});
        }
        readLibrary(std::exchange(name, {}), found);
    }
}

void MtlLibraries::readLibrary(std::string_view written, const fs::path& found) {
    if (!libraryKeys_.insert(found.empty() ? std::string(written) : found.string()).second) return;
    model_.libraries.push_back({std::string(unquoted(written)), found});
    if (found.empty()) return;
    try {
        std::ranges::move(readMtlFile(found, exporter_, model_.report), std::back_inserter(definitions_));
    } catch (const Error& error) {
        model_.report.add({.what = fmt::format("a material library was left out: {}", error.what()), .file = name_});
    }
}

/// People rename an OBJ and its MTL together, which leaves the mtllib line wrong.
void MtlLibraries::readNamesake() {
    const std::string name = unpackedName(model_.path).stem().string() + ".mtl";
    const fs::path found = resolver_.find(name, std::array{model_.path.parent_path()});
    if (found.empty() || libraryKeys_.contains(found.string())) return;
    model_.report.add(
        {.what = fmt::format("materials were taken from {}, which has the model's name", quote(name)), .file = name_});
    readLibrary(name, found);
}

/// The first definition of a name wins, as libraries are searched in order.
void MtlLibraries::indexDefinitions() {
    for (const MtlMaterial& mtl : definitions_) {
        if (!byName_.try_emplace(std::string(unquoted(mtl.name)), &mtl).second) {
            model_.report.add(
                {"a material is defined again, and the first definition was used", mtl.library.string(), mtl.line});
        }
        byLooseName_.try_emplace(looseName(mtl.name), &mtl);
    }
}

const MtlMaterial* MtlLibraries::definitionOf(const Mention& mention) {
    if (mention.line == 0) return nullptr;
    // Comments are tried from the right, since "Paint #2 # glossy" means "Paint #2".
    for (std::string_view name = mention.text;; name = trimmed(name.substr(0, name.rfind('#')))) {
        if (const auto exact = byName_.find(std::string(unquoted(name))); exact != byName_.end()) return exact->second;
        if (name.rfind('#') == std::string_view::npos || !name.substr(0, name.rfind('#')).ends_with(' ')) break;
    }
    if (const auto loose = byLooseName_.find(looseName(mention.text)); loose != byLooseName_.end())
        return loose->second;
    const bool meansNone = mention.text.empty() || mention.text == "(null)" || mention.text == "None";
    if (!meansNone && (!definitions_.empty() || model_.libraries.empty())) {
        model_.report.add({fmt::format("the material {} is in no library, and got the default", quote(mention.text)),
                           name_, mention.line});
    }
    return nullptr;
}

}  // namespace diptych
