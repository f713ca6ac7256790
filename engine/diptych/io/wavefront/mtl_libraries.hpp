#pragma once

#include <set>

#include "diptych/io/files/resolver.hpp"
#include "diptych/io/wavefront/mtl_file.hpp"
#include "diptych/io/wavefront/obj_names.hpp"
#include "diptych/scene/model.hpp"

namespace diptych {

/// Reads the MTL files that an OBJ file names, and finds its materials in them. It tells `model` of the files, and of
/// all that is amiss.
class MtlLibraries {
public:
    MtlLibraries(const ObjNames& names, const Exporter& exporter, Resolver& resolver, Model& model);

    /// Null if there is none.
    const MtlMaterial* definitionOf(const Mention& mention);
    /// Null unless the libraries define just one.
    [[nodiscard]] const MtlMaterial* onlyDefinition() const {
        return definitions_.size() == 1 ? definitions_.data() : nullptr;
    }

private:
    void readLibraries(const Mention& mention);
    void readLibrary(std::string_view written, const fs::path& found);
    void readNamesake();
    void indexDefinitions();

    Exporter exporter_;
    Resolver& resolver_;
    Model& model_;
    std::string name_;
    std::vector<MtlMaterial> definitions_;
    std::map<std::string, const MtlMaterial*> byName_;
    std::map<std::string, const MtlMaterial*> byLooseName_;
    std::set<std::string> libraryKeys_;
};

}  // namespace diptych
