#include "core/analysis/appender.hpp"

#include "core/analysis/gate.hpp"
#include "core/analysis/importer.hpp"
#include "core/config/config_file.hpp"
#include "core/hosts/source.hpp"
#include "core/port/append.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// A pack's folder, its manifest or its zip. Nothing for anything else.
std::optional<Archive> packAt(const fs::path& path, const Limits& limits) {
    const fs::path folder = path.filename() == manifestName ? fs::absolute(path).parent_path() : path;
    if (isFolder(folder) ? !isFile(folder / manifestName) : !isFile(path) || !isArchiveFile(path))
        return std::nullopt;
    Archive files = isFolder(folder) ? readFolder(folder, limits) : readZip(path, limits);
    const Entry* manifest = files.file(manifestName);
    return manifest && contains(manifest->text(), "pack_id") ? std::optional(std::move(files)) : std::nullopt;
}

class EffectAppender {
public:
    EffectAppender(const Archive& files, const Config& configured, Workspace& workspace, const Cancel& cancel)
        : files_(files), workspace_(workspace), cancel_(cancel), result_{Change(files)} {

        config_.limits = configured.limits;
        config_.deep = configured.deep;
    }

    AppendedEffect run(const AppendRequest& request) && {
        if (&formatOf(files_) != vpfxProfile().format)
            throw Failure("an effect cannot be added to a resource pack. Add its passes by hand");
        requireNoErrors(files_, "the pack");
        std::optional<Archive> added = packAt(request.source, config_.limits);
        if (added)
            takePack(*added, request);
        else
            added = import(request);

        const std::unique_ptr<PackText> addedText = workspace_.outline(*added, config_);
        port::Appended appended = port::appendPack(*workspace_.outline(files_, config_), *addedText,
                                                   port::asFileName(addedText->pack.id.text));
        copyLicenceFiles(*added, appended);
        const LocatedFix fix = locateFix(appended.fix);
        const std::optional<MappedChange> mapped = MappedChange::of(files_, std::array{&fix});
        if (!mapped)
            throw Failure("the effect's files would go into {}, where `leave-out` hides others. Move those away",
                          quote(appended.folder));
        result_.change = mapped->change;
        result_.report = workspace_.analyse(result_.change.after, config_, cancel_)->report();
        result_.folder = appended.folder;
        result_.setting = appended.setting;
        if (result_.isImported)
            placeWhatWasImported(appended);
        std::ranges::move(appended.remarks, std::back_inserter(result_.notes.remarks));
        return std::move(result_);
    }

private:
    void requireNoErrors(const Archive& files, const std::string& called) {
        const PackReport report = workspace_.analyseText(files, config_, cancel_)->report();
        if (const auto* error =
                findIf(report.diagnostics, [](const Diagnostic& found) { return found.severity == Severity::Error; }))
            throw Failure("{} has errors, so nothing was added. Start with {}", called, named(*error));
    }

    void takePack(const Archive& added, const AppendRequest& request) {
        if (request.pixelSize)
            throw Failure("--pixel-size is for libretro's presets and shaders, and this is a VPFX pack. Leave it out");
        requireNoErrors(added, "the pack to add");
        result_.title = fmt::format("{}, a VPFX pack", workspace_.outline(added, config_)->pack.name.text);
        if (const fs::path config = request.source / configFileName;
            isFile(config) && contains(readFile(config, megabyte), "variants"))
            result_.notes.remarks.push_back(
                fmt::format("its variants stay behind in its {}. Copy those that you want", configFileName));
    }

    Archive import(const AppendRequest& request) {
        port::Effect& effect = effect_ =
            port::readEffect(request.source, request.pixelSize, vpfxProfile(), config_.limits);
        effect.followsOthers = true;
        imported_ = importEffect(effect, port::asFileName(effect.title), config_, workspace_, cancel_);
        result_.isImported = true;
        result_.title = fmt::format("{}, {}", effect.source, effect.kind);
        Archive files;
        for (const auto& [name, text] : imported_.pack.files)
            files.put(name, text);
        return files;
    }

    void copyLicenceFiles(const Archive& added, port::Appended& appended) const {
        const std::string effect(baseName(std::string_view(appended.folder).substr(0, appended.folder.size() - 1)));
        std::vector<NewFile>& newFiles = appended.fix.newFiles;
        for (const auto& [name, entry] : added.entries) {
            const auto isSame = [&text = entry](const auto& own) { return own.second.text() == text.text(); };
            if (contains(name, "/") || !isLicenceFile(name) || anyOf(files_.entries, isSame))
                continue;
            const std::string stem = freeName("LICENSE_" + effect, [&](const std::string& one) {
                return files_.find(one + ".txt") ||
                       anyOf(newFiles, [&](const NewFile& file) { return file.name == one + ".txt"; });
            });
            newFiles.push_back({stem + ".txt", std::string(entry.text())});
        }
    }

    /// Its gaps and its faults, at their lines in the longer pack.
    void placeWhatWasImported(const port::Appended& appended) {
        imported_.pack.files.clear();
        for (const NewFile& file : appended.fix.newFiles)
            imported_.pack.files[file.name] = file.text;
        for (Diagnostic& found : imported_.report.diagnostics)
            if (found.where.file.starts_with(shadersFolder))
                found.where.file.replace(0, shadersFolder.size(), appended.folder);
        result_.notes = imported_.notesOn(effect_);
    }

    const Archive& files_;
    Workspace& workspace_;
    const Cancel& cancel_;
    Config config_;
    port::Effect effect_;
    ImportedPack imported_;
    AppendedEffect result_;
};

} // namespace

std::string AppendedEffect::outcome(std::string_view where) const {
    std::string text =
        fmt::format("added {}, after the last pass. Its shaders are in {}, and the setting {} switches it off", title,
                    quote(folder), quote(setting));
    if (const std::size_t errors = report.count(Severity::Error); errors > 0)
        return fmt::format("{}. The pack has {} for you to mend", text, counted(errors, "error"));
    return isImported ? text + ". " + port::verdictOn(notes.liveGaps(), where) : text;
}

AppendedEffect appendEffect(const Archive& files, const AppendRequest& request, const Config& configured,
                            Workspace& workspace, const Cancel& cancel) {
    return EffectAppender(files, configured, workspace, cancel).run(request);
}

} // namespace vpfx
