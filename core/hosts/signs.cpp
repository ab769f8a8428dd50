#include "core/hosts/signs.hpp"

#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::port {

namespace {

class SignCounter {
public:
    /// A structural sign is more than a stray value.
    void add(Host host, std::string_view word, bool isStructural) {
        if (!seen_.emplace(word).second)
            return;
        count_ += host != Host::None ? 1 : 0;
        hasStructure_ = hasStructure_ || isStructural;
        if (signs_.first.empty() || std::pair(host, isStructural) > std::pair(signs_.host, firstIsStructural_)) {
            signs_ = {host, false, std::string(word)};
            firstIsStructural_ = isStructural;
        }
    }

    void addName(std::string_view name) {
        if (name == "gl_FragColor" || name == "gl_FragData" || name == "gl_TexCoord")
            add(Host::OldGlsl, name, true);
        // ISF's names are too common to go by, and its files show what they are by their header.
        if (const HostName* known = hostName(name); known && known->host != Host::Isf)
            add(known->host, name, known->kind == HostName::Picture || known->kind == HostName::Corner);
    }

    /// One that counts only beside another.
    void addHint(Host host = Host::None) {
        if (seen_.empty())
            return;
        ++count_;
        signs_.host = std::max(signs_.host, host);
    }

    [[nodiscard]] bool hasStructure() const { return hasStructure_; }

    Signs result() && {
        signs_.isWhole = count_ >= 3 || (count_ >= 2 && hasStructure_);
        return std::move(signs_);
    }

private:
    std::set<std::string, std::less<>> seen_;
    std::size_t count_ = 0;
    bool hasStructure_ = false;
    bool firstIsStructural_ = false;
    Signs signs_;
};

} // namespace

Signs signsOf(const ForeignShader& shader, const VpfxProfile& profile) {
    SignCounter counter;
    for (const std::string_view entry : {"mainImage", "mainSound", "mainCubemap"}) {
        if (shader.startsAt(entry)) {
            counter.add(Host::Shadertoy, entry, true);
            counter.addHint();
        }
    }
    std::vector<std::string_view> preludeNames;
    for (const Declaration& declaration : shader.declarations) {
        if (!declaration.block.empty() || shader.isSwitchedOff(declaration.whole.begin))
            continue;
        if (declaration.storage == Declaration::Varying || declaration.storage == Declaration::Attribute)
            counter.add(Host::OldGlsl, declaration.keyword.text, true);
        for (const Declaration::Variable& variable : declaration.variables) {
            const std::string_view name = variable.name.text;
            if (profile.findBuiltin(name) && !name.starts_with("vpfx_"))
                preludeNames.push_back(name);
            else if (declaration.storage != Declaration::Out &&
                     (declaration.storage != Declaration::In || name != "oneTexel"))
                counter.addName(name);
        }
    }
    for (const std::string_view name : shader.undeclared())
        if (shader.useOf(name) == Liveness::Live && !profile.prelude.names.contains(name))
            counter.addName(name);
    // Without other signs, these are mere collisions with the prelude.
    for (const std::string_view name : preludeNames)
        if (counter.hasStructure() || name == preludeNames.front())
            counter.add(Host::Iris, name, false);
    if (contains(shader.text, "DRAWBUFFERS:") || contains(shader.text, "RENDERTARGETS:"))
        counter.addHint(Host::Iris);
    const glsl::Directive* version =
        findIf(shader.unit().directives, [](const glsl::Directive& one) { return one.name == "version"; });
    if (!version)
        counter.addHint();
    else if (glsl::versionNumber(*version) < profile.lowestVersion ||
             (version->arguments.size() > 1 && !version->arguments[1].is("core")))
        counter.addHint(Host::OldGlsl);
    return std::move(counter).result();
}

std::vector<std::string> samplersOf(const ForeignShader& shader) {
    std::vector<std::string> names;
    for (const Declaration& declaration : shader.declarations)
        for (const Declaration::Variable& variable : declaration.variables)
            if (variable.isSampler() && !has(names, variable.name.text))
                names.emplace_back(variable.name.text);
    for (const std::string_view name : shader.undeclared())
        if (const HostName* known = hostName(name); known && known->kind == HostName::Picture)
            names.emplace_back(name);
    return names;
}

std::map<std::string, std::string_view> capabilitiesOf(const std::vector<std::string>& samplers) {
    std::map<std::string, std::string_view> capabilities;
    bool hasScene = anyOf(
        samplers, [](const std::string& name) { return hostName(name) && hostName(name)->text == "scene_color"; });
    for (const std::string& name : samplers) {
        std::string_view& capability = capabilities[name];
        if (const HostName* known = hostName(name); known && known->kind == HostName::Picture)
            capability = known->text;
        else if (contains(lower(name), "depth"))
            capability = "scene_depth";
        else if (name == "shadow" || name == "watershadow")
            capability = "shadow_depth";
        else if (!name.starts_with("colortex") && !std::exchange(hasScene, true))
            capability = "scene_color";
    }
    return capabilities;
}

} // namespace vpfx::port
