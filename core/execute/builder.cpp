#include "core/execute/builder.hpp"

#include "core/text/strings.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace vpfx::execute {

Regs Builder::fresh(std::size_t count) {
    if (program.registers + count > mostSize_)
        throw TooLarge{};
    Regs regs(count);
    std::iota(regs.begin(), regs.end(), program.registers);
    program.registers += static_cast<std::uint32_t>(count);
    return regs;
}

Reg Builder::constant(std::uint32_t bits) {
    Reg& reg = constants_[bits];
    if (reg == 0 && bits != 0)
        bits_[reg = port(Port::Constant, bits)] = bits;
    return reg;
}

Reg Builder::number(float value) {
    return constant(std::bit_cast<std::uint32_t>(value));
}

std::optional<std::uint32_t> Builder::constantIn(Reg reg) const {
    const auto found = bits_.find(reg);
    return reg == 0 ? 0 : found == bits_.end() ? std::nullopt : std::optional(found->second);
}

Reg Builder::port(Port::Kind kind, std::uint32_t index, std::uint32_t binding) {
    return program.ports.emplace_back(Port{kind, fresh(1)[0], index, binding}).reg;
}

void Builder::add(Op op, std::span<const Reg> list) {
    if (program.ops.size() + (program.lists.size() + program.tables.size()) / 8 > mostSize_)
        throw TooLarge{};
    op.site = site;
    op.listBegin = static_cast<std::uint32_t>(program.lists.size());
    op.listSize = static_cast<std::uint32_t>(list.size());
    program.lists.insert(program.lists.end(), list.begin(), list.end());
    program.ops.push_back(op);
}

Reg Builder::compute(Op::Kind kind, Reg a, Reg b, Reg c, std::uint32_t detail) {
    const Reg result = program.registers++;
    const bool showsOperands = kind == Op::Sqrt || kind == Op::InverseLength || kind == Op::Log2 || kind == Op::Div;
    add({kind, result, a, b, c, detail}, showsOperands ? std::span<const Reg>(operands) : std::span<const Reg>());
    return result;
}

Reg Builder::pick(Reg index, const Regs& from) {
    const Reg result = program.registers++;
    if (!allOf(from, [&](Reg reg) { return constantIn(reg).has_value(); })) {
        add({Op::Pick, result, index}, from);
        return result;
    }
    add({Op::Table, result, index, 0, 0, static_cast<std::uint32_t>(program.tables.size()),
         static_cast<std::uint32_t>(from.size())});
    for (const Reg reg : from)
        program.tables.push_back(constantIn(reg).value_or(0));
    return result;
}

void Builder::learn(Reg variable, Reg value) {
    known_[variable] = {value, learned_.size()};
    learned_.push_back(variable);
}

void Builder::declare(Reg variable, std::uint32_t undefined) {
    add({Op::Declare, variable, 0, 0, 0, undefined});
    known_.erase(variable);
}

void Builder::store(Reg variable, Reg value) {
    add({Op::Store, variable, value});
    learn(variable, value);
}

void Builder::scatter(Reg index, const Regs& variables, Reg value) {
    add({Op::Scatter, 0, index, value}, variables);
    for (const Reg variable : variables)
        known_.erase(variable);
}

Reg Builder::peek(Reg variable) const {
    // What was learned before a loop may not hold in its second turn.
    const auto found = known_.find(variable);
    return found != known_.end() && (loops_.empty() || found->second.since >= loops_.back().known) ? found->second.value
                                                                                                   : variable;
}

Reg Builder::load(Reg variable) {
    if (peek(variable) == variable)
        learn(variable, compute(Op::Copy, variable));
    return peek(variable);
}

void Builder::count(std::uint32_t steps, std::uint32_t reads) {
    counted_.detail += steps;
    counted_.jump += reads;
}

void Builder::control(Op op) {
    if (counted_.detail > 0)
        add(std::exchange(counted_, {Op::Count}));
    op.jump = masks_.empty() ? 0 : masks_.back().mask;
    add(op);
}

std::uint32_t Builder::open() {
    masks_.push_back({program.masks, learned_.size()});
    return program.masks++;
}

void Builder::leave(std::uint32_t mask, Op::Kind when, Reg condition) {
    findIf(masks_, [&](const OpenMask& open) { return open.mask == mask; })->used = true;
    control({when, 0, condition, 0, 0, mask});
}

void Builder::join() {
    const OpenMask joined = masks_.back();
    masks_.pop_back();
    control({Op::Join, 0, 0, 0, 0, joined.mask});
    for (; joined.used && learned_.size() > joined.known; learned_.pop_back())
        known_.erase(learned_.back());
}

void Builder::beginLoop() {
    loops_.push_back({static_cast<std::uint32_t>(program.loopSites.size()), learned_.size()});
    program.loopSites.push_back(site);
    control({Op::Loop, 0, 0, 0, 0, loops_.back().number});
}

void Builder::endLoop() {
    count(1);
    control({Op::Repeat, 0, 0, 0, 0, loops_.back().number});
    loops_.pop_back();
}

} // namespace vpfx::execute
