#include "core/execute/term.hpp"
#include "core/execute/translator.hpp"

namespace vpfx::execute {

namespace {

/// What follows the coordinates of a read. There are no mipmaps, so a bias or a gradient changes nothing.
struct ImageOperands {
    /// The first word says which of the others there are.
    explicit ImageOperands(std::span<const std::uint32_t> words) {
        const std::uint32_t given = words.empty() ? 0 : words[0];
        if ((given & spv::ImageOperandsLodMask) != 0)
            level = words[1];
        if ((given & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)) != 0)
            offset = words.back();
        hasFourOffsets = (given & spv::ImageOperandsConstOffsetsMask) != 0;
    }

    std::optional<Id> level;
    std::optional<Id> offset; ///< In texels.
    bool hasFourOffsets;
};

} // namespace

std::optional<Regs> Translator::imageRead(const Instruction& in) {
    const auto imageOf = [&] { return out_.constantIn(values_[in.operand(0)][0]).value_or(0); };
    bool projects = false;
    switch (in.code) {
    case spv::OpImageQuerySizeLod: return out_.sizeOf(imageOf());
    case spv::OpImageQueryLevels: return Regs{out_.constant(1)};
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSampleProjExplicitLod: projects = true; break;
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleExplicitLod:
    case spv::OpImageGather:
    case spv::OpImageFetch: break;
    default: return std::nullopt;
    }
    const bool gathers = in.code == spv::OpImageGather;
    const bool fetches = in.code == spv::OpImageFetch;
    const ImageOperands more(in.operands().subspan(gathers ? 3 : 2));
    if (more.hasFourOffsets)
        refuse();

    const std::uint32_t image = imageOf();
    const Regs size = out_.sizeOf(image);
    Regs at = valueOf(in.operand(1));
    for (std::size_t axis = 0; axis < 2; ++axis) {
        if (projects)
            at[axis] = out_.compute(Opcode::Div, at[axis], at[2]);
        const Term offset{out_, more.offset ? values_[*more.offset][axis] : 0};
        if (offset.reg != 0 && fetches) {
            at[axis] = out_.compute(Opcode::IntAdd, at[axis], offset.reg);
        } else if (offset.reg != 0) {
            const Term side = Term{out_, size[axis]}.with(Opcode::FromInt);
            at[axis] = out_.compute(Opcode::Add, at[axis], (offset.with(Opcode::FromInt) / side).reg);
        }
    }
    if (fetches)
        return out_.fetch(image, at[0], at[1], more.level ? values_[*more.level][0] : 0);
    if (gathers)
        return out_.gather(image, at[0], at[1], out_.constantIn(values_[in.operand(2)][0]).value_or(0) % 4);
    return out_.sample(image, at[0], at[1]);
}

} // namespace vpfx::execute
