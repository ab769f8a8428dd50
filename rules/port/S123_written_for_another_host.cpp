#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/in_place.hpp"
#include "core/text/failure.hpp"
#include "rules/port/foreign_names.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

bool failsToLink(const Facts& facts, const Shader& shader) {
    return (shader.stage == Stage::Vertex && shader.reflection() && !shader.reflection()->inputs.empty()) ||
           anyOf(facts.links(), [&](const Link& link) {
               return link.fragment == &shader &&
                      (!link.stages.unmatched.empty() ||
                       anyOf(link.bindings, [](const Binding& binding) { return binding.source == Binding::NoInput; }));
           });
}

/// What shows that a pass is one of Minecraft's own post effects; null if nothing does.
const Node* signOfGamePass(const VpfxPack& pack, const Node& pass) {
    if (const Node* sign = pass.find(pass.find("intarget") ? "intarget" : "program");
        sign && !pass.find("fragment_shader"))
        return sign;
    const Node* vertex = pass.string("vertex_shader");
    const bool isGames =
        vertex && (vertex->text.starts_with("minecraft:core/") || vertex->text.starts_with("minecraft:post/"));
    return isGames && !pack.archive.find(fmt::format("shaders/{}.vsh", vertex->text.substr(vertex->text.find(':') + 1)))
               ? vertex
               : nullptr;
}

/// The two formats share most of their keys, and VPFX authors borrow the game's vertex shader by mistake. So a graph is
/// VPFX's if its passes name fragment shaders of this pack, and only such targets and keys as VPFX has.
bool isOtherwiseVpfx(const VpfxPack& pack) {
    const auto hasNamespace = [](const Reference& target) { return !target || contains(target.text, ":"); };
    const auto isVpfxInput = [&](const Input& input) {
        return hasNamespace(input.target) && !pack.jsonOf(input).node->find("location");
    };
    const auto isVpfxPass = [&](const Pass& pass) {
        const ShaderReference& fragment = pass.shader(Stage::Fragment);
        return fragment.file && fragment.space != "minecraft" && !pass.blocks && hasNamespace(pass.output) &&
               allOf(pass.inputs, isVpfxInput);
    };
    return !pack.graph.passes.empty() && allOf(pack.graph.passes, isVpfxPass);
}

bool checkGameGraph(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    const Node* passes = pack.graphJson.object() ? pack.graphJson.object()->find("passes") : nullptr;
    if (!passes || passes->children.empty() || passes->children.size() > facts.config.limits.passes ||
        !allOf(passes->children, [&](const Node& pass) { return signOfGamePass(pack, pass); }) || isOtherwiseVpfx(pack))
        return false;
    const Node& sign = *signOfGamePass(pack, passes->children[0]);
    Finding& finding = out.add(sign.keyPlace(), "this is a post effect in Minecraft's own {}format, not a VPFX graph",
                               sign.key == "intarget" ? "old " : "");
    finding.replacesAllIn(*sign.file).replaces(Code::S115).inGame(notLoaded);
    try {
        finding.details.fix = port::portGameGraph(pack, facts.config.limits).fix;
        finding.details.fix->title = "convert it to a VPFX graph";
        finding.help(
            "`--fix --unsafe-fixes` converts it: each pass gets a vertex shader, `inputs` and `output`, and its "
            "shaders are ported");
    } catch (const Failure& obstacle) {
        finding.help("it cannot be converted: {}", obstacle.what());
    }
    return true;
}

Finding& reportForeignShader(const Facts& facts, Sink& out, const Shader& shader, Host host, std::string_view sign) {
    const glsl::Token* word = findIf(
        shader.unit->tokens, [&](const glsl::Token& token) { return token.is(sign) && shader.isAuthors(token); });
    const Place place = word ? shader.prepared.text().originOf(word->spelling()).place : shader.file.place();
    Finding& finding = out.add(place, "this shader is written for {}, not for VPFX", nameOf(host));
    for (const Source* file : shader.prepared.expansion.files)
        finding.replacesAllIn(*file);
    finding.replacesAllIn(*shader.file.source).replaces(Code::S107, &shader);
    for (const Pass& pass : facts.graph.passes)
        for (const Input& input : pass.inputs)
            if (pass.shader(shader.stage).file == &shader.file)
                finding.replaces(Code::S105, &input);
    return finding;
}

/// Nothing for a shader that is VPFX's, though it may have a stray name.
std::optional<port::Signs> signsOfForeignShader(const Facts& facts, const Shader& shader) {
    const bool fails =
        !shader.errors.empty() || failsToLink(facts, shader) || !shader.prepared.expansion.faults.empty();
    if (!fails || !shader.unit || shader.unit->limit)
        return std::nullopt;
    if (port::isfHeaderIn(shader.file.text()))
        return port::Signs{Host::Isf, true};
    if (port::isLibretroShader(shader.file.text()))
        return port::Signs{Host::Libretro, true};
    try {
        const port::Signs signs = port::signsInPack(asVpfx(facts.pack), shader.file, facts.config.limits);
        return signs.isWhole ? std::optional(signs) : std::nullopt;
    } catch (const Failure&) {
        return std::nullopt; // another rule says why it cannot be read
    }
}

/// A stage that shows only old GLSL is for the host that its partner shows.
std::map<const Entry*, port::Signs> foreignShadersOf(const Facts& facts) {
    std::map<const Entry*, port::Signs> foreign;
    for (const Shader& shader : facts.shaders.used)
        if (std::optional<port::Signs> signs = signsOfForeignShader(facts, shader))
            foreign.emplace(&shader.file, std::move(*signs));
    for (const Pass& pass : facts.graph.passes) {
        const auto vertex = foreign.find(pass.shader(Stage::Vertex).file);
        const auto fragment = foreign.find(pass.shader(Stage::Fragment).file);
        if (vertex == foreign.end() || fragment == foreign.end())
            continue;
        const auto [lesser, greater] = std::minmax({vertex->second.host, fragment->second.host});
        if (lesser == Host::OldGlsl && (greater == Host::Iris || greater == Host::Minecraft))
            vertex->second.host = fragment->second.host = greater;
    }
    return foreign;
}

/// The shaders are ported together, since a pass's stages must agree and one pass may read another's second output.
void offerPort(const Facts& facts, const std::map<const Entry*, port::ChosenShader>& chosen,
               const std::vector<std::pair<const Shader*, Finding*>>& findings) {
    try {
        const port::PackPort ported = port::portShaders(asVpfx(facts.pack), chosen, facts.config.limits);
        const auto differences =
            std::ranges::count(ported.notes.gaps, port::Liveness::Live, [](const auto& gap) { return gap.second; });
        std::size_t fixesLeft = facts.config.limits.fixTrials;
        for (const auto& [shader, finding] : findings) {
            const std::string names = adviceOnNames(ported.notes, *shader);
            finding->help("{}{}`--fix --unsafe-fixes` ports it{}", names, names.empty() ? "" : ". ",
                          differences > 0 ? ", and marks with `vpfx-lint:` what will differ" : "");
            if (fixesLeft > 0 && fixesLeft-- > 0)
                finding->details.fix = ported.fix;
        }
    } catch (const Failure& obstacle) {
        for (const auto& [shader, finding] : findings)
            finding->help("it cannot be ported as it stands: {}", obstacle.what());
    }
}

void checkWrittenForAnotherHost(const Facts& facts, Sink& out) {
    const bool isGameGraph = checkGameGraph(facts, out);
    std::map<const Entry*, port::ChosenShader> chosen;
    std::vector<std::pair<const Shader*, Finding*>> findings;
    const std::map<const Entry*, port::Signs> foreign = foreignShadersOf(facts);
    for (const Shader& shader : facts.shaders.used) {
        if (!foreign.contains(&shader.file))
            continue;
        const port::Signs& signs = foreign.at(&shader.file);
        Finding& finding = reportForeignShader(facts, out, shader, signs.host, signs.first);
        if (signs.host == Host::Isf || signs.host == Host::Libretro) {
            finding.help(
                "it describes its own passes and values, so it needs a pack of its own: make one with `vpfx-lint "
                "import FILE FOLDER`");
        } else if (signs.first == "mainSound" || signs.first == "mainCubemap") {
            finding.help("{} draws no picture: only Shadertoy's Image tab can be ported", quote(signs.first));
        } else if (isGameGraph) {
            finding.help("convert the graph, which ports its shaders too");
        } else {
            chosen[&shader.file] = {signs.host, port::PortExtent::Whole};
            findings.emplace_back(&shader, &finding);
            spendOnPort(facts, out, shader);
        }
    }
    if (!chosen.empty())
        offerPort(facts, chosen, findings);
}

} // namespace

Rule writtenForAnotherHost() {
    return {
        .code = "S123",
        .name = "written-for-another-host",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Sometimes,
        .summary = "A shader is written for Shadertoy, Iris, OptiFine, ISF, libretro or old GLSL, or a graph for "
                   "Minecraft itself.",
        .inGame = notCompiled,
        .explanation = "It stands in place of the many errors that this causes, and lists each foreign name with its "
                       "equivalent. `--fix --unsafe-fixes` ports the shader, and gives its pass the inputs that it "
                       "needs. What has no equivalent is marked with a comment. `vpfx-lint import` makes a new pack of "
                       "a whole effect. See docs/porting.md.",
        .example = onePass({tintFile, "",
                            "void mainImage(out vec4 colour, in vec2 pixel) {\n    colour = texture(iChannel0, pixel / "
                            "iResolution.xy) * (0.9 + 0.1 * sin(iTime));\n}\n",
                            ExampleEdit::Write}),
        .check = checkWrittenForAnotherHost};
}

} // namespace vpfx::rules
