#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "support/process.hpp"

namespace diptych::test {
namespace {

using testing::HasSubstr;

const std::string codes = "\x1b[31m\a\r\x7f\u009b";

bool isSafe(const std::string& text) {
    const auto isControl = [](char32_t c) { return c != '\n' && (c < 0x20 || (c >= 0x7f && c < 0xa0)); };
    return validUtf8(text) == text && std::ranges::none_of(codePoints(text), isControl);
}

TEST(Terminal, ControlCodesAreSpeltOutAndLettersAreKept) {
    EXPECT_EQ(printable("a\n\x1b\x7f\u0080\u009f\u00a0\u00db\u8eca\xff"),
              "a\\u000a\\u001b\\u007f\\u0080\\u009f\u00a0\u00db\u8eca\ufffd");
    Random random(5);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes;
        while (bytes.size() < 8) bytes += static_cast<char>(random.below(3) == 0 ? 0xC2 : random.below(256));
        ASSERT_TRUE(isSafe(printable(bytes))) << testing::PrintToString(bytes);
    }
}

TEST(Terminal, NoCommandPassesOnTheCodesInAPathOrAName) {
    const Folder folder;
    const std::string model = "a" + codes + ".obj";
    folder.write(model, fmt::format("mtllib gone\x9b\x1b.mtl\no b\x1b\x7f\u009bc\n{}", squareObj));
    const auto diptych = [&](Words words) {
        words.insert(words.begin(), DIPTYCH_PROGRAM);
        const Outcome outcome = run(words, {}, folder.path());
        EXPECT_TRUE(isSafe(outcome.output + outcome.errors)) << testing::PrintToString(outcome.output + outcome.errors);
        return outcome;
    };
    EXPECT_THAT(diptych({"info", model}).output, HasSubstr("a\\u001b[31m"));
    EXPECT_THAT(diptych({"info", "gone" + model}).errors, HasSubstr("gonea\\u001b[31m"));
    const Outcome rendered = diptych({"render", model, "-o", model + ".jpg", "--transparent", "--resolution=4x4"});
    EXPECT_THAT(rendered.errors, HasSubstr("\\u009b.obj.jpg: only .png"));
    EXPECT_EQ(diptych({"info", model, "--" + codes}).status, 2);

    const auto json = nlohmann::json::parse(diptych({"info", model, "--json"}).output);
    EXPECT_EQ(json["parts"][0]["name"], "b\x1b\x7f\u009bc");
    EXPECT_THAT(json["warnings"][0].get<std::string>(), testing::StartsWith(model));
}

}  // namespace
}  // namespace diptych::test
