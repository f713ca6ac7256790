#include "diptych/gpu/shader_settings.hpp"

#include <fmt/format.h>

#include <bit>

#include "diptych/core/overloaded.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/settings/table.hpp"

namespace diptych {
namespace {

/// `face-normal` as `FaceNormal`.
std::string camelCased(std::string_view name) {
    std::string result;
    for (const std::string_view word : split(name, "-")) result += capitalized(word);
    return result;
}

using Value = std::variant<std::monostate, bool, int, float, const vec3*>;

/// Empty for the kinds that shaders do not get.
Value valueOf(const Setting& setting, const Settings& settings) {
    return std::visit(
        Overloaded{[&](Switch member) { return Value(settings.*member); },
                   [&](const Choice& choice) { return Value(static_cast<int>(choice.get(settings))); },
                   [&](const Number<int>& number) { return Value(settings.*number.member); },
                   [&](const Number<double>& number) { return Value(static_cast<float>(settings.*number.member)); },
                   [&](ColorField member) { return Value(&(settings.*member)); }, [](const auto&) { return Value(); }},
        setting.field);
}

}  // namespace

std::string settingsPrelude() {
    constexpr std::array<std::string_view, std::variant_size_v<Value>> types{"", "bool", "int", "float", "vec3"};
    const Settings defaults;
    std::string choices;
    std::string members;
    for (const Setting& setting : settingTable()) {
        const std::string name = camelCased(setting.name);
        if (const auto* const choice = std::get_if<Choice>(&setting.field)) {
            for (int value = 0; const std::string_view valueName : choice->names) {
                choices += fmt::format("const int {}{} = {};\n", name, camelCased(valueName), value++);
            }
        }
        const std::string_view type = types.at(valueOf(setting, defaults).index());
        if (!type.empty() && setting.restarts != Restarts::Shaders)
            members += fmt::format("    {} setting{};\n", type, name);
    }
    return fmt::format("{}layout(std140, binding = settingsBlock) uniform SettingsBlock {{\n{}}};\n", choices, members);
}

std::vector<uint> packSettings(const Settings& settings) {
    std::vector<uint> words;
    const auto alignToVec4 = [&] { words.resize((words.size() + 3) / 4 * 4); };
    for (const Setting& setting : settingTable()) {
        if (setting.restarts == Restarts::Shaders) continue;
        std::visit(Overloaded{[](std::monostate) {}, [&](bool on) { words.push_back(on ? 1 : 0); },
                              [&](const vec3* color) {
                                  alignToVec4();
                                  for (int i = 0; i < 3; ++i) words.push_back(std::bit_cast<uint>((*color)[i]));
                              },
                              [&](auto number) { words.push_back(std::bit_cast<uint>(number)); }},
                   valueOf(setting, settings));
    }
    alignToVec4();
    return words;
}

std::vector<gl::Constant> settingsConstants(const Settings& settings) {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const Setting& setting : settingTable()) all.push_back("setting" + camelCased(setting.name));
        return all;
    }();
    std::vector<gl::Constant> constants;
    for (std::size_t row = 0; row < names.size(); ++row) {
        if (settingTable()[row].restarts != Restarts::Shaders) continue;
        const Value value = valueOf(settingTable()[row], settings);
        const bool* const isOn = std::get_if<bool>(&value);
        constants.push_back(isOn != nullptr ? gl::Constant{names[row], *isOn}
                                            : gl::Constant{names[row], std::get<int>(value)});
    }
    return constants;
}

}  // namespace diptych
