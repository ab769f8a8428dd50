#include "rules/support/includes.hpp"

#include "core/formats/vpfx/loader.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "rules/support/missing_file.hpp"

namespace vpfx::rules {

namespace {

Finding& reportCycle(Sink& out, const IncludeFault& fault) {
    std::vector<std::string_view> path{fault.target, fault.directive.place.file->name()};
    for (const IncludeLink* link = fault.directive.chain.get(); link && path.back() != fault.target;
         link = link->outer.get())
        path.push_back(link->directive.file->name());
    std::reverse(path.begin(), path.end());
    return out.add(fault.directive, "these includes go round in a circle: {}", join(path, " -> "))
        .cause("cycle " + std::string(*std::min_element(path.begin(), path.end())))
        .help("remove one of them; an `#ifndef` guard does not help, because the mod expands includes before it looks "
              "at `#if`");
}

Finding& reportParentPath(const Facts& facts, Sink& out, const IncludeFault& fault) {
    Finding& finding = out.add(fault.directive, "an include's path may not contain `..`");
    std::string folder(folderOf(fault.directive.place.file->name()));
    const std::string written = replaceAll(trim(fault.path.text()), "\\", "/");
    std::string_view rest = written;
    for (; rest.starts_with("../") && !folder.empty(); rest.remove_prefix(3))
        folder.resize(folderOf(std::string_view(folder).substr(0, folder.size() - 1)).size());
    const std::string meant = folder + std::string(rest);
    if (meant.starts_with("shaders/") && !contains(meant, "..") && facts.pack.archive.file(meant))
        finding.help("write the path from the pack's root: `#include \"{}\"`", meant)
            .fix("write " + quote(meant), {{fault.path, meant}}, Safety::Safe, Hides::OtherFaults);
    return finding.help("write the path from the pack's root, starting with `shaders/`");
}

Finding& reportNotFound(const Facts& facts, Sink& out, const IncludeFault& fault) {
    Finding& finding = out.add(fault.directive, "the included file {} is not in the pack", quote(fault.target));
    const Span path = fault.path.span.value_or(Span{});
    const Span directive{fault.path.file->text().rfind('#', path.begin), path.end + 1};
    if (adviseOnGamesPath(finding, facts, {fault.path.file, directive}, trim(fault.path.text())))
        return finding;
    const Respell respell = [&](const std::string& found) -> std::optional<Edit> {
        const std::string_view folder = folderOf(fault.directive.place.file->name());
        if (!trim(fault.path.text()).starts_with("shaders/") && found.starts_with(folder))
            return Edit{fault.path, found.substr(folder.size())};
        return found.starts_with("shaders/") ? std::optional(Edit{fault.path, found}) : std::nullopt;
    };
    const Lookalike& guess = facts.lookalike(fault.target);
    if (const auto change = guess.kind == Lookalike::Elsewhere ? respell(guess.name) : std::nullopt)
        finding
            .help("write `#include \"{}\"`; a path that does not start with `shaders/` is added, as it is, to this "
                  "file's folder",
                  change->text)
            .fix("write " + quote(change->text), {*change}, Safety::Unsafe, Hides::OtherFaults);
    adviseOnMissingFile(finding, facts, fault.target, respell);
    return finding.help("add the file, or delete this line; the mod follows it even inside `/* */` or `#if 0`");
}

/// A shader that the loader finds but cannot read counts as a fault of its includes.
std::optional<IncludeFault::Kind> faultOfFile(const ShaderReference& shader) {
    if (shader.file && shader.file->isFolder())
        return IncludeFault::NotFound;
    return shader.file && shader.file->unreadable ? std::optional(IncludeFault::Unreadable) : std::nullopt;
}

/// Calls `visit(kind, report)` for each fault that the loader could meet in this stage of the pass.
template <class Visit>
void eachFault(const Facts& facts, Sink& out, const ShaderReference& reference, Visit visit) {
    if (const auto kind = faultOfFile(reference)) {
        visit(*kind, [&]() -> Finding& {
            const bool folder = reference.file->isFolder();
            return out
                .add(reference.place, "{} {}", quote(reference.fileName),
                     folder ? "is a folder, not a file" : "is damaged in the zip")
                .cause("unreadable " + reference.fileName)
                .replaces(Code::Z107, reference.file->place())
                .helpText(folder ? "put the shader's file there" : "make the zip again");
        });
    } else if (const Shader* shader = facts.shaders.of(reference)) {
        for (const IncludeFault& fault :
             std::span(shader->prepared.expansion.faults).first(shader->prepared.loaderFaults))
            visit(fault.kind, [&]() -> Finding& { return reportIncludeFault(facts, out, fault); });
    }
}

} // namespace

bool adviseOnGamesPath(Finding& finding, const Facts& facts, const Place& directive, std::string_view path) {
    const std::size_t colon = path.find(':');
    const std::string_view file = path.substr(colon + 1);
    const bool isGamesSpace = path.starts_with("minecraft:");
    const bool isGamesFile = anyOf(facts.pack.profile.imports, [&](const GameImport& one) { return one.file == file; });
    const auto* own = findIf(facts.pack.archive.entries, [&](const auto& entry) {
        return entry.first.starts_with("shaders/") && entry.first.ends_with(fmt::format("/{}", file));
    });
    const auto write = [&](std::string_view why, const std::string& line) {
        finding.help("{}: write `{}`", why, line)
            .fix("write " + quote(line), {{directive, line}}, Safety::Unsafe, Hides::OtherFaults);
    };
    if (isGamesFile && (isGamesSpace || (colon == npos && !own)))
        write("this file is the game's, and `#include` finds only the pack's own",
              fmt::format("#moj_import <minecraft:{}>", file));
    else if (colon != npos && own)
        write("an include's path has no namespace", fmt::format("#include \"{}\"", own->first));
    else if (isGamesSpace)
        finding.help("the game has no such include for VPFX: delete this line, and put what you need of it into a file "
                     "of your own");
    else
        return false;
    return true;
}

Finding& reportIncludeFault(const Facts& facts, Sink& out, const IncludeFault& fault) {
    switch (fault.kind) {
    case IncludeFault::TooDeep:
        return out
            .add(fault.directive, "includes are nested more than {} deep", asVpfx(facts.pack.profile).deepestInclude)
            .cause("include depth")
            .help("include these files from the shader itself, one after another");
    case IncludeFault::Cycle: return reportCycle(out, fault);
    case IncludeFault::BlankPath:
        return out.add(fault.directive, "this include's path is blank").help("name a file, or delete the line");
    case IncludeFault::ParentPath: return reportParentPath(facts, out, fault);
    case IncludeFault::NotFound: return reportNotFound(facts, out, fault);
    case IncludeFault::Unreadable: break;
    }
    return out.add(fault.directive, "the included file {} is damaged in the zip", quote(fault.target))
        .cause("unreadable " + fault.target)
        .replaces(Code::Z107, facts.pack.archive.find(fault.target)->place())
        .help("make the zip again");
}

void checkIncludes(const Facts& facts, Sink& out, Stage stage) {
    constexpr auto twins = std::array{Code::I001, Code::I002, Code::I003, Code::I004, Code::I005, Code::I006};
    std::set<const Entry*> seen;
    const auto check = [&](const ShaderReference& shader, std::size_t pass) {
        const LoadOrder when(loader::ShaderFiles, pass,
                             stage == Stage::Vertex ? loader::VertexIncludes : loader::FragmentIncludes);
        if (shader.stage == stage && seen.insert(shader.file).second)
            eachFault(facts, out, shader, [&](IncludeFault::Kind kind, const auto& report) {
                Finding& finding = report().stopsLoader(when).twin(twins[kind]);
                if (!finding.details.cause) // the same line, reached from both stages
                    finding.cause("include", finding.origin.place);
            });
    };
    for (const Pass& pass : facts.graph.passes)
        check(pass.shader(stage), pass.index);
    for (const ShaderReference& shader : facts.graph.salvagedShaders)
        check(shader, 0);
}

void checkIncludeFaults(const Facts& facts, Sink& out, IncludeFault::Kind kind) {
    std::set<const Entry*> seen;
    for (const Pass& pass : facts.graph.passes)
        for (const ShaderReference& shader : pass.shaders)
            if (seen.insert(shader.file).second)
                eachFault(facts, out, shader, [&](IncludeFault::Kind found, const auto& report) {
                    if (found == kind)
                        report();
                });
}

} // namespace vpfx::rules
