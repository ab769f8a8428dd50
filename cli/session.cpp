#include "cli/session.hpp"

#include "core/config/config_file.hpp"

#include <cerrno>
#include <charconv>
#include <cstring>

namespace vpfx::cli {

namespace {

Config::Codes checkedCodes(const std::vector<std::string>& written, std::string_view flag, const Registry& rules) {
    Config::Codes codes;
    for (const std::string& code : written) {
        if (const std::string problem = rules.problemWith(trim(code)); !problem.empty())
            throw Failure("{}: {}", flag, problem);
        codes.push_back(upper(trim(code)));
    }
    return codes;
}

Choices choicesFrom(const std::vector<std::string>& written) {
    Choices choices;
    for (const std::string_view pair : written) {
        const std::size_t sign = pair.find('=');
        if (sign == npos || sign == 0)
            throw Failure("--set: {} is not NAME=VALUE. Write it without spaces, like `--set QUALITY=0` or `--set "
                          "BLOOM=off`",
                          quote(pair));
        choices.push_back({std::string(trim(pair.substr(0, sign))), std::string(trim(pair.substr(sign + 1))), "--set"});
    }
    return choices;
}

ReadingChoice readingChoiceFrom(const Options& options) {
    if (options.command == "export") // where they are about what is written
        return {};
    if (options.command == "preview") // where the page can choose another
        return {.game = options.game, .firstEffect = options.effect};
    const bool drawsGraph = options.command == "graph" && options.format != "text";
    return {options.game, options.effect,
            options.smoke || drawsGraph || options.command == "render" || options.command == "trace"};
}

Overrides overridesFrom(const Options& options, const Registry& rules) {
    const bool checksByDefault = has(std::array{"", "pack", "export", "server", "preview"}, options.command);
    const bool mayRunDeep = checksByDefault || options.command == "render";
    return {options.configPath,
            options.noConfig,
            checkedCodes(options.select, "--select", rules),
            checkedCodes(options.ignore, "--ignore", rules),
            severityNamed(options.failOn),
            options.lacks,
            options.failFast,
            mayRunDeep ? options.deep : false,
            checksByDefault,
            choicesFrom(options.choices),
            options.variant,
            checksByDefault && options.command != "export",
            readingChoiceFrom(options)};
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
    : console(outside), options(chosen),
      workspace(outside.rules, outside.program, chosen.jobs, overridesFrom(chosen, outside.rules)),
      renderer(outside.program), progress(outside.err) {
    if (outside.showsProgress && options.command != "server" && options.command != "preview")
        workspace.onProgress = [this](double share) { progress.show(share); };
}

void Session::tell(std::string_view remark) const {
    console.err << printable(remark) + '\n' << std::flush;
}

void Session::guard(const fs::path& output) const {
    if (output == "-" || !isFile(output))
        return;
    const auto same = [&](const fs::path& input) { return sameFile(input, output); };
    const bool remakesZip = options.command == "pack" && lower(toText(output.extension())) == ".zip";
    if (anyOf(zips_, same) || anyOf(workspace.filesRead(), same) || realPath(output).filename() == configFileName ||
        (!remakesZip && isPackFile(output)))
        throw Failure("{} is a pack, or a file that a pack or this run needs, so it was not replaced. Choose another "
                      "name for the result",
                      toText(output));
}

void Session::write(const fs::path& path, std::string_view bytes) {
    if (path == "-")
        return print(console.out, bytes);
    guard(path);
    if (watch)
        watch->ignore(path);
    writeFile(path, bytes);
}

void Session::writeInto(const fs::path& folder, const FolderFiles& files) {
    for (const auto& [name, bytes] : files) {
        guard(folder / toPath(name));
        if (watch)
            watch->ignore(folder / toPath(name));
    }
    writeFiles(folder, files);
}

void Session::emit(std::string_view text) {
    options.output.empty() ? print(console.out, text) : write(toPath(options.output), text);
}

void Session::emitPackText(std::string_view text) {
    const bool watched =
        (options.output.empty() || options.output == "-") &&
        (console.isTerminal || std::getenv("GITHUB_ACTIONS") || std::getenv("GITLAB_CI") || std::getenv("TF_BUILD"));
    emit(watched ? printableLines(text) : std::string(text));
}

std::vector<PackLocation> Session::packsAt(const std::vector<std::string>& paths) {
    std::vector<std::string> commands;
    if (!allOf(paths, [](const std::string& path) { return isFile(toPath(path)) || isFolder(toPath(path)); }))
        for (const CommandInfo& command : describeCommands())
            commands.push_back(command.name);
    std::vector<PackLocation> packs = findPacks(paths, commands);
    for (const PackLocation& pack : packs)
        if (pack.isZip)
            zips_.insert(pack.path);
    for (const std::string& output : {options.output, options.sheet})
        guard(toPath(output));
    return packs;
}

PackLocation Session::namedPack() {
    std::vector<PackLocation> packs = packsAt({options.path});
    if (packs.size() > 1)
        throw Failure("{} holds {} packs. Name one, such as {}", options.path, packs.size(), packs.front().shown);
    packs.front().named = true;
    progress.turnTo(packs.front().shown);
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
