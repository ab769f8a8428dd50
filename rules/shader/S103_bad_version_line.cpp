#include "core/edit/small_edits.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/profile/prelude.hpp"
#include "rules/shader/driver_leniency.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

std::string_view goodVersionFor(const Profile& profile) {
    return profile.prelude.names.empty() ? "#version 330" : "#version 150";
}

Finding& moveToTop(Finding& finding, const Place& directive, bool conditional) {
    const Source& file = *directive.file;
    const Span line = file.lineAt(directive.span->begin);
    const std::string_view rest = Span{directive.span->end, std::max(line.end, directive.span->end)}.of(file.text());
    const bool alone = allOf(Span{line.begin, directive.span->begin}.of(file.text()), isSpace) && !contains(rest, "/*");
    const Span taken = alone ? file.wholeLineAt(line.begin) : *directive.span;
    finding.help("make `#version` the very first line");
    if (conditional) // which of them is meant is the author's to say
        finding.details.help += ", outside any `#if`";
    else if (taken.begin > 0)
        finding.fix("move `#version` to the first line",
                    {{pointAt(file, 0), std::string((alone ? line : taken).of(file.text())).append(file.lineEnd())},
                     {{&file, taken}, ""}},
                    Safety::Safe, Hides::OtherFaults);
    return finding;
}

Finding* reportNumber(const Profile& profile, Sink& out, const Shader& shader, const glsl::Directive& directive,
                      const Place& place) {
    const struct {
        int number;
        std::string_view profile;
    } version{glsl::versionNumber(directive), directive.arguments.size() > 1 ? directive.arguments[1].text : ""};
    constexpr std::array known{140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
    const bool preludeFails =
        anyOf(shader.errors, [](const CompileError& error) { return error.origin.writer == WrittenBy::Prelude; });
    const std::string_view notDesktop =
        profile.prelude.names.empty() ? "the game takes desktop GLSL" : "the mod's built-in code is desktop GLSL";
    const std::string_view noCompatibility = profile.isCompiledByDriver ? "the game asks OpenGL for the core profile"
                                                                        : "Vulkan has no compatibility profile";
    std::string_view why;
    if (version.profile == "es")
        why = preludeFails || version.number < 310 ? notDesktop : "";
    else if (!has(known, version.number))
        why = version.number > 0 && version.number < profile.lowestVersion ? "Vulkan needs 140 or later"
                                                                           : "GLSL has no such version";
    else if (!version.profile.empty() && (version.profile != "core" || version.number == profile.lowestVersion))
        why = version.profile == "compatibility" ? noCompatibility : "that cannot follow this number";
    else if (preludeFails && version.number >= asVpfx(profile).firstVersionWithSample)
        why = "the mod's built-in code does not compile from 400 on";
    if (why.empty())
        return nullptr;
    const std::string better(version.number < 300 ? goodVersionFor(profile) : "#version 330");
    return &out.add(place, "{} cannot work: {}", quote(place.text()), why)
                .help("write `{}`", better)
                .fix("write " + quote(better), {{place, better}}, Safety::Unsafe, Hides::OtherFaults);
}

Finding* reportFirstVersion(const Profile& profile, Sink& out, const Shader& shader,
                            const std::vector<const glsl::Directive*>& versions) {
    const Source& file = *shader.file.source;
    if (looksLikeUtf16(file.text()))
        return &out.add(pointAt(file, 0), "this shader is saved as UTF-16").help("save it as UTF-8 without a BOM");
    if (const Place bom{&file, Span{0, utf8Bom.size()}}; file.text().starts_with(utf8Bom))
        return &out.add(bom, "this shader starts with an invisible byte order mark (BOM)")
                    .help(R"(save it as "UTF-8", not "UTF-8 with BOM")")
                    .fix("remove the BOM", {{bom, ""}}, Safety::Safe, Hides::OtherFaults);
    const std::string_view goodVersion = goodVersionFor(profile);
    if (versions.empty())
        return &out.add(pointAt(file, 0), "this shader has no `#version`")
                    .help("make `{}` its first line", goodVersion)
                    .fix("add " + quote(goodVersion),
                         {{pointAt(file, 0), std::string(goodVersion).append(file.lineEnd())}}, Safety::Unsafe,
                         Hides::OtherFaults);
    const glsl::Directive& version = *versions.front();
    Origin origin = shader.prepared.text().originOf({version.whole.begin, version.whole.begin + 1});
    const Source& holder = *origin.place.file;
    const std::size_t begin = origin.place.span->begin;
    origin.place.span = Span{begin, std::min(begin + version.whole.size(), holder.lineAt(begin).end)};
    if (origin.chain)
        return &out.add(origin, "`#version` cannot come from an included file")
                    .help("move it to the first line of each shader");
    if (!version.first)
        return &moveToTop(out.add(origin, "`#version` is not on the first line"), origin.place, version.conditional);
    if (Finding* finding = reportNumber(profile, out, shader, version, origin.place))
        return finding;
    const CompileError* lost = findIf(shader.errors, [&](const CompileError& error) {
        const std::string& name = error.entry.token;
        return error.isUnknownName() && (name == "gl_VertexID" || name == "gl_InstanceID" ||
                                         (!shader.prepared.preludeSwitch && profile.prelude.names.contains(name)));
    });
    if (lost && !profile.injectedDefines.empty() && !profile.isCompiledByDriver && file.lineNumber(begin) > 1)
        return &moveToTop(
            out.add(origin, "the comment above `#version` swallows the game's definition of `{}`", lost->entry.token),
            origin.place, false);
    return nullptr;
}

void checkBadVersionLine(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        if (shader.errors.empty())
            continue;
        std::vector<const glsl::Directive*> versions;
        for (const glsl::Directive& directive : shader.unit->directives)
            if (directive.name == "version" && (directive.active || versions.empty()))
                versions.push_back(&directive);
        if (Finding* finding = reportFirstVersion(facts.pack.profile, out, shader, versions)) {
            for (const CompileError& error : shader.errors)
                finding->replaces(Code::S101, &error).replaces(Code::S114, &shader);
            if (facts.pack.profile.isCompiledByDriver && !looksLikeUtf16(shader.file.text()))
                finding->severity(Severity::Warning).inGame(upToDriver);
            continue;
        }
        for (const CompileError& error : shader.errors)
            if (error.entry.token == "#version" && versions.size() > 1)
                out.add(error.origin, "this is the shader's second `#version`")
                    .replaces(Code::S101, &error)
                    .help("remove it; only a shader's first line has one, and an included file has none");
    }
}

} // namespace

Rule badVersionLine() {
    return {.code = "S103",
            .name = "bad-version-line",
            .severity = Severity::Error,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "`#version` is absent, misplaced, or one that cannot work.",
            .inGame = notCompiled,
            .explanation =
                "VPFX adds lines after line 1, so `#version` must be the very first thing in the file, with no BOM, "
                "comment or blank line above it. Use 150 or 330: the mod's built-in code does not compile from 400 on. "
                "In a resource pack, comments and blank lines may come first.",
            .example = onePass({tintFile, "", "// Warms the picture.\n", ExampleEdit::Prefix}),
            .check = checkBadVersionLine,
            .mishap = Mishap::NotCompiled};
}

} // namespace vpfx::rules
