#pragma once

#include <map>
#include <unordered_map>

#include "diptych/scene/model.hpp"

namespace diptych {

/// Finds models' parts and materials by name. The models must outlive it.
class NameIndex {
public:
    std::optional<uint> part(const Model& model, std::string_view name) {
        return find(parts_[&model], model.mesh->parts, name, std::identity());
    }
    std::optional<uint> material(const Model& model, std::string_view name) {
        return find(materials_[&model], model.materials, name, &Material::name);
    }

private:
    using Numbers = std::unordered_map<std::string_view, uint>;

    /// Fills `numbers` on first use, since most scenes name nothing.
    template <class Item, class NameOf>
    static std::optional<uint> find(Numbers& numbers, const std::vector<Item>& items, std::string_view name,
                                    NameOf nameOf) {
        if (numbers.empty()) {
            numbers.reserve(items.size());
            for (uint number = 0; const Item& item : items) numbers.try_emplace(std::invoke(nameOf, item), number++);
        }
        const auto found = numbers.find(name);
        return found != numbers.end() ? std::optional(found->second) : std::nullopt;
    }

    std::map<const Model*, Numbers> parts_;
    std::map<const Model*, Numbers> materials_;
};

}  // namespace diptych
