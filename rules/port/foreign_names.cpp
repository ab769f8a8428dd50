#include "rules/port/foreign_names.hpp"

#include "core/hosts/in_place.hpp"
#include "core/text/failure.hpp"

namespace vpfx::rules {

namespace {

/// Nothing for a shader that cannot be ported.
using StrayPorts = std::map<const Shader*, std::optional<port::PackPort>>;

std::optional<port::PackPort> portOfStrays(const Facts& facts, const Shader& shader) {
    try {
        const Host host = port::signsInPack(asVpfx(facts.pack), shader.file, facts.config.limits).host;
        port::PackPort ported = port::portShaders(
            asVpfx(facts.pack), {{&shader.file, {host, port::PortExtent::Strays}}}, facts.config.limits);
        ported.fix.title = "use VPFX's own names";
        return ported;
    } catch (const Failure&) {
        return std::nullopt; // the finding has advice of its own
    }
}

} // namespace

std::string adviceOnNames(const port::Notes& notes, const Shader& shader, std::string_view only) {
    const auto names = notes.names.find(shader.file.name());
    if (names == notes.names.end())
        return "";
    std::vector<std::string> parts;
    std::vector<std::string> missing;
    for (const auto& [name, becomes] : names->second)
        if (only.empty() || name == only)
            becomes.empty() ? missing.push_back(quote(name))
                            : parts.push_back(fmt::format("{} {}", quote(name), becomes));
    if (!missing.empty())
        parts.push_back(
            fmt::format("VPFX has nothing like {}, for which the fix puts in a marked stand-in", join(missing, ", ")));
    return join(parts, "; ");
}

void spendOnPort(const Facts& facts, Sink& out, const Shader& shader) {
    for (const Pass& pass : facts.graph.passes)
        if (pass.shader(shader.stage).file == &shader.file)
            out.spend(shader.prepared.text().text().size());
}

void adviseOnStray(Finding& finding, const Facts& facts, Sink& out, const Shader& shader, std::string_view word) {
    if (isResourcePack(facts))
        return;
    const auto [known, isNew] = out.kept<StrayPorts>().try_emplace(&shader);
    std::optional<port::PackPort>& ported = known->second;
    if (isNew) {
        spendOnPort(facts, out, shader);
        ported = portOfStrays(facts, shader);
    }
    const std::string advice = ported ? adviceOnNames(ported->notes, shader, word) : "";
    if (advice.empty())
        return;
    finding.help("{}{}", advice.starts_with('`') ? "in a VPFX shader, " : "", advice);
    if (!finding.details.fix && !ported->fix.edits.empty())
        finding.details.fix = ported->fix;
}

} // namespace vpfx::rules
