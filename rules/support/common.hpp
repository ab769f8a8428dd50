// What every rule's file starts from.
#pragma once

#include "core/edit/json_edits.hpp"
#include "core/engine/rule.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::rules {

using json::Node;
using json::Type;

// What happens in the game, for the gates that many rules share.
inline constexpr std::string_view notLoaded = "the pack is missing from the menu";
inline constexpr std::string_view notActivated = "the pack is listed, but does nothing";
inline constexpr std::string_view notCompiled =
    "the pack loads, then fails to compile; the game may switch off the player's resource packs";
inline constexpr std::string_view reloadFails =
    "the whole resource reload fails, and the player's resource packs are switched off";
inline constexpr std::string_view fallsBack = "the pack runs on the fallback back end, where it can look different";
inline constexpr std::string_view stillWorks = "the pack works";

// The sample packs that the examples change, and their files.
inline constexpr std::string_view manifestFile = manifestName;
inline constexpr std::string_view graphFile = usualGraphName;
inline constexpr std::string_view vertexFile = "shaders/screen.vsh";
inline constexpr std::string_view tintFile = "shaders/tint.fsh";
inline constexpr std::string_view finishFile = "shaders/finish.fsh";
inline constexpr std::string_view toneFile = "shaders/lib/tone.glsl";

inline Example onePass(Step mistake, std::vector<Step> setup = {}, std::vector<std::string_view> flags = {}) {
    return {"one_pass", mistake, std::move(setup), std::move(flags)};
}

inline Example twoPass(Step mistake, std::vector<Step> setup = {}, std::vector<std::string_view> flags = {}) {
    return {"two_pass", mistake, std::move(setup), std::move(flags)};
}

/// Calls `visit(pass, input)` for each input of each pass.
template <class Visit>
void eachInput(const Facts& facts, Visit visit) {
    for (const Pass& pass : facts.pack.passes)
        for (const Input& input : pass.inputs)
            visit(pass, input);
}

/// Calls `visit(object)` for each value that stands where the game expects this shape.
template <class Visit>
void eachObject(const Facts& facts, Shape shape, Visit visit) {
    for (const KnownObject& object : facts.pack.objects)
        if (object.shape == shape)
            visit(object);
}

/// The manifest and the graph, as far as they were found.
inline std::vector<const json::Document*> documentsOf(const Facts& facts) {
    std::vector<const json::Document*> documents;
    for (const json::Document* document : {&facts.pack.manifestJson, &facts.pack.graphJson})
        if (document->file)
            documents.push_back(document);
    return documents;
}

} // namespace vpfx::rules
