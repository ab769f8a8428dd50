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

} // namespace vpfx::test
