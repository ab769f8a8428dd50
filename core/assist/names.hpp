#pragma once

#include "core/assist/cursor.hpp"
#include "core/assist/spelling_groups.hpp"

namespace vpfx::assist {

/// Everywhere in a pack that spells the name under a cursor, in GLSL and in JSON, and in code that `#if` switches off.
class Name {
public:
    /// Looking only as far as the shaders that hold the cursor's file is quicker, and finds the same in that file.
    enum class Within { Pack, File };

    explicit Name(const Cursor& cursor, Within within = Within::Pack);

    [[nodiscard]] const std::vector<NameUse>& uses() const { return named_.uses; }
    /// Where it comes from, or the file that it names. From a declaration, the other side's.
    [[nodiscard]] std::vector<Place> definitions() const;
    [[nodiscard]] bool isSpelledHere() const;
    // Variants may name these too.
    [[nodiscard]] bool isSetting() const;
    [[nodiscard]] bool isTarget() const { return kind_ == Target; }

    /// What the author types over. This and the next throw Failure, saying why it cannot be done.
    [[nodiscard]] Span spanToRename() const;
    /// On the name of a file, that moves too.
    [[nodiscard]] Fix renamed(std::string wanted) const;

private:
    enum Kind { Nothing, Glsl, Sampler, Target, Texture, ShaderFile, IncludedFile, OtherFile };

    void findInGraph();
    void findInGlsl(const std::string& word, const std::vector<const Shader*>& shaders);
    void findValue(const Pass& pass, const ValueBlock& block);
    void findTarget(const std::string& written);
    void findTexture(const std::string& name);
    void requireFreeInput(const std::string& sampler) const;
    void requireFreeInGraph(const std::string& wanted) const;
    [[nodiscard]] Fix movedTo(const std::string& written) const;

    const Cursor& cursor_;
    Kind kind_ = Nothing;
    Span span_;
    const Entry* file_ = nullptr; ///< That it names.
    IncludeDirective include_{};  ///< If that is where it stands.
    std::optional<SpellingGroups> spellings_;
    Spellings named_;
};

/// Gives the readings of a pack that have a file as their graph or in a shader.
using ReadingsHolding = std::function<std::vector<const PackText*>(const std::string& file)>;

/// Calls `visit` for the name under the cursor, and for the same name in each other effect and game that shares a file
/// which spells it.
void eachNameJoinedTo(const Cursor& cursor, const ReadingsHolding& holding,
                      const std::function<void(const Name&)>& visit);

/// `Name::renamed`, for all of those.
Fix renamedInAllReadings(const Cursor& cursor, const ReadingsHolding& holding, const std::string& wanted);

} // namespace vpfx::assist
