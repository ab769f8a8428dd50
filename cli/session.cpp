#include "cli/session.hpp"

#include "core/engine/config.hpp"

#include <cerrno>
#include <charconv>
#include <cstring>

namespace vpfx::cli {

namespace {

Settings::Codes checkedCodes(const std::vector<std::string>& written, std::string_view flag, const Registry& rules) {
    Settings::Codes codes;
    for (const std::string& code : written) {
        if (const std::string problem = rules.problemWith(trim(code)); !problem.empty())
            throw Failure("{}: {}", flag, problem);
        codes.push_back(upper(trim(code)));
    }
    return codes;
}

std::optional<fs::path> configFor(const PackLocation& pack, const Options& options) {
    if (!options.config.empty())
        return toPath(options.config);
    if (options.noConfig)
        return std::nullopt;
    const fs::path start = pack.isZip ? fs::absolute(pack.path).parent_path() : pack.path;
    const auto folder = searchUpward(start, [](const fs::path& one) { return isFile(one / configFileName); });
    return folder ? std::optional(fs::proximate(*folder / configFileName)) : std::nullopt;
}

} // namespace

void print(std::ostream& out, std::string_view text) {
    errno = 0;
    if (out << text << std::flush)
        return;
    if (errno == EPIPE)
        throw OutputClosed{};
    throw Failure("cannot write the output: {}. Check where it is going, and the free space there",
                  std::strerror(errno));
}

void complain(const Console& console, std::string_view problem) {
    console.err << "vpfx-lint: error: " + printable(shorten(problem, 2000)) + '\n';
}

Session::Session(const Console& outside, const Options& chosen)
    : console(outside), options(chosen), compiler({outside.program, chosen.jobs}), renderer(outside.program, compiler) {
    checkedCodes(options.select, "--select", console.rules);
    checkedCodes(options.ignore, "--ignore", console.rules);
}

void Session::tell(std::string_view remark) const {
    console.err << printable(remark) + '\n' << std::flush;
}

void Session::write(const fs::path& path, std::string_view bytes) {
    writeFile(path, bytes);
    written.insert(fs::absolute(path).lexically_normal());
}

void Session::emit(std::string_view text) {
    options.output.empty() ? print(console.out, text) : write(toPath(options.output), text);
}

void Session::emitPackText(std::string_view text) {
    const bool watched = options.output.empty() && (console.isTerminal || std::getenv("GITHUB_ACTIONS") ||
                                                    std::getenv("GITLAB_CI") || std::getenv("TF_BUILD"));
    emit(watched ? printableLines(text) : std::string(text));
}

Source Session::readText(const fs::path& path) {
    read.insert(path);
    std::string text = readFile(path, megabyte + 1);
    if (text.size() > megabyte)
        throw Failure("{} is over a megabyte. Check that it is the right file", toText(path));
    return {toText(path), std::move(text)};
}

Settings Session::settingsFor(const PackLocation& pack) {
    Settings settings;
    if (const std::optional<fs::path> config = configFor(pack, options)) {
        settings = parseConfig(readText(*config), console.rules);
        settings.packPath = pathWithin(fs::absolute(*config).parent_path(), pack.path).value_or(".");
        if (settings.packPath == ".")
            settings.packPath.clear();
    }
    if (pack.named) // asking for a pack by name overrides its exclusion
        std::erase_if(settings.exclude, [&](const std::string& pattern) {
            return !settings.packPath.empty() && matchesGlob(pattern, settings.packPath + '/');
        });
    if (!options.select.empty()) {
        settings.select = checkedCodes(options.select, "--select", console.rules);
        settings.ignore.clear();
    }
    for (const std::string& code : checkedCodes(options.ignore, "--ignore", console.rules)) {
        settings.ignore.push_back(code);
        for (const std::string& selected : settings.select) // the flag wins over the config, however exact that is
            if (options.select.empty() && selected.starts_with(code))
                settings.ignore.push_back(selected);
    }
    settings.failOn = severityNamed(options.failOn).value_or(settings.failOn);
    settings.lacks = options.lacks;
    settings.failFast = options.failFast;
    return settings;
}

PackLocation Session::namedPack() const {
    std::vector<PackLocation> packs = findPacks({options.path});
    if (packs.size() > 1)
        throw Failure("{} holds {} packs. Name one, such as {}", options.path, packs.size(), packs.front().shown);
    packs.front().named = true;
    return packs.front();
}

Size parseSize(const std::string& text, Size usual) {
    if (text.empty())
        return usual;
    constexpr std::uint32_t longest = 65536;
    const std::string folded = lower(text);
    const std::vector<std::string_view> parts = split(folded, 'x');
    const auto side = [&](std::string_view digits) {
        std::uint32_t value = 0;
        const char* end = digits.data() + digits.size();
        if (parts.size() != 2 || std::from_chars(digits.data(), end, value).ptr != end || value == 0 || value > longest)
            throw Failure("--size: {} is not a size. Write the width and the height, each from 1 to {}, like 1280x720",
                          quote(text), longest);
        return value;
    };
    return {side(parts.front()), side(parts.back())};
}

} // namespace vpfx::cli
