#pragma once

#include "core/analysis/workspace.hpp"
#include "core/formats/minecraft/pack_meta.hpp"

namespace vpfx {

/// Whether a file is an effect's JSON, or in one of its shaders.
bool isPartOf(const Facts& effect, const Source* file);

/// A resource pack's text as one game reads it, on the back end that most players have.
class PackInGame {
public:
    /// Throws Failure and Cancelled.
    PackInGame(const Archive& files, const minecraft::Game& version, const Limits& limits, Workspace& workspace,
               const Cancel& cancel);

    const minecraft::Game* game;
    AnalysisPointer analysis;
    /// By their ids. One that this game does not run, and that is not checked either, is not among them.
    std::map<std::string, const JudgedReading*> effects;

    /// The first finding with which the game cannot run the effect, in words; empty if there is none.
    [[nodiscard]] std::string obstacleOf(const std::string& effect) const;
    /// How many of its findings are of the kinds that another version of the game causes.
    [[nodiscard]] std::size_t signsOfOtherVersion(const std::string& effect) const;
};

/// Of the games before `newer`, the one that the pack's effects were most likely written for. Those that it claims come
/// first, if an effect works in one. Nothing if it claims none, and no effect works in any.
std::optional<PackInGame> gameWrittenFor(const Archive& files, const minecraft::PackMeta& meta,
                                         const minecraft::Game& newer, const Limits& limits, Workspace& workspace,
                                         const Cancel& cancel);

} // namespace vpfx
