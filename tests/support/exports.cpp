#include "tests/support/exports.hpp"

#include "core/image/png.hpp"

namespace vpfx::test {

namespace {

Words followedBy(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

} // namespace

Files ScaledPack::files() const {
    return Files::twoPass()
        .remove(toneFile)
        .edit(graphFile, "0.5", scale)
        .put(tintFile, fmt::format("#version 330\nuniform sampler2D InSampler;\nin vec2 uv;\nout vec4 result;\n"
                                   "void main() {{\n{}\n}}\n",
                                   first))
        .put(finishFile, fmt::format("#version 330\nuniform sampler2D HalfSampler, GrainSampler;\nin vec2 uv;\n"
                                     "out vec4 result;\n{}\nvoid main() {{\nvec3 c = vec3(0.0);\n{}\n"
                                     "result = vec4(c + texture(GrainSampler, uv).r / 16.0, 1.0);\n}}\n",
                                     declarations, second));
}

Outcome exportFrom(const Files& source, const Words& flags) {
    fs::remove_all("source");
    fs::remove_all("exported");
    source.saveAs("source");
    return runCli(followedBy({"export", "source", "exported"}, flags));
}

std::string problemsOf(const std::string& folder, const Words& flags) {
    const Json report(runCli(followedBy({folder, "--format", "json"}, flags)).out);
    Words codes;
    for (const json::Node& found : report["packs/0/diagnostics"].children)
        if (found.find("severity")->text != "note")
            codes.push_back(found.find("code")->text);
    return join(codes, " ");
}

void checkSamePicture(const std::string& one, const Words& itsFlags, const std::string& other, const Words& otherFlags,
                      const std::string& device, const std::string& size) {
    const auto pictureOf = [&](const std::string& folder, const Words& flags) {
        const Outcome outcome =
            runCli(followedBy({"render", folder, "--device", device, "--size", size, "--output", "drawn.png"}, flags));
        INFO(outcome.out << outcome.err);
        REQUIRE(outcome.status == 0);
        return pictureIn("drawn.png");
    };
    const Image picture = pictureOf(one, itsFlags);
    const Image reference = pictureOf(other, otherFlags);
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < picture.pixels.size(); at += 4)
        wrong += colourDistance(&picture.pixels[at], &reference.pixels[at]) > 2 ? 1U : 0U;
    INFO(device << " at " << size);
    CHECK(wrong <= picture.area() / 200);
}

void checkExports(const Files& source, const Words& flags) {
    const Outcome outcome = exportFrom(source, {"--no-deep"});
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK(problemsOf("exported", {"--no-deep"}) == problemsOf("source", {"--no-deep"}));
    for (const std::string& device : devices)
        checkSamePicture("exported", flags, "source", flags, device);
}

} // namespace vpfx::test
