#include "core/edit/pack_editor.hpp"
#include "core/edit/small_edits.hpp"
#include "core/formats/minecraft/block_values.hpp"
#include "core/formats/minecraft/fields.hpp"
#include "rules/support/resource_pack.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

using minecraft::Misfit;

std::string declarationOfMember(const BlockMember& member) {
    return member.isPart ? fmt::format("a `{}` of {}", member.type, quote(member.name))
                         : fmt::format("`{} {}`", member.type, member.name);
}

/// A value's type that fills it, if there is one.
const minecraft::ValueType* typeThatFills(const BlockMember& member) {
    return findIf(minecraft::valueTypes, [&](const minecraft::ValueType& type) {
        return type.isWhole != member.isFloat && type.numbers == member.rows * member.columns;
    });
}

void adviseOnType(Finding& finding, const ResourcePack& pack, const Misfit& misfit) {
    const minecraft::ValueType* type = typeThatFills(*misfit.member);
    if (!type) {
        finding.help("no value has that type: give the member another, or fill it with one value for each number");
        return;
    }
    finding.help(R"(write `"type": "{}"`{}, or change the member)", type->name,
                 misfit.kind == Misfit::OtherSize ? " with " + counted(type->numbers, "number") : "");
    if (misfit.kind == Misfit::OtherType)
        finding.fix("make it " + quote(type->name),
                    {setString(pack.jsonOf(*misfit.value).find("type")->place(), type->name)}, Safety::Unsafe);
}

/// The edits that give each member the value of its name, if there is one for each.
std::vector<Edit> inOrderOf(const Resource& block, const ValueBlock& values) {
    std::vector<Edit> edits;
    for (std::size_t at = 0; at < block.members.size() && block.members.size() == values.values.size(); ++at) {
        const auto* named = findIf(
            values.values, [&](const ValueBlock::Value& value) { return value.name.text == block.members[at].name; });
        if (!named || block.members[at].isPart)
            return {};
        if (named != &values.values[at])
            edits.push_back({values.values[at].place, std::string(named->place.text())});
    }
    return edits;
}

Finding& reportMisfit(const ResourcePack& pack, const ValueBlock& values, const Resource& block, const Misfit& misfit,
                      Sink& out) {
    const std::string name = quote(block.name);
    switch (misfit.kind) {
    case Misfit::OtherOrder:
        return out
            .add(misfit.value->place, "this value is named {}, but does not stand where {} has that member",
                 quote(misfit.value->name.text), name)
            .help("list one value for each member, in the block's order: the game ignores the names")
            .fix("put the values in the block's order", inOrderOf(block, values), Safety::Unsafe);
    case Misfit::OtherType:
    case Misfit::OtherSize: {
        Finding& finding = out.add(misfit.value->place, "this value has the type `{}`, but fills {}",
                                   minecraft::typeNameOf(*misfit.value), declarationOfMember(*misfit.member));
        adviseOnType(finding, pack, misfit);
        return finding;
    }
    case Misfit::Late:
        return out
            .add(misfit.value->place, "this value lands at byte {}, but the shader reads {} at byte {}",
                 misfit.value->offset, declarationOfMember(*misfit.member), misfit.member->offset)
            .helpText(misfit.member->isPart
                          ? "each element of an array takes 16 bytes: make the elements, and their values, `vec4`"
                          : "to 26.2 the game counts 16 bytes for a vector of three. Make the one before it a `vec4`, "
                            "or move the single numbers above it, in the block and in the list");
    case Misfit::TooFew:
        return out.add(values.name.place, "these values end before {} of {}", declarationOfMember(*misfit.member), name)
            .help("add a value for each member, in the block's order");
    case Misfit::TooMany: break;
    }
    return out.add(misfit.value->place, "{} has no member left for this value", name)
        .inGame("the value does nothing")
        .help("remove it, or add a member for it to the block");
}

/// Whether the pass's other stage declares more of the same block, so that the values are not too many.
bool isSmallerCopy(const Link& link, const Binding& binding) {
    return anyOf(link.bindings, [&](const Binding& other) {
        return other.resource->name == binding.resource->name && other.resource->size > binding.resource->size;
    });
}

void checkValuesOfBlock(const Facts& facts, const Pass& pass, const Binding& binding, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    const Resource& block = *binding.resource;
    const ValueBlock& values = *pass.block(block.name);
    out.spend(values.values.size() + block.members.size());
    const std::optional<Misfit> misfit = values.isSound ? minecraft::misfitOf(values, block) : std::nullopt;
    if (!misfit ||
        (misfit->kind == Misfit::TooMany && (block.members.size() >= mostListedMembers || binding.shader->unknownCode)))
        return;
    const bool stopsVulkan = values.values.empty() && !pack.game.isCompiledByDriver;
    Finding& finding = !values.values.empty()
                           ? reportMisfit(pack, values, block, *misfit, out)
                           : out.add(values.name.place, "the list of values for {} is empty", quote(block.name))
                                 .help("add a value for each member, in the block's order")
                                 .fix("write the values of " + quote(block.name),
                                      pack.format().editor().giveValues(pack, pass, block), Safety::Unsafe);
    finding.cause("values of " + block.name, &pass);
    if (!binding.shader->isGames())
        finding.related(binding.shader->declarationOf(misfit->member ? misfit->member->name : block.name).place,
                        "declared here");
    if (stopsVulkan)
        finding.inGame("on Vulkan the effect stays off, or the game crashes");
    else if (!misfit->isRead && misfit->kind != Misfit::TooMany)
        finding.severity(Severity::Note)
            .inGame("nothing yet, since the shader reads none of the members that are wrong");
    if (misfit->isRead)
        replaceFaultsSeenIn(spoilsPicture(finding), facts, pass);
}

void checkSpareBlocks(const Link& link, Sink& out) {
    if (!link.vertex || !link.fragment || link.vertex->prepared.mayHaveMore)
        return;
    for (const ValueBlock& values : link.pass->valueBlocks()) {
        out.spend(link.bindings.size());
        const auto isIt = [&](const Binding& binding) { return binding.resource->name == values.name.text; };
        if (!anyOf(link.bindings, isIt) && !values.values.empty())
            out.add(values.name.place, "no shader of {} declares the block {}", link.pass->title(),
                    quote(values.name.text))
                .cause("spare " + values.name.text, link.fragment)
                .inGame("the values do nothing")
                .help("remove these values, or declare `layout(std140) uniform {} {{ ... }};` in a shader",
                      printable(shorten(values.name.text, 60)));
    }
}

void checkValuesDoNotFit(const Facts& facts, Sink& out) {
    for (const Link& link : facts.links()) {
        checkSpareBlocks(link, out);
        for (const Binding& binding : link.bindings)
            if (binding.source == Binding::FromPass && !isSmallerCopy(link, binding))
                checkValuesOfBlock(facts, *link.pass, binding, out);
    }
}

} // namespace

Rule valuesDoNotFit() {
    return {.code = "M107",
            .name = "values-do-not-fit",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass's values do not fit their block.",
            .inGame = "the shader reads other values than you gave, with no message",
            .explanation =
                "The game writes the values one after the other, and never looks at their names or at the block. So "
                "they must have the order and the types of its members. To 26.2 a `vec3` takes 16 bytes, and a `float` "
                "or an `int` after it lands too late. Values for a block that no shader of the pass declares do "
                "nothing. It is a note where the shader reads none of the members that are wrong.",
            .example = resourcePack({effectFile, R"("type": "float", "value": 1.0)", R"("type": "int", "value": 1)"}),
            .check = checkValuesDoNotFit};
}

} // namespace vpfx::rules
