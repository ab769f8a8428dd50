// The steps that exporting and upgrading share, each by itself.
#include "core/convert/layout_passing.hpp"
#include "core/convert/shader_opening.hpp"
#include "core/convert/word_uses.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

std::string withLayoutOfHalf(const std::string& text) {
    port::ShaderTexts texts{{"a", text}};
    port::passLayouts(texts, {{"a", {"HalfSampler"}}}, {});
    return texts.at("a");
}

} // namespace

TEST_CASE("convert: each item of a list is found, in code and in macros") {
    const std::vector<glsl::Token> tokens =
        glsl::tokenize("f(a[1, 2], g((b)),\n#define M(x) h(x)\n#define N (y)\n c);");
    const port::WordUses uses(tokens);
    Words found;
    for (const port::ListItem& item : uses.items)
        found.push_back(fmt::format("{}{}{}{}", item.callee->text, item.position, item.isMacrosParameter ? "=" : ":",
                                    item.bareWords().back().text));
    CHECK(join(found, " ") == "f0:] g0:b f1:) M0=x h0:x f2:c");
    REQUIRE(uses.secondNames.size() == 1);
    CHECK(uses.secondNames[0].meaning->text == "y");
}

TEST_CASE("convert: only what a sampler with a layout can reach is changed") {
    CHECK(withLayoutOfHalf("texture(InSampler, uv) + texture(HalfSampler, uv)") ==
          "texture(InSampler, uv) + vpfx_texture(HalfSampler, HalfSamplerLayout, uv)");
    const std::string untouched =
        "vec4 f(sampler2D s) { return texture(s, uv); } f(InSampler); // texture(HalfSampler, uv)";
    CHECK(withLayoutOfHalf(untouched) == untouched);
    CHECK(withLayoutOfHalf("vec4 f(sampler2D s) { return texture(s, uv); } f(InSampler) + f(HalfSampler)") ==
          "vec4 f(sampler2D s, vpfx_Layout sLayout) { return vpfx_texture(s, sLayout, uv); } "
          "f(InSampler, InSamplerLayout) + f(HalfSampler, HalfSamplerLayout)");
    CHECK(
        withLayoutOfHalf("texture(\n#if A\nInSampler, uv)\n#else\nHalfSampler, uv)\n#endif\n") ==
        "vpfx_texture(\n#if A\nInSampler, InSamplerLayout, uv)\n#else\nHalfSampler, HalfSamplerLayout, uv)\n#endif\n");
    CHECK(withLayoutOfHalf("#define A HalfSampler\n#undef A\n") ==
          "#define ALayout HalfSamplerLayout\n#define A HalfSampler\n#undef ALayout\n#undef A\n");
}

TEST_CASE("convert: the layouts' include has only the functions that are called, and those that they need") {
    const std::string text =
        port::layoutFunctions({{"a", "vpfx_textureOffset(s, l, uv, o)"}}, {port::PictureLayout::Tiled});
    CHECK(text.find("vpfx_textureSize(sampler2D") < text.find("vpfx_textureOffset(sampler2D"));
    CHECK(contains(text, "fract(uv)"));
    CHECK(!anyOf(std::array{"Gather", "texelFetch", "ScreenSize"},
                 [&](const char* word) { return contains(text, word); }));
}

TEST_CASE("convert: a shader's opening gets what the game needs, once") {
    const port::OpenedText text("// mine\n#version 150 core\n#extension GL_ARB_gpu_shader5 : enable\n#define A\n");
    CHECK(text.body == "#define A\n");
    const minecraft::Game& game = minecraft::gameNamed("26.3");
    const std::string opening = port::openingFor(game, text.opening, 150, false);
    CHECK(opening == "// mine\n#version 330 core\n#extension GL_ARB_gpu_shader5 : enable\n"
                     "#extension GL_ARB_separate_shader_objects : require\n");
    CHECK(port::openingFor(game, opening, 330, false) == opening);
    CHECK(port::openingFor(game, "#version 150\n", 420, true) == "#version 420\n");
    CHECK(port::openingFor(minecraft::gameNamed("26.1"), text.opening, 150, true) == text.opening);
    CHECK(port::withGuard(port::withoutVersion("#version 330\nint a;"), "my-pack:lib/a") ==
          "#ifndef INCLUDED_MY_PACK_LIB_A\n#define INCLUDED_MY_PACK_LIB_A\nint a;\n#endif\n");
}

} // namespace vpfx::test
