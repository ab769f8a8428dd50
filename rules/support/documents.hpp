#pragma once

#include "rules/support/resource_pack.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

/// The manifest and the graph, as far as they were found.
inline std::vector<const json::Document*> documentsOf(const Facts& facts) {
    std::vector<const json::Document*> documents;
    if (isResourcePack(facts))
        documents = {&resourcePackOf(facts).meta.document, &resourcePackOf(facts).effectJson};
    else
        documents = {&vpfxOf(facts).manifestJson, &vpfxOf(facts).graphJson};
    std::erase_if(documents, [](const json::Document* document) { return !document->file; });
    return documents;
}

} // namespace vpfx::rules
