#pragma once

#include <set>

#include "diptych/settings/table.hpp"

namespace diptych {

/// Sets one field from its flag's text. Throws an `Error` that says what the setting takes.
void parseSetting(const Setting& setting, std::string_view text, Settings& settings);

/// Text that `parseSetting` reads back as the same value.
std::string formatSetting(const Setting& setting, const Settings& settings);

/// What a setting takes, as help and error messages put it.
std::string describeValues(const Setting& setting);

bool sameSetting(const Setting& setting, const Settings& a, const Settings& b);
void copySetting(const Setting& setting, const Settings& from, Settings& to);

/// Copies every setting whose group has `scope`.
void copyScope(Scope scope, const Settings& from, Settings& to);

/// Reads `r,g,b`, or one number for a grey.
std::optional<vec3> parseColor(std::string_view text);

/// Settings given by name, as on the command line, to be laid over a file's.
class Overrides {
public:
    /// Throws if the name or the value is wrong.
    void add(std::string_view name, std::string_view text);
    /// Reads `name=value`.
    void add(std::string_view assignment);
    void remove(std::string_view name);
    void applyTo(Settings& settings) const;
    [[nodiscard]] bool has(std::string_view name) const;

    bool operator==(const Overrides&) const = default;

private:
    std::set<const Setting*> given_;
    Settings values_;
};

}  // namespace diptych
