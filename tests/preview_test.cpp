#include "cli/preview/live_pack.hpp"
#include "cli/preview/render_line.hpp"
#include "cli/preview/tried_values.hpp"
#include "core/render/pixel.hpp"
#include "core/text/failure.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/program.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view twoSettings = "const float GAIN = 0.5; // [0.0 1.0]\n#define STEPS 1 // [1 2]";

/// What is tried on a pack whose declarations change from save to save.
class Trial {
public:
    Trial() : tried_(Config()) {
        config_.variants = {{.name = "fine", .choices = {{"STEPS", "2", ""}}, .source = ""}};
        save(twoSettings);
    }

    std::string save(std::string_view declarations) {
        files_ = effectOf("", declarations).archive();
        return tried_.follow(Tuning(*readPack(files_, {})), config_);
    }

    void set(const std::string& name, const std::string& value) {
        tried_.set({name, value, "here"}, Tuning(*readPack(files_, {})), files_);
    }

    void choose(const std::string& variant) { tried_.chooseVariant(variant, config_.variants); }

    [[nodiscard]] std::string choices() const {
        Config config = config_;
        tried_.applyTo(config);
        return spelledOut(config.allChoices());
    }

private:
    Config config_;
    Archive files_;
    preview::TriedValues tried_;
};

std::string commandFor(const preview::Query& query, const Config& config = {}) {
    const Files files = Files::twoPass().declare(tintFile, twoSettings);
    const AnalysisPointer analysis = sharedWorkspace().analyse(files.archive(), config);
    return preview::renderLine(query, analysis->facts, "my pack", {});
}

} // namespace

TEST_CASE("preview: a tried value must fit its setting, and an empty one stops trying") {
    Trial trial;
    trial.set("GAIN", "0.25");
    CHECK_THROWS_AS(trial.set("GAIN", "1.0; discard"), Failure);
    CHECK_THROWS_AS(trial.set("STEPS", "1.5"), Failure);
    CHECK_THROWS_AS(trial.set("OTHER", "1"), Failure);
    CHECK_THROWS_AS(trial.choose("coarse"), Failure);
    CHECK(trial.choices() == "GAIN=0.25");
    trial.set("GAIN", "");
    CHECK(trial.choices().empty());
}

TEST_CASE("preview: a save keeps what is tried, unless it edits or removes that setting") {
    Trial trial;
    trial.set("GAIN", "0.25");
    CHECK(trial.save("// moved\n" + std::string(twoSettings)).empty());
    CHECK(trial.choices() == "GAIN=0.25");
    CHECK(contains(trial.save(replaceAll(twoSettings, "0.5", "0.75")), "You edited `GAIN`"));
    CHECK(trial.choices().empty());

    trial.set("GAIN", "0.25");
    trial.choose("fine");
    const std::string remark = trial.save("const int GAIN = 1; // [0 1]");
    CHECK(contains(remark, "`fine` does not fit"));
    CHECK(contains(remark, "`GAIN` is no longer a setting that can be 0.25"));
    CHECK(trial.choices().empty());
}

TEST_CASE("preview: the command names what differs from the scene, and nothing else") {
    CHECK(commandFor({{"scene", "rain"}}) == R"(vpfx-lint render "my pack" --scene rain --size 854x480)");
    Config tuned;
    tuned.choices = {{"GAIN", "0.25", ""}};
    CHECK(commandFor({{"time", "3.5"},
                      {"eyeX", "1"},
                      {"eyeY", "2"},
                      {"eyeZ", "-3"},
                      {"show", "0"},
                      {"channel", "3"},
                      {"input", "-a.jpg"}},
                     tuned) ==
          R"(vpfx-lint render "my pack" --scene noon --time 3.5 --scene "camera.position=1,2,-3" --size 854x480 )"
          "--input ./-a.jpg --pass tint --channel alpha --set GAIN=0.25");
    CHECK(commandFor({{"show", "before"}}).ends_with("--show scene"));
}

TEST_CASE("preview: an endless loop gets one message, whether the device or the check meets it first") {
    const Scratch scratch;
    Files::twoPass()
        .state(tintFile, "float sum = 0.0; while (sum < 0.5) sum += floor(uv.x * 2.0);")
        .put("vpfx-lint.toml", "deep = true\nignore = [\"U108\", \"U110\"]")
        .saveAs("pack");
    FolderStore store("pack");
    for (const bool isDrawnFirst : {true, false}) {
        CAPTURE(isDrawnFirst);
        preview::LivePack pack(sharedWorkspace(), {fs::absolute("pack"), "pack"}, preview::TriedValues(Config()),
                               {.restart = [] {}, .store = store});
        pack.read({});
        const preview::Revision early = pack.drawn(std::nullopt, {});
        if (!isDrawnFirst)
            pack.check({});
        RenderResult failed;
        failed.failure = RenderFailure{RenderFailure::OutOfTime, "1 second", 0};
        pack.giveUp(early, failed);
        pack.check({});
        const preview::PackState state = pack.stateAfter(0, {});
        CHECK(codesOf(state.report).empty());
        CHECK(contains(state.problem, "Mend U108 at shaders/tint.fsh"));
    }
}

TEST_CASE("preview: the middle of a pixel is that pixel, in a target of any size") {
    for (const std::uint32_t side : {1U, 3U, 214U, 427U, 5120U}) {
        std::size_t wrong = 0;
        for (std::uint32_t x = 0; x < side; ++x)
            wrong += ScreenSpot{(x + 0.5) / side, 0}.in({side, 1}).x == x ? 0 : 1;
        CHECK(wrong == 0);
        CHECK(ScreenSpot{1, 1}.in({1, side}).y == side - 1);
    }
}

} // namespace vpfx::test
