#include "core/scene/scene_values.hpp"

#include "core/profile/prelude.hpp"
#include "core/scene/world.hpp"

#include <cstring>
#include <numbers>
#include <span>
#include <stdexcept>

namespace vpfx {

namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// Each field's usual value may depend on those before it, and the overlay has the last word on each.
class SceneValuesBuilder {
public:
    SceneValuesBuilder(const Overlay& overlay, const FrameSetup& setup)
        : overlay_(overlay), setup_(setup), result_{setup.screen, setup.conventions, setup.blocks} {}

    SceneValues build() && {
        setClock();
        setCamera();
        setSky();
        setShadow();
        set("HeldLightEnabled", 0);
        set("HeldLightIntensity", 0);
        set("HeldLightRadius", 0);
        set("HeldLightColor", Vec3{});
        set("GlintAlpha", 0.75);
        set("MenuBlurRadius", 5);
        set("UseRgss", 0);
        return std::move(result_);
    }

private:
    const Values& setAll(std::string_view name, Values usual) {
        const std::string field(name);
        return result_.fields[field] = overlay_.over(field, std::move(usual));
    }
    double set(std::string_view name, double usual) { return setAll(name, {usual})[0]; }
    Vec3 set(std::string_view name, Vec3 usual) {
        setAll(name, {usual.x, usual.y, usual.z});
        return result_.vector(name);
    }
    Mat4 set(std::string_view name, const Mat4& usual) {
        setAll(name, {usual.m.begin(), usual.m.end()});
        return result_.matrix(name);
    }

    void setClock() {
        constexpr double usualTime = 120;
        step_ = set("DeltaTime", 1.0 / 60);
        elapsed_ = step_ * static_cast<double>(setup_.frame);
        const double time = setup_.time.value_or(set("Time", usualTime));
        // The game's clocks begin at 0, so they stand still in frames that would come before that.
        const auto goOn = [](double clock, double by) { return Values{std::max(clock + by, std::min(clock, 0.0))}; };
        result_.fields["Time"] = goOn(time, elapsed_);
        result_.fields["GameTime"] = goOn(set("GameTime", 3600 + time - usualTime), elapsed_);
        result_.fields["FrameIndex"] = goOn(set("FrameIndex", std::round(time * 60)), setup_.frame);
    }

    /// Yaw and pitch are Minecraft's, in degrees: yaw 0 looks south (+z) and 90 west, and a positive pitch looks down.
    static Mat4 rotation(double yaw, double pitch) {
        yaw *= fullTurn / 360;
        pitch *= fullTurn / 360;
        const Vec3 back{std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
        const Vec3 right{-std::cos(yaw), 0, -std::sin(yaw)};
        return Mat4::view(right, cross(back, right), back);
    }

    void setCamera() {
        const double width = setup_.screen.width;
        const double height = setup_.screen.height;
        setAll("ViewSize", {width, height});
        setAll("InvViewSize", {1 / width, 1 / height});
        result_.fields["screen.size"] = {width, height};
        set("world.colour", Vec3{});
        set("world.cover", 0);
        set("world.chart", 0);
        set("world.layers", 0);
        result_.eye = set("camera.position", usualView) + set("motion.velocity", Vec3{}) * elapsed_;
        set("CameraPos", result_.eye + set("world.origin", Vec3{}));
        const double yaw = set("camera.yaw", 98);
        const double pitch = set("camera.pitch", 0);
        const double yawRate = set("motion.yaw", 0);
        const double pitchRate = set("motion.pitch", 0);
        const auto viewAt = [&](double seconds) {
            return rotation(yaw + yawRate * seconds, pitch + pitchRate * seconds);
        };
        const double zoom = 1 / std::tan(std::clamp(set("camera.fov", 70), 1.0, 179.0) * fullTurn / 720);
        const double zNear = set("ZNear", 0.05);
        const double zFar = set("ZFar", 2048);
        const double range = std::max(zFar - zNear, 1e-6);
        const Mat4 projection = set("ProjectionMatrix", Mat4{{zoom * height / width, 0, 0, 0, 0, zoom, 0, 0, 0, 0,
                                                              zNear / range, -1, 0, 0, zNear * zFar / range, 0}});
        view_ = set("ViewRotationMatrix", viewAt(elapsed_));
        set("InverseProjectionMatrix", projection.inverse());
        set("InverseViewRotationMatrix", view_.inverse());
        set("PreviousInverseProjectionMatrix", set("PreviousProjectionMatrix", projection).inverse());
        set("PreviousInverseViewRotationMatrix", set("PreviousViewRotationMatrix", viewAt(elapsed_ - step_)).inverse());
        set("InverseViewProjectionMatrix", set("ViewProjectionMatrix", projection * view_).inverse());
        set("UpPosition", view_.apply({0, 100, 0}));
    }

    static Vec3 skyDirection(double turns) { return {std::cos(turns * fullTurn), std::sin(turns * fullTurn), 0}; }

    void setSky() {
        const double sunAngle = set("SunAngle", 0.25);
        const double moonAngle = set("MoonAngle", sunAngle + 0.5 - std::floor(sunAngle + 0.5));
        result_.sun = skyDirection(sunAngle);
        result_.moon = skyDirection(moonAngle);
        const bool day = set("IsDay", result_.sun.y >= 0 ? 1 : 0) > 0.5;
        light_ = skyDirection(set("ShadowAngle", day ? sunAngle : moonAngle));
        set("SunPosition", view_.apply(result_.sun * 100));
        set("MoonPosition", view_.apply(result_.moon * 100));
        set("ShadowLightPosition", view_.apply(light_ * 100));

        const double rain = set("RainStrength", 0);
        const double daylight = result_.daylight = ramp(-0.2, 0.35, result_.sun.y);
        const double dusk = ramp(0.42, 0.12, std::abs(result_.sun.y)) * ramp(-0.3, 0, result_.sun.y);
        const auto overcast = [&](Vec3 colour) {
            return mix(colour, Vec3{0.56, 0.59, 0.65} * dot(colour, {0.3, 0.6, 0.1}) * 1.15, rain * 0.9);
        };
        set("SkyColor", overcast(mix({0.01, 0.015, 0.05}, {0.47, 0.65, 1}, daylight)));
        const Vec3 fog =
            overcast(mix(mix({0.04, 0.055, 0.12}, {0.75, 0.85, 1}, daylight), {0.98, 0.55, 0.28}, dusk * 0.85));
        setAll("FogColor", {fog.x, fog.y, fog.z, 1});
        set("FogStart", 0);
        set("FogEnd", 1024);
        setAll("RenderDistanceFog", {173, 192});
        set("SkyFogEnd", 192);
        set("CloudFogEnd", 2048);
        set("FogKind", 3);
    }

    void setShadow() {
        constexpr double halfWidth = 160;
        constexpr double depth = 512;
        set("ShadowMapSize", setup_.withShadowMap ? sceneShadowMapSize : setup_.shadowMapSize);
        set("ShadowBias", 0.0015);
        const Vec3 right{0, 0, -1};
        const Mat4 view = set("ShadowViewMatrix", Mat4::view(right, cross(light_, right), light_));
        const Mat4 projection =
            set("ShadowProjectionMatrix",
                Mat4{{1 / halfWidth, 0, 0, 0, 0, 1 / halfWidth, 0, 0, 0, 0, 1 / depth, 0, 0, 0, 0.5, 1}});
        set("InverseShadowViewMatrix", view.inverse());
        set("InverseShadowProjectionMatrix", projection.inverse());
        set("ShadowViewProjectionMatrix", projection * view);
    }

    const Overlay& overlay_;
    const FrameSetup& setup_;
    SceneValues result_;
    double step_ = 0;
    double elapsed_ = 0;
    Mat4 view_;
    Vec3 light_;
};

/// A field, or one of the values that follow from fields, and that a scene therefore cannot set.
Values valuesOf(const std::string& field, const SceneValues& conditions) {
    if (const auto found = conditions.fields.find(field); found != conditions.fields.end())
        return found->second;
    if (field == "ShareOfDay") {
        constexpr double secondsInADay = 1200;
        const double days = conditions.number("GameTime") / secondsInADay;
        return {days - std::floor(days)};
    }
    if (field == "PixelsToScreen") { // an orthographic projection
        const Size screen = conditions.screen;
        return {2.0 / screen.width, 0, 0, 0, 0, 2.0 / screen.height, 0, 0, 0, 0, -0.002, 0, -1, -1, 0, 1};
    }
    const Vec3 camera = conditions.vector("CameraPos");
    const Vec3 block{std::floor(camera.x), std::floor(camera.y), std::floor(camera.z)};
    if (field == "CameraBlockPos")
        return {block.x, block.y, block.z};
    if (field == "CameraOffset")
        return {block.x - camera.x, block.y - camera.y, block.z - camera.z};
    throw std::invalid_argument("a scene has no field " + field);
}

template <class T>
void store(std::string& bytes, std::size_t offset, std::span<const double> values) {
    for (const double value : values) {
        const auto stored = static_cast<T>(value);
        std::memcpy(&bytes[offset], &stored, sizeof stored);
        offset += sizeof stored;
    }
}

} // namespace

Vec3 SceneValues::vector(std::string_view name) const {
    const Values& values = fields.find(name)->second;
    return {values[0], values[1], values[2]};
}

Mat4 SceneValues::matrix(std::string_view name) const {
    Mat4 result;
    std::copy_n(fields.find(name)->second.begin(), result.m.size(), result.m.begin());
    return result;
}

SceneValues sceneValuesFor(const Overlay& overlay, const FrameSetup& setup) {
    return SceneValuesBuilder(overlay, setup).build();
}

std::string bytesOf(const FrameBlock& block, const SceneValues& conditions) {
    std::string bytes(block.size, '\0');
    for (const FrameBlock::Member& member : block.members) {
        const Values all = valuesOf(member.field, conditions);
        const auto values = std::span(all).subspan(member.firstComponent, std::min(member.components, all.size()));
        if (member.isWhole)
            store<std::int32_t>(bytes, member.offset, values);
        else
            store<float>(bytes, member.offset, values);
    }
    return bytes;
}

} // namespace vpfx
