#pragma once

#include "core/execute/builder.hpp"
#include "core/execute/module.hpp"
#include "core/execute/translate.hpp"

#include <deque>

namespace vpfx::execute {

/// Turns one stage's SPIR-V into a Program. Its work is split over the translate_*.cpp files.
class Translator {
public:
    Translator(const PlannedStage& stage, Sites& sites, std::size_t mostSize, Notes notes)
        : stage_(stage), sites_(sites), notes_(notes), module_(stage.code), out_(mostSize), values_(module_.size()),
          holdsNan_(module_.size()), pointers_(module_.size()), types_(module_.size()) {}

    Program run() &&;

private:
    static constexpr Id noBlock = 0;

    struct Variable {
        Regs regs;
        bool isFixed = false; ///< Its registers are values, which nothing can change.
        bool wasStored = false;
    };
    struct Pointer {
        Variable* variable = nullptr;
        Id type = 0;
        std::vector<std::size_t> offsets{0}; ///< One for each value of `index`.
        Reg index = 0;
        std::optional<std::string> path{}; ///< What `trace` calls it, if it is the author's.
    };
    /// A block to which a branch is a Leave.
    struct Exit {
        Id label;
        std::uint32_t mask;
    };
    struct Call {
        Id function;
        std::uint32_t returnMask;
        Regs result{};
        std::size_t depth = 0;
    };
    /// A matrix's, in bytes.
    struct Strides {
        std::uint32_t column = 16;
        std::uint32_t row = 4;
    };

    // translate_flow.cpp
    Regs call(Id function, std::span<const Id> arguments);
    void passArgument(Id parameter, Id argument, Id function);
    /// From a block, until all paths have left or come to `stop`.
    void walk(Id label, Id stop);
    /// These give the block that follows, or `noBlock`.
    Id loop(Id label, const Instruction& merge);
    Id block(Id label, Id stop);
    Id testOfLoop(const Instruction& in, Id stop);
    Id choice(const Instruction& in, Id merge);
    Id chooseCase(const Instruction& in, Id merge);
    void giveResult(const Instruction& in);
    void feedPhis(Id from, Id to);
    [[nodiscard]] const Exit* exitTo(Id label) const;
    /// Makes an instruction of a function the present one. One of the prelude's keeps the site of the author's call.
    void moveTo(const Instruction& in);
    void blame(NodeIndex node);
    [[noreturn]] void refuse(Unsupported::Kind why = Unsupported::Operation) const;

    // translate_memory.cpp
    void global(const Instruction& in);
    void globalVariable(const Instruction& in);
    void declare(const Instruction& in, Regs regs = {});
    /// Null for glslang's own and the prelude's.
    [[nodiscard]] const SiteMap::Variable* authorsVariable(Id id) const;
    void startEmpty(const Regs& regs, const SiteMap::Variable* declared);
    void layOutBlock(Id type, ExternalReg start, Strides strides, Regs& regs);
    void layOutVarying(Id type, ExternalReg::Kind kind, std::uint32_t& location, Regs& regs);
    Regs interfaceOf(Id id, Id type, bool isInput);
    void accessChain(const Instruction& in);
    void stepToPart(Pointer& pointer, std::uint32_t part) const;
    void stepByIndex(Pointer& pointer, Reg index);
    Reg bounded(Reg index, std::size_t count);
    Regs load(const Pointer& pointer);
    void store(const Pointer& pointer, const Regs& value);
    [[nodiscard]] bool takesNotes() const { return notes_ == Notes::With && inAuthorsCode_; }
    void note(const std::string& name, Id type, const Regs& value);

    // translate_values.cpp
    void instruction(const Instruction& in);
    /// A NaN that the compiler worked out becomes a fault here, where it is used.
    Regs valueOf(Id id);
    Regs loadAll(Regs variables);
    Regs compute(const Instruction& in);
    /// These give nothing for an instruction that is not theirs.
    std::optional<Regs> rearranged(const Instruction& in);
    std::optional<Regs> perComponent(const Instruction& in);
    std::optional<Regs> algebra(const Instruction& in);
    /// In scalars.
    [[nodiscard]] std::size_t offsetOfPart(Id composite, std::span<const std::uint32_t> path) const;

    // translate_images.cpp
    std::optional<Regs> imageRead(const Instruction& in);

    const PlannedStage& stage_;
    Sites& sites_;
    Notes notes_;
    Module module_;
    Builder out_;
    std::vector<Regs> values_; ///< By id. GLSL has no recursion, so each call can overwrite those of the last.
    std::vector<bool> holdsNan_;
    std::vector<Pointer> pointers_;
    std::vector<Id> types_;
    std::deque<Variable> variables_;
    std::map<Id, Regs> phis_;
    std::vector<Exit> exits_;
    std::vector<Call> calls_;
    std::size_t depth_ = 0;
    std::size_t visited_ = 0;
    std::uint32_t present_ = 0; ///< The instruction's number.
    NodeIndex node_ = noNode;
    bool inAuthorsCode_ = false;
};

} // namespace vpfx::execute
