#pragma once

#include "core/assist/readings.hpp"
#include "core/engine/finding.hpp"

namespace vpfx::assist {

/// One place that spells a name.
struct NameUse {
    Place place;
    bool declares = false;
    bool isStem = false;  ///< A sampler's name in the graph, which lacks `Sampler`.
    bool isValue = false; ///< In the graph: what a pass gives a block, or one of its members.
    bool spellsIt = true; ///< False for a value with no name, or with another.
};

/// Its name if that is the member's, or else all of it.
NameUse useOfValue(const ValueBlock::Value& value, std::string_view member);

/// A symbol in one reading of a shader.
struct Meaning {
    const Shader* shader;
    const glsl::Unit* unit;
    const glsl::Symbol* symbol;
};

/// All the spellings of a word that must change together.
struct Spellings {
    std::vector<NameUse> uses{}; ///< The declarations come first, and of them, those that `#if` leaves on.
    std::vector<Meaning> meanings{};
    std::set<const Shader*> macroIn{};
    std::optional<Span> macroOfParameter{}; ///< In the file of its uses.
    std::string doubt{};                    ///< Why it cannot be renamed; empty if it can.
};

/// Sorts the spellings of one word in some shaders by what they name, whichever branches of `#if` are on. Two are the
/// same thing if any reading makes them so: twins under `#if` and `#else`, a declaration that several shaders include,
/// the two sides of a varying, a sampler and its input, a member and its values, and the marks of one setting.
class SpellingGroups {
public:
    SpellingGroups(const PackText& text, const std::vector<const Shader*>& shaders, std::string word);

    /// It has no uses if the word names nothing there. It points into this.
    [[nodiscard]] Spellings at(const Place& place) const;

private:
    /// Spellings, and what is known of them. Joined groups lead to one root.
    struct Group {
        std::size_t leader;
        std::optional<NameUse> use{};
        bool isSwitchedOff = false;
        std::optional<Meaning> meaning{};
        const Shader* macroIn = nullptr;
        std::optional<Span> macroOfParameter{};
        std::string doubt{};
    };
    /// A spelling that no reading explains: in a macro that is never used, or in a statement that is broken.
    struct Stray {
        const Shader* shader;
        Place place;
        std::size_t offset;
        bool isField;
    };

    std::size_t newGroup();
    [[nodiscard]] std::size_t rootOf(std::size_t group) const;
    void join(std::size_t a, std::size_t b);
    std::size_t groupAt(const NameUse& use);
    /// Of a shader's macros and global variables of this name, or of its functions with these parameters.
    std::size_t globalGroup(const Shader& shader, const std::string& parameters = "");
    void addSpelling(std::size_t group, const Shader& shader, Span spelling, bool declares);

    void readShader(const Shader& shader);
    void readDirective(const Shader& shader, const glsl::Directive& directive);
    void readSymbols(const Shader& shader, const glsl::Unit& unit);
    std::size_t groupOf(const Meaning& meaning);
    void doubtWhatIsPasted(const Shader& shader, const glsl::Unit& unit);
    void findStrays(const Shader& shader, const std::set<PlaceStart>& otherwiseNamed);

    void joinPass(const Pass& pass);
    void joinValues(const Pass& pass, const ValueBlock& block);
    void joinSetting(const std::vector<const Shader*>& shaders);
    void place(const Stray& stray);
    [[nodiscard]] bool declares(const Shader* shader, const std::function<bool(const glsl::Symbol&)>& test) const;

    const PackText& text_;
    const std::string word_;
    std::vector<std::shared_ptr<const glsl::Unit>> units_;
    mutable std::deque<Group> groups_;
    std::map<PlaceStart, std::size_t> bySpot_;
    std::map<std::pair<const Shader*, std::string>, std::size_t> globals_;
    std::vector<Stray> strays_;
};

/// Whether the text of a symbol's function, from its name to its end, holds an offset.
bool isInFunctionOf(const Meaning& local, std::size_t offset);

} // namespace vpfx::assist
