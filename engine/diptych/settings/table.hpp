#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "diptych/settings/settings.hpp"

namespace diptych {

/// What a change of a setting throws away.
enum class Restarts {
    Nothing,  ///< It applies after tracing, so samples are kept.
    Tracing,
    Shaders,  ///< As `Tracing`; and shaders get it as a constant, so that what it turns off costs nothing.
};

/// Whether panes that stand side by side share a setting, or each has its own.
enum class Scope { Pane, Camera, Scene };

struct SettingGroup {
    std::string_view title;
    Scope scope;
};

template <class T>
struct Number {
    T Settings::* member;
    double low;
    double high;
    double sliderHigh = high;  ///< Typed values may go past the slider's end.
};

/// An enum field, seen as an index into its names.
struct Choice {
    template <class Enum>
    Choice(Enum Settings::* member, std::vector<std::string_view> valueNames)
        : names(std::move(valueNames)),
          get([member](const Settings& settings) { return static_cast<std::size_t>(settings.*member); }),
          set([member](Settings& settings, std::size_t index) { settings.*member = static_cast<Enum>(index); }) {}

    std::vector<std::string_view> names;
    std::function<std::size_t(const Settings&)> get;
    std::function<void(Settings&, std::size_t)> set;
};

using Switch = bool Settings::*;
using ColorField = vec3 Settings::*;
using PointField = std::optional<dvec3> Settings::*;
using SizeField = ivec2 Settings::*;
using TextField = std::string Settings::*;
using Field = std::variant<Switch, Choice, Number<int>, Number<double>, Number<std::optional<int>>,
                           Number<std::optional<double>>, ColorField, PointField, SizeField, TextField>;

/// One row of the table. Its flag, JSON key, control, shader uniform and reference entry all come from here.
struct Setting {
    std::string_view name;
    const SettingGroup* group;
    Field field;
    Restarts restarts;
    std::string_view help;
};

std::span<const Setting> settingTable();

/// Throws an `Error` that names the nearest setting if there is none of this name.
const Setting& findSetting(std::string_view name);

}  // namespace diptych
