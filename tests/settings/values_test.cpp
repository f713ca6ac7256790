#include "diptych/settings/values.hpp"

#include <gmock/gmock.h>

#include <set>

#include "diptych/core/overloaded.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;

Settings parsed(std::string_view name, std::string_view text) {
    Settings settings;
    parseSetting(findSetting(name), text, settings);
    return settings;
}

/// A value other than the default.
std::string otherValue(const Setting& setting) {
    const std::string usual = formatSetting(setting, Settings());
    return std::visit(
        Overloaded{[&](Switch) { return std::string(usual == "true" ? "false" : "true"); },
                   [](const Choice& choice) { return std::string(choice.names.back()); },
                   []<class T>(const Number<T>& number) { return fmt::format("{}", std::min(number.high, 1000.0)); },
                   [](SizeField) { return std::string("33x44"); }, [](const auto&) { return std::string("0.25,1,2"); }},
        setting.field);
}

TEST(Settings, EachRowHasItsOwnNameAndField) {
    std::set<std::string_view> names;
    for (const Setting& setting : settingTable()) {
        EXPECT_TRUE(names.insert(setting.name).second);
        const Settings changed = parsed(setting.name, otherValue(setting));
        EXPECT_EQ(formatSetting(setting, changed), otherValue(setting));
        for (const Setting& other : settingTable())
            EXPECT_EQ(sameSetting(other, changed, {}), &other != &setting) << setting.name << " and " << other.name;
    }
}

TEST(Settings, ReadsValuesAsPeopleTypeThem) {
    EXPECT_EQ(parsed("shading", " Gouraud ").shading, Shading::Gouraud);
    EXPECT_EQ(parsed("resolution", "1920X1080").resolution, ivec2(1920, 1080));
    EXPECT_EQ(parsed("camera-position", "-1, +2, 3e0").cameraPosition, dvec3(-1, 2, 3));
    EXPECT_EQ(parsed("ambient", ".5").ambient, vec3(0.5F));
    EXPECT_FALSE(parsed("shadows", "OFF").shadows);
    EXPECT_FALSE(parsed("near", "auto").nearPlane);
}

TEST(Settings, RefusesWrongValuesAndSaysWhatFits) {
    for (const char* assignment : {"fov=180", "fov=nan", "fov=40,5", "bounces=1.5", "bounces=-1", "shadows=maybe",
                                   "resolution=0x5", "resolution=40000x10", "resolution=32768x32768", "ambient=1,2",
                                   "ambient=-1", "camera-target=1,2", "samples=0", "fov"}) {
        EXPECT_NE(errorOf([&] { Overrides().add(assignment); }), "") << assignment;
    }
    EXPECT_THAT(errorOf([] { parsed("cull", "both"); }), HasSubstr("none, back, front"));
    EXPECT_THAT(errorOf([] { findSetting("expsure"); }), HasSubstr("'exposure'"));
}

TEST(Settings, OverridesChangeOnlyWhatWasGivenEvenToItsDefault) {
    Settings settings{.bounces = 2, .fov = 70};
    Overrides overrides;
    overrides.add("bounces=8");
    overrides.applyTo(settings);
    EXPECT_EQ(settings, Settings{.fov = 70});
}

}  // namespace
}  // namespace diptych::test
