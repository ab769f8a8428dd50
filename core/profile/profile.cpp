#include "core/profile/profile.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

const Builtin* Profile::findBuiltin(std::string_view builtinName) const {
    return findIf(builtins, [&](const Builtin& one) {
        return one.name == builtinName || (!one.alias.empty() && one.alias == builtinName);
    });
}

const BuiltinImage* Profile::builtinTarget(std::string_view id) const {
    return findIf(builtinTargets, [&](const BuiltinImage& target) { return target.name == id; });
}

const BuiltinImage* Profile::builtinTexture(std::string_view id) const {
    return findIf(builtinTextures, [&](const BuiltinImage& texture) { return texture.name == id; });
}

const FrameBlock* Profile::frameBlock(std::string_view blockName) const {
    return findIf(frameBlocks, [&](const FrameBlock& block) { return block.name == blockName; });
}

std::string Profile::withNamespace(std::string_view id) const {
    return usualNamespace.empty() || contains(id, ":") ? std::string(id)
                                                       : std::string(usualNamespace).append(":").append(id);
}

std::string Profile::nameOf(ImageKind kind) const {
    for (const std::vector<BuiltinImage>* list : {&builtinTargets, &builtinTextures})
        if (const BuiltinImage* found = findIf(*list, [&](const BuiltinImage& one) { return one.kind == kind; }))
            return std::string(found->name);
    return "";
}

std::string Profile::fieldOf(std::string_view uniform) const {
    if (const auto alias = fieldsByAlias.find(uniform); alias != fieldsByAlias.end())
        return std::string(alias->second);
    return std::string(uniform.substr(uniform.starts_with(builtinPrefix) ? builtinPrefix.size() : 0));
}

std::vector<std::string> versionsOf(const std::vector<const Profile*>& games) {
    std::vector<std::string> versions;
    for (const Profile* game : games)
        if (!game->version.empty() && !has(versions, game->version))
            versions.emplace_back(game->version);
    return versions;
}

} // namespace vpfx
