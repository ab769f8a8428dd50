#include "core/port/steps.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

using MainLines = std::vector<std::string>;

/// Of a shader with several outputs.
MainLines linesThatChoose(const OutputChoice& choice, const Outputs& outputs, ValueWriter& values) {
    const auto outputAt = [&](int number) {
        return outputs.several.contains(number) ? outputs.several.at(number) : "vec4(0.0)";
    };
    if (choice.macro.empty())
        return outputs.several.empty() ? MainLines()
                                       : MainLines{fmt::format("{} = {};", outputs.name, outputAt(choice.number))};
    std::vector<std::string> all;
    for (int at = 0; at <= (outputs.several.empty() ? 0 : outputs.several.rbegin()->first); ++at)
        all.push_back(outputAt(at));
    const Expression unchanged =
        Expression::of("#0(#1)", {{Expression::PictureRead, choice.unchanged}, Expression::PixelPlace});
    return {fmt::format("#if {0} >= 0 && {0} < {1}", choice.macro, all.size()),
            fmt::format("{} = vec4[]({})[{}];", outputs.name, join(all, ", "), choice.macro), "#else",
            fmt::format("{} = {};", outputs.name, values.write(unchanged)), "#endif"};
}

/// What the host's buffer would do to the colour.
void addStoringLines(MainLines& lines, const Storage& storage, const Outputs& outputs, ShaderDraft& draft) {
    if (outputs.type.rows == 4 && storage.blendsOverNothing)
        lines.push_back(
            fmt::format("{0} = clamp({0}, 0.0, 1.0) * clamp({0}.a, 0.0, 1.0); // blended over nothing", outputs.name));
    constexpr std::array missing{"gba = vec3(0.0, 0.0, 1.0)", "ba = vec2(0.0, 1.0)", "a = 1.0"};
    if (outputs.type.rows == 4 && storage.channels < 4)
        lines.push_back(fmt::format("{}.{}; // its buffer has no more channels", outputs.name,
                                    missing.at(static_cast<std::size_t>(storage.channels - 1))));
    if (outputs.type.rows >= 3 && storage.isSrgb) {
        const std::string linear = draft.freshName("linear");
        lines.push_back(fmt::format("vec3 {} = clamp({}.rgb, 0.0, 1.0); // stored as sRGB", linear, outputs.name));
        lines.push_back(
            fmt::format("{0}.rgb = mix(12.92 * {1}, 1.055 * pow({1}, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, {1}));",
                        outputs.name, linear));
    }
}

/// For the pixels that the host would not have drawn.
void addClearingLines(MainLines& lines, const ShaderJob& job, const Outputs& outputs, Notes& notes) {
    const std::string clear = fmt::format("{} = {};", outputs.name, filledWith(false, outputs.type));
    constexpr std::string_view gap = "the vertex shader moves its quad. Any pixel beside that is black here, where the "
                                     "host keeps whatever was there";
    if (!job.varyings.onQuad.empty())
        lines.push_back(fmt::format("if ({0} != clamp({0}, 0.0, 1.0)) {1}{2}", job.varyings.onQuad, clear,
                                    job.pass.discarded == Discarded::Cleared ? "" : notes.mark(gap)));
    if (!outputs.isDiscarded.empty())
        lines.push_back(fmt::format("if ({}) {}", outputs.isDiscarded, clear));
}

} // namespace

NewMain newFragmentMain(const ShaderJob& job, const Outputs& outputs, ValueWriter& values, ShaderDraft& draft) {
    MainLines lines = job.varyings.pieceCopies(job.stage, job.profile);
    MainLines after = linesThatChoose(job.pass.output, outputs, values);
    addStoringLines(after, job.pass.storage, outputs, draft);
    addClearingLines(after, job, outputs, draft.notes);
    // Another pass with this text may need a new `main` for a list, and the text must be the same in both.
    const bool mayCopyPieces =
        job.isShared && anyOf(job.varyings.ported, [](const PortedVarying& one) { return !one.type.isPlain(); });
    NewMain main;
    if (job.shader.startsAt("mainImage")) {
        draft.explain("mainImage", "is called from a new `main`");
        const std::string colour = draft.freshName("shade");
        const std::string pixel = draft.freshName("pixel");
        lines.insert(lines.end(),
                     {fmt::format("vec4 {} = vec4(0.0);", colour), fmt::format("vec2 {} = gl_FragCoord.xy;", pixel),
                      fmt::format("mainImage({}, {});", colour, pixel),
                      fmt::format("{} = {};", outputs.name, converted(colour, vec4Type, outputs.type))});
    } else if (lines.empty() && after.empty() && !mayCopyPieces) {
        return main;
    } else {
        main.oldMain = draft.freshName("shade");
        lines.push_back(main.oldMain + "();");
    }
    lines.insert(lines.end(), after.begin(), after.end());
    main.text = mainWith(lines);
    return main;
}

} // namespace vpfx::port
