#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

/// Whether the picture can change once the game reads this optional key.
bool steersDrawing(std::string_view key) {
    return has(std::array{"scale", "filter", "wrap", "persistent", "history", "ping_pong", "clear_color", "use_depth",
                          "use_depth_buffer", "uniforms"},
               key);
}

void checkUnknownKey(const Facts& facts, Sink& out) {
    std::size_t guessesLeft = facts.config.limits.guesses; // each looks at all of an object's keys
    for (const KnownObject& object : vpfxOf(facts).objects) {
        if (!object.node->is(Type::Object))
            continue;
        std::vector<std::string_view> known;
        for (const FieldSpec& field : fieldsOf(object.shape))
            known.push_back(field.key);
        for (const Node& member : object.node->children) {
            if (member.key == "$schema" || has(known, member.key))
                continue;
            Finding& finding = out.add(member.keyPlace(), "the game does not know the key {}", quote(member.key));
            finding.cause(fmt::format("key {} in shape {}", member.key, static_cast<int>(object.shape)))
                .replaces(Code::J101, member.keyPlace());
            const std::string meant = guessesLeft > 0 ? meantKey(object, member) : "";
            guessesLeft -= guessesLeft > 0 ? 1 : 0;
            if (!meant.empty() && !adviseOnLookalikes(finding, member.keyPlace()))
                finding.help("did you mean `{}`?", meant)
                    .fix(fmt::format("rename the key to `{}`", meant), {{member.keyPlace(), jsonString(meant)}},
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
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "The game ignores this key.",
            .inGame = "the key is ignored",
            .explanation = "The game skips keys that it does not know, so a misspelt optional one silently leaves its "
                           "default in place. `$schema`, and a pass's `uniforms`, are fine.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scael": 0.5)"}),
            .check = checkUnknownKey};
}

} // namespace vpfx::rules
