#pragma once

#include "core/assist/cursor.hpp"
#include "core/engine/finding.hpp"

namespace vpfx::assist {

/// Everywhere in a pack that spells the name under a cursor, in GLSL and in JSON.
class Name {
public:
    explicit Name(const Cursor& cursor);

    struct Use {
        Place place;
        bool declares = false;
        bool isStem = false; ///< A sampler's name in the graph, which lacks `Sampler`.
    };

    /// Where it comes from, or the file that it names. From a declaration, the other side's.
    [[nodiscard]] std::vector<Place> definitions() const;
    /// These throw Failure, saying why it cannot be done.
    void requireRenamable() const;
    [[nodiscard]] std::vector<Edit> renamed(std::string wanted) const;

    std::vector<Use> uses;

private:
    enum Kind { Nothing, Fixed, Glsl, Sampler, Target, Texture };

    void add(Use use);
    void findInJson();
    void findTarget(const std::string& id);
    void findTexture(const std::string& name);
    void findMacro(const glsl::Macro& macro);
    void addSymbol(const Shader& shader, const glsl::Symbol* symbol);
    /// Follows a declaration into each shader that includes it, and an interface to the other side of each pass.
    void spread();
    void checkGlslName(const std::string& name) const;

    const Cursor& cursor_;
    Kind kind_ = Nothing;
    std::optional<Place> file_;
    std::vector<std::pair<const Shader*, const glsl::Symbol*>> symbols_;
    std::set<const Shader*> shaders_;
    std::set<Spot> places_;
};

} // namespace vpfx::assist
