#include "core/formats/vpfx/manual.hpp"
#include "tests/support/program.hpp"

namespace vpfx::test {

TEST_CASE("reference: the generated pages are current") {
    for (const auto& [name, text] :
         {std::pair("docs/reference.md", builtinPage(defaultProfile())), {"docs/format.md", formatPage()}}) {
        if (std::getenv("VPFX_UPDATE"))
            writeFile(toPath(VPFX_SOURCE) / name, text);
        CHECK(contentsOf(toPath(VPFX_SOURCE) / name) == text);
    }
}

TEST_CASE("reference: every name of the prelude is there, with the type that the compiler finds") {
    const Profile& profile = defaultProfile();
    for (const auto& [name, kind] : profile.prelude.names)
        CHECK((kind == Prelude::Kind::Member || profile.findBuiltin(name) || name == "VPFX_BUILTIN_UNIFORMS"));
    std::string statements;
    for (const Builtin& builtin : profile.builtins)
        if (builtin.kind == Builtin::Value || builtin.kind == Builtin::Matrix)
            statements += fmt::format("{{ {} value = {}; }}\n", builtin.type, builtin.name);
    CHECK(codesOf(lintOf(Files::onePass().state(tintFile, statements))).empty());
}

TEST_CASE("explain: a built-in name, a key, a foreign name and a slip each get an answer") {
    CHECK(contains(runCli({"explain", "vpfx_SunPosition"}).out, "- Space: view\n- Range: length 100"));
    CHECK(contains(runCli({"explain", "sampler_name"}).out, "<name>Sampler"));
    CHECK(contains(runCli({"explain", "iTime"}).out, "`vpfx_Time`"));
    CHECK(contains(runCli({"explain", "vpfx_SunPos1tion"}).err, "did you mean `vpfx_SunPosition`?"));
}

TEST_CASE("cookbook: each recipe is clean under --deep, changes the picture, and is quoted truly") {
    const Scratch scratch;
    const fs::path folder = toPath(VPFX_SOURCE) / "docs/cookbook";
    std::string shaders;
    for (const fs::directory_entry& recipe : fs::directory_iterator(folder)) {
        const Outcome outcome = runCli({"render", toText(recipe.path()), "--deep", "--device", "builtin", "--scene",
                                        "sunset", "--scene", "motion.yaw=200", "--size", "96x54", "--fail-on", "note"});
        INFO(outcome.out << outcome.err);
        CHECK(outcome.status == 0);
        for (const auto& [name, text] : Files::from(recipe.path()).texts)
            shaders += text;
    }
    shaders += contentsOf(folder / "settings" / configFileName);
    CHECK(runCli({toText(folder / "distance"), "--smoke", "--scene", "all", "--device", "builtin", "--size", "32x18"})
              .codes()
              .empty());
    const std::string page = contentsOf(fs::path(folder).replace_extension(".md"));
    bool inCode = false;
    for (const std::string_view line : split(page, '\n'))
        if (line.starts_with("```"))
            inCode = !inCode;
        else if (inCode)
            CHECK(contains(shaders, trim(line)));
}

} // namespace vpfx::test
