#pragma once

#include <cstdint>
#include <span>
#include <spirv_cross/spirv.hpp>
#include <string_view>
#include <vector>

namespace vpfx {

/// One instruction of a SPIR-V module. It points into the module's words.
struct Instruction {
    spv::Op code = spv::OpNop;
    std::span<const std::uint32_t> words{}; ///< After the one that holds the code.

    std::uint32_t operator[](std::size_t word) const { return words[word]; }

    // For one that gives a value.
    [[nodiscard]] std::uint32_t type() const { return words[0]; }
    [[nodiscard]] std::uint32_t result() const { return words[1]; }
    [[nodiscard]] std::span<const std::uint32_t> operands() const { return words.subspan(2); }
    [[nodiscard]] std::uint32_t operand(std::size_t at) const { return operands()[at]; }

    /// The string that starts at a word.
    [[nodiscard]] std::string_view textAt(std::size_t word) const {
        const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
        const std::string_view rest = bytes.substr(word * sizeof(std::uint32_t));
        return rest.substr(0, rest.find('\0'));
    }
    [[nodiscard]] bool marksLine() const { return code == spv::OpLine || code == spv::OpNoLine; }
};

inline constexpr std::size_t spirvHeaderWords = 5;

/// Every id of a module is below this.
inline std::size_t boundOfIds(std::span<const std::uint32_t> module) {
    return module[3];
}

inline std::vector<Instruction> instructionsOf(std::span<const std::uint32_t> module) {
    std::vector<Instruction> all;
    for (std::size_t at = spirvHeaderWords; at < module.size();) {
        const std::size_t size = module[at] >> spv::WordCountShift;
        all.push_back({static_cast<spv::Op>(module[at] & spv::OpCodeMask), module.subspan(at + 1, size - 1)});
        at += size;
    }
    return all;
}

inline void appendInstruction(std::vector<std::uint32_t>& module, spv::Op code, std::span<const std::uint32_t> words) {
    module.push_back(static_cast<std::uint32_t>(words.size() + 1) << spv::WordCountShift | code);
    module.insert(module.end(), words.begin(), words.end());
}

/// Decorations end where the types begin.
inline bool endsDecorations(const Instruction& in) {
    return in.code >= spv::OpTypeVoid && in.code <= spv::OpTypeFunction;
}

} // namespace vpfx
