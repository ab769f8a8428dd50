#include "core/convert/stand_ins.hpp"

#include "core/convert/block_variables.hpp"
#include "core/port/glsl_text.hpp"

#include <fmt/format.h>

#include <utility>

namespace vpfx::port {

/// A field of the scene's values.
struct StandIns::Field {
    std::string_view name;
    std::string_view difference;
    std::string_view code{}; ///< `@` opens the name of a field before it. Without any, it is the scene's value.
};

namespace {

constexpr std::string_view wrappingClock = "is made of the game's only clock, which starts again every 20 minutes and "
                                           "stops while the game is paused";
constexpr std::string_view frameRate = "assumes 60 frames a second, since the game does not count them";
constexpr std::string_view cameraUnknown = "stands still, since this game does not say where the camera is";
constexpr std::string_view farPlane =
    "assumes the far plane of the game's default options, since it does not say where that is";
constexpr std::string_view lens =
    "assumes a field of view of 70 degrees, since the game does not say what the player has";
constexpr std::string_view turn =
    "assumes a level camera that never turns, since the game does not say where the player looks";
constexpr std::string_view sun = "stays as it is at noon, since the game does not say where the sun is";
constexpr std::string_view weather =
    "stays as it is on a clear noon, since the game does not give its fog, sky or weather";
constexpr std::string_view shadows = "is for a noon without shadows, since the game has no shadow map";
constexpr std::string_view heldLight = "is as with no light in hand, since the game does not say what the player holds";

constexpr std::string_view projection = "mat4(@Zoom * @ViewSize.y / @ViewSize.x, 0.0, 0.0, 0.0,\n"
                                        "    0.0, @Zoom, 0.0, 0.0,\n"
                                        "    0.0, 0.0, @ZNear / (@ZFar - @ZNear), -1.0,\n"
                                        "    0.0, 0.0, @ZNear * @ZFar / (@ZFar - @ZNear), 0.0)";
constexpr std::string_view inverseProjection = "mat4(@ViewSize.x / (@Zoom * @ViewSize.y), 0.0, 0.0, 0.0,\n"
                                               "    0.0, 1.0 / @Zoom, 0.0, 0.0,\n"
                                               "    0.0, 0.0, 0.0, (@ZFar - @ZNear) / (@ZNear * @ZFar),\n"
                                               "    0.0, 0.0, -1.0, 1.0 / @ZFar)";

constexpr auto standInFields = std::to_array<StandIns::Field>({
    {"ViewSize", "", "ScreenSize"},
    {"InvViewSize", "", "1.0 / ScreenSize"},
    {"Time", wrappingClock, "GameTime * 1200.0"},
    {"GameTime", wrappingClock, "GameTime * 1200.0"},
    {"DeltaTime", frameRate, "1.0 / 60.0"},
    {"FrameIndex", frameRate, "floor(GameTime * 72000.0 + 0.5)"},
    {"CameraPos", "", "vec3(CameraBlockPos) - CameraOffset"},
    {"ZNear", ""},
    {"ZFar", farPlane},
    {"Zoom", lens, "1.0 / tan(radians(70.0) / 2.0)"},
    {"ProjectionMatrix", lens, projection},
    {"InverseProjectionMatrix", lens, inverseProjection},
    {"PreviousProjectionMatrix", lens, "@ProjectionMatrix"},
    {"PreviousInverseProjectionMatrix", lens, "@InverseProjectionMatrix"},
    {"ViewRotationMatrix", turn},
    {"InverseViewRotationMatrix", turn, "transpose(@ViewRotationMatrix)"},
    {"PreviousViewRotationMatrix", turn, "@ViewRotationMatrix"},
    {"PreviousInverseViewRotationMatrix", turn, "@InverseViewRotationMatrix"},
    {"ViewProjectionMatrix", turn, "@ProjectionMatrix * @ViewRotationMatrix"},
    {"InverseViewProjectionMatrix", turn, "@InverseViewRotationMatrix * @InverseProjectionMatrix"},
    {"UpPosition", turn},
    {"SunAngle", sun},
    {"MoonAngle", sun},
    {"ShadowAngle", sun},
    {"IsDay", sun},
    {"SunPosition", sun},
    {"MoonPosition", sun},
    {"ShadowLightPosition", sun},
    {"RainStrength", weather},
    {"SkyColor", weather},
    {"FogColor", weather},
    {"FogStart", weather},
    {"FogEnd", weather},
    {"RenderDistanceFog", weather},
    {"SkyFogEnd", weather},
    {"CloudFogEnd", weather},
    {"FogKind", weather},
    {"ShadowMapSize", shadows},
    {"ShadowBias", shadows},
    {"ShadowViewMatrix", shadows},
    {"InverseShadowViewMatrix", shadows},
    {"ShadowProjectionMatrix", shadows},
    {"InverseShadowProjectionMatrix", shadows},
    {"ShadowViewProjectionMatrix", shadows},
    {"HeldLightEnabled", heldLight},
    {"HeldLightColor", heldLight},
    {"HeldLightIntensity", heldLight},
    {"HeldLightRadius", heldLight},
});

const StandIns::Field* standInField(std::string_view name) {
    return findIf(standInFields, [&](const StandIns::Field& field) { return field.name == name; });
}

bool isFlagField(std::string_view name) {
    return name == "IsDay" || name == "HeldLightEnabled";
}

std::size_t numbersIn(const SceneValues& scene, std::string_view field) {
    const auto known = scene.fields.find(field);
    return known == scene.fields.end() ? 1 : known->second.size();
}

glsl::Type typeOfField(const SceneValues& scene, std::string_view field) {
    const std::size_t numbers = numbersIn(scene, field);
    if (isFlagField(field))
        return boolType;
    return numbers > 4 ? mat4Type : glsl::Type{glsl::Type::Float, static_cast<std::uint8_t>(numbers)};
}

} // namespace

StandIns::StandIns(const VpfxProfile& mod, const minecraft::Game& game, std::string_view prefix)
    : mod_(mod), game_(game), prefix_(prefix), noon_(sceneValuesFor(Overlay(), {.screen = {1, 1}})) {}

std::string StandIns::differenceOf(const Field& field) const {
    const bool lacksCamera = field.name == "CameraPos" && !game_.hasSince(minecraft::formatWithCameraInGlobals);
    return std::string(lacksCamera ? cameraUnknown : field.difference);
}

std::string StandIns::codeOf(const Field& field) const {
    if (!field.code.empty() && differenceOf(field) != cameraUnknown)
        return replaceAll(field.code, "@", prefix_);
    const glsl::Type type = typeOfField(noon_, field.name);
    if (type == boolType)
        return filledWith(noon_.number(field.name) > 0, type);
    constexpr double roundingNoise = 1e-9;
    std::vector<std::string> numbers;
    for (const double number : noon_.fields.find(field.name)->second)
        numbers.push_back(floatText(std::abs(number) < roundingNoise ? 0 : number));
    return type.isScalar() ? numbers.front() : fmt::format("{}({})", type.name(), join(numbers, ", "));
}

std::string StandIns::useField(std::string_view name) {
    const Field& field = *standInField(name);
    if (fields_.emplace(name).second)
        for (const Field& other : standInFields)
            if (findWord(replaceAll(field.code, "@", "_"), '_' + std::string(other.name)) != npos)
                useField(other.name);
    return differenceOf(field);
}

/// Its difference is that of the first name in it that has any.
std::string StandIns::usePiece(const Prelude::Piece& piece) {
    pieces_.insert(piece.name);
    std::string difference;
    for (const glsl::Token& word : glsl::tokenize(piece.span.of(mod_.prelude.text)))
        if (!word.is(piece.name) && mod_.prelude.names.contains(word.text))
            if (std::string found = use(word.text); difference.empty())
                difference = std::move(found);
    return difference;
}

std::string StandIns::use(std::string_view name) {
    if (name == "fogColor") { // the one second name that has another type
        otherLines_.emplace(name, fmt::format("#define {} {}FogColor.rgb\n", name, prefix_));
        return useField("FogColor");
    }
    const std::string field = mod_.fieldOf(name);
    if (standInField(field)) {
        if (name != prefix_ + field)
            otherLines_.emplace(name, fmt::format("#define {} {}{}\n", name, prefix_, field));
        return useField(field);
    }
    if (anyOf(mod_.vectors, [&](const VectorMember& member) { return member.name == name; })) {
        const Value value =
            useMember({.name = {}, .type = "vec4", .offset = mod_.offsetOf(name), .rows = 4, .isFloat = true});
        otherLines_.emplace(name, fmt::format("vec4 {} = {};\n", name, value.code));
        return value.difference;
    }
    const auto* piece = findIf(mod_.prelude.pieces, [&](const Prelude::Piece& one) { return one.name == name; });
    return piece ? usePiece(*piece) : "";
}

StandIns::Value StandIns::useMember(const BlockMember& member) {
    Value value;
    std::vector<std::string> numbers;
    for (std::size_t row = 0; row < member.rows && member.isFloat && !member.isPart; ++row) {
        const std::size_t offset = member.offset + row * sizeof(float);
        const auto holdsIt = [&](const FrameBlock::Member& one) {
            const std::size_t count = std::min(one.components, numbersIn(noon_, one.field));
            return one.offset <= offset && offset < one.offset + count * sizeof(float);
        };
        const FrameBlock::Member* holder = findIf(mod_.frameBlock(builtinsBlock)->members, holdsIt);
        if (!holder)
            return {};
        const std::string difference = useField(holder->field);
        value.difference = value.difference.empty() ? difference : value.difference;
        const glsl::Type type = typeOfField(noon_, holder->field);
        const std::string variable = prefix_ + holder->field;
        if (type == mat4Type || member.columns > 1)
            return member.type == type.name() && offset == holder->offset ? Value{variable, difference} : Value();
        const std::size_t component = holder->firstComponent + (offset - holder->offset) / sizeof(float);
        numbers.push_back(type.isScalar() ? converted(variable, type, floatType)
                                          : fmt::format("{}.{}", variable, "xyzw"[component]));
    }
    value.code = numbers.size() > 1 ? fmt::format("{}({})", member.type, join(numbers, ", ")) : join(numbers, "");
    return value;
}

std::string StandIns::text() const {
    if (fields_.empty() && pieces_.empty())
        return "";
    std::string text = "// What the VPFX mod gives a shader, made of what Minecraft gives a post effect.\n";
    text += globalsLine(game_) + '\n';
    std::optional<std::string> heading;
    for (const Field& field : standInFields) {
        if (!fields_.contains(field.name))
            continue;
        if (const std::string difference = differenceOf(field); std::exchange(heading, difference) != difference)
            text += fmt::format("{}// {}.\n", text.ends_with("\n\n") ? "" : "\n",
                                difference.empty() ? "As in the mod" : "A stand-in that " + difference);
        text +=
            fmt::format("{} {}{} = {};\n", typeOfField(noon_, field.name).name(), prefix_, field.name, codeOf(field));
    }
    std::string rest;
    for (const auto& [name, line] : otherLines_)
        rest += line;
    for (const Prelude::Piece& piece : mod_.prelude.pieces)
        if (pieces_.contains(piece.name))
            rest += piece.span.of(mod_.prelude.text);
    for (const std::string& name : macros_)
        if (!otherLines_.contains(name) && !pieces_.contains(name))
            rest += fmt::format("#define {0} {0}\n", name);
    return rest.empty() ? text : text + '\n' + rest;
}

} // namespace vpfx::port
