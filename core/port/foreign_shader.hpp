#pragma once

#include "core/glsl/unit.hpp"
#include "core/port/declarations.hpp"
#include "core/port/effect.hpp"

namespace vpfx::port {

/// Whether code that can run uses a name.
enum class Liveness {
    None,     ///< No code that can run has it.
    Possible, ///< Only code that `#if` switches off does.
    Live,
};

/// What one spelling of a name stands for. In a macro it can be both.
struct Role {
    bool isOwn = false;
    bool isForeign = false;
};

/// One foreign shader, read for porting: what it declares, what it expects from outside, and what it uses.
class ForeignShader {
public:
    /// The values that are fixed for the pass decide which branches can run. Throws Failure past a limit.
    ForeignShader(std::string bundled, const Values& values, const VpfxProfile& profile, const Limits& limits);
    ForeignShader(const ForeignShader&) = delete;
    ForeignShader& operator=(const ForeignShader&) = delete;

private:
    const Declarations everyBranch_;

public:
    const std::string& text;
    const std::vector<glsl::Token> words; ///< All of them, switched off or not.
    const std::vector<Declaration>& declarations;

    [[nodiscard]] const glsl::Unit& unit() const { return *unit_; }
    [[nodiscard]] Role roleOf(std::size_t word) const;
    /// Whether one spelling of it, in a macro, means the author's variable in one use and the host's in another.
    [[nodiscard]] bool hasTwoRoles(std::string_view name) const { return withTwoRoles_.contains(name); }
    /// Of a name that comes from outside.
    [[nodiscard]] Liveness useOf(std::string_view name) const;
    [[nodiscard]] bool spells(std::string_view name) const { return spelled_.contains(name); }
    /// Whether anything but its one declaration spells it.
    [[nodiscard]] bool mentions(std::string_view name) const { return spells(name) && spelled_.at(name) > 1; }
    /// Whether the code that is switched on has a global or a macro of its own with this name.
    [[nodiscard]] bool ownsGlobally(std::string_view name) const { return globals_.contains(name); }
    /// The names of its variables, functions, macros and members, in code that is switched off too.
    [[nodiscard]] std::set<std::string_view> ownNames() const;
    /// As its live declaration has it, or else as this one spells it.
    [[nodiscard]] glsl::Type typeOf(const Declaration::Variable& variable) const;
    /// Whether a declaration is in `declarations`, and so comes from the host or the other stage.
    [[nodiscard]] bool isInterface(const glsl::Symbol& symbol) const;
    /// Whether the name at this offset is the one that such a declaration declares.
    [[nodiscard]] bool isDeclaredAt(std::size_t offset) const { return interfaceOffsets_.contains(offset); }
    /// Whether the author declares it, and for their own use. False for null.
    [[nodiscard]] bool isAuthors(const glsl::Symbol* symbol) const {
        return symbol && symbol->isDeclared() && !isInterface(*symbol);
    }
    [[nodiscard]] bool isSwitchedOff(std::size_t offset) const;
    /// How much each of these values matters to it, be that by way of other values.
    [[nodiscard]] std::map<std::string, Liveness, std::less<>> usesOf(const Values& values) const;
    /// The names that it uses without declaring them, GLSL's own too.
    [[nodiscard]] const std::set<std::string_view>& undeclared() const { return undeclared_; }
    /// Whether it has no `main`, and a function of this name that a host could call with arguments.
    [[nodiscard]] bool startsAt(std::string_view entry) const;

private:
    void findRoles();
    void findLiveUses(const glsl::Node& node, std::vector<const glsl::Symbol*>& called);
    void findLiveUses();
    void findPossibleUses();

    std::shared_ptr<const glsl::Unit> unit_;
    std::vector<bool> isOff_;                         ///< By offset.
    std::map<std::string_view, std::size_t> spelled_; ///< How often.
    std::set<std::size_t> interfaceOffsets_;
    std::set<std::string_view> interfaceNames_;
    std::map<std::string_view, glsl::Type> interfaceTypes_;
    std::set<std::string_view> globals_;
    std::set<std::string_view> ownNames_;
    std::set<std::string_view> members_;
    std::set<std::string_view> withTwoRoles_;
    std::map<std::size_t, Role> roles_; ///< By offset, for the words that the parser or the preprocessor read.
    std::set<std::string_view> undeclared_;
    std::map<std::string_view, Liveness> uses_;
    std::vector<Span> neverRun_; ///< Branches that a constant rules out.
};

} // namespace vpfx::port
