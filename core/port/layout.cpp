#include "core/port/layout.hpp"

#include "core/port/bundle.hpp"
#include "core/port/parameters.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// After `#version` and the comments at the top, which often hold a licence, but before those that belong to the first
/// code.
std::size_t headerOffset(std::string_view text) {
    std::size_t begin = 0;
    std::size_t code = text.size();
    glsl::Lexer lexer(text);
    for (glsl::Token token = lexer.next(); token.kind != glsl::Token::End;) {
        code = token.at;
        if (!token.is("#") || glsl::readDirective(lexer, token).name != "version")
            break;
        begin = nextLine(text, code);
        code = text.size();
    }
    std::size_t offset = begin;
    std::size_t afterComments = begin;
    bool isInBlock = false;
    for (std::size_t line = begin; nextLine(text, line) <= code && line < text.size(); line = nextLine(text, line)) {
        const std::string_view words = trim(Span{line, nextLine(text, line)}.of(text));
        if (isInBlock || !words.starts_with("//"))
            isInBlock = words.rfind("/*") + 1 > words.rfind("*/") + 1 || (isInBlock && !contains(words, "*/"));
        if (!isInBlock)
            afterComments = nextLine(text, line);
        if (!isInBlock && words.empty())
            offset = afterComments;
    }
    const std::string comments = lower(Span{offset, afterComments}.of(text));
    const bool isNotice = contains(comments, "licen") || contains(comments, "copyright") || text.substr(code, 1) == "#";
    return isNotice ? afterComments : offset;
}

std::string inOneFile(const PortedShader& shader, std::string body, std::string_view credit) {
    const std::size_t offset = headerOffset(body);
    if (!shader.header.empty()) {
        const bool needsGapBefore = shader.isWhole && !std::string_view(body).substr(0, offset).ends_with("\n\n");
        const bool needsGapAfter = shader.isWhole && body.substr(offset, 1) != "\n";
        body.insert(offset, (needsGapBefore ? "\n" : "") + shader.header + (needsGapAfter ? "\n" : ""));
    }
    if (!shader.footer.empty())
        body += (body.ends_with('\n') ? "\n" : "\n\n") + shader.footer;
    return shader.top + std::string(shader.isWhole ? credit : "") + body;
}

std::string aroundInclude(const PortedShader& shader, std::string_view include, std::string_view credit) {
    return fmt::format("{}{}\n{}\n#include \"{}\"\n{}{}", shader.top, credit, shader.header, include,
                       shader.footer.empty() ? "" : "\n", shader.footer);
}

json::Value inputJson(const PortedInput& input, const VpfxProfile& profile) {
    json::Value value{{"sampler_name", input.name}, {input.source.isTexture ? "texture" : "target", input.source.name}};
    if (const BuiltinImage* builtin = profile.builtinTarget(input.source.name); builtin && isDepth(builtin->kind))
        value.set("use_depth_buffer", true);
    return value;
}

} // namespace

std::string FileSet::add(const std::string& wanted, std::string text) {
    const std::string_view stem = withoutExtension(wanted);
    for (std::size_t number = 1;; ++number) {
        std::string name = number == 1 ? wanted : fmt::format("{}_{}{}", stem, number, wanted.substr(stem.size()));
        const Entry* old = existing_ ? existing_->find(name) : nullptr;
        if (files_.contains(name) || unchanged_.contains(name)) {
            if ((files_.contains(name) ? files_ : unchanged_).at(name) == text)
                return name;
        } else if (old && !looksLikeUtf16(old->text()) && trim(plainText(old->text(), name)) == trim(text)) {
            unchanged_[name] = std::move(text);
            return name;
        } else if (!old || (number == 1 && replaceable_.contains(name))) {
            files_[name] = std::move(text);
            return name;
        }
    }
}

ShaderFiles layOut(const PortPlan& plan, std::string_view credit, FileSet& files) {
    std::string settings(settingsFile);
    if (!plan.settings.empty())
        settings =
            files.add(settings, "// The effect's settings. Change a value here, or try it in `vpfx-lint preview`.\n\n" +
                                    plan.settings);

    // Passes that differ only in what the host supplied share the author's text, if that is long enough to matter.
    constexpr std::ptrdiff_t longestCopied = 25;
    std::map<std::string_view, std::set<std::string>> surroundings;
    for (const PortedPass& pass : plan.passes)
        for (const std::optional<PortedShader>& shader : pass.shaders)
            if (shader)
                surroundings[shader->body].insert(shader->top + shader->header + shader->footer);

    ShaderFiles names;
    std::map<std::string, std::string> byText;
    for (const PortedPass& pass : plan.passes) {
        std::array<std::string, 2>& pair = names.emplace_back();
        for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
            std::optional<PortedShader> shader = pass.shaders[static_cast<std::size_t>(stage)];
            if (!shader)
                continue;
            shader->header = replaceAll(shader->header, settingsFile, settings);
            const bool differsByPass = surroundings[shader->body].size() > 1;
            std::string body = unbundle(shader->body, [&](const std::string& file, std::string text) {
                return files.add(file, std::move(text));
            });
            std::string text;
            if (differsByPass && shader->isWhole && std::ranges::count(body, '\n') > longestCopied) {
                const std::string_view ending = stage == Stage::Vertex ? "_vertex.glsl" : ".glsl";
                text = aroundInclude(
                    *shader, files.add(std::string(withoutExtension(shader->file)).append(ending), std::move(body)),
                    credit);
            } else {
                text = inOneFile(*shader, std::move(body), credit);
            }
            const bool isNamedAfterPass = differsByPass && !pass.origin;
            const std::string wanted = isNamedAfterPass
                                           ? fmt::format("{}{}{}", folderOf(shader->file), pass.id, extensionOf(stage))
                                           : shader->file;
            // A pack's own files keep their names, even if they come out alike.
            std::string& name = byText[(pass.origin ? wanted : "") + text];
            if (name.empty())
                name = files.add(wanted, std::move(text));
            pair[static_cast<std::size_t>(stage)] = name;
        }
    }
    return names;
}

std::string referenceTo(std::string_view file, std::string_view packId) {
    return fmt::format("{}:{}", packId, withoutExtension(file.substr(file.find('/') + 1)));
}

json::Value passJson(const PortedPass& pass, const std::array<std::string, 2>& references, const VpfxProfile& profile) {
    json::Value inputs = json::Value::array();
    for (const PortedInput& input : pass.inputs)
        inputs.push(inputJson(input, profile));
    return {{"id", pass.id},
            {"vertex_shader", references[0]},
            {"fragment_shader", references[1]},
            {"inputs", inputs},
            {"output", pass.output}};
}

json::Value targetJson(const PortedTarget& target) {
    json::Value value = json::Value::object();
    if (target.scale != 1)
        value.set("scale", target.scale);
    if (target.isPersistent)
        value.set("persistent", true);
    return value;
}

std::string graphText(const PortPlan& plan, const ShaderFiles& files, std::string_view packId,
                      const VpfxProfile& profile) {
    json::Value targets = json::Value::object();
    for (const PortedTarget& target : plan.targets)
        targets.set(target.id, targetJson(target));
    json::Value passes = json::Value::array();
    for (std::size_t at = 0; at < plan.passes.size(); ++at)
        passes.push(
            passJson(plan.passes[at], {referenceTo(files[at][0], packId), referenceTo(files[at][1], packId)}, profile));
    return json::Value{{"targets", targets}, {"passes", passes}}.dump();
}

} // namespace vpfx::port
