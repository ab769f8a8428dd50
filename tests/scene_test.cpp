#include "core/config/scene_file.hpp"
#include "core/scene/layers.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/world.hpp"
#include "core/text/failure.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

Layer setting(double value, double weight, double priority = 0) {
    return {{{"Field", {value}}}, priority, weight};
}

double folded(std::vector<Layer> layers, double base) {
    return Overlay(std::move(layers)).over("Field", {base})[0];
}

SceneValues sceneOf(std::string text, std::int32_t frame = 0) {
    return sceneValuesFor(Overlay({parseLayer({"scene.toml", std::move(text)})}), {{64, 36}, std::nullopt, frame});
}

} // namespace

TEST_CASE("overlay: a half-faded layer over a full one comes out half way between them") {
    CHECK(folded({setting(10, 1), setting(20, 0.5)}, 1000) == 15);
}

TEST_CASE("overlay: the three cases of the fold") {
    CHECK(folded({Layer{{{"Other", {5}}}}}, 7) == 7);
    CHECK(folded({setting(10, 0.25)}, 2) == 4);
    CHECK(folded({setting(8, 0.5), setting(16, 0.5)}, 0) == 9); // the value 12, at the weight 0.75
}

TEST_CASE("overlay: order matters and priority sets it") {
    CHECK(folded({setting(20, 0.5), setting(10, 1)}, 0) == 10);
    CHECK(folded({setting(20, 0.5, 1), setting(10, 1)}, 0) == 15);
}

TEST_CASE("overlay: each field has a weight of its own") {
    Layer rain = *builtinLayer("rain");
    rain.weight = 0.5;
    const SceneValues mixed = sceneValuesFor(Overlay({*builtinLayer("night"), rain}), {{64, 36}});
    CHECK(mixed.number("RainStrength") == 0.5);
    CHECK(mixed.number("SunAngle") == 0.94);
    CHECK(mixed.number("IsDay") == 0);
}

TEST_CASE("scene: noon has the game's typical values") {
    const SceneValues noon = sceneOf("");
    CHECK(noon.vector("CameraPos") == Vec3{100.5, 65.6, -40.5});
    CHECK(length(noon.vector("FogColor") - Vec3{0.75, 0.85, 1}) < 1e-9);
    CHECK(length(noon.vector("UpPosition") - Vec3{0, 100, 0}) < 1e-9);
    CHECK(length(noon.vector("SunPosition") - Vec3{0, 100, 0}) < 1e-9);
    CHECK(noon.number("MoonAngle") == 0.75);
    CHECK(noon.number("FrameIndex") == 7200);
}

TEST_CASE("scene: a file sets uniforms and the camera and its motion") {
    const SceneValues later =
        sceneOf("[uniforms]\nvpfx_Time = 5\nfogEnd = 64\nFogColor = [1, 0, 0]\n[camera]\nposition "
                "= [0, 70, 0]\n[motion]\nvelocity = [60, 0, 0]\nyaw = 90",
                2);
    CHECK(std::abs(later.number("Time") - (5 + 2.0 / 60)) < 1e-9);
    CHECK(later.number("FogEnd") == 64);
    CHECK(later.fields.at("FogColor") == Values{1, 0, 0, 1});
    CHECK(length(later.vector("CameraPos") - Vec3{2, 70, 0}) < 1e-9);
    const Vec3 ahead = sceneOf("[motion]\nyaw = 90", 1).matrix("ViewRotationMatrix").apply({1, 0, 0});
    CHECK(length(later.matrix("PreviousViewRotationMatrix").apply({1, 0, 0}) - ahead) < 1e-9);
}

TEST_CASE("scene: a mistake in a file names its line") {
    const auto refusal = [](std::string text) -> std::string {
        try {
            sceneOf(std::move(text));
        } catch (const Failure& failure) {
            return failure.what();
        }
        return "accepted";
    };
    CHECK(refusal("[uniforms]\nRainStrenght = 1") ==
          "scene.toml:2: unknown key `RainStrenght`; did you mean `RainStrength`?");
    CHECK(refusal("[camera]\nposition = [1, 2]") == "scene.toml:2: `position` takes 3 numbers, not 2");
    CHECK(contains(refusal("[camera]\nyaw = nan"), "must be made of numbers"));
    CHECK(contains(refusal("SunAngle = 1"), "[uniforms]"));
}

TEST_CASE("scene: depth is reversed and leads back to the faces of blocks") {
    const SceneValues conditions = sceneOf("");
    const View view = drawView(conditions);
    const Mat4 inverse = conditions.matrix("InverseViewProjectionMatrix");
    std::size_t solid = 0;
    double farthest = 0;
    for (std::size_t at = 0; at < view.depth.size(); ++at) {
        const std::size_t row = at / 64;
        const Vec3 offset = inverse.apply(
            {(static_cast<double>(at % 64) + 0.5) / 32 - 1, (static_cast<double>(row) + 0.5) / 18 - 1, view.depth[at]});
        const Vec3 inside = usualView + offset + normalised(offset) * 1e-3;
        solid +=
            World::get().at({floorToInt(inside.x), floorToInt(inside.y), floorToInt(inside.z)}) != Block::Air ? 1U : 0U;
        farthest = std::max(farthest, view.depth[at] > 0 ? length(offset) : 0);
    }
    const auto sky = static_cast<std::size_t>(std::count(view.depth.begin(), view.depth.end(), 0.0F));
    CHECK(sky > view.depth.size() / 5);
    CHECK(solid + sky >= view.depth.size() - 5); // a ray may clip the very corner of a block
    CHECK(farthest > 100);
    CHECK(view.depth.front() > 0.005F);
}

} // namespace vpfx::test
