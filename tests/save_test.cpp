#include "core/analysis/fixer.hpp"
#include "core/analysis/save.hpp"
#include "core/system/interrupt.hpp"
#include "core/text/failure.hpp"
#include "tests/support/effects.hpp"

#ifndef _WIN32
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace vpfx::test {

namespace {

/// It has a safe fix in each of two shaders.
Files needingTwoFixes() {
    return Files::twoPass()
        .edit(tintFile, "0.9", "smoothstep(1.0, 0.0, uv.x)")
        .edit(finishFile, "(grain - 0.5)", "smoothstep(1.0, 0.0, grain)");
}

std::string failureOfSaving(const Change& change) {
    try {
        FolderStore("demo").save(change);
    } catch (const Failure& failure) {
        return failure.what();
    }
    return "";
}

} // namespace

TEST_CASE("save: a file that was saved since it was read is not written, and nor is any other") {
    const Scratch scratch;
    const Change change = fixPack(needingTwoFixes().archive(), {}, Safety::Safe, sharedWorkspace()).change;
    const Files inBackground = needingTwoFixes().edit(tintFile, "1.0, 1.0, warmth", "0.5, 1.0, warmth");
    inBackground.saveAs("demo");
    const std::string failure = failureOfSaving(change);
    CHECK(contains(failure, "tint.fsh was saved again in the meantime"));
    CHECK(contains(failure, "No file was changed"));
    CHECK(Files::from("demo") == inBackground);
}

TEST_CASE("save: a read-only file is left and named, and the others are fixed") {
    const Scratch scratch;
    needingTwoFixes().saveAs("demo");
    fs::permissions(fs::path("demo") / tintFile, fs::perms::owner_read);
    const Outcome outcome = runCli({"demo", "--fix"});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "shaders/tint.fsh is read-only"));
    CHECK(Files::from("demo").at(tintFile) == needingTwoFixes().at(tintFile));
    CHECK(contains(Files::from("demo").at(finishFile), "1.0 - smoothstep"));
}

TEST_CASE("save: a hard link stays one file") {
    const Scratch scratch;
    needingTwoFixes().saveAs("demo");
    fs::create_hard_link(fs::path("demo") / tintFile, "twin.fsh");
    CHECK(runCli({"demo", "--fix"}).status == 0);
    CHECK(contains(contentsOf("twin.fsh"), "1.0 - smoothstep"));
    CHECK(fs::hard_link_count("twin.fsh") == 2);
}

TEST_CASE("save: no new file is made outside the pack") {
    const Scratch scratch;
    needingTwoFixes().saveAs("demo");
    fs::create_directory("elsewhere");
    fs::create_directory_symlink("../elsewhere", "demo/linked");
    for (const char* name : {"../elsewhere/new.json", "linked/new.json"}) {
        Change change = fixPack(needingTwoFixes().archive(), {}, Safety::Safe, sharedWorkspace()).change;
        change.after.put(name, "{}");
        CHECK(contains(failureOfSaving(change), "would lie outside the pack"));
    }
    CHECK(fs::is_empty("elsewhere"));
}

TEST_CASE("save: a failure changes no file, or says which were written before it") {
    const Scratch scratch;
    needingTwoFixes().saveAs("demo");
    Change change = fixPack(needingTwoFixes().archive(), {}, Safety::Safe, sharedWorkspace()).change;
    change.after.put("notes/new.txt", "text");
    writeFile("demo/notes", "a file where a folder must go");
    CHECK(contains(failureOfSaving(change), "No file was changed"));
    CHECK(contentsOf("demo/" + std::string(tintFile)) == needingTwoFixes().at(tintFile));

    // This shows only once the first files have been replaced.
    fs::remove("demo/notes");
    change.after.put("notes", "a file where the other's folder goes");
    CHECK(contains(failureOfSaving(change), "Already written: shaders/finish.fsh, shaders/tint.fsh"));
}

#ifndef _WIN32
TEST_CASE("save: Ctrl-C waits for the rename under way, and then ends the program") {
    const Scratch scratch;
    writeFile("old.fsh", "text");
    const pid_t child = fork();
    if (child == 0) {
        installSignalHandlers();
        {
            const Uninterrupted wholeChange;
            std::raise(SIGINT);
            renameFile("old.fsh", "new.fsh");
        }
        std::_Exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT));
    CHECK(contentsOf("new.fsh") == "text");
    CHECK(!fs::exists("old.fsh"));
}
#endif

TEST_CASE("save: pack refuses what the game cannot run, whatever is ignored, and names it") {
    const Scratch scratch;
    effectOf("// vpfx-lint: ignore S101\nc *= absent;").saveAs("commented");
    effectOf("c *= absent;").saveAs("lowered");
    writeFile("lowered/vpfx-lint.toml", "[severity]\nS101 = 'note'\n");
    for (const char* pack : {"commented", "lowered"}) {
        const Outcome outcome = runCli({"pack", pack, "--output", "out.zip"});
        INFO(outcome.err);
        CHECK(outcome.status == 1);
        CHECK(contains(outcome.err, "S101"));
        CHECK(!fs::exists("out.zip"));
    }
}

} // namespace vpfx::test
