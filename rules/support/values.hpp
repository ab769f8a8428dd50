#pragma once

#include "core/engine/fault_words.hpp"
#include "core/glsl/influence.hpp"
#include "core/render/deep_result.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

// What the rules about a shader's values share.

inline constexpr std::string_view mayLookRight =
    "it may look right on this machine, but each GPU has its own result, and some draw black or speckles";
inline constexpr std::string_view mayFreezeByLoop =
    "it decides when a loop ends, so the game may freeze, and the pack cannot be zipped";

inline constexpr std::string_view cureForStalledFade =
    "move the last frame's colour one level toward this frame's before you use it: "
    "`past += clamp(now - past, -1.0 / 255.0, 1.0 / 255.0);`";

/// Calls `visit(node)` for a shader's nodes whose kind `isWanted`, outside its functions that never run.
template <class IsWanted, class Visit>
void eachNodeOf(const Shader& shader, Sink& out, const IsWanted& isWanted, const Visit& visit) {
    out.spend(shader.unit->live.size());
    for (const glsl::LiveNode& live : shader.unit->live)
        if (isWanted(live.kind))
            visit(*live.node);
}

/// Likewise, for nodes of every kind.
template <class Visit>
void eachNodeOf(const Shader& shader, Sink& out, const Visit& visit) {
    const auto anyKind = [](glsl::Node::Kind) { return true; };
    eachNodeOf(shader, out, anyKind, visit);
}

/// Likewise `visit(shader, node)`, for the nodes of these kinds in each shader that compiled.
template <class Visit>
void eachNode(const Facts& facts, Sink& out, std::initializer_list<glsl::Node::Kind> kinds, Visit visit) {
    const auto isWanted = [&](glsl::Node::Kind kind) { return has(kinds, kind); };
    for (const Shader& shader : facts.shaders.used)
        if (shader.reflection() && !shader.isGames())
            eachNodeOf(shader, out, isWanted, [&](const glsl::Node& node) { visit(shader, node); });
}

/// One rule's findings from the text and from `--deep`. Each place gets one, and those of a line are shown together.
class ValueFindings {
public:
    ValueFindings(const Facts& facts, Sink& out) : facts_(facts), out_(out) {}

    /// Null if the place has its finding already.
    Finding* add(const Culprit& culprit, const std::string& message);

    /// Likewise, with where `--deep` saw it.
    Finding* add(const Culprit& culprit, const Flaw& flaw, const std::string& message);

    /// Reports the sightings of these faults. `advise` is called for each new finding.
    using Advise = std::function<void(Finding&, const Culprit&, const SeenFault&)>;
    void addSeenFaults(std::initializer_list<Fault> faults, const Advise& advise);

private:
    void addSeenFault(const Culprit& culprit, const SeenFault& seenFault, const Advise& advise);

    const Facts& facts_;
    Sink& out_;
    /// By where the place begins, and its length: in `a / b / c`, two begin together.
    std::map<std::pair<PlaceStart, std::size_t>, Finding*> byPlace_;
};

/// The author's macro in whose body an operation is written; null if there is none.
const glsl::Macro* macroThatSpells(const Culprit& culprit);

/// Where `--deep` saw it.
Witness witnessOf(const Facts& facts, const SeenFault& seenFault);
Witness witnessOf(const Facts& facts, const Flaw& flaw);

/// None without `--deep`. The game's own shaders have none, but for a target that never forgets.
std::vector<const Flaw*> flawsOf(const Facts& facts, Flaw::Kind kind);

/// What `--deep` or a rendering saw in this pass comes of the finding's cause.
void replaceFaultsSeenIn(Finding& finding, const Facts& facts, const Pass& pass);
/// The last place that sets the colour of an output.
Origin lastStoreOf(const Culprit& output);
/// The built-in value that a Name stands for, as its field, whichever of its names is used; else empty.
std::string builtinNamed(const glsl::Node& node);
/// Whether code that can run names a built-in value or function that passes the test, which is given such a name.
bool usesBuiltin(const Shader& shader, const std::function<bool(const std::string&)>& isWanted);
/// `2.0`, `0.25` and so on.
std::string floatText(double number);

/// The edit that puts text in place of a node; nothing where a macro is in the way.
std::optional<Edit> replaced(const Shader& shader, const glsl::Node& node, std::string text);
/// A node as it is written, for help; a blank to fill in, such as `<x>`, if that is long.
std::string briefly(const Shader& shader, const glsl::Node& node, std::string_view standIn = "x");
/// Likewise, in brackets if it is loose.
std::string asOperand(const Shader& shader, const glsl::Node& node, std::string_view standIn = "x");
/// Whether an operator beside it could cut into it.
bool isLoose(const glsl::Node& node);
/// Whether working it out may change a variable.
bool hasEffects(const glsl::Node& expression);
/// `0.0`, `vec3(0.0)` and so on; empty for a struct or an array.
std::string zeroOf(const glsl::Type& type);

} // namespace vpfx::rules
