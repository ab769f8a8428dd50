#include "core/shader/draft_shader.hpp"

#include "core/shader/spirv.hpp"
#include "core/text/strings.hpp"

#include <map>
#include <set>
#include <utility>

namespace vpfx {

namespace {

enum class WordKind { Id, NoFloat, Unknown };

/// What a word of an instruction in a function is. A plain number can equal a constant's id by chance.
WordKind kindOfWord(spv::Op code, std::size_t word) {
    const auto idIf = [](bool isId) { return isId ? WordKind::Id : WordKind::NoFloat; };
    switch (code) {
    case spv::OpLine:
    case spv::OpLoad:
    case spv::OpSwitch:
    case spv::OpLoopMerge:
    case spv::OpSelectionMerge:
    case spv::OpFunction: return WordKind::NoFloat;
    case spv::OpVariable: return word == 3 ? WordKind::Unknown : WordKind::NoFloat; // it must start as a constant
    case spv::OpStore: return idIf(word == 1);
    case spv::OpExtInst: return idIf(word > 3);
    case spv::OpCompositeExtract: return idIf(word < 3);
    case spv::OpCompositeInsert:
    case spv::OpVectorShuffle: return idIf(word < 4);
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleExplicitLod: return idIf(word != 4);
    case spv::OpCompositeConstruct:
    case spv::OpVectorExtractDynamic:
    case spv::OpFunctionCall:
    case spv::OpReturnValue:
    case spv::OpPhi: return WordKind::Id;
    default: break;
    }
    const bool isCalculation = code >= spv::OpSNegate && code <= spv::OpFUnordGreaterThanEqual;
    return isCalculation ? WordKind::Id : WordKind::Unknown;
}

/// Writes a module again, with a block of push constants. Each function starts by reading that, and by putting
/// together the vectors and arrays that were made of those floats.
class Loosener {
public:
    Loosener(const Spirv& module, std::vector<Instruction> floats)
        : instructions_(instructionsOf(module)), floats_(std::move(floats)),
          code_(module.begin(), module.begin() + spirvHeaderWords),
          nextId_(static_cast<std::uint32_t>(boundOfIds(module))) {
        for (const Instruction& constant : floats_)
            standIns_[constant.result()] = 0;
    }

    std::optional<Spirv> write() && {
        const auto functions = std::ranges::find(instructions_, spv::OpFunction, &Instruction::code);
        if (!writeDeclarations({instructions_.begin(), functions}) || !writeFunctions({functions, instructions_.end()}))
            return std::nullopt;
        code_[3] = nextId_;
        return std::move(code_);
    }

private:
    using Words = std::vector<std::uint32_t>;

    void append(spv::Op code, const Words& words) { appendInstruction(code_, code, words); }

    [[nodiscard]] bool usesLoose(std::span<const std::uint32_t> ids) const {
        return anyOf(ids, [&](std::uint32_t id) { return standIns_.contains(id); });
    }

    void decorateBlock() {
        append(spv::OpDecorate, {block_, spv::DecorationBlock});
        for (std::uint32_t member = 0; member < floats_.size(); ++member)
            append(spv::OpMemberDecorate, {block_, member, spv::DecorationOffset, 4 * member});
    }

    void declareBlock() {
        Words members(floats_.size() + 1, floats_.front().type());
        members.front() = block_;
        append(spv::OpTypeStruct, members);
        const std::uint32_t pointer = nextId_++;
        append(spv::OpTypePointer, {pointer, spv::StorageClassPushConstant, block_});
        append(spv::OpVariable, {pointer, variable_, spv::StorageClassPushConstant});
    }

    bool writeDeclarations(std::span<const Instruction> declarations) {
        bool isDecorated = false;
        for (const Instruction& in : declarations) {
            if (in.code >= spv::OpSpecConstantTrue && in.code <= spv::OpSpecConstantOp)
                return false;
            if (in.code == spv::OpVariable && usesLoose(in.words.subspan(3)))
                return false;
            if (in.code == spv::OpConstantComposite && usesLoose(in.operands())) {
                composites_.push_back(in);
                standIns_[in.result()] = 0;
            }
            if (endsDecorations(in) && !std::exchange(isDecorated, true))
                decorateBlock();
            Words words(in.words.begin(), in.words.end());
            if (in.code == spv::OpEntryPoint)
                words.push_back(variable_);
            append(in.code, words);
        }
        declareBlock();
        return true;
    }

    void writeStandIns() {
        const std::uint32_t loaded = nextId_++;
        append(spv::OpLoad, {block_, loaded, variable_});
        for (auto& [constant, standIn] : standIns_)
            standIn = nextId_++;
        for (std::uint32_t member = 0; const Instruction& constant : floats_)
            append(spv::OpCompositeExtract, {constant.type(), standIns_.at(constant.result()), loaded, member++});
        for (const Instruction& composite : composites_)
            writeWithStandIns({spv::OpCompositeConstruct, composite.words}); // its own id gets a stand-in too
    }

    bool writeWithStandIns(const Instruction& in) {
        Words words(in.words.begin(), in.words.end());
        for (std::size_t word = 0; word < words.size(); ++word) {
            const WordKind kind = standIns_.contains(words[word]) ? kindOfWord(in.code, word) : WordKind::NoFloat;
            if (kind == WordKind::Unknown)
                return false;
            if (kind == WordKind::Id)
                words[word] = standIns_.at(words[word]);
        }
        append(in.code, words);
        return true;
    }

    bool writeFunctions(std::span<const Instruction> functions) {
        const std::set opening{spv::OpFunction, spv::OpFunctionParameter, spv::OpLabel, spv::OpVariable};
        bool isOpening = false;
        for (const Instruction& in : functions) {
            isOpening = isOpening || in.code == spv::OpFunction;
            if (!opening.contains(in.code) && !in.marksLine() && std::exchange(isOpening, false))
                writeStandIns();
            if (!writeWithStandIns(in))
                return false;
        }
        return true;
    }

    const std::vector<Instruction> instructions_;
    const std::vector<Instruction> floats_;
    std::vector<Instruction> composites_;
    std::map<std::uint32_t, std::uint32_t> standIns_; ///< For each of both, in the function that is being written.
    Spirv code_;
    std::uint32_t nextId_;
    const std::uint32_t block_ = nextId_++;
    const std::uint32_t variable_ = nextId_++;
};

} // namespace

std::optional<DraftShader> DraftShader::between(const Spirv& one, const Spirv& other) {
    if (one.size() != other.size())
        return std::nullopt;
    DraftShader loose;
    loose.model_ = one;
    std::vector<Instruction> floats;
    std::uint32_t floatType = 0;
    for (const Instruction& in : instructionsOf(one)) {
        if (in.code == spv::OpTypeFloat && in[1] == 32)
            floatType = in[0];
        if (in.code != spv::OpConstant || in.type() != floatType)
            continue;
        if (const auto place = static_cast<std::size_t>(in.operands().data() - one.data());
            one[place] != other[place]) {
            loose.places_.push_back(place);
            floats.push_back(in);
        }
    }
    if (floats.empty() || floats.size() * sizeof(float) > mostBytes || !loose.valuesFor(other))
        return std::nullopt;
    std::optional<Spirv> code = Loosener(one, std::move(floats)).write();
    if (!code)
        return std::nullopt;
    loose.code_ = std::move(*code);
    return loose;
}

std::optional<DraftShader::Values> DraftShader::valuesFor(Spirv module) const {
    if (module.size() != model_.size())
        return std::nullopt;
    Values values;
    for (const std::size_t place : places_)
        values.push_back(std::exchange(module[place], model_[place]));
    return module == model_ ? std::optional(values) : std::nullopt;
}

} // namespace vpfx
