#pragma once

#include "core/render/fault.hpp"
#include "core/shader/reflection.hpp"

#include <map>
#include <optional>
#include <span>
#include <spirv_cross/spirv.hpp>

namespace vpfx::execute {

struct Instruction {
    spv::Op code;
    std::uint32_t line;
    std::span<const std::uint32_t> words; ///< After the first.

    std::uint32_t operator[](std::size_t word) const { return words[word]; }
};

/// What a module says about one id.
struct Definition {
    Instruction made{}; ///< For a type, a constant or a global variable.
    std::string name;
    std::map<std::uint32_t, std::string> memberNames;
    std::map<std::pair<std::uint32_t, spv::Decoration>, std::uint32_t> decorations; ///< By member, or `whole`.
    std::size_t begin = 0;       ///< Of a function or a block, in `Module::code`.
    std::size_t scalars = 0;     ///< Of a type.
    std::uint32_t firstRead = 0; ///< The line, for a variable or a parameter. Failing a read, that of any use.
    bool isRead = false;
};

/// SPIR-V as glslang makes it, indexed by id.
class Module {
public:
    static constexpr std::uint32_t whole = ~0U;

    explicit Module(const Spirv& words);

    const Definition& operator[](std::uint32_t id) const { return ids_.at(id); }
    [[nodiscard]] std::size_t size() const { return ids_.size(); }
    [[nodiscard]] std::optional<std::uint32_t> decoration(std::uint32_t id, spv::Decoration kind,
                                                          std::uint32_t member = whole) const;

    // Of types. The parts are a vector's components, a matrix's columns, an array's elements or a struct's members.
    [[nodiscard]] std::uint32_t parts(std::uint32_t type) const;
    [[nodiscard]] std::uint32_t partType(std::uint32_t type, std::uint32_t part) const;
    /// In scalars.
    [[nodiscard]] std::size_t partOffset(std::uint32_t type, std::uint32_t part) const;
    [[nodiscard]] Scalar scalarOf(std::uint32_t type) const;
    [[nodiscard]] bool is(std::uint32_t id, spv::Op code) const { return (*this)[id].made.code == code; }

    std::vector<Instruction> globals; ///< Constants and variables.
    std::vector<Instruction> code;
    std::uint32_t entry = 0;
    std::string oddType; ///< A number of other than 32 bits, if there is one.

private:
    void read(const Instruction& instruction);
    void defineType(const Instruction& instruction);
    void noteUses();

    std::vector<Definition> ids_;
};

} // namespace vpfx::execute
