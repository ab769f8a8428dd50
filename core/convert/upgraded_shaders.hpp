#pragma once

#include "core/convert/shader_writer.hpp"
#include "core/formats/minecraft/resource_pack.hpp"
#include "core/port/notes.hpp"

namespace vpfx::port {

/// The shaders of some passes of a resource pack, as a newer game needs them.
class UpgradedShaders {
public:
    /// `pack` is any of the effects that the passes are of. Their shaders must have compiled. `isTaken` says whether a
    /// new file may not have a name. Throws Failure.
    UpgradedShaders(const minecraft::ResourcePack& pack, std::vector<const Link*> passes, const minecraft::Game& game,
                    const std::function<bool(const std::string&)>& isTaken, const Limits& limits, Notes& notes);

    /// What a pass must name now; empty if it stays as it is.
    std::string newIdOf(const Link& link, Stage stage);
    /// Of a shader that shows `InSampler`, made opaque.
    const std::string& opaqueCopy() { return writer_->opaqueCopy(); }
    /// Whether the text still declares a sampler or a block that the old game let it leave unused.
    [[nodiscard]] bool stillDeclares(const Binding& binding) const;

    [[nodiscard]] const ResourceFiles& files() const { return writer_->files; }

private:
    void convertImports();
    void convertBlock(FileDraft& file, const Declaration& block, Notes& notes);
    void convertVariables(FileDraft& file, const Declaration& declared);
    [[nodiscard]] bool isGiven(const FileDraft& file, std::string_view resource) const;
    [[nodiscard]] bool isUnfed(const FileDraft& file, const Declaration& declared) const;
    [[nodiscard]] std::size_t timesNamed(const FileDraft& file, std::string_view word);
    [[nodiscard]] PictureLayouts layoutsOf(const Link& link) const;

    const minecraft::Game& from_;
    const minecraft::Game& game_;
    const bool leavesOpenGl_; ///< The text was for a driver, and must now suit Vulkan's compiler.
    ShaderDrafts drafts_;
    std::optional<ShaderWriter> writer_;
    std::set<const Shader*> projecting_;                    ///< Those that need the matrix that the game gave.
    std::set<std::pair<std::string, std::string>> removed_; ///< Resources, each with the file that declared it.
    std::map<std::string, std::string> ownShaders_;         ///< The ids of those that we add, by their paths.
};

} // namespace vpfx::port
