#include "tests/support/program.hpp"

#include <thread>

namespace vpfx::test {

namespace {

CompileRequest fragmentShader(std::string text) {
    return CompileRequest::ofShader(Stage::Fragment, std::move(text), Limits(), defaultProfile());
}

CompileRequest numberedShader(int number) {
    return fragmentShader(fmt::format("#version 150\nout vec4 c;\nvoid main() {{ c = vec4({}); }}\n", number));
}

} // namespace

TEST_CASE("service: a source that many threads ask for at once is compiled once") {
    CompileService service({toPath(VPFX_PROGRAM), 4});
    std::atomic<int> compiled = 0;
    std::vector<std::thread> threads(8);
    for (std::thread& thread : threads)
        thread = std::thread([&] {
            std::vector<CompileTicket> tickets(20);
            for (std::size_t at = 0; at < tickets.size(); ++at)
                tickets[at] = service.submit(numberedShader(static_cast<int>(at)));
            for (const CompileTicket& ticket : tickets)
                compiled += ticket.result().state == CompileResult::Compiled ? 1 : 0;
        });
    for (std::thread& thread : threads)
        thread.join();
    CHECK(compiled == 160);
    CHECK(service.compiled() == 20);
}

TEST_CASE("service: the cache drops what was used longest ago") {
    CompileService service({toPath(VPFX_PROGRAM), 1, 2});
    const auto wasCached = [&](int number) {
        const CompileTicket ticket = service.submit(numberedShader(number));
        REQUIRE(ticket.result().state == CompileResult::Compiled);
        return ticket.cached();
    };
    CHECK_FALSE(wasCached(1));
    CHECK_FALSE(wasCached(2));
    CHECK(wasCached(1));
    CHECK_FALSE(wasCached(3));
    CHECK(wasCached(1));
    CHECK_FALSE(wasCached(2));
}

TEST_CASE("service: a shader that takes the compiler down costs one result") {
    CompileService service({toPath(VPFX_PROGRAM), 1});
    std::string sum = "#version 150\nin float x;\nout float c;\nvoid main() { c = x";
    for (int term = 0; term < 200'000; ++term)
        sum += "+x";
    const CompileTicket bad = service.submit(fragmentShader(sum + "; }"));
    const CompileTicket good = service.submit(numberedShader(1));
    CHECK(bad.result().state > CompileResult::Failed);
    CHECK(good.result().state == CompileResult::Compiled);
}

TEST_CASE("service: the shaders beside one that takes the compiler down are still judged") {
    const Scratch scratch;
    Files::from(fixture("valid/cinematic"))
        .state("shaders/bloom/up.fsh", "float a[20000000], b[20000000]; bool same = a == b;")
        .state("shaders/finish/sharpen.fsh", "unknown;")
        .saveAs("pack");
    // Only the real program has workers that share a process.
    CHECK(runShell("\"$VPFX\" --jobs 2 --no-deep --select S,Z --format concise ./pack").codes() == "Z106 S101");
}

TEST_CASE("service: a program that cannot start is a failure and not a finding") {
    const Outcome outcome = runCli({toText(fixture("valid/one_pass"))},
                                   [](cli::Console& console) { console.program = "/no/such/program"; });
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "cannot start"));
}

TEST_CASE("service: the report is the same for any number of jobs") {
    const Scratch scratch;
    Files::from(fixture("valid/cinematic"))
        .state("shaders/bloom/up.fsh", "first;")
        .state("shaders/finish/sharpen.fsh", "second;")
        .saveAs("pack");
    const Outcome one = runCli({"--jobs", "1", "--select", "S", "./pack"});
    CHECK(one.codes() == "S101 S101");
    CHECK(runCli({"--jobs", "8", "--select", "S", "./pack"}).out == one.out);
    const Outcome fast = runCli({"--fail-fast", "--jobs", "1", "--select", "S", "./pack"});
    CHECK(fast.codes() == "S101");
    CHECK(runCli({"--fail-fast", "--jobs", "8", "--select", "S", "./pack"}).out == fast.out);
}

TEST_CASE("service: timings give each shader's state and cache result") {
    const Json report(runCli({"--timings", "--format", "json", toText(fixture("valid/one_pass")),
                              toText(fixture("invalid/S101/pack"))})
                          .out);
    CHECK(report["packs/0/timings/0/cache"].text == "miss");
    CHECK(report["packs/0/timings/0/state"].text == "compiled");
    CHECK(report["packs/1/timings/0/cache"].text == "hit");
    CHECK(report["packs/1/timings/1/state"].text == "failed");
    CHECK(contains(runCli({"--timings", toText(fixture("valid/one_pass"))}).err, "miss   shaders/tint.fsh"));
}

} // namespace vpfx::test
