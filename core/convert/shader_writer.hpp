#pragma once

#include "core/convert/picture_layouts.hpp"
#include "core/formats/minecraft/games.hpp"
#include "core/formats/minecraft/resource_id.hpp"

#include <functional>

namespace vpfx::port {

/// What the author's `main` is called where a shader gets a new one.
inline constexpr std::string_view oldMainName = "vpfx_main";
/// The function with which a fragment shader sees that it is outside its corner.
inline constexpr std::string_view cornerTestName = "vpfx_isPastCorner";

/// What one pass needs round the text of one of its shaders.
struct Additions {
    std::vector<std::string> includes{}; ///< Each as `ShaderWriter::addInclude` named it.
    std::string header{};
    /// If there are any, they are the lines of a new `main`.
    std::vector<std::string> mainLines{};
    bool needsCornerSize = false; ///< It calls that function of the layouts'.
};

/// A resource pack's files by their names from its root, with LF line ends.
using ResourceFiles = std::map<std::string, std::string>;

/// Puts converted shaders into a resource pack for one game, with that game's `#version` and includes. A shader that
/// two passes need in different ways is written once, as an include, and gets a short file for each.
class ShaderWriter {
public:
    struct Naming {
        std::string space; ///< For new files.
        /// The id that a file should have, as a shader or as an include, without an extension. It gets a number if that
        /// is taken.
        std::function<minecraft::ResourceId(const std::string& file, bool isInclude)> idOf;
        /// Whether the pack has a file of this name from its root, other than those that are being converted.
        std::function<bool(const std::string& name)> isTaken;
    };

    /// It rewrites the drafts' include lines, so any edit that takes one away must have been made.
    ShaderWriter(ShaderDrafts& drafts, const Profile& from, const minecraft::Game& game, Naming naming);

    /// One of our own, which may have functions that take samplers. Gives its name among the files.
    std::string addInclude(const std::string& path, std::string text);
    /// A whole shader of our own. Gives its id.
    std::string addShader(const std::string& path, Stage stage, std::string text);
    /// The id of a shader that shows `InSampler`, made opaque. The first call adds it.
    const std::string& opaqueCopy();

    /// Makes the drafts' edits, and writes each pass's shaders. Throws Failure.
    void write(const std::map<const Link*, PictureLayouts>& layouts,
               const std::function<Additions(const Link& link, const Shader& shader)>& additionsOf,
               const Limits& limits);

    /// Of a shader that has been written, as that pass must name it.
    [[nodiscard]] const std::string& idOf(const Link& link, const Shader& shader) const {
        return written_.at({&link, shader.stage});
    }

    ResourceFiles files;

private:
    /// One way in which passes need a shader.
    struct Variant {
        std::string header;
        std::string footer;
        std::vector<const Link*> passes{};
    };

    minecraft::ResourceId takeId(minecraft::ResourceId wanted, std::string_view folder, std::string_view extension);
    const minecraft::ResourceId& includeIdOf(const std::string& file);
    [[nodiscard]] std::string includeLine(const minecraft::ResourceId& id) const;
    void rewriteIncludes(const Profile& from);
    [[nodiscard]] std::string layoutLines(const Shader& shader, const PictureLayouts& layouts) const;
    Variant variantFor(const Shader& shader, const Additions& additions, const PictureLayouts& layouts);
    void writeShader(const Shader& shader, const std::vector<Variant>& variants);

    ShaderDrafts& drafts_;
    const minecraft::Game& game_;
    const Naming naming_;
    ShaderTexts texts_;
    std::string opaqueCopy_;
    bool hasLayouts_ = false; ///< If not, any that the texts name are the author's.
    std::set<std::string> takenNames_;
    std::map<std::string, minecraft::ResourceId> includeIds_; ///< By their names in `texts_`.
    std::set<std::string> takenInOnce_;                       ///< Those that a `#moj_import` named.
    std::map<std::pair<const Link*, Stage>, std::string> written_;
};

} // namespace vpfx::port
