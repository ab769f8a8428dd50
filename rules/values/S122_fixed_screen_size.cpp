#include "rules/support/shaders.hpp"
#include "rules/support/values.hpp"

#include <cmath>

namespace vpfx::rules {

namespace {

constexpr auto commonScreens = std::to_array<std::pair<double, double>>({{854, 480},
                                                                         {800, 600},
                                                                         {1024, 768},
                                                                         {1280, 720},
                                                                         {1280, 800},
                                                                         {1280, 1024},
                                                                         {1366, 768},
                                                                         {1440, 900},
                                                                         {1600, 900},
                                                                         {1680, 1050},
                                                                         {1920, 1080},
                                                                         {1920, 1200},
                                                                         {2560, 1080},
                                                                         {2560, 1440},
                                                                         {2560, 1600},
                                                                         {3440, 1440},
                                                                         {3840, 2160}});

/// The number itself, or one over it.
bool standsFor(double value, double side) {
    return value == side || std::abs(value * side - 1) < 1e-5;
}

bool scalesRealSize(const glsl::Node& node, const Profile& game) {
    return node.is(glsl::Node::Binary, "/") && anyOf(node.children, [&](const glsl::Node* side) {
               const glsl::Node* name = variableOf(*side);
               return name && (name->text == game.advised.screenSize ||
                               (name->symbol && name->symbol->owner && name->symbol->owner->name == game.sizesBlock));
           });
}

void checkFixedScreenSize(const Facts& facts, Sink& out) {
    const Profile& game = facts.pack.profile;
    std::map<const Shader*, std::map<double, const glsl::Node*>> divisors;
    const auto report = [&](const Shader& shader, const glsl::Node& node, std::pair<double, double> screen) {
        out.add(shader.originOf(node), "this takes the screen to be {}x{}", screen.first, screen.second)
            .foldInFile()
            .help("use `{}`, or `{}` for one pixel's step", game.advised.screenSize, game.advised.pixelStep);
    };
    eachNode(facts, out, {glsl::Node::Binary, glsl::Node::Construct},
             [&](const Shader& shader, const glsl::Node& node) {
                 // The real size over a fixed one is a scale, which is right on any screen.
                 if (node.parent && node.parent->kind == glsl::Node::Binary && scalesRealSize(*node.parent, game))
                     return;
                 if (node.is(glsl::Node::Binary, "/") && uniformValue(node[0]) == 1 &&
                     (uniformValue(node[1]) == 1920 || uniformValue(node[1]) == 1080) && canRun(node))
                     report(shader, node, {1920, 1080});
                 if (node.kind == glsl::Node::Construct && node.type.isPlain() && node.value &&
                     node.children.size() > 1 && node.type.rows <= 3 && canRun(node))
                     for (const auto& screen : commonScreens)
                         if (standsFor((*node.value)[0], screen.first) && standsFor((*node.value)[1], screen.second))
                             report(shader, node, screen);
                 if (node.is(glsl::Node::Binary, "/") && node[1].type.isScalar() && node[1].value &&
                     node.parent->kind != glsl::Node::Construct && !scalesRealSize(node, game) && canRun(node))
                     divisors[&shader].emplace((*node[1].value)[0], node.children[1]);
             });
    for (const Shader& shader : facts.shaders.used)
        for (const auto& screen : commonScreens)
            if (auto& numbers = divisors[&shader]; numbers.contains(screen.first) && numbers.contains(screen.second))
                report(shader, *numbers[screen.first], screen);
}

} // namespace

Rule fixedScreenSize() {
    return {.code = "S122",
            .name = "fixed-screen-size",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A screen size is written as numbers.",
            .inGame = "in any other window the effect is stretched, or too strong or too weak",
            .explanation = "Players' windows have every size. It is reported for a vector, or a pair of divisors, that "
                           "is a common screen's size, and for `1.0 / 1920.0` or `1.0 / 1080.0`.",
            .example = onePass({tintFile, "vpfx_ViewSize", "vec2(1920.0, 1080.0)"},
                               {{tintFile, "InSampler, uv)", "InSampler, uv + 1.0 / vpfx_ViewSize)"}}),
            .check = checkFixedScreenSize,
            .needsOnlyText = true};
}

} // namespace vpfx::rules
