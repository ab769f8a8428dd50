#include "tests/support/program.hpp"

#include <random>
#include <sstream>

#include <sys/wait.h>

namespace vpfx::test {

Scratch::Scratch() : path_(fs::temp_directory_path() / fmt::format("vpfx-test-{:08x}", std::random_device()())) {
    fs::create_directories(path_);
    fs::current_path(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
    fs::remove_all(path_, ignored);
}

Environment::Environment(const char* name, const char* value) : name_(name) {
    if (const char* old = std::getenv(name))
        before_ = old;
    value ? setenv(name, value, 1) : unsetenv(name);
}

Environment::~Environment() {
    before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_);
}

std::string Outcome::codes() const {
    Words found;
    for (const std::string_view line : split(out, '\n'))
        if (const std::size_t end = line.find("]: "); end != npos && end >= 5 && line[end - 5] == '[')
            found.emplace_back(line.substr(end - 4, 4));
    return join(found, " ");
}

Outcome runCli(const Words& arguments, const std::function<void(cli::Console&)>& adjust) {
    const Environment notGitHub("GITHUB_ACTIONS", nullptr);
    const Environment notGitLab("GITLAB_CI", nullptr);
    std::ostringstream out;
    std::ostringstream err;
    cli::Console console{out, err, false, toPath(VPFX_PROGRAM)};
    if (adjust)
        adjust(console);
    const int status = cli::run(arguments, console);
    return {status, out.str(), err.str()};
}

Outcome runShell(const std::string& script) {
    const Environment program("VPFX", VPFX_PROGRAM);
    const int status = std::system(fmt::format("({}) >.out 2>.err", script).c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contentsOf(".out"), contentsOf(".err")};
}

Json::Json(std::string text) : source_("output", std::move(text)) {
    std::optional<json::Document> document = json::parseStandard(source_, {});
    INFO(source_.text());
    REQUIRE(document);
    root_ = document.value().root.value();
}

const json::Node& Json::operator[](std::string_view path) const {
    const json::Node* node = &root_;
    for (const std::string_view step : split(path, '/')) {
        node = node->is(json::Type::Array) ? &node->children.at(std::stoul(std::string(step))) : node->find(step);
        if (!node)
            throw std::out_of_range(fmt::format("no {} in {}", path, source_.text()));
    }
    return *node;
}

int largestDistance(const Image& a, const Image& b) {
    REQUIRE(a.pixels.size() == b.pixels.size());
    int largest = 0;
    for (std::size_t at = 0; at < a.pixels.size(); at += 4)
        largest = std::max(largest, colourDistance(&a.pixels[at], &b.pixels[at]));
    return largest;
}

Image pictureIn(const fs::path& file) {
    DecodedPng decoded = decodePng(contentsOf(file), Pixels::Keep);
    REQUIRE(decoded.error.empty());
    return std::move(decoded.image);
}

} // namespace vpfx::test
