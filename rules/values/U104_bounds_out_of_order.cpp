#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// How far the first bound is above the second, at its worst, where the text says so.
std::optional<double> excessOf(const Shader& shader, const glsl::Node& low, const glsl::Node& high) {
    if (low.value && high.value) {
        double excess = (*low.value)[0] - (*high.value)[0];
        for (std::size_t part = 1; part < std::max(low.type.rows, high.type.rows); ++part)
            excess = std::max(excess, (*low.value)[part] - (*high.value)[part]);
        return excess;
    }
    const auto parts = [&](const glsl::Node& node) {
        const bool isSum =
            (node.is(glsl::Node::Binary, "+") || node.is(glsl::Node::Binary, "-")) && uniformValue(node[1]);
        return std::pair(shader.unit->spell(isSum ? node[0] : node),
                         isSum ? uniformValue(node[1]).value_or(0) * (node.text == "+" ? 1 : -1) : 0);
    };
    const auto [base, above] = parts(low);
    const auto [other, below] = parts(high);
    return base == other && above > below &&
                   !anyNode(low,
                            [](const glsl::Node& node) {
                                return node.kind == glsl::Node::Step || (node.kind == glsl::Node::Call && node.symbol);
                            })
               ? std::optional(above - below)
               : std::nullopt;
}

/// `smoothstep(a, b, x)` becomes `1.0 - smoothstep(b, a, x)`, which is the same curve.
std::vector<Edit> flipped(const Shader& shader, const glsl::Node& call) {
    const glsl::Unit& unit = *shader.unit;
    // A call whose edges are in a macro's body is rewritten there; any other where the author sees it.
    const glsl::Macro* macro = unit.tokens[call.first].macro;
    const auto isInBody = [&](const glsl::Node& node) {
        return macro && unit.tokens[node.first].macro == macro && unit.tokens[node.last].macro == macro;
    };
    const bool inBody = isInBody(call) && isInBody(call[0]) && isInBody(call[1]);
    const auto placeOf = [&](const glsl::Node& node) {
        return shader.placeOf(inBody ? Span{unit.tokens[node.first].at, unit.tokens[node.last].spelling().end}
                                     : unit.spanOf(node));
    };
    const auto isUsedOnce = [&](const glsl::Node& edge) {
        const auto tokens = std::span(unit.tokens).subspan(call.first, call.last - call.first);
        return inBody || std::ranges::count(tokens, unit.tokens[edge.first].site, &glsl::Token::site) <=
                             edge.last - edge.first + 1;
    };
    const std::optional<Place> whole = placeOf(call);
    const std::optional<Place> first = placeOf(call[0]);
    const std::optional<Place> second = placeOf(call[1]);
    const auto isRisky = [](const glsl::Node& node) {
        return node.kind == glsl::Node::Step || node.kind == glsl::Node::Assign || node.calls("smoothstep");
    };
    if (!whole || !first || !second || first->span->begin <= whole->span->begin || first == second ||
        !isUsedOnce(call[0]) || !isUsedOnce(call[1]) || !whole->text().ends_with(')') || anyNode(call[0], isRisky) ||
        anyNode(call[1], isRisky))
        return {};
    const glsl::Node& user = *call.parent;
    const bool standsAlone =
        !shader.unit->tokens[call.token].macro &&
        shader.unit->tokens[call.token].site == shader.unit->tokens[call.token].outer &&
        (user.kind == glsl::Node::Variable || user.kind == glsl::Node::Assign || user.kind == glsl::Node::Jump ||
         user.kind == glsl::Node::Call || user.kind == glsl::Node::Construct);
    std::vector<Edit> edits{{pointAt(*whole->file, whole->span->begin), standsAlone ? "1.0 - " : "(1.0 - "},
                            {*first, std::string(second->text())},
                            {*second, std::string(first->text())}};
    if (!standsAlone)
        edits.push_back({pointAt(*whole->file, whole->span->end), ")"});
    return edits;
}

void checkBoundsOutOfOrder(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    std::map<const Source*, Finding*> leaders;
    std::set<Spot> fixed;
    const auto advise = [&](Finding* finding, const Shader& shader, const glsl::Node* call, bool equal, bool certain) {
        const bool falls = call && call->calls("smoothstep") && !equal;
        if (finding && !falls)
            equal ? finding->severity(Severity::Note)
                        .help("for a hard edge, write `step(edge, x)`")
                        .inGame("most GPUs draw a hard edge, but none has to")
                  : finding->help("put the bounds in rising order, after the value: `clamp(x, low, high)`");
        if (!falls)
            return;
        Finding*& leader = leaders[shader.originOf(*call).place.file];
        leader = leader ? leader : finding;
        if (finding)
            finding->cause(fmt::format("falling edges in {}", fmt::ptr(finding->origin.place.file)))
                .help("write `1.0 - smoothstep({}, {}, ...)`, which is the same curve", briefly(shader, (*call)[1]),
                      briefly(shader, (*call)[0]));
        const bool wasFlipped =
            !certain && call->parent->is(glsl::Node::Binary, "-") && uniformValue((*call->parent)[0]) == 1;
        if (const std::vector<Edit> edits = flipped(shader, *call);
            leader && !edits.empty() && !wasFlipped && fixed.insert(edits[0].where).second) {
            if (leader->said.fix)
                leader->said.fix->edits.insert(leader->said.fix->edits.end(), edits.begin(), edits.end());
            else
                leader->fix("make the edges of `smoothstep` rise", edits);
        }
    };
    eachNode(facts, [&](const Shader& shader, const glsl::Node& node) {
        const bool isClamp = node.calls("clamp");
        if ((!isClamp && !node.calls("smoothstep")) || node.children.size() != 3 || !canRun(node))
            return;
        const glsl::Node& low = node[isClamp ? 1 : 0];
        const glsl::Node& high = node[isClamp ? 2 : 1];
        const std::optional<double> excess = excessOf(shader, low, high);
        if (!excess || *excess < 0 || (isClamp && *excess == 0))
            return;
        const std::string message =
            isClamp        ? fmt::format("the lower bound of `clamp`, `{}`, is above its upper bound, `{}`",
                                         briefly(shader, low), briefly(shader, high))
            : *excess == 0 ? "the two edges of `smoothstep` are equal"
                           : fmt::format("the edges of `smoothstep` fall, from `{}` to `{}`", briefly(shader, low),
                                         briefly(shader, high));
        const bool allFall =
            !low.value || !high.value || allOf(std::array<std::size_t, 4>{0, 1, 2, 3}, [&](std::size_t part) {
                return part >= low.type.rows || (*low.value)[part] > (*high.value)[part];
            });
        Finding* finding = findings.add(shader, shader.originOf(node), message);
        if (allFall || isClamp || *excess == 0)
            advise(finding, shader, &node, *excess == 0, true);
        else if (finding)
            finding->help("make each component of the first edge smaller than that of the second");
    });
    findings.addSightings({Fault::Bounds},
                          [&](Finding& finding, const SiteFinder::Found& found, const Sighting& sighting) {
                              if (sighting.site.name == "smoothstep" && !sighting.slight && !found.node)
                                  finding.help("write `1.0 - smoothstep(low, high, x)`, which is the same curve");
                              advise(&finding, found.shader, found.node, sighting.slight, false);
                          });
}

} // namespace

Rule boundsOutOfOrder() {
    return {.code = "U104",
            .name = "bounds-out-of-order",
            .severity = Severity::Warning,
            .summary = "`smoothstep` or `clamp` has its bounds in the wrong order.",
            .inGame = "most desktop GPUs draw what you meant, so it may look right on this machine; GLSL leaves it "
                      "undefined, and some do not",
            .explanation =
                "The first edge of `smoothstep` must be below the second, and the lower bound of `clamp` not above the "
                "upper. Plain linting finds constant bounds, and `--deep` the rest. The falling edges of one file are "
                "one finding, and `--fix` rewrites them all. Equal edges are a note.",
            .example = onePass({tintFile, "1.0 - smoothstep(0.3, 0.8, uv.x)", "smoothstep(0.8, 0.3, uv.x)"},
                               {{tintFile, "warmth = 0.9", "warmth = 1.0 - smoothstep(0.3, 0.8, uv.x)"}}),
            .check = checkBoundsOutOfOrder};
}

} // namespace vpfx::rules
