#include "rules/support/spaces.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

std::string_view wordsFor(Space space) {
    switch (space) {
    case Space::View: return "in view space";
    case Space::Relative: return "in world space, measured from the camera";
    case Space::World: return "in world space, measured from its origin";
    case Space::WorldAxes: return "in world space";
    case Space::Clip: return "in clip space";
    case Space::ShadowView: return "in the shadow light's view space";
    case Space::ShadowClip: break;
    }
    return "in the shadow map's clip space";
}

/// The GLSL that takes a `vec3` from one space to another; empty where there is no plain way.
std::string converted(const std::string& operand, Space from, Space to) {
    std::string relative = operand;
    if (from == Space::View)
        relative = fmt::format("(mat3(gbufferModelViewInverse) * {})", operand);
    else if (from == Space::World)
        relative = fmt::format("({} - vpfx_CameraPos)", operand);
    else if (from != Space::Relative)
        return "";
    switch (to) {
    case Space::Relative:
    case Space::WorldAxes: return relative;
    case Space::View: return fmt::format("(mat3(gbufferModelView) * {})", relative);
    case Space::World: return fmt::format("({} + vpfx_CameraPos)", relative);
    case Space::ShadowView: return fmt::format("(mat3(shadowModelView) * {})", relative);
    case Space::Clip:
    case Space::ShadowClip: break;
    }
    return "";
}

class SpaceChecker {
public:
    SpaceChecker(const Shader& shader, Sink& out, ValueFindings& findings)
        : shader_(shader), spaces_(out.flowOf(shader), placeOfValue), findings_(findings) {}

    void check(const glsl::Node& node) {
        const std::string_view sign = arithmeticSignOf(node);
        const bool isGeometry =
            node.calls("distance") || node.calls("dot") || node.calls("cross") || node.calls("reflect");
        const bool isTransform = sign == "*" && node[0].type.columns > 1;
        if ((sign != "+" && sign != "-" && !isGeometry && !isTransform) || node.children.size() != 2 || !canRun(node))
            return;
        const std::optional<SpaceOfValue> left = spaces_.of(node[0]);
        const std::optional<SpaceOfValue> right = left ? spaces_.of(node[1]) : std::nullopt;
        if (!left || !right)
            return;
        if (isTransform && left->from)
            checkTransform(node, *left->from, *right);
        else if (!left->from && !right->from && left->axes == right->axes)
            checkPair(node, *left, *right);
    }

private:
    [[nodiscard]] std::string named(const glsl::Node& node) const { return quote(shader_.unit->spell(node)); }

    /// The `vec3` inside `vec4(v, 1.0)`, or else the node itself.
    static const glsl::Node& withoutW(const glsl::Node& node) {
        return node.kind == glsl::Node::Construct && node.type.isPlain() && node[0].type.rows == 3 ? node[0] : node;
    }

    void advise(Finding& finding, const glsl::Node& operand, Space from, Space to) {
        const bool isWhole = operand.type == glsl::Type{glsl::Type::Float, 3};
        const std::string shown = converted(isWhole ? asOperand(shader_, operand, "v") : "<v>.xyz", from, to);
        if (shown.empty()) {
            finding.help("`vpfx-lint reference builtins` says which space each matrix takes, and which it gives");
            return;
        }
        finding.help("bring {} into the same space first: write `{}` in its place", named(operand), shown);
        const bool isAssigned = operand.parent->kind == glsl::Node::Assign && positionOf(operand) == 0;
        if (const std::optional<Edit> edit = replaced(shader_, operand, shown);
            edit && isWhole && !isAssigned && !contains(shown, "<v>"))
            finding.fix("bring it into the same space", {*edit}, Safety::Unsafe);
    }

    /// Two places that a matrix has turned, and of which the difference is taken, need no common origin.
    static bool isHalfOfDifference(const glsl::Node& product) {
        const glsl::Node* user = product.parent;
        return user->is(glsl::Node::Binary, "-") &&
               allOf(user->children, [](const glsl::Node* side) { return side->is(glsl::Node::Binary, "*"); });
    }

    void checkTransform(const glsl::Node& node, Space taken, const SpaceOfValue& given) {
        const bool mayBeRelative = given.space == Space::WorldAxes || given.isCamera ||
                                   (given.space == Space::World && isHalfOfDifference(node));
        if (given.space == taken || (taken == Space::Relative && mayBeRelative) || given.axes != "xyz")
            return;
        const glsl::Node& operand = withoutW(node[1]);
        Finding* finding = findings_.add(
            {shader_, node}, fmt::format("{} takes a point {}, but {} {} {}", named(node[0]), wordsFor(taken),
                                         named(operand), given.from ? "gives one" : "is", wordsFor(given.space)));
        if (finding)
            advise(*finding, operand, given.from ? Space::Clip : given.space, taken);
    }

    void checkPair(const glsl::Node& node, const SpaceOfValue& left, const SpaceOfValue& right) {
        const bool isDifference = arithmeticSignOf(node) == "-" || node.calls("distance");
        const auto report = [&](std::size_t side, Space to) {
            const std::string message = fmt::format("{} is {}, but {} is {}", named(node[0]), wordsFor(left.space),
                                                    named(node[1]), wordsFor(right.space));
            if (Finding* finding = findings_.add({shader_, node}, message))
                advise(*finding, node[side], (side == 0 ? left : right).space, to);
        };
        const auto spaceFor = [&](Space other) {
            return other == Space::World && isDifference ? other : Space::Relative;
        };
        const bool isViewAndCamera =
            (left.space == Space::View && right.isCamera) || (left.isCamera && right.space == Space::View);
        if (node.calls("distance") && isViewAndCamera)
            reportDistanceToCamera(node, node[left.isCamera ? 1 : 0]);
        else if (left.space == Space::View && hasWorldAxes(right.space))
            report(0, spaceFor(right.space));
        else if (right.space == Space::View && hasWorldAxes(left.space))
            report(1, spaceFor(left.space));
        else if (isDifference && left.space == Space::Relative && right.space == Space::World)
            report(0, Space::World);
        else if (node.calls("distance") && left.space == Space::World && right.space == Space::Relative)
            report(1, Space::World);
        else if (arithmeticSignOf(node) == "+")
            checkCameraAddedTwice(node, left, right);
    }

    void reportDistanceToCamera(const glsl::Node& call, const glsl::Node& point) {
        Finding* finding =
            findings_.add({shader_, call}, named(point) + " is in view space, but `vpfx_CameraPos` is in world space");
        if (!finding)
            return;
        finding->help("in view space the camera is at zero: write `length({})`", briefly(shader_, point, "v"));
        if (const std::optional<Edit> edit =
                replaced(shader_, call, fmt::format("length({})", shader_.unit->spell(point))))
            finding->fix("measure from the camera in view space", {*edit}, Safety::Unsafe);
    }

    void checkCameraAddedTwice(const glsl::Node& sum, const SpaceOfValue& left, const SpaceOfValue& right) {
        const std::string_view then = arithmeticSignOf(*sum.parent);
        const bool mayBeMidpoint = then == "*" || then == "/";
        if (left.space != Space::World || right.space != Space::World || left.isCamera == right.isCamera ||
            mayBeMidpoint)
            return;
        const std::string place = named(sum[left.isCamera ? 1 : 0]);
        if (Finding* finding = findings_.add(
                {shader_, sum}, place + " is in world space already, so this adds the camera's position a second time"))
            finding->help("use {} as it is", place);
    }

    const Shader& shader_;
    Spaces spaces_;
    ValueFindings& findings_;
};

/// Without one of these, all that has a space is in view space.
bool leavesViewSpace(const std::string& builtin) {
    return builtin == "CameraPos" || builtin == "WorldPositionFromRaw" || builtin.ends_with("Matrix");
}

void checkMixedSpaces(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        if (!shader.reflection() || !usesBuiltin(shader, leavesViewSpace))
            continue;
        SpaceChecker checker(shader, out, findings);
        eachNodeOf(shader, out, [&](const glsl::Node& node) {
            if (node.children.size() == 2 && node.isExpression())
                checker.check(node);
        });
    }
}

} // namespace

Rule mixedSpaces() {
    return {.code = "S125",
            .name = "mixed-spaces",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "Positions of two spaces are mixed.",
            .inGame = "it may look right from one spot, and swims or vanishes as the player turns or travels",
            .explanation =
                "View space turns with the camera: `vpfx_ViewPositionFromRaw` and `vpfx_SunPosition` are in it. "
                "`vpfx_WorldPositionFromRaw` and `vpfx_CameraPos` are in world space. The view and shadow matrices "
                "take neither, but a world position less `vpfx_CameraPos`. It is reported only where the text makes "
                "both spaces certain, through variables and functions.",
            .example = onePass(
                {tintFile, "vpfx_SunPosition, vpfx_UpPosition", "vpfx_SunPosition, vpfx_CameraPos"},
                {{tintFile, "warmth = 0.9", "warmth = 1.0 - 0.001 * distance(vpfx_SunPosition, vpfx_UpPosition)"}}),
            .check = checkMixedSpaces,
            .needsOnlyText = true};
}

} // namespace vpfx::rules
