#include "diptych/settings/values.hpp"

#include <algorithm>
#include <cmath>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/overloaded.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

constexpr std::string_view automatic = "auto";

template <class T>
constexpr bool isOptional = false;
template <class T>
constexpr bool isOptional<std::optional<T>> = true;
template <class T>
constexpr bool isWhole = std::is_same_v<T, int> || std::is_same_v<T, std::optional<int>>;

/// The numbers in a list, or none if any is not one.
std::vector<double> parseNumbers(std::string_view text, std::string_view separators) {
    std::vector<double> numbers;
    for (const std::string_view word : split(text, separators)) {
        const std::optional<double> number = parseNumber(word);
        if (!number || std::abs(*number) > limits::coordinate) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

/// Each overload returns whether `text` was a value of its kind.
struct Parser {
    std::string_view text;
    std::string word;  ///< `text` in lower case.
    Settings* settings;

    bool operator()(Switch member) const {
        const bool on = word == "true" || word == "on" || word == "yes" || word == "1";
        settings->*member = on;
        return on || word == "false" || word == "off" || word == "no" || word == "0";
    }
    bool operator()(const Choice& choice) const {
        const auto found = std::ranges::find(choice.names, word);
        if (found == choice.names.end()) return false;
        choice.set(*settings, static_cast<std::size_t>(found - choice.names.begin()));
        return true;
    }
    template <class T>
    bool operator()(const Number<T>& number) const {
        if (isOptional<T> && word == automatic) {
            settings->*number.member = T();
            return true;
        }
        const std::optional<double> value = parseNumber(text);
        if (!value || *value < number.low || *value > number.high) return false;
        settings->*number.member = static_cast<std::conditional_t<isWhole<T>, int, double>>(*value);
        return !isWhole<T> || *value == std::floor(*value);
    }
    bool operator()(ColorField member) const {
        const std::optional<vec3> color = parseColor(text);
        settings->*member = color.value_or(vec3(0));
        return color.has_value();
    }
    bool operator()(PointField member) const {
        const std::vector<double> xyz = parseNumbers(text, ", ");
        settings->*member = xyz.size() == 3 ? std::optional(dvec3(xyz[0], xyz[1], xyz[2])) : std::nullopt;
        return xyz.size() == 3 || word == automatic;
    }
    bool operator()(SizeField member) const {
        const std::vector<double> sides = parseNumbers(word, "x, ");
        const auto fits = [](double side) {
            return side >= 1 && side <= limits::outputSide && side == std::floor(side);
        };
        if (sides.size() != 2 || !std::ranges::all_of(sides, fits)) return false;
        settings->*member = ivec2(sides[0], sides[1]);
        return sides[0] * sides[1] <= static_cast<double>(limits::outputPixels);
    }
    bool operator()(TextField member) const {
        settings->*member = text;
        return !text.empty();
    }
};

std::string format(bool value) {
    return value ? "true" : "false";
}
std::string format(int value) {
    return std::to_string(value);
}
std::string format(double value) {
    return fmt::format("{}", value);
}
std::string format(const ivec2& size) {
    return fmt::format("{}x{}", size.x, size.y);
}
std::string format(const std::string& text) {
    return text;
}
template <class T>
std::string format(const glm::vec<3, T>& v) {
    return fmt::format("{},{},{}", v.x, v.y, v.z);
}
template <class T>
std::string format(const std::optional<T>& value) {
    return value ? format(*value) : std::string(automatic);
}

/// Calls `onChoice(choice)` for an enum, and `onMember(pointerToMember)` for every other kind.
template <class OnChoice, class OnMember>
auto visitMember(const Setting& setting, OnChoice onChoice, OnMember onMember) {
    return std::visit(Overloaded{[&](const Choice& choice) { return onChoice(choice); },
                                 [&]<class T>(const Number<T>& number) { return onMember(number.member); },
                                 [&]<class T>(T Settings::* member) { return onMember(member); }},
                      setting.field);
}

}  // namespace

std::optional<vec3> parseColor(std::string_view text) {
    const std::vector<double> rgb = parseNumbers(text, ", ");
    if ((rgb.size() != 1 && rgb.size() != 3) || std::ranges::min(rgb) < 0) return std::nullopt;
    return vec3(rgb.front(), rgb[rgb.size() / 2], rgb.back());
}

void parseSetting(const Setting& setting, std::string_view text, Settings& settings) {
    text = trimmed(text);
    Settings parsed;
    if (!std::visit(Parser{text, lowerCase(text), &parsed}, setting.field)) {
        throw Error("{} cannot be {}; it takes {}", setting.name, quote(text), describeValues(setting));
    }
    copySetting(setting, parsed, settings);
}

std::string formatSetting(const Setting& setting, const Settings& settings) {
    return visitMember(
        setting, [&](const Choice& choice) { return std::string(choice.names[choice.get(settings)]); },
        [&](auto member) { return format(settings.*member); });
}

std::string describeValues(const Setting& setting) {
    const auto describeNumber = []<class T>(const Number<T>& number) {
        const auto shown = [](double end) { return end == limits::coordinate ? std::string("1e15") : format(end); };
        const std::string range = fmt::format("from {} to {}", shown(number.low), shown(number.high));
        return fmt::format("a {}number {}{}", isWhole<T> ? "whole " : "", range, isOptional<T> ? ", or auto" : "");
    };
    const auto describeSize = [](SizeField) {
        return fmt::format("WIDTHxHEIGHT, up to {} a side and {} megapixels", limits::outputSide,
                           limits::outputPixels / 1'000'000);
    };
    return std::visit(
        Overloaded{describeNumber, describeSize, [](const Choice& choice) { return joined(choice.names); },
                   [](Switch) { return std::string("true, false"); },
                   [](ColorField) { return std::string("r,g,b, each from 0 to 1e15"); },
                   [](PointField) { return std::string("x,y,z, each within 1e15 of 0, or auto"); },
                   [](TextField) { return std::string("a name, a colour or a path"); }},
        setting.field);
}

bool sameSetting(const Setting& setting, const Settings& a, const Settings& b) {
    return visitMember(
        setting, [&](const Choice& choice) { return choice.get(a) == choice.get(b); },
        [&](auto member) { return a.*member == b.*member; });
}

void copySetting(const Setting& setting, const Settings& from, Settings& to) {
    visitMember(
        setting, [&](const Choice& choice) { choice.set(to, choice.get(from)); },
        [&](auto member) { to.*member = from.*member; });
}

void copyScope(Scope scope, const Settings& from, Settings& to) {
    for (const Setting& setting : settingTable()) {
        if (setting.group->scope == scope) copySetting(setting, from, to);
    }
}

void Overrides::add(std::string_view name, std::string_view text) {
    const Setting& setting = findSetting(name);
    parseSetting(setting, text, values_);
    given_.insert(&setting);
}

void Overrides::add(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) throw Error("{} is not of the form setting=value", quote(assignment));
    add(trimmed(assignment.substr(0, equals)), assignment.substr(equals + 1));
}

void Overrides::remove(std::string_view name) {
    const Setting& setting = findSetting(name);
    copySetting(setting, Settings(), values_);
    given_.erase(&setting);
}

void Overrides::applyTo(Settings& settings) const {
    for (const Setting* setting : given_) copySetting(*setting, values_, settings);
}

bool Overrides::has(std::string_view name) const {
    return std::ranges::find(given_, name, &Setting::name) != given_.end();
}

}  // namespace diptych
