#include "cli/preview/page_words.hpp"

#include "core/text/strings.hpp"

#include <array>

namespace vpfx::preview {

namespace {

struct Rewording {
    std::string_view inTerminal;
    std::string_view onPage;
};

// In each list, a longer phrase comes before any that is a part of it.

constexpr auto onEitherPage = std::to_array<Rewording>({
    {"`vpfx-lint pack FOLDER`", R"("Zip for the game" on the pack's folder)"},
    {"`vpfx-lint pack`", R"("Zip for the game")"},
    {"`vpfx-lint --fix --unsafe-fixes --game 26.3`", R"("Upgrade", above the findings,)"},
    {"`vpfx-lint --fix --unsafe-fixes --game 26.4`", R"("Upgrade", above the findings,)"},
    {"`vpfx-lint --fix --unsafe-fixes`", R"("Fix this")"},
    {"`--fix --unsafe-fixes`", R"("Fix this")"},
    {"`--fix`", R"("Fix this")"},
    {"Name the file of one,", "Give `vpfx-lint import --append` the file of one,"},
    {"run --fix again", "apply the fixes again"},
    {"with `trace`", "by clicking a pixel of the picture"},
    {"See `vpfx-lint explain S117`", "See S117 under Findings"},
    {"`vpfx-lint settings PACK` lists them", "They are listed under Settings"},
    {"try one with `--set ", "try one under Settings, such as `"},
    {"`--deep` sees", "running the passes shows"},
    {"or `--deep` shows", "or running the passes shows"},
    {". `--deep`", ". Running the passes"},
    {"--deep did not finish", "running the passes did not finish"},
    {"`--deep`", "running the passes"},
    {"run `vpfx-lint render PACK --dump DIR` to see", "look under Passes to see"},
});

constexpr auto inBrowserOnly = std::to_array<Rewording>({
    {"`vpfx-lint import` and then `vpfx-lint export`", R"("Make a pack for the mod" and then "Export…")"},
    {"Compare the two games with `vpfx-lint render`", "Compare the pictures before and after"},
    {"make one with `vpfx-lint import FILE FOLDER`", "drop that file here by itself"},
    {"make a VPFX pack of it with `vpfx-lint import FILE FOLDER`", "drop that file here by itself"},
    {"with `vpfx-lint import PACK FOLDER`", "by dropping it here by itself"},
    {"Make a new pack of it with `vpfx-lint import`", "Drop the original effect here to make a new pack of it"},
    {"use `vpfx-lint import`", "drop the original pack here"},
    {". `vpfx-lint import` makes", ". Dropping it here makes"},
    {"`vpfx-lint import` makes", "dropping it here makes"},
    {"import it with `--pixel-size 4`", R"(choose a "Pixel size" of 4, at the top)"},
    {"Import it with a larger `--pixel-size`", R"(Choose a larger "Pixel size", at the top)"},
    {"`vpfx-lint init FOLDER` makes", R"(a template under "Open…" is)"},
    {"`vpfx-lint init` makes", R"(a template under "Open…" is)"},
    {"; `vpfx-lint preprocess PACK SHADER` shows the exact text that is compiled", ""},
    {"; `vpfx-lint preprocess PACK SHADER` shows the result", ""},
    {"`vpfx-lint reference builtins`", "the manual's list of built-in names"},
    {"`vpfx-lint rules`", "the manual's page of rules"},
    {"`vpfx-lint explain U118`", "U118 in the manual's page of rules"},
    {"`vpfx-lint explain U109`", "U109 in the manual's page of rules"},
    {"check the pack on a GPU with `--smoke --scene all`",
     "look at the pack on a GPU, in the vpfx-lint that you download"},
    {"Choose a Vulkan device with --device", "Look at it in the vpfx-lint that you download"},
    {", and use --no-deep meanwhile", ""},
    {"Try an earlier pass with --pass", "Choose an earlier pass"},
    {", or raise --timeout", ""},
});

} // namespace

std::string inPageWords(std::string text, Backend backend) {
    if (backend == Backend::Browser)
        for (const auto& [inTerminal, onPage] : inBrowserOnly)
            text = replaceAll(text, inTerminal, onPage);
    for (const auto& [inTerminal, onPage] : onEitherPage)
        text = replaceAll(text, inTerminal, onPage);
    return text;
}

} // namespace vpfx::preview
