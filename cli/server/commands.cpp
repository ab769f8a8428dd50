#include "cli/server/requests.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::server {

Json Requests::executeCommand(const Json& parameters, const Cancel& cancel) {
    const std::string command = parameters.at("command");
    if (!has(std::array{applyEditCommand, fixAllCommand, upgradeCommand, zipCommand}, command))
        throw Failure("there is no command {}", quote(command));
    const Json& argument = parameters.at("arguments").at(0);
    if (command == zipCommand)
        return zipForGame(fileAt(argument), cancel);
    Json edit = argument;
    if (command == fixAllCommand) {
        const PackFile file = fileAt(argument);
        const AnalysisPointer analysis = packs_.analysis(file, cancel);
        edit = workspaceEditOf(file, analysis->facts.pack.archive, allSafeFixes(file.pack, *analysis, cancel));
    }
    if (command == upgradeCommand)
        edit = upgradeEdit(fileAt(argument), cancel);
    if (edit.is_null())
        return {};
    transport_.send({{"id", fmt::format("edit {}", ++editsSent_)},
                     {"method", "workspace/applyEdit"},
                     {"params", {{"edit", edit}}}});
    return {};
}

PackFile Requests::fileAt(const std::string& uri) const {
    const std::optional<PackFile> file = packs_.fileOf(uri);
    if (!file)
        throw Failure("this file is in no pack. Open a file of the pack first");
    return *file;
}

Json Requests::zipForGame(const PackFile& near, const Cancel& cancel) {
    const Config config = workspace_.configOf(near.pack);
    const AnalysisPointer analysis = checker_.checkText(workspace_.read(near.pack, config), config, cancel);
    const Shipment shipment = checker_.ship(analysis, Shipped::AsAnalysed, cancel);
    if (!shipment.refusal.empty())
        throw Failure("no zip was written: {}", shipment.refusal);
    const GameZip& zip = shipment.zips.front();
    writeFile(near.pack.path / toPath(zip.name), zip.bytes);
    for (const std::string& remark : shipment.remarks)
        showMessage(Severity::Warning, remark);
    showMessage(Severity::Note,
                fmt::format("wrote {} into the pack's folder. {}", zip.name, analysis->facts.pack.howToPlay()));
    return packs_.uriOf(near, zip.name);
}

void Requests::showMessage(Severity severity, const std::string& text) {
    transport_.notify("window/showMessage",
                      {{"type", 3 - static_cast<int>(severity)}, {"message", "vpfx-lint: " + printable(text)}});
}

} // namespace vpfx::server
