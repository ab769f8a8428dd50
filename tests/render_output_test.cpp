#include "core/render/orientation.hpp"
#include "tests/support/program.hpp"

namespace vpfx::test {

namespace {

Outcome renderSample(Words flags) {
    flags.insert(flags.begin(), {"render", toText(fixture("valid/two_pass")), "--device", "builtin"});
    return runCli(flags);
}

Image smallPicture(Words flags) {
    flags.insert(flags.end(), {"--size", "32x18"});
    const Outcome outcome = renderSample(flags);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return pictureIn("preview.png");
}

} // namespace

TEST_CASE("render: another image format's name is refused, and any other name gets a PNG") {
    const Scratch scratch;
    for (const char* flag : {"--output", "--sheet"}) {
        for (const char* name : {"a.gif", "a.JPG", "a.png.webp"}) {
            const Outcome outcome = renderSample({flag, name});
            CHECK(outcome.status == 2);
            CHECK(contains(outcome.err, ".png"));
            CHECK(!fs::exists(name));
        }
    }
    for (const char* name : {"a", "a.v2", "a.gif.PNG"}) {
        CHECK(renderSample({"--size", "8x4", "--output", name}).status == 0);
        CHECK(pictureIn(name).width == 8);
    }
}

TEST_CASE("render: a JPEG screenshot gives nearly the picture of its PNG") {
    const Scratch scratch;
    const Image ofPng = smallPicture({"--input", toText(fixture("version_1/cave.png"))});
    const Image ofJpeg = smallPicture({"--input", toText(fixture("cave.jpg"))});
    CHECK(largestDistance(ofPng, ofJpeg) < 8);

    writeFile("cut.jpg", contentsOf(fixture("cave.jpg")).substr(0, 40));
    const Outcome cut = renderSample({"--input", "cut.jpg"});
    CHECK(cut.status == 2);
    CHECK(contains(cut.err, "cut.jpg is damaged"));
    CHECK(contains(renderSample({"--expect", toText(fixture("cave.jpg"))}).err, "Save it as a PNG"));
    CHECK(contains(renderSample({"--input", toText(fixture("cave.jpg")), "--size", "16x16"}).err, "is stretched"));
}

TEST_CASE("render: one pass, input or channel can take the final picture's place") {
    const Scratch scratch;
    const Image scene = smallPicture({"--show", "scene"});
    const Image pass = smallPicture({"--pass", "tint"});
    const Image blue = smallPicture({"--pass", "1", "--channel", "blue"});
    CHECK(scene.pixels != smallPicture({}).pixels);
    REQUIRE(Size{pass.width, pass.height} == Size{16, 9});
    CHECK(std::abs(pass.at(8, 0)[2] - scene.at(16, 0)[2] * 0.9) < 4);
    CHECK(blue.at(8, 0)[0] == pass.at(8, 0)[2]);
    CHECK(contains(renderSample({"--pass", "tin"}).err, "`tint`"));
    CHECK(contains(renderSample({"--show", "depth", "--size", "8x4"}).err, "no pass reads the depth"));
}

TEST_CASE("render: a value given to --scene does what it does in a scene file") {
    const Scratch scratch;
    writeFile("view.toml", "[uniforms]\nSunAngle = 0.45\n[camera]\nposition = [90, 70, -30]\n");
    const Image ofFile = smallPicture({"--scene", "view.toml"});
    CHECK(smallPicture({"--scene", "SunAngle=0.45", "--scene", "camera.position=90,70,-30"}).pixels == ofFile.pixels);
    CHECK(smallPicture({"--scene", "SunAngle=0.45"}).pixels != ofFile.pixels);
    for (const char* bad : {"SunAngel=0.4", "SunAngle=late", "camera.position=1,2"})
        CHECK(renderSample({"--scene", bad}).status == 2);
}

TEST_CASE("render: a JPEG is turned as its EXIF says, in either byte order") {
    using namespace std::string_literals;
    const Scratch scratch;
    const std::string jpeg = contentsOf(fixture("cave.jpg"));
    const auto drawnOn = [&](const std::string& tiff) {
        const std::string length{'\0', static_cast<char>(tiff.size() + 8)};
        writeFile("phone.jpg", jpeg.substr(0, 2) + "\xFF\xE1" + length + "Exif\0\0"s + tiff + jpeg.substr(2));
        REQUIRE(renderSample({"--input", "phone.jpg", "--show", "scene"}).status == 0);
        return pictureIn("preview.png");
    };
    const Image stored = drawnOn("II*\0\xFF\xFF\xFF\xFF"s); // a damaged note counts as none
    const Image turnedRight = drawnOn("II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"s);
    const Image turnedLeft = drawnOn("MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x08\0\0"s);
    CHECK(turnedRight.width == stored.height);
    CHECK(turnedRight.pixels == upright(stored, 6).pixels);
    CHECK(turnedLeft.pixels == upright(stored, 8).pixels);
}

TEST_CASE("render: each of EXIF's eight orientations") {
    Image stored = Image::blank(3, 2);
    for (std::size_t at = 0; at < 6; ++at)
        *stored.at(at % 3, at / 3) = static_cast<std::uint8_t>('a' + at);
    const Words inReadingOrder{"abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"};
    for (std::size_t index = 0; index < inReadingOrder.size(); ++index) {
        const Image seen = upright(stored, static_cast<int>(index) + 1);
        std::string letters;
        for (std::size_t at = 0; at < 6; ++at)
            letters += static_cast<char>(*seen.at(at % seen.width, at / seen.width));
        CHECK(letters == inReadingOrder[index]);
    }
}

TEST_CASE("render: references that were made with --size match in every scene") {
    const Scratch scratch;
    REQUIRE(renderSample({"--scene", "all", "--size", "32x18", "--output", "{scene}.png"}).status == 0);
    const Outcome outcome = renderSample({"--scene", "all", "--expect", "{scene}.png"});
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == 0);
}

TEST_CASE("render: the sheet of one scene is that scene's before and after") {
    const Scratch scratch;
    const Image before = smallPicture({"--scene", "sunset", "--show", "scene"});
    const Image after = smallPicture({"--scene", "sunset"});
    REQUIRE(renderSample({"--scene", "sunset", "--size", "32x18", "--sheet", "pair.png"}).status == 0);
    const Image pair = pictureIn("pair.png");
    const std::size_t margin = (pair.width - 2 * after.width) / 3;
    REQUIRE(margin < after.height);
    REQUIRE(pair.height < 3 * after.height); // with its heading
    const auto isAt = [&](const Image& part, std::size_t left) {
        return std::equal(part.at(0, part.height - 1), part.at(0, part.height - 1) + std::size_t{4} * part.width,
                          pair.at(left, pair.height - margin - 1));
    };
    CHECK(isAt(before, margin));
    CHECK(isAt(after, 2 * margin + before.width));
}

} // namespace vpfx::test
