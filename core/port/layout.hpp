#pragma once

#include "core/json/writer.hpp"
#include "core/port/planner.hpp"

namespace vpfx::port {

/// The files of a port. Equal texts share a file, and different ones never do.
class FileSet {
public:
    /// Of `existing` only the files in `replaceable` may get another text.
    explicit FileSet(const Archive* existing = nullptr, std::set<std::string> replaceable = {})
        : existing_(existing), replaceable_(std::move(replaceable)) {}

    /// Gives the name that it has got: the wanted one, or that with a number.
    std::string add(const std::string& wanted, std::string text);
    /// Those that are new or changed.
    [[nodiscard]] const std::map<std::string, std::string>& files() const { return files_; }

private:
    const Archive* existing_;
    std::set<std::string> replaceable_;
    std::map<std::string, std::string> files_;
    std::map<std::string, std::string> unchanged_;
};

/// For each pass, its shaders' files by stage. A name is empty for a shader that stays as it is.
using ShaderFiles = std::vector<std::array<std::string, 2>>;

/// Writes the plan's shaders and settings. `credit` is comment lines for the top of each ported shader.
ShaderFiles layOut(const PortPlan& plan, std::string_view credit, FileSet& files);

/// `id:post/blur` for `shaders/post/blur.fsh`.
std::string referenceTo(std::string_view file, std::string_view packId);

json::Value passJson(const PortedPass& pass, const std::array<std::string, 2>& references, const VpfxProfile& profile);
json::Value targetJson(const PortedTarget& target);
/// The whole graph.
std::string graphText(const PortPlan& plan, const ShaderFiles& files, std::string_view packId,
                      const VpfxProfile& profile);

} // namespace vpfx::port
