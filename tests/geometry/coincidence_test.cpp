#include <gmock/gmock.h>

#include "diptych/geometry/decals.hpp"
#include "diptych/geometry/twins.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string square = "v 0 0 0\nv 2 0 1\nv 2 2 1\nv 0 2 0\n";

Ranges allOf(const Mesh& mesh) {
    return {{0, static_cast<uint>(mesh.triangles.size())}};
}

std::vector<uint> twinsOf(const std::string& obj) {
    const auto mesh = modelFrom(obj)->mesh;
    return numbersIn(findTwins(*mesh, allOf(*mesh)));
}

std::vector<uint> decalsOf(const std::string& obj) {
    const auto mesh = modelFrom(obj)->mesh;
    return numbersIn(findDecals(*mesh, allOf(*mesh), findTwins(*mesh, allOf(*mesh))));
}

TEST(Ranges, AgreeWithSetsOfNumbers) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        std::array<Ranges, 2> sets;
        for (Ranges& set : sets) {
            for (int i = 0; i < 5; ++i)
                set.push_back({static_cast<uint>(random.below(60)), static_cast<uint>(1 + random.below(9))});
            set = merged(set);
        }
        std::vector<uint> both;
        std::vector<uint> onlyFirst;
        for (const uint number : numbersIn(sets[0])) {
            const bool isInSecond = std::ranges::count(numbersIn(sets[1]), number) == 1;
            ASSERT_EQ(contains(sets[1], number), isInSecond);
            (isInSecond ? both : onlyFirst).push_back(number);
        }
        ASSERT_EQ(numbersIn(intersection(sets[0], sets[1])), both);
        ASSERT_EQ(numbersIn(difference(sets[0], sets[1])), onlyFirst);
    }
}

TEST(Twins, AreFacesWrittenOnceForEachSideHoweverTheyAreCut) {
    EXPECT_THAT(twinsOf(square + "f 1 2 3\nf 1 3 4\nf 2 1 3\n"), ElementsAre(0, 2));
    EXPECT_THAT(twinsOf(square + "f 1 2 3 4\nf 4 3 2 1\n"), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(twinsOf(square + "f 1 2 3\nf 1 3 4\ng back\n" + square + "f 8 7 6\nf 8 6 5\n"),
                ElementsAre(0, 1, 2, 3));
}

TEST(Twins, AreNotCopiesThatFaceOneWayNorFacesOfAnotherOutline) {
    EXPECT_THAT(twinsOf(square + "f 1 2 3\nf 2 3 1\n"), IsEmpty());
    EXPECT_THAT(twinsOf(square + "f 1 2 3\nf 4 2 1\n"), IsEmpty());
    const auto ball = bumpyBall(30)->mesh;
    EXPECT_THAT(findTwins(*ball, allOf(*ball)), IsEmpty());
}

TEST(Twins, CountOnlyTheTrianglesThatAreShown) {
    const auto mesh = modelFrom(square + "g front\nf 1 2 3\ng back\nf 3 2 1\n")->mesh;
    EXPECT_THAT(findTwins(*mesh, Ranges{{0, 1}}), IsEmpty());
}

TEST(Decals, LieOnAnEarlierFace) {
    const std::string wall = square + "f 1 2 3 4\n";
    EXPECT_THAT(decalsOf(wall), IsEmpty());
    EXPECT_THAT(decalsOf(wall + "v .2 .2 .1\nv 1 .4 .5\nv .6 1 .3\nf 7 6 5\n"), ElementsAre(2));
    EXPECT_THAT(decalsOf(wall + "v .2 .2 .101\nv 1 .4 .501\nv .6 1 .301\nf 5 6 7\n"), IsEmpty()) << "it floats";
    EXPECT_THAT(decalsOf(wall + "v 4 0 2\nv 4 2 2\nf 2 5 6 3\n"), IsEmpty()) << "it only adjoins";
    EXPECT_THAT(decalsOf(wall + "f 4 3 2 1\n"), IsEmpty()) << "it is the other side";
    EXPECT_THAT(decalsOf(wall + "f 2 3 4 1\n"), ElementsAre(2, 3));
    const auto ball = bumpyBall(12)->mesh;
    EXPECT_THAT(findDecals(*ball, allOf(*ball), {}), IsEmpty());
}

}  // namespace
}  // namespace diptych::test
