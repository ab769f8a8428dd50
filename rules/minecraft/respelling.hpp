#pragma once

#include "core/edit/small_edits.hpp"
#include "rules/support/missing_file.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

/// Makes the JSON string at this place the id of another file, if the game finds that in such a folder.
inline Respell respellAsId(const ResourcePack& pack, const Place& place, std::string_view folder,
                           std::string_view extension) {
    return [&pack, place, folder, extension](const std::string& file) -> std::optional<Edit> {
        const std::optional<ResourceId> id = minecraft::idOfFile(file, folder, extension);
        return id && id->isValid() && pack.resources.isSeen(file) ? std::optional(setString(place, id->text()))
                                                                  : std::nullopt;
    };
}

} // namespace vpfx::rules
