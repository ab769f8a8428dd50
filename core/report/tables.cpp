#include "core/render/protocol.hpp"
#include "core/report/report.hpp"
#include "core/text/escape.hpp"

namespace vpfx {

std::string timingsTable(const PackReport& pack) {
    std::string text = fmt::format("{:<13} {:>10} {:>10}  {:<5}  shader of {}\n", "state", "prepare", "compile",
                                   "cache", printable(pack.path));
    for (const ShaderTiming& shader : pack.timings)
        text += fmt::format("{:<13} {:>7.2f} ms {:>7.2f} ms  {:<5}  {}\n", shader.state, shader.prepareSeconds * 1000,
                            shader.compileSeconds * 1000, shader.cache, printable(shader.file));
    return text;
}

std::string passTable(const RenderSummary& render) {
    std::string text =
        fmt::format("{:>11}  {:<11} {:>7} {:>8}  pass (reads and steps are for each pixel of the screen)\n",
                    render.device == builtinDevice ? "time" : "GPU time", "size", "reads", "steps");
    double total = 0;
    for (const RenderSummary::PassTime& pass : render.passes) {
        if (pass.isSwitchedOff) {
            text += fmt::format("{:>11}  {:<28}  {}\n", "-", "switched off by a setting",
                                printable(shorten(pass.name, 60)));
            continue;
        }
        total += pass.gpuSeconds.value_or(0);
        text += fmt::format("{:>11}  {:<11} {:>7} {:>8}  {} -> {}\n",
                            pass.gpuSeconds ? fmt::format("{:.3f} ms", *pass.gpuSeconds * 1000) : "-",
                            fmt::format("{}x{}", pass.width, pass.height),
                            pass.cost ? fmt::format("{:.{}f}", pass.cost->reads, pass.cost->reads < 10 ? 1 : 0) : "-",
                            pass.cost ? fmt::format("{:.0f}", pass.cost->steps) : "-",
                            printable(shorten(pass.name, 60)), printable(shorten(pass.output, 60)));
    }
    return text + fmt::format("{:>8.3f} ms  in all; the pack's own targets take {:.1f} MB\n", total * 1000,
                              static_cast<double>(render.targetBytes) / megabyte);
}

} // namespace vpfx
