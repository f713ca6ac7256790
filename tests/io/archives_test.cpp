#include <gmock/gmock.h>
#include <zlib.h>

#include "diptych/core/limits.hpp"
#include "diptych/core/parallel.hpp"
#include "diptych/io/files/archive.hpp"
#include "diptych/io/files/text.hpp"
#include "diptych/io/wavefront/model_file.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string gzipped(std::string text) {
    z_stream stream{};
    deflateInit2(&stream, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, text.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = text.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string number(std::size_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
    return text;
}

struct Member {
    std::string name;
    std::string text;
    std::optional<std::size_t> statedSize;
    int flags = 0;
    int method = Z_DEFLATED;
    bool isZip64 = false;
};

/// An archive put together as PKWARE's application note says.
std::string zipped(const std::vector<Member>& members) {
    std::string body;
    std::string table;
    for (const Member& member : members) {
        // Gzip has the same stream and checksum, between 10 bytes and 4.
        const std::string gzip = gzipped(member.text);
        const std::string packed = member.method == 0 ? member.text : gzip.substr(10, gzip.size() - 18);
        const std::size_t size = member.statedSize.value_or(member.text.size());
        const std::string sizes = member.isZip64 ? std::string(8, '\xff') : number(packed.size(), 4) + number(size, 4);
        const std::string extra =
            member.isZip64 ? number(1, 2) + number(16, 2) + number(size, 8) + number(packed.size(), 8) : "";
        const std::string shared = fmt::format("{}{}{}{}{}{}{}{}", number(45, 2), number(member.flags, 2),
                                               number(member.method, 2), number(0, 4), gzip.substr(gzip.size() - 8, 4),
                                               sizes, number(member.name.size(), 2), number(extra.size(), 2));
        table += fmt::format("PK\1\2{}{}{}{}{}{}", number(45, 2), shared, std::string(10, '\0'), number(body.size(), 4),
                             member.name, extra);
        body += fmt::format("PK\3\4{}{}{}{}", shared, member.name, extra, packed);
    }
    return body + table + "PK\5\6" + number(0, 4) + number(members.size(), 2) + number(members.size(), 2) +
           number(table.size(), 4) + number(body.size(), 4) + number(0, 2);
}

std::string modelNaming(std::string_view library) {
    return fmt::format("mtllib {}\nusemtl m\n{}", library, squareObj);
}

std::shared_ptr<const Model> load(const fs::path& path) {
    Progress progress;
    return loadModel(path, progress);
}

TEST(Archives, ListTheirModelsWithoutJunk) {
    const Folder folder;
    const fs::path zip = folder.write("a.ZIP", zipped({{"b/"},
                                                       {"b\\two.OBJ"},
                                                       {"./a.obj.gz"},
                                                       {"__MACOSX/b/._two.obj"},
                                                       {"._one.obj"},
                                                       {"/../c.obj"},
                                                       {"a.mtl"},
                                                       {"d.obj/"}}));
    EXPECT_TRUE(isArchive(zip));
    EXPECT_THAT(modelsIn(zip), ElementsAre(zip / "a.obj.gz", zip / "b/two.OBJ", zip / "c.obj"));
    EXPECT_EQ(fileOnDisk(zip / "b/two.OBJ"), zip);
    EXPECT_TRUE(isFolder(zip / "b") && isFile(zip / "b/../a.mtl") && !isFile(zip / "b") && !pathExists(zip / "e"));
    EXPECT_THAT(errorOf([&] { contentsOf(zip / "e"); }), HasSubstr("no such file"));
    EXPECT_THAT(errorOf([&] { checkOutput(zip, std::array{zip / "c.obj"}); }), HasSubstr("will not be written over"));
    EXPECT_FALSE(isArchive(folder.write("unpacked.zip/a.obj", "").parent_path()));
}

TEST(Archives, ServeAModelItsLibraryAndItsTextures) {
    const Folder folder;
    const std::string png = contentsOf(folder.write("a.png", Image8({2, 2}, Rgba8(9, 8, 7, 255))));
    const fs::path zip =
        folder.write("a.zip", zipped({{"scan/source/a.obj", modelNaming("A.MTL")},
                                      {"scan/source/a.mtl", "newmtl m\nmap_Kd D:\\T\xfcr.png\n"},
                                      {.name = "scan\\textures\\T\x81r.png", .text = png, .method = 0}}));
    const TexturePtr texture = load(zip / "scan/source/a.obj")->materials.back().map(MapSlot::Diffuse).texture;
    ASSERT_TRUE(texture);
    EXPECT_EQ(texture->image.at(0, 0), Rgba8(9, 8, 7, 255));
}

TEST(Archives, AreReadByManyThreadsAndAgainOnceChanged) {
    const Folder folder;
    for (const std::size_t count : {40, 41}) {
        std::vector<Member> members;
        for (std::size_t i = 0; i < count; ++i) members.push_back({std::to_string(i), std::string(999 * i, i + count)});
        const fs::path zip = folder.write("a.zip", zipped(members));
        parallelFor(count, [&](std::size_t i) { EXPECT_EQ(contentsOf(zip / members[i].name), members[i].text); });
    }
}

TEST(Archives, StreamLongTextInBlocks) {
    const Folder folder;
    std::string written;
    std::string want;
    // The first line's length puts a block's end between a return and its line feed.
    for (std::string line(limits::mebibyte - 1, '#'); want.size() < 3 * limits::mebibyte;
         line = std::to_string(want.size())) {
        written += line + "\r\n";
        want += line + "\n";
    }
    for (const fs::path& path :
         {folder.write("a.obj", written), folder.write("a.zip", zipped({{"a.obj", written}})) / "a.obj",
          folder.write("a.obj.gz",
                       gzipped(written.substr(0, 5000)) + gzipped(written.substr(5000)) + std::string(9, '\0'))}) {
        EXPECT_LE(TextReader(path, limits::modelBytes).nextBlock().size(), limits::mebibyte);
        EXPECT_TRUE(readText(path, limits::modelBytes) == want) << path;
        EXPECT_TRUE(contentsOf(path) == written) << path;
    }
}

TEST(Archives, AGzippedModelFindsItsGzippedLibrary) {
    const Folder folder;
    folder.write("a.mtl.gz", gzipped("newmtl m\nKd 1 0 0\n"));
    EXPECT_EQ(load(folder.write("a.obj.gz", gzipped(modelNaming("a.mtl"))))->materials.back().diffuse, vec3(1, 0, 0));
}

TEST(Archives, NameWhatCannotBeRead) {
    const auto errorFor = [](const Member& member) {
        const Folder folder;
        return errorOf([&] { readText(folder.write("a.zip", zipped({member})) / member.name, limits::modelBytes); });
    };
    const std::string text(squareObj);
    EXPECT_THAT(errorFor({.name = "a", .text = text, .flags = 1}), HasSubstr("encrypted"));
    EXPECT_THAT(errorFor({.name = "a", .text = text, .method = 98}), HasSubstr("another method"));
    EXPECT_THAT(errorFor({"a", text, 4'000'000'000}), HasSubstr("limit of 512 MiB"));
    EXPECT_THAT(errorFor({.name = "a", .text = text, .statedSize = 1ULL << 40, .isZip64 = true}),
                HasSubstr("limit of 4096 MiB"));
    EXPECT_EQ(errorFor({.name = "a", .text = text, .isZip64 = true}), "");
    for (const std::size_t lie : {0, 20, 5000}) EXPECT_THAT(errorFor({"a", text, lie}), HasSubstr("damaged")) << lie;
}

TEST(Archives, AGzipFilePastALimitIsRefusedAsItOpens) {
    const Folder folder;
    const std::string part = gzipped(std::string(4 * limits::mebibyte, '\n'));
    std::string bomb;
    for (int i = 0; i < 2000; ++i) bomb += part;
    const fs::path path = folder.write("a.obj.gz", bomb);
    EXPECT_THAT(errorOf([&] { openFile(path, limits::modelBytes); }), HasSubstr("limit of 512 MiB"));
    EXPECT_THAT(errorOf([&] { openFile(path, limits::mebibyte); }), HasSubstr("limit of 1 MiB"));
}

TEST(Archives, DamagedOnesGiveTheRightBytesOrAnError) {
    const Folder folder;
    const std::string text(squareObj);
    for (const auto& [name, clean] : {std::pair{"a.gz", gzipped(text)}, {"a.zip", zipped({{"a", text}})}}) {
        for (std::size_t place = 0; place < clean.size(); ++place) {
            const auto read = [&, ending = name](const char* kind, const std::string& bytes) {
                const fs::path path = folder.write(fmt::format("{}-{}-{}", kind, place, ending), bytes);
                return errorOf([&] { EXPECT_EQ(contentsOf(isArchive(path) ? path / "a" : path), text) << path; });
            };
            std::string changed = clean;
            changed[place] ^= 0x41;
            read("changed", changed);
            EXPECT_THAT(read("cut", clean.substr(0, place)), HasSubstr("cut short")) << name << " " << place;
        }
    }
}

}  // namespace
}  // namespace diptych::test
