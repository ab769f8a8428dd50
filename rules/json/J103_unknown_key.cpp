#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

/// Whether the picture can change once the game reads this optional key.
bool steersDrawing(std::string_view key) {
    return has(std::array{"scale", "filter", "wrap", "persistent", "history", "ping_pong", "clear_color", "use_depth",
                          "use_depth_buffer", "uniforms"},
               key);
}

Finding& reportUnknownKey(const Node& member, int shape, Sink& out) {
    return out.add(member.keyPlace(), "the game does not know the key {}", quote(member.key))
        .cause(fmt::format("key {} in shape {}", member.key, shape))
        .replaces(Code::J101, member.keyPlace());
}

void offerKey(Finding& finding, const Node& member, const std::string& meant, Safety safety) {
    finding.help("did you mean `{}`?", meant)
        .fix(fmt::format("rename the key to `{}`", meant), {{member.keyPlace(), jsonString(meant)}}, safety);
}

/// Strict JSON has no comments, so authors put their remarks under such keys.
bool isRemark(std::string_view key) {
    return key.find_first_of("_/#$") == 0 || anyOf(std::array{"comment", "description", "note"},
                                                   [&](std::string_view word) { return contains(lower(key), word); });
}

void checkKeysOfEffect(const Facts& facts, Sink& out) {
    std::size_t guessesLeft = facts.config.limits.guesses;
    for (const minecraft::ShapedObject& object : resourcePackOf(facts).schema.objects) {
        std::vector<std::string_view> known;
        for (const FieldSpec& field : minecraft::fieldsOf(object.shape))
            known.push_back(field.key);
        for (const Node& member : object.node->children) {
            if (has(known, member.key) || isRemark(member.key) || member.key == "name")
                continue;
            Finding& finding = reportUnknownKey(member, static_cast<int>(object.shape), out);
            if (const std::string meant =
                    guessesLeft > 0 && guessesLeft-- > 0 ? minecraft::meantKeyOf(member, object) : "";
                !meant.empty())
                offerKey(finding, member, meant, Safety::Unsafe);
            finding.help("remove it; the keys here are {}", join(known, ", "));
        }
    }
}

void checkUnknownKey(const Facts& facts, Sink& out) {
    if (isResourcePack(facts))
        return checkKeysOfEffect(facts, out);
    std::size_t guessesLeft = facts.config.limits.guesses; // each looks at all of an object's keys
    for (const KnownObject& object : vpfxOf(facts).objects) {
        if (!object.node->is(Type::Object))
            continue;
        std::vector<std::string_view> known;
        for (const FieldSpec& field : fieldsOf(object.shape))
            known.push_back(field.key);
        for (const Node& member : object.node->children) {
            if (member.key == "$schema" || has(known, member.key) ||
                (member.key == "bilinear" && object.shape == Shape::Input && vpfxOf(facts).isOnFallback))
                continue;
            Finding& finding = reportUnknownKey(member, static_cast<int>(object.shape), out);
            const std::string meant = guessesLeft > 0 ? meantKey(object, member) : "";
            guessesLeft -= guessesLeft > 0 ? 1 : 0;
            if (!meant.empty() && !adviseOnLookalikes(finding, member.keyPlace()))
                offerKey(finding, member, meant,
                         equalIgnoringCase(meant, member.key) && !steersDrawing(meant) ? Safety::Safe : Safety::Unsafe);
            if (const std::string present = nearest(member.key, known); !present.empty())
                finding.help("did you mean `{}`? That key is here already: keep one of the two", present);
            finding.help("remove it; the keys here are {}", join(known, ", "));
        }
    }
}

} // namespace

Rule unknownKey() {
    return {.code = "J103",
            .name = "unknown-key",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "The game ignores this key.",
            .inGame = "the key is ignored",
            .explanation = "The game skips keys that it does not know, so a misspelt optional one silently leaves its "
                           "default in place. `$schema`, and a pass's `uniforms`, are fine, and so is a remark in a "
                           "resource pack, such as `_comment`.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scael": 0.5)"}),
            .check = checkUnknownKey};
}

} // namespace vpfx::rules
