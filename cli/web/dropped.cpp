#include "cli/web/dropped.hpp"

#include "cli/preview/dropped_effect.hpp"
#include "cli/templates.hpp"
#include "cli/web/file_changes.hpp"
#include "core/analysis/importer.hpp"
#include "core/hosts/source.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::web {

namespace {

struct Openable {
    fs::path path;
    std::optional<port::ForeignFormat> format{}; ///< Nothing for a pack.
};

std::vector<Openable> openableInFile(const fs::path& file) {
    const std::string extension = lower(toText(file.extension()));
    if (isArchiveFile(file))
        return {{file, foreignEffectAt(file)}};
    if (isSignOfPack(toText(file.filename())) || contains(readFile(file, megabyte), "vpfx_") || extension == ".vsh")
        throw Failure("it is one file of a pack. Drop the whole folder that holds pack.json or pack.mcmeta");
    if (const std::optional<port::ForeignFormat> format = port::formatAt(file))
        return {{file, format}};
    throw Failure("it is no pack, and no effect that is known here. Drop a pack's zip or folder, a Shadertoy or ISF "
                  "shader, a libretro preset's folder, an Iris pack, a resource pack or a `.cube`");
}

std::vector<Openable> effectsAmong(const std::vector<fs::path>& files,
                                   const std::function<std::string(const fs::path&)>& textOf) {
    constexpr std::array extensions{".glslp", ".glsl", ".frag", ".fs", ".fsh", ".cube", ".json", ".txt"};
    std::vector<Openable> effects;
    if (anyOf(files, [](const fs::path& file) { return isSignOfPack(toText(file)); }))
        return effects;
    for (const fs::path& file : files)
        if (has(extensions, lower(toText(file.extension()))))
            if (const auto format = port::formatOf(toText(file.filename()), textOf(file)))
                effects.push_back({file, format});
    // The shaders beside a preset or a post effect are parts of those.
    const auto isWhole = [](const Openable& one) {
        return one.format == port::ForeignFormat::LibretroPreset || one.format == port::ForeignFormat::Minecraft;
    };
    if (anyOf(effects, isWhole))
        std::erase_if(effects, std::not_fn(isWhole));
    return effects;
}

std::vector<Openable> openableInFolder(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(folder))
        if (item.is_regular_file())
            files.push_back(item.path());
    std::ranges::sort(files);
    if (const std::optional<port::ForeignFormat> format = foreignEffectAt(folder))
        return {{folder, format}};
    const auto textOf = [](const fs::path& file) { return readFile(file, megabyte); };
    if (std::vector<Openable> effects = effectsAmong(files, textOf); !effects.empty())
        return effects;
    std::vector<Openable> packs;
    try {
        for (const PackLocation& pack : findPacks({toText(folder)}))
            packs.push_back({pack.path});
    } catch (const Failure&) {
        throw Failure("it holds no pack, and no effect that is known here. Drop the folder that holds pack.json or "
                      "pack.mcmeta, or "
                      "start from a template");
    }
    return packs;
}

/// A zip's files, in a folder of its own name. Those whose names would lead out of that are left out.
FileChanges unpacked(const fs::path& zip) {
    FileChanges changes;
    for (const auto& [name, entry] : readZip(zip, {}).entries)
        if (!entry.unreadable && preview::isPlainPath(name) && junkPart(name).empty())
            changes.written[toText(zip / toPath(name))] = entry.text();
    return changes;
}

/// Empty if it cannot be read.
std::string packIdAt(const fs::path& path) {
    const Limits limits;
    Archive files;
    if (!isFolder(path))
        files = readPackZip(path, limits);
    else if (isFile(path / manifestName))
        files.put(std::string(manifestName), readFile(path / manifestName, megabyte));
    return files.isWhole() ? readPack(std::move(files), limits)->id.text : "";
}

json::Value choicesValue(const std::vector<Openable>& choices) {
    json::Value list = json::Value::array();
    for (const Openable& one : choices)
        list.push({{"path", toText(one.path)},
                   {"kind", one.format ? port::describe(*one.format) : ""},
                   {"id", one.format ? "" : packIdAt(one.path)}});
    return {{"choices", list}};
}

preview::Response newPack(const cli::PackName& name, const std::map<std::string, std::string>& files,
                          const std::vector<std::string>& notes) {
    FileChanges changes;
    for (const auto& [file, text] : files)
        changes.written[name.id + '/' + file] = text;
    return changes.sentWith({{"path", name.id}, {"notes", preview::textsValue(notes)}});
}

std::vector<std::string> notesOnImport(const port::Effect& effect, const ImportedPack& result) {
    const ImportNotes all = result.notesOn(effect);
    std::vector<std::string> notes = preview::notesOn(all);
    notes.insert(notes.begin(), fmt::format("Made from {}, {}. {}", quote(effect.source), effect.kind,
                                            port::verdictOn(all.liveGaps())));
    for (std::string& note : notes)
        note = preview::inPageWords(note, preview::Backend::Browser);
    return notes;
}

} // namespace

preview::Response contentsOf(const fs::path& dropped) {
    if (isFolder(dropped))
        return {choicesValue(openableInFolder(dropped))};
    const std::vector<Openable> whole = openableInFile(dropped);
    if (!whole.front().format && readPackZip(dropped, {}).isWhole()) { // an archive that is no one effect
        const FileChanges inside = unpacked(dropped);
        std::vector<fs::path> files;
        files.reserve(inside.written.size());
        for (const auto& [path, text] : inside.written)
            files.push_back(toPath(path));
        const auto textOf = [&](const fs::path& file) { return inside.written.at(toText(file)); };
        if (const std::vector<Openable> effects = effectsAmong(files, textOf); effects.size() > 1)
            return inside.sentWith(choicesValue(effects));
    }
    return {choicesValue(whole)};
}

preview::Response imported(const fs::path& effect, std::optional<int> pixelSize, Workspace& workspace,
                           const Cancel& cancel) {
    Config config;
    config.deep = true;
    const port::Effect read = port::readEffect(effect, pixelSize, vpfxProfile(), config.limits);
    const cli::PackName name(toText(isFolder(effect) ? effect.filename() : effect.stem()));
    const ImportedPack result = importEffect(read, name.id, config, workspace, cancel);
    preview::Response answer = newPack(name, result.pack.files, notesOnImport(read, result));
    answer.header.set("takesPixelSize", read.takesPixelSize);
    return answer;
}

preview::Response fromTemplate(const std::string& name) {
    if (!has(cli::templateNames, name))
        throw Failure("there is no template {}", quote(name));
    const cli::PackName pack("My Pack");
    return newPack(pack, cli::templateFiles(name, pack), {std::string(cli::firstStepWith(name))});
}

} // namespace vpfx::web
