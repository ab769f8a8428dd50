#include "cli/guide.hpp"
#include "core/analysis/discovery.hpp"
#include "core/hosts/foreign_formats.hpp"
#include "tests/support/program.hpp"

#include <sstream>

namespace vpfx::test {

namespace {

struct Visit {
    int status = 0;
    std::string screen;
    std::string previewed;
};

/// Enter is pressed that many times, and then the window is closed.
Visit visitWith(const Words& dropped, std::size_t enters) {
    Visit visit;
    std::istringstream keys(std::string(enters, '\n'));
    std::ostringstream screen;
    const auto runCommand = [&](const Words& command) {
        if (command.front() == "preview") { // which would never end
            visit.previewed = toText(fs::proximate(toPath(command.back())));
            return 0;
        }
        const Outcome outcome = runCli(command);
        screen << outcome.out << outcome.err;
        return outcome.status;
    };
    Words paths;
    for (const std::string& name : dropped)
        paths.push_back(toText(fs::absolute(name)));
    visit.status = cli::guide(paths, runCommand, keys, screen);
    visit.screen = screen.str();
    return visit;
}

constexpr std::string_view plainShadertoy =
    "void mainImage(out vec4 c, in vec2 p) { c = vec4(p / iResolution.xy, 0, 1); }";

} // namespace

TEST_CASE("guide: only what a file manager gives counts as dropped") {
    const Scratch scratch;
    fs::create_directory("pack");
    const std::string whole = toText(fs::absolute("pack"));
    CHECK(cli::looksDropped({}));
    CHECK(cli::looksDropped({whole}));
    CHECK_FALSE(cli::looksDropped({"pack"}));
    CHECK_FALSE(cli::looksDropped({whole, "--fix"}));
    CHECK_FALSE(cli::looksDropped({whole + "/gone"}));
}

TEST_CASE("guide: a double click explains, and makes a pack only after Enter") {
    const Scratch scratch;
    CHECK(contains(visitWith({}, 0).screen, "drag its folder or its zip"));
    CHECK(fs::is_empty("."));
    CHECK(visitWith({}, 1).previewed == "my_pack");
    CHECK(visitWith({}, 1).previewed == "my_pack_2");
    CHECK(runCli({"my_pack_2"}).status == 0);
}

TEST_CASE("guide: a dropped pack is checked, and its findings stay on the screen") {
    const Scratch scratch;
    runCli({"init", "my pack"});
    writeFile("my pack/shaders/post/tint.fsh", "nonsense");
    const Visit closed = visitWith({"my pack"}, 0);
    CHECK(closed.status == 1);
    CHECK(closed.screen.find("error[S1") < closed.screen.find("Press Enter to see it"));
    CHECK(closed.previewed.empty());
    CHECK(visitWith({"my pack"}, 1).previewed == "my pack");

    runCli({"init", "other"});
    writeFile("notes.txt", "no pack");
    for (const Words& dropped : {Words{"my pack", "other"}, Words{"notes.txt"}}) {
        const Visit visit = visitWith(dropped, 1);
        CHECK(visit.screen.ends_with("Press Enter to close this window.\n"));
        CHECK(visit.previewed.empty());
    }
}

TEST_CASE("guide: a dropped effect is imported after Enter") {
    const Scratch scratch;
    writeFile("waves.glsl", plainShadertoy);
    CHECK(contains(visitWith({"waves.glsl"}, 0).screen, "is a Shadertoy shader"));
    CHECK_FALSE(isFolder("waves_pack"));
    CHECK(visitWith({"waves.glsl"}, 2).previewed == "waves_pack");
}

TEST_CASE("guide: any sign of a pack keeps a drop from being imported") {
    const Scratch scratch;
    writeFile("iris/shaders/final.fsh", "void main() { gl_FragColor = vec4(1.0); }");
    CHECK(foreignEffectAt("iris") == port::ForeignFormat::Iris);
    writeFile("iris/Pack.json.txt", "{}");
    CHECK_FALSE(foreignEffectAt("iris"));

    runCli({"init", "ours"});
    writeFile("ours/shaders/waves.glsl", plainShadertoy);
    CHECK_FALSE(foreignEffectAt("ours/shaders/waves.glsl"));
}

} // namespace vpfx::test
