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
    if (reg == 0 && bits != 0) {
        reg = connect({.kind = ExternalReg::Constant, .bits = bits});
        bits_[reg] = bits;
    }
    return reg;
}

Reg Builder::number(float value) {
    return constant(std::bit_cast<std::uint32_t>(value));
}

std::optional<std::uint32_t> Builder::constantIn(Reg reg) const {
    if (reg == 0)
        return 0;
    const auto found = bits_.find(reg);
    return found == bits_.end() ? std::nullopt : std::optional(found->second);
}

Reg Builder::connect(ExternalReg external) {
    external.reg = fresh(1)[0];
    return program.externals.emplace_back(external).reg;
}

void Builder::add(Op op) {
    constexpr std::size_t wordsInAnOperation = 8;
    if (program.ops.size() + (program.lists.size() + program.tables.size()) / wordsInAnOperation > mostSize_)
        throw TooLarge{};
    op.site = site;
    program.ops.push_back(op);
}

Reg Builder::addValue(Op op) {
    op.to = program.registers++;
    add(op);
    return op.to;
}

Reg Builder::compute(Opcode kind, Reg a, Reg b, Reg c) {
    return addValue({.kind = kind, .a = a, .b = b, .c = c, .shown = program.keep(shown)});
}

Reg Builder::pick(Reg index, const Regs& from) {
    if (!allOf(from, [&](Reg reg) { return constantIn(reg).has_value(); }))
        return addValue({.kind = Opcode::Pick, .a = index, .reads = program.keep(from)});
    const List table{static_cast<std::uint32_t>(program.tables.size()), static_cast<std::uint32_t>(from.size())};
    for (const Reg reg : from)
        program.tables.push_back(constantIn(reg).value_or(0));
    return addValue({.kind = Opcode::Table, .a = index, .table = table});
}

Regs Builder::sizeOf(std::uint32_t image) {
    return {addValue({.kind = Opcode::Width, .image = image}), addValue({.kind = Opcode::Height, .image = image})};
}

Regs Builder::addRead(Op op) {
    Regs results = fresh(4);
    op.writes = program.keep(results);
    add(op);
    ++counted_.textureReads;
    return results;
}

Regs Builder::sample(std::uint32_t image, Reg x, Reg y) {
    return addRead({.kind = Opcode::Sample, .a = x, .b = y, .image = image});
}

Regs Builder::gather(std::uint32_t image, Reg x, Reg y, std::uint32_t channel) {
    return addRead({.kind = Opcode::Gather, .a = x, .b = y, .image = image, .channel = channel});
}

Regs Builder::fetch(std::uint32_t image, Reg x, Reg y, Reg level) {
    return addRead({.kind = Opcode::Fetch, .a = x, .b = y, .c = level, .image = image});
}

void Builder::learn(Reg variable, Reg value) {
    known_[variable] = {value, learned_.size()};
    learned_.push_back(variable);
}

void Builder::declare(Reg variable, Opcode start) {
    add({.kind = start, .to = variable});
    known_.erase(variable);
}

void Builder::store(Reg variable, Reg value) {
    add({.kind = Opcode::Store, .to = variable, .a = value});
    learn(variable, value);
}

void Builder::scatter(Reg index, const Regs& variables, Reg value) {
    add({.kind = Opcode::Scatter, .a = index, .b = value, .writes = program.keep(variables)});
    for (const Reg variable : variables)
        known_.erase(variable);
}

Reg Builder::peek(Reg variable) const {
    const auto found = known_.find(variable);
    if (found == known_.end())
        return variable;
    // What was learned before a loop may not hold in its second turn.
    const bool stillHolds = loops_.empty() || found->second.since >= loops_.back().known;
    return stillHolds ? found->second.value : variable;
}

Reg Builder::load(Reg variable) {
    if (peek(variable) == variable)
        learn(variable, compute(Opcode::Copy, variable));
    return peek(variable);
}

void Builder::count(std::uint32_t steps) {
    counted_.steps += steps;
}

void Builder::note(Note note, const Regs& value) {
    add({.kind = Opcode::Note, .reads = program.keep(value), .note = static_cast<std::uint32_t>(program.notes.size())});
    program.notes.push_back(std::move(note));
}

void Builder::addControl(Op op) {
    if (counted_.steps > 0)
        add(std::exchange(counted_, {}));
    op.innermostMask = masks_.empty() ? 0 : masks_.back().mask;
    add(op);
}

std::uint32_t Builder::open() {
    masks_.push_back({program.masks, learned_.size()});
    return program.masks++;
}

void Builder::leave(std::uint32_t mask, Opcode when, Reg condition) {
    findIf(masks_, [&](const OpenMask& open) { return open.mask == mask; })->used = true;
    addControl({.kind = when, .a = condition, .mask = mask});
}

void Builder::joinAfter(std::uint32_t loop) {
    const OpenMask joined = masks_.back();
    masks_.pop_back();
    addControl({.kind = Opcode::Join, .mask = joined.mask, .loop = loop});
    // The lanes that waited have missed what the others stored.
    for (; joined.used && learned_.size() > joined.known; learned_.pop_back())
        known_.erase(learned_.back());
}

void Builder::join() {
    joinAfter(Op::noLoop);
}

std::uint32_t Builder::beginLoop() {
    const std::uint32_t mask = open();
    loops_.push_back({static_cast<std::uint32_t>(program.loopSites.size()), learned_.size()});
    program.loopSites.push_back(site);
    addControl({.kind = Opcode::Loop, .loop = loops_.back().number});
    return mask;
}

void Builder::endLoop() {
    const std::uint32_t loop = loops_.back().number;
    loops_.pop_back();
    count(1);
    site = program.loopSites[loop];
    addControl({.kind = Opcode::Repeat, .loop = loop});
    joinAfter(loop);
}

} // namespace vpfx::execute
