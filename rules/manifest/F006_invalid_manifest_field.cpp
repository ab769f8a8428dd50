#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkMappings(const Node& mappings, Sink& out, const LoadOrder& when) {
    for (const Node& mapping : mappings.children) {
        const std::string_view example = mapping.key == "shadow_depth" ? shadowDepthTarget : "my_pack:glow";
        if (!isTargetId(mapping.text))
            refuses(out.add(mapping.place(), "{} is not a target id", quote(mapping.raw())), mapping, when)
                .help("write `namespace:name` in lower case, such as `{}`", example);
    }
}

void checkInvalidManifestField(const Facts& facts, Sink& out) {
    checkFields(facts, out, "F006");
    checkBlankFields(facts, out, vpfxOf(facts).manifestJson);
    if (const Node* mappings = vpfxOf(facts).manifest ? vpfxOf(facts).manifest->find("targets", Type::Object) : nullptr)
        checkMappings(*mappings, out, vpfxOf(facts).manifestOrder("targets"));
    eachObject(facts, Shape::Metadata, [&](const KnownObject& metadata) {
        if (const Node* tags = metadata.node->find("tags", Type::Array))
            for (const Node& tag : tags->children)
                if (!tag.is(Type::String))
                    reportWrongType(out, tag, "a tag", Type::String, metadata.orderOf("tags"))
                        .help("write a word in quotes");
    });
}

} // namespace

Rule invalidManifestField() {
    return {.code = "F006",
            .name = "invalid-manifest-field",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A field of `pack.json` is absent, blank or of the wrong type.",
            .inGame = notLoaded,
            .explanation = "`format_version`, `pack_id`, `name`, `version`, `entry_post_effect` and all five "
                           "`capabilities` are required. Numbers, true and false are written without quotes, and "
                           "`null` never stands for an absent field.",
            .example = onePass({manifestFile, R"("scene_depth": false)", R"("scene_depth": "false")"}),
            .check = checkInvalidManifestField};
}

} // namespace vpfx::rules
