#include "core/formats/vpfx/host_names.hpp"

#include "core/text/strings.hpp"

#include <array>

namespace vpfx {

std::string_view nameOf(Host host) {
    constexpr auto names =
        std::to_array<std::string_view>({"another program", "old GLSL", "Minecraft's own post effects",
                                         "Iris or OptiFine", "Shadertoy", "ISF", "libretro"});
    return names.at(static_cast<std::size_t>(host));
}

std::span<const HostName> hostNames() {
    using enum Host;
    using enum HostName::Kind;
    constexpr std::string_view noCalendar =
        "has a fixed day, because VPFX has no calendar. Its seconds are `vpfx_Time`";
    // clang-format off
    static constexpr auto names = std::to_array<HostName>({
        {Shadertoy, Value, "iTime", "vpfx_Time", "float"},
        {Shadertoy, Value, "iGlobalTime", "vpfx_Time", "float"},
        {Shadertoy, Value, "iTimeDelta", "vpfx_DeltaTime", "float"},
        {Shadertoy, Value, "iFrame", "vpfx_FrameIndex", "float", "int"},
        {Shadertoy, Value, "iFrameRate", "(1.0 / vpfx_DeltaTime)", "float"},
        {Shadertoy, Value, "iResolution", "@size", "vec2", "vec3"},
        {Shadertoy, Value, "iChannelResolution", "vec3[](vec3(vpfx_ViewSize, 1.0), vec3(256, 256, 1), vec3(256, 256, 1), vec3(256, 256, 1))",
         "vec3[4]", "", "is a guess, because its index is not a plain number. Use `textureSize` on the channel"},
        {Shadertoy, Value, "iChannelTime", "vpfx_Time", "float"},
        {Shadertoy, Value, "iDate", "vec4(2000.0, 0.0, 1.0, vpfx_Time)", "vec4", "", noCalendar},
        {Shadertoy, Missing, "iMouse", "vec4(0.0)", "vec4"},
        {Shadertoy, Missing, "iSampleRate", "44100.0", "float"},
        {Shadertoy, Picture, "iChannel0", "scene_color"},
        {Shadertoy, Picture, "iChannel1", ""}, {Shadertoy, Picture, "iChannel2", ""}, {Shadertoy, Picture, "iChannel3", ""},

        {Isf, Value, "RENDERSIZE", "@size", "vec2"}, {Isf, Value, "TIME", "vpfx_Time", "float"},
        {Isf, Value, "TIMEDELTA", "vpfx_DeltaTime", "float"}, {Isf, Value, "FRAMEINDEX", "vpfx_FrameIndex", "float", "int"},
        {Isf, Value, "DATE", "vec4(2000.0, 1.0, 1.0, vpfx_Time)", "vec4", "", noCalendar},

        {Iris, Value, "frameTimeCounter", "mod(vpfx_Time, 3600.0)", "float"},
        {Iris, Value, "frameTime", "vpfx_DeltaTime", "float"},
        {Iris, Value, "frameCounter", "int(vpfx_FrameIndex) % 720720", "int"},
        {Iris, Value, "viewWidth", "vpfx_ViewSize.x", "float"},
        {Iris, Value, "viewHeight", "vpfx_ViewSize.y", "float"},
        {Iris, Value, "aspectRatio", "vpfx_ViewSize.x / vpfx_ViewSize.y", "float"},
        {Iris, Value, "cameraPosition", "vpfx_CameraPos", "vec3"},
        {Iris, Value, "cameraPositionFract", "fract(vpfx_CameraPos)", "vec3"},
        {Iris, Value, "cameraPositionInt", "ivec3(floor(vpfx_CameraPos))", "ivec3"},
        {Iris, Value, "previousCameraPosition", "vpfx_CameraPos", "vec3", "",
         "is this frame's, because VPFX does not give the last one's. Motion blur sees the camera turn, but not walk"},
        {Iris, Value, "eyePosition", "vpfx_CameraPos", "vec3", "", "is the camera's, which is another place in third person"},
        {Iris, Value, "eyeAltitude", "vpfx_CameraPos.y", "float"},
        {Iris, Value, "rainStrength", "vpfx_RainStrength", "float"},
        {Iris, Value, "wetness", "vpfx_RainStrength", "float", "", "follows the rain at once, where Iris lets it fade"},
        {Iris, Value, "near", "vpfx_ZNear", "float"},
        {Iris, Value, "far", "vpfx_FogDistanceInfoA.w", "float"},
        {Iris, Value, "worldTime", "vpfx_SunAngle * 24000.0", "float", "int",
         "is worked out from the sun's angle, and is up to 800 ticks off at dawn and dusk. Use `sunAngle` where that shows"},
        {Iris, Value, "worldDay", "vpfx_GameTime / 1200.0", "float", "int",
         "is worked out from the world's age, so it misses nights that were slept through"},
        {Iris, Value, "heldBlockLightValue", "min(vpfx_HeldLightIntensity * 15.0, 15.0)", "float", "int",
         "is worked out from `vpfx_HeldLightIntensity`, so it is not the block's own light level"},
        // VPFX's depth is 1 minus OpenGL's, and its clip space has z from 0 to 1. These change the one into the other.
        {Iris, Value, "gbufferProjection", "mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 1, 1) * gbufferProjection", "mat4"},
        {Iris, Value, "gbufferPreviousProjection", "mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 1, 1) * gbufferPreviousProjection", "mat4"},
        {Iris, Value, "shadowProjection", "mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 1, 1) * shadowProjection", "mat4"},
        {Iris, Value, "gbufferProjectionInverse", "gbufferProjectionInverse * mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.5, 0, 0, 0, 0.5, 1)", "mat4"},
        {Iris, Value, "shadowProjectionInverse", "shadowProjectionInverse * mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.5, 0, 0, 0, 0.5, 1)", "mat4"},
        {Iris, Missing, "isEyeInWater", "0", "int"},
        {Iris, Missing, "moonPhase", "0", "int"},
        {Iris, Missing, "firstPersonCamera", "true", "bool"}, {Iris, Missing, "hasSkylight", "true", "bool"},
        {Iris, Missing, "bedrockLevel", "-64", "int"}, {Iris, Missing, "heightLimit", "384", "int"},
        {Iris, Missing, "cloudHeight", "192.0", "float"}, {Iris, Missing, "currentPlayerHealth", "1.0", "float"},
        {Iris, Missing, "blindness", "0.0", "float"},
        {Iris, Missing, "nightVision", "0.0", "float"},
        {Iris, Missing, "screenBrightness", "0.5", "float"},
        {Iris, Value, "centerDepthSmooth", "@depth(vec2(0.5)).r", "float", "",
         "follows the depth at the middle of the screen at once, where Iris lets it fade"},
        {Iris, Missing, "eyeBrightness", "ivec2(0, 240)", "ivec2"},
        {Iris, Missing, "eyeBrightnessSmooth", "ivec2(0, 240)", "ivec2"},
        {Iris, Picture, "colortex0", "scene_color"}, {Iris, Picture, "gcolor", "scene_color"},
        {Iris, Picture, "depthtex0", "scene_depth"}, {Iris, Picture, "depthtex1", "scene_depth"},
        {Iris, Picture, "depthtex2", "scene_depth"}, {Iris, Picture, "gdepthtex", "scene_depth"},
        {Iris, Picture, "shadowtex0", "shadow_depth"}, {Iris, Picture, "shadowtex1", "shadow_depth"},
        {Iris, Picture, "noisetex", ""}, {Iris, Picture, "colortex1", ""}, {Iris, Picture, "colortex2", ""},
        {Iris, Picture, "colortex3", ""}, {Iris, Picture, "colortex4", ""}, {Iris, Picture, "colortex5", ""},
        {Iris, Picture, "colortex6", ""}, {Iris, Picture, "colortex7", ""}, {Iris, Picture, "gnormal", ""},
        {Iris, Picture, "gdepth", ""}, {Iris, Picture, "gaux1", ""}, {Iris, Picture, "gaux2", ""},
        {Iris, Picture, "gaux3", ""}, {Iris, Picture, "gaux4", ""}, {Iris, Picture, "shadowcolor0", ""},
        {Iris, Corner, "vaPosition", "@corner", "vec2", "vec3"}, {Iris, Corner, "vaUV0", "@corner", "vec2"},
        {Iris, Placing, "modelViewMatrix", "mat4(1.0)", "mat4"}, {Iris, Placing, "textureMatrix", "mat4(1.0)", "mat4"},
        {Iris, Placing, "projectionMatrix", unitSquareToScreen, "mat4"},

        {Minecraft, Value, "InSize", "vpfx_ViewSize", "vec2"}, {Minecraft, Placing, "OutSize", "@size", "vec2"},
        {Minecraft, Value, "ScreenSize", "vpfx_ViewSize", "vec2"}, {Minecraft, Value, "oneTexel", "vpfx_InvViewSize", "vec2"},
        {Minecraft, Value, "Time", "fract(vpfx_Time)", "float"},
        {Minecraft, Corner, "Position", "(@corner * @size)", "vec2", "vec4"},
        {Minecraft, Placing, "ProjMat", "mat4(2.0 / @size.x, 0, 0, 0, 0, 2.0 / @size.y, 0, 0, 0, 0, 0, 0, -1, -1, 0, 1)", "mat4"},

        {OldGlsl, Function, "texture2D", "texture"}, {OldGlsl, Function, "texture2DLod", "textureLod"},
        {OldGlsl, Function, "texture2DProj", "textureProj"}, {OldGlsl, Function, "texture2DLodEXT", "textureLod"},
        {OldGlsl, Function, "texture2DGrad", "textureGrad"}, {OldGlsl, Function, "texture2DGradARB", "textureGrad"},
        {OldGlsl, Function, "texture2DGradEXT", "textureGrad"}, {OldGlsl, Function, "textureCube", "texture"},
        {OldGlsl, Function, "texelFetch2D", "texelFetch"}, {OldGlsl, Function, "textureSize2D", "textureSize"},
        {OldGlsl, Corner, "ftransform", "vec4(@corner * 2.0 - 1.0, 0.0, 1.0)", "vec4"},
        {OldGlsl, Corner, "gl_Vertex", "@corner", "vec2", "vec4"},
        {OldGlsl, Corner, "gl_MultiTexCoord0", "@corner", "vec2", "vec4"},
        {OldGlsl, Corner, "gl_MultiTexCoord1", "@corner", "vec2", "vec4"},
        {OldGlsl, Value, "gl_Color", "vec4(1.0)", "vec4"},
        {OldGlsl, Value, "gl_Normal", "vec3(0.0, 0.0, 1.0)", "vec3"}, {OldGlsl, Value, "gl_NormalMatrix", "mat3(1.0)", "mat3"},
        {OldGlsl, Placing, "gl_ModelViewMatrix", "mat4(1.0)", "mat4"},
        {OldGlsl, Placing, "gl_TextureMatrix", "mat4(1.0)", "mat4"},
        {OldGlsl, Placing, "gl_ProjectionMatrix", unitSquareToScreen, "mat4"},
        {OldGlsl, Placing, "gl_ModelViewProjectionMatrix", unitSquareToScreen, "mat4"},

        {None, Value, "time", "vpfx_Time", "float"}, {None, Value, "u_time", "vpfx_Time", "float"},
        {None, Value, "uTime", "vpfx_Time", "float"},
        {None, Value, "resolution", "@size", "vec2"}, {None, Value, "u_resolution", "@size", "vec2"},
        {None, Value, "uResolution", "@size", "vec2"}, {None, Value, "texelSize", "vpfx_InvViewSize", "vec2"},
        {None, Value, "fragCoord", "gl_FragCoord.xy", "vec2"},
        {None, Missing, "mouse", "vec2(0.5)", "vec2"},
        {None, Function, "float2", "vec2"}, {None, Function, "float3", "vec3"}, {None, Function, "float4", "vec4"},
        {None, Function, "lerp", "mix"}, {None, Function, "frac", "fract"}, {None, Function, "tex2D", "texture"},
        {None, Function, "atan2", "atan"},
    });
    // clang-format on
    return names;
}

const HostName* hostName(std::string_view name) {
    const std::span<const HostName> names = hostNames();
    return findIf(names, [&](const HostName& one) { return one.name == name; });
}

} // namespace vpfx
