#include "core/analysis/exporter.hpp"

#include "core/analysis/gate.hpp"
#include "core/analysis/picture_check.hpp"
#include "core/convert/export_pack.hpp"
#include "core/render/deep_result.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"

namespace vpfx {

namespace {

/// The pack's passes, by their own numbers, whose triangles the game culled as the export ran.
std::set<std::size_t> culledPasses(const port::Export& made, const Facts& exported) {
    std::set<std::size_t> culled;
    for (const auto& [number, old] : made.oldNumbers)
        if (exported.deepResult && number < exported.deepResult->costs.size() &&
            exported.deepResult->costs[number].isCulled)
            culled.insert(old);
    return culled;
}

AnalysisPointer analyseExport(const port::Export& made, const Config& config, Workspace& workspace,
                              const Cancel& cancel) {
    Archive files;
    files.fileName = made.name + ".zip";
    for (const auto& [name, text] : made.pack.files)
        files.put(name, text);
    return workspace.analyse(std::move(files), config, cancel);
}

/// The world's age becomes the time, which the export makes of it. So an animation is at the same moment in both.
Shot withClocksAlike(Shot shot) {
    const double time = sceneValuesFor(Overlay(shot.layers), {shot.size, shot.time}).number("Time");
    shot.layers.push_back({.values = {{"GameTime", {time}}}, .priority = std::numeric_limits<double>::max()});
    return shot;
}

} // namespace

ExportedPack exportOf(const AnalysisPointer& source, const ExportRequest& request, Workspace& workspace,
                      const Cancel& cancel) {
    const Config& config = source->facts.config;
    port::requireExportable(source->facts.pack);
    if (Shipment refused = refusalOf(*source); !refused.refusal.empty())
        return {std::move(refused)};

    Config plain;
    plain.limits = config.limits;
    const AnalysisPointer tuned =
        config.variant || !config.choices.empty()
            ? workspace.analyseText(withValuesWritten(source->facts, config.variant).after, plain, cancel)
            : source;
    if (!tuned->facts.linked())
        throw Failure("it cannot be exported: {}", whyNotDrawn(*tuned, DeviceKind::Processor));

    plain.deep = config.deep;
    port::ExportChoice choice{request.game, request.effect};
    port::Export made = port::exportPack(tuned->facts, choice);
    plain.wanted.game = made.game->version;
    AnalysisPointer analysis = analyseExport(made, plain, workspace, cancel);
    choice.clockwise = culledPasses(made, analysis->facts);
    if (!choice.clockwise.empty()) {
        made = port::exportPack(tuned->facts, choice);
        analysis = analyseExport(made, plain, workspace, cancel);
    }

    Shipment shipment = shipmentOf(analysis, Shipped::AsAnalysed, workspace, cancel);
    if (!shipment.refusal.empty()) {
        shipment.refusal = fmt::format("it uses something that cannot be carried over to {}. As a resource pack, {}",
                                       made.game->title(), shipment.refusal);
        return {std::move(shipment)};
    }
    ExportedPack exported{std::move(shipment), analysis, made.pack.gaps(), made.remarks,
                          fmt::format("{} for {}", quote(made.effect), made.game->title())};
    if (config.deep && exported.isExact())
        exported.shareThatDiffers =
            shareThatDiffers(tuned->facts, analysis->facts, Layer(), config.limits, workspace, cancel).value_or(0);
    if (request.shown) {
        const Shot shot = withClocksAlike(*request.shown);
        exported.original = workspace.draw(tuned->facts, shot, config.limits, cancel);
        exported.picture = workspace.draw(analysis->facts, shot, config.limits, cancel);
    }
    return exported;
}

bool ExportedPack::isExact() const {
    return port::liveGapsAmong(gaps) == 0 && shareThatDiffers == 0;
}

std::string ExportedPack::verdict(std::string_view where) const {
    if (shareThatDiffers == 0)
        return port::verdictOn(port::liveGapsAmong(gaps), where);
    return fmt::format("It draws {:.0f}% of the screen differently than the original, which hangs on a value's last "
                       "digits or on one of its warnings. Look at both before you share it",
                       std::ceil(shareThatDiffers * 100));
}

} // namespace vpfx
