#pragma once

#include "core/render/fault.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace vpfx::execute {

// Every operation of the built-in device is listed here once. The columns are its name, how many of the registers `a`,
// `b` and `c` it reads, the type as which a fault shows them, and the fault that it can make. Truth is 1 or 0.

// clang-format off
/// These write `to`, a lane at a time, with the function of calculations.hpp in the last column.
#define VPFX_CALCULATIONS(X) \
    X(Copy,           1, Float, none,               copy) \
    X(Bits,           1, Uint,  none,               bits) \
    X(BadConstant,    1, Float, Fault::BadConstant, badConstant) \
    X(Add,            2, Float, none,               add) \
    X(Sub,            2, Float, none,               subtract) \
    X(Mul,            2, Float, none,               multiply) \
    X(Div,            2, Float, Fault::Domain,      divide) \
    X(Negate,         1, Float, none,               negate) \
    X(Abs,            1, Float, none,               magnitude) \
    X(Floor,          1, Float, none,               roundDown) \
    X(Ceil,           1, Float, none,               roundUp) \
    X(Trunc,          1, Float, none,               roundToZero) \
    X(Round,          1, Float, none,               roundToEven) \
    X(Min,            2, Float, none,               least) \
    X(Max,            2, Float, none,               most) \
    X(Clamp,          3, Float, Fault::Bounds,      clamp) \
    X(Smooth,         3, Float, Fault::Bounds,      smoothstep) \
    X(Sqrt,           1, Float, Fault::Domain,      root) \
    X(InverseSqrt,    1, Float, Fault::Domain,      inverseRoot) \
    X(InverseLength,  1, Float, Fault::Domain,      inverseLength) \
    X(Pow,            2, Float, Fault::Domain,      power) \
    X(Square,         2, Float, Fault::Domain,      square) \
    X(Exp2,           1, Float, Fault::Infinite,    exp2) \
    X(Log2,           1, Float, Fault::Domain,      log2) \
    X(Sin,            1, Float, none,               sine) \
    X(Cos,            1, Float, none,               cosine) \
    X(Tanh,           1, Float, Fault::Domain,      tanh) \
    X(Atan2,          2, Float, Fault::Domain,      angle) \
    X(Less,           2, Float, none,               less<float>) \
    X(LessEqual,      2, Float, none,               lessOrEqual) \
    X(Equal,          2, Float, none,               equal<float>) \
    X(IsNan,          1, Float, none,               isNan) \
    X(IsInf,          1, Float, none,               isInfinite) \
    X(IntAdd,         2, Int,   none,               wholeAdd) \
    X(IntSub,         2, Int,   none,               wholeSubtract) \
    X(IntMul,         2, Int,   none,               wholeMultiply) \
    X(IntDiv,         2, Int,   Fault::Whole,       signedDivide) \
    X(UintDiv,        2, Uint,  Fault::Whole,       unsignedDivide) \
    X(IntMod,         2, Int,   Fault::Whole,       signedRemainder) \
    X(UintMod,        2, Uint,  Fault::Whole,       unsignedRemainder) \
    X(IntLess,        2, Int,   none,               less<Int>) \
    X(UintLess,       2, Uint,  none,               less<Word>) \
    X(IntEqual,       2, Int,   none,               equal<Word>) \
    X(IntMin,         2, Int,   none,               wholeLeast<Int>) \
    X(UintMin,        2, Uint,  none,               wholeLeast<Word>) \
    X(IntMax,         2, Int,   none,               wholeMost<Int>) \
    X(UintMax,        2, Uint,  none,               wholeMost<Word>) \
    X(IntClamp,       3, Int,   Fault::Bounds,      wholeClamp<Int>) \
    X(UintClamp,      3, Uint,  Fault::Bounds,      wholeClamp<Word>) \
    X(And,            2, Uint,  none,               bitsOfBoth) \
    X(Or,             2, Uint,  none,               bitsOfEither) \
    X(Xor,            2, Uint,  none,               bitsOfOne) \
    X(ShiftLeft,      2, Int,   Fault::Whole,       shiftLeft) \
    X(ShiftRight,     2, Int,   Fault::Whole,       shiftRight<Int>) \
    X(UintShiftRight, 2, Uint,  Fault::Whole,       shiftRight<Word>) \
    X(ToInt,          1, Float, Fault::Whole,       toInt) \
    X(ToUint,         1, Float, Fault::Whole,       toUint) \
    X(FromInt,        1, Int,   none,               toFloat<Int>) \
    X(FromUint,       1, Uint,  none,               toFloat<Word>) \
    X(ToHalf,         1, Float, none,               toHalf) \
    X(FromHalf,       1, Uint,  none,               fromHalf) \
    X(Bound,          2, Int,   Fault::Range,       boundIndex)

/// These give values too, or set variables. A variable changes only in the lanes that are running.
#define VPFX_OTHER_VALUES(X) \
    X(Select,      3, Uint,  none)              /* `b` where `a` is true, and else `c` */ \
    X(Either,      2, Bool,  none) \
    X(Both,        2, Bool,  none) \
    X(SlopeAcross, 1, Float, Fault::Derivative) \
    X(SlopeUp,     1, Float, Fault::Derivative) \
    X(Table,       1, Uint,  none)              /* word `a` of `table` */ \
    X(Pick,        1, Uint,  none)              /* register `a` of `reads` */ \
    X(Width,       0, Uint,  none)              /* of `image` */ \
    X(Height,      0, Uint,  none) \
    X(Sample,      2, Float, none)              /* `writes` get the channels of `image` at `a`, `b` */ \
    X(Gather,      2, Float, none)              /* `writes` get `channel` of the four texels there */ \
    X(Fetch,       3, Int,   Fault::Range)      /* as Sample, of the texel `a`, `b` at level `c` */ \
    X(Clear,       0, Uint,  none)              /* the variable `to` starts as zero */ \
    X(Unset,       0, Uint,  Fault::Unset)      /* it starts as zero, and undefined */ \
    X(NoResult,    0, Uint,  Fault::NoReturn) \
    X(Store,       1, Uint,  none)              /* `a` goes into the variable `to` */ \
    X(Scatter,     2, Uint,  none)              /* `b` goes into variable `a` of `writes` */

/// These steer the lanes, or tell of them, and so are never dropped as unused. A lane waits in `mask` from a Leave to
/// that mask's Join. While no lane runs, the program goes on at `jump`.
#define VPFX_CONTROLS(X) \
    X(Leave,       0, Bool, none) \
    X(LeaveIf,     1, Bool, none) \
    X(LeaveUnless, 1, Bool, none) \
    X(Join,        0, Bool, none)               /* it has a `loop` if that ends here */ \
    X(Loop,        0, Bool, none)               /* the start of `loop` */ \
    X(Repeat,      0, Bool, Fault::Endless)     /* its end; `reads` are all that could make it stop */ \
    X(Count,       0, Bool, none)               /* adds `steps` and `textureReads` to the pass's cost */ \
    X(Note,        0, Bool, none)               /* for `trace`: `reads` are the value of `note` */
// clang-format on

#define VPFX_NAME(name, ...) name,
enum class Opcode : std::uint8_t { VPFX_CALCULATIONS(VPFX_NAME) VPFX_OTHER_VALUES(VPFX_NAME) VPFX_CONTROLS(VPFX_NAME) };
#undef VPFX_NAME

struct Operation {
    std::string_view name;
    std::size_t operands;
    Scalar shownAs;
    std::optional<Fault> fault;
    bool controls;
};

inline const Operation& operation(Opcode kind) {
    constexpr std::nullopt_t none = std::nullopt;
#define VPFX_VALUE(name, operands, type, fault) Operation{#name, operands, Scalar::type, fault, false},
#define VPFX_CALCULATION(name, operands, type, fault, function) VPFX_VALUE(name, operands, type, fault)
#define VPFX_CONTROL(name, operands, type, fault) Operation{#name, operands, Scalar::type, fault, true},
    static constexpr std::array table{VPFX_CALCULATIONS(VPFX_CALCULATION) VPFX_OTHER_VALUES(VPFX_VALUE)
                                          VPFX_CONTROLS(VPFX_CONTROL)};
#undef VPFX_CONTROL
#undef VPFX_CALCULATION
#undef VPFX_VALUE
    return table[static_cast<std::size_t>(kind)];
}

} // namespace vpfx::execute
