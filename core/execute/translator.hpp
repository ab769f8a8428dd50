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
          pointers_(module_.size()), types_(module_.size()) {}

    Program run() &&;

private:
    struct Variable {
        Regs regs;
        std::string name;
        bool isFixed = false; ///< Its registers are values, which nothing can change.
        bool given = false;
    };
    struct Pointer {
        Variable* variable = nullptr;
        std::uint32_t type = 0;
        std::vector<std::size_t> offsets{0}; ///< One for each value of `index`.
        Reg index = 0;
        std::string path{};
    };
    /// A block to which a branch is a Leave.
    struct Exit {
        std::uint32_t label;
        std::uint32_t mask;
    };
    struct Call {
        std::uint32_t function;
        std::uint32_t returned; ///< The mask.
        Regs result{};
        std::size_t depth = 0;
    };

    // translate_flow.cpp
    Regs call(std::uint32_t function, std::span<const std::uint32_t> arguments);
    void passArgument(std::uint32_t parameter, std::uint32_t argument, std::uint32_t function);
    /// From a block, until all paths have left or come to `stop`.
    void walk(std::uint32_t label, std::uint32_t stop);
    /// These give the block that follows, or 0.
    std::uint32_t loop(std::uint32_t label, const Instruction& merge);
    std::uint32_t block(std::uint32_t label, std::uint32_t stop);
    std::uint32_t branch(const Instruction& in, const Instruction& before, std::uint32_t stop);
    std::uint32_t chooseCase(const Instruction& in, std::uint32_t merge);
    void giveResult(const Instruction& in);
    void feedPhis(std::uint32_t from, std::uint32_t to);
    [[nodiscard]] const Instruction* endOf(std::uint32_t label) const;
    [[nodiscard]] const Exit* exitTo(std::uint32_t label) const;

    // translate_memory.cpp
    void global(const Instruction& in);
    Variable& declare(const Instruction& in, Regs regs = {});
    void unset(const Regs& regs, Fault fault, std::uint32_t line, const std::string& name);
    void layOutBlock(std::uint32_t type, std::uint32_t offset, std::uint32_t binding,
                     std::pair<std::uint32_t, std::uint32_t> strides, Regs& regs);
    void layOutVarying(std::uint32_t type, Port::Kind kind, std::uint32_t& location, Regs& regs);
    Regs interfaceOf(std::uint32_t id, std::uint32_t type, bool isInput);
    void accessChain(const Instruction& in);
    Reg bounded(Reg index, std::uint32_t count);
    Regs load(const Pointer& pointer);
    void store(const Pointer& pointer, const Regs& value);
    void note(const std::string& name, std::uint32_t type, const Regs& value);

    // translate_values.cpp
    void instruction(const Instruction& in);
    std::optional<Regs> rearranged(const Instruction& in);
    std::optional<Regs> perComponent(const Instruction& in);
    std::optional<Regs> algebra(const Instruction& in);
    std::optional<Regs> imageRead(const Instruction& in);
    /// `a` has `rows` rows, and as many columns as `b` has rows.
    Regs product(const Regs& a, const Regs& b, std::size_t rows);
    Reg dot(std::span<const Reg> a, std::span<const Reg> b);
    Reg negation(Reg truth) { return out_.compute(Op::IntEqual, truth, 0); }

    // translate_functions.cpp
    Regs standardFunction(const Instruction& in);
    Reg scalarFunction(std::uint32_t function, Reg first, Reg second, Reg third);
    std::optional<Regs> geometry(std::uint32_t function, const Regs& x, const Regs& y, const Regs& z);
    /// Of a square matrix, without one column and one row if they are within it.
    Reg determinant(const Regs& matrix, std::size_t column, std::size_t row);

    /// Lays the faults that follow to this operation on the present line, or in the prelude to the author's call.
    void blame(std::string_view operation);
    [[nodiscard]] bool inPrelude(std::uint32_t line) const {
        return line >= stage_.preludeFirst && line <= stage_.preludeLast;
    }
    [[noreturn]] void refuse(std::string what) const;

    const PlannedStage& stage_;
    Sites& sites_;
    Notes notes_;
    Module module_;
    Builder out_;
    std::vector<Regs> values_; ///< By id. GLSL has no recursion, so each call can overwrite those of the last.
    std::vector<Pointer> pointers_;
    std::vector<std::uint32_t> types_;
    std::deque<Variable> variables_;
    std::map<std::uint32_t, Regs> phis_;
    std::vector<Exit> exits_;
    std::vector<Call> calls_;
    const Instruction* present_ = nullptr; ///< The author's.
    std::map<Site, std::vector<const Instruction*>> namesakes_;
    std::size_t depth_ = 0;
    std::size_t visited_ = 0;
    std::uint32_t line_ = 0; ///< The author's.
    std::string builtin_;    ///< The prelude's function that the author called, while in it.
};

} // namespace vpfx::execute
