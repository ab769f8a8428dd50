#pragma once

#include "core/render/cost.hpp"
#include "core/render/fault.hpp"
#include "core/scene/start.hpp"

#include <optional>
#include <vector>

namespace vpfx {

// What `--deep` finds, as plain data for the rules.

/// A fault that reached the screen or decided a branch.
struct SeenFault {
    Fault fault = Fault::Unset;
    Site site;
    bool slight = false; ///< Undefined only by rounding, or by equal edges of a `smoothstep`.
    bool lone = false;   ///< At one pixel; for an infinity, along a thin line too.
    bool decides = false;
    std::string scene;
    std::uint32_t pass = 0;
    std::uint32_t x = 0; ///< In the pass's target, from the top left.
    std::uint32_t y = 0;
    std::vector<double> operands;
    double share = 0;                    ///< Of the screen.
    std::optional<CountedFrame> frame{}; ///< If the pack reads earlier frames.

    void fields(auto& io) { io(fault, site, slight, lone, decides, scene, pass, x, y, operands, share, frame); }
};

/// A value that is defined, but is very likely not what its author meant, and without which the picture is another.
struct Flaw {
    enum Kind : std::uint8_t {
        LostDigits,    ///< Its operands are the sum's.
        SineHash,      ///< Its site is the product that magnifies the sine.
        OneCorner,     ///< Its operand is the share of the input's width and height that is read.
        Banding,       ///< Its operand is the most levels by which a pixel moves.
        MirroredLight, ///< Its operands are the division's.
        BentVarying,   ///< Its operands are a corner's value, and what the clamp makes of it.
        HalfTexel,     ///< Its operands are how far the read is from the pixel, in texels.
        FrameTimed,
        FixedFade,  ///< Its operand is the share that is left after each frame.
        OtherAxis,  ///< Its operand is the axis of the step: 0 across, 1 up.
        TableSeam,  ///< Its operands are the axis, the side of a slice, and the most levels by which a pixel moves.
        UnevenBlur, ///< Its operand is the sum of the weights.
        OnStep,     ///< Its operands are the value that sits on it, and the most levels by which a pixel moves.
        MagnifiedDigits, ///< Likewise, for a value that a varying's last digits move across whole steps.
        ShortQuotient,   ///< Its operands are the dividend and the divisor.
        NeverForgets,    ///< Its operand is the most levels by which the two starts leave a pixel apart.
    };
    Kind kind = LostDigits;
    Site site;
    std::string scene{};
    std::uint32_t pass = 0;
    std::uint32_t x = 0; ///< In the pass's target, from the top left.
    std::uint32_t y = 0;
    std::vector<double> operands{};
    double share = 0;      ///< Of the screen.
    std::string builtin{}; ///< The field of the built-in value at fault, if there is one.
    double builtinSize = 0;
    std::optional<CountedFrame> frame{}; ///< If the pack reads earlier frames.
    bool isSevere = false;               ///< For one that is a warning only if it is.
    std::uint32_t keptBy = 0; ///< For a flaw of what is kept between frames: the last pass that writes its target.

    void fields(auto& io) {
        io(kind, site, scene, pass, x, y, operands, share, builtin, builtinSize, frame, isSevere, keptBy);
    }
};

/// The RGBA8 pixels of the screen that `--deep` shaded in one scene. They lie at the same places in every run.
using SampledPicture = std::vector<std::uint32_t>;

struct DeepResult {
    enum Ending { Finished, OutOfSteps, OutOfTime, OutOfMemory };

    std::vector<SeenFault> seenFaults;
    std::vector<Flaw> flaws;
    std::vector<Site> unseenHashes; ///< The sine hashes that changed no pixel in any scene.
    std::vector<Cost> costs;        ///< Each pass's highest.
    std::vector<Unsupported> unsupported;
    std::vector<Site> edgesNotFalling;    ///< Each `smoothstep` whose edges rose or met at some pixel.
    std::vector<SampledPicture> pictures; ///< One for each survey, if every pass ran to its end in all of them.
    Ending ending = Finished;
    std::size_t passesRun = 0; ///< By the surveys of all scenes together.
    double seconds = 0;        ///< Of the processor's time.

    void fields(auto& io) {
        io(seenFaults, flaws, unseenHashes, costs, unsupported, edgesNotFalling, pictures, ending, passesRun, seconds);
    }
};

} // namespace vpfx
