#pragma once

#include "core/render/fault.hpp"
#include "core/shader/reflection.hpp"
#include "core/shader/spirv.hpp"

#include <map>
#include <optional>

namespace vpfx::execute {

using Id = std::uint32_t;

/// What a module says about one id.
struct IdInfo {
    Instruction made{}; ///< For a type, a constant or a global variable.
    std::string name;   ///< Of a function.
    std::map<std::uint32_t, std::string> memberNames;
    std::map<std::pair<std::uint32_t, spv::Decoration>, std::uint32_t> decorations; ///< By member, or `whole`.
    std::size_t begin = 0;   ///< Of a function or a block, in `Module::code`: just after what opens it.
    std::size_t scalars = 0; ///< Of a type.
};

/// SPIR-V as glslang makes it, indexed by id.
class Module {
public:
    static constexpr std::uint32_t whole = ~0U;

    explicit Module(const Spirv& words);

    const IdInfo& operator[](Id id) const { return ids_.at(id); }
    [[nodiscard]] std::size_t size() const { return ids_.size(); }
    [[nodiscard]] bool is(Id id, spv::Op kind) const { return (*this)[id].made.code == kind; }
    [[nodiscard]] std::optional<std::uint32_t> decoration(Id id, spv::Decoration kind,
                                                          std::uint32_t member = whole) const;

    // Of types. The parts are a vector's components, a matrix's columns, an array's elements or a struct's members.
    [[nodiscard]] std::uint32_t parts(Id type) const;
    [[nodiscard]] Id partType(Id type, std::uint32_t part) const;
    /// In scalars.
    [[nodiscard]] std::size_t partOffset(Id type, std::uint32_t part) const;
    [[nodiscard]] Scalar scalarOf(Id type) const;
    [[nodiscard]] Id pointeeOf(Id pointerType) const { return (*this)[pointerType].made[2]; }

    [[nodiscard]] Id resultTypeOf(Id function) const { return code[(*this)[function].begin - 1].type(); }
    /// The branch or the return that ends a block.
    [[nodiscard]] const Instruction* endOf(Id label) const;

    std::vector<Instruction> globals; ///< Constants and variables.
    std::vector<Instruction> code;    ///< Numbered as in a SiteMap.
    Id entry = 0;
    bool hasOddNumbers = false; ///< Of other than 32 bits.

private:
    void read(const Instruction& in);
    void defineType(const Instruction& in);

    std::vector<IdInfo> ids_;
};

} // namespace vpfx::execute
