#include "core/image/png.hpp"
#include "rules/support/resource_pack.hpp"
#include "rules/support/shaders.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// One `vec2` of the block.
struct GivenSize {
    std::string member; ///< The usual name for it.
    Size size;          ///< A side that is the screen's is 0.
};

Size sizeOfImage(const Facts& facts, const Reference& image) {
    if (const Target* target = facts.graph.targetMeantBy(image))
        return target->fixedSize;
    if (!image.means(ImageKind::Texture))
        return {};
    const Image header = pngHeader(facts.textures.pictureOf(*facts.graph.texture(image.text)));
    return {header.width, header.height};
}

std::vector<GivenSize> sizesGivenTo(const Facts& facts, const Pass& pass) {
    std::vector<GivenSize> sizes{{"OutSize", sizeOfImage(facts, pass.output)}};
    for (const Input& input : pass.inputs)
        sizes.push_back({input.name.text + "Size", sizeOfImage(facts, input.texture ? input.texture : input.target)});
    return sizes;
}

/// Empty if the member gets what its name and its type ask for.
std::string faultOfMember(const BlockMember& member, const std::vector<GivenSize>& sizes, const Pass& pass) {
    const std::size_t slot = member.offset / bytesOfASize;
    if (slot >= sizes.size())
        return fmt::format("gets no size, since {} has only {}", pass.title(), counted(pass.inputs.size(), "input"));
    if (!member.isFloat)
        return "is of whole numbers, but the game writes each size as a `vec2`";
    const GivenSize* meant = findIf(sizes, [&](const GivenSize& one) { return one.member == member.name; });
    if (!meant || meant->size == sizes[slot].size || member.name == sizes[slot].member)
        return "";
    return fmt::format("gets the size of {} in {}",
                       slot == 0 ? "the output" : "the input " + quote(pass.inputs[slot - 1].name.text), pass.title());
}

void checkSizesDoNotFit(const Facts& facts, Sink& out) {
    eachBinding(facts, [&](const Link& link, const Binding& binding) {
        const Pass& pass = *link.pass;
        if (binding.source != Binding::Sizes || !link.soundInputs || !pass.output.known ||
            !allOf(pass.inputs, std::mem_fn(&Input::resolves)))
            return;
        const std::vector<GivenSize> sizes = sizesGivenTo(facts, pass);
        for (const BlockMember& member : binding.resource->members) {
            out.spend(sizes.size());
            const std::string fault = member.isRead ? faultOfMember(member, sizes, pass) : "";
            if (fault.empty())
                continue;
            std::string members;
            for (const GivenSize& one : sizes)
                members += fmt::format(" vec2 {};", one.member);
            Finding& finding =
                out.add(binding.shader->declarationOf(member.name), "{} {}", quote(member.name), fault)
                    .cause("sizes", binding.shader)
                    .related(pass.inputsPlace, "the pass's inputs")
                    .help("declare the block as `{{{} }}`, or use `textureSize`", printable(shorten(members, 300)));
            replaceFaultsSeenIn(spoilsPicture(finding), facts, pass);
            return;
        }
    });
}

} // namespace

Rule sizesDoNotFit() {
    return {.code = "M108",
            .name = "sizes-do-not-fit",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "`SamplerInfo` does not fit the pass's inputs.",
            .inGame = "the shader reads another size, with no message",
            .explanation = "The game fills `SamplerInfo` with one `vec2` for the output, and then one for each input, "
                           "in the order of `inputs`. It never looks at the names. Another order is reported only "
                           "where the sizes differ, and only members that the shader reads count.",
            .example =
                resourcePack({lookFile, "vec2 InSize;\n    vec2 PaperSize;", "vec2 PaperSize;\n    vec2 InSize;"}),
            .check = checkSizesDoNotFit};
}

} // namespace vpfx::rules
