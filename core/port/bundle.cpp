#include "core/port/bundle.hpp"

#include "core/formats/vpfx/includes.hpp"
#include "core/glsl/lexer.hpp"
#include "core/port/text_edits.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::port {

namespace {

// No author's text has this control character: `plainText` takes it out.
constexpr char ownSign = '\x01';
constexpr std::string_view includeBegins = "//\x01[";
constexpr std::string_view includeEnds = "//\x01]";

class Bundler {
public:
    Bundler(const IncludeFinder& find, const Limits& limits) : find_(find), limits_(limits) {}

    std::string textOf(const Included& file) {
        if (has(open_, file.path))
            throw Failure("{} includes itself, by way of {}. Take one of those includes out", quote(file.path),
                          quote(open_.back()));
        if (open_.size() >= vpfxProfile().deepestInclude)
            throw Failure("{} lies {} includes deep, which is more than VPFX follows. Include it more directly",
                          quote(file.path), open_.size());
        bytes_ += file.text.size() + file.path.size();
        if (bytes_ > limits_.shaderMegabytes * megabyte)
            refuseAt(&Limits::shaderMegabytes,
                     fmt::format("{} is too large with its includes", quote(open_.empty() ? file.path : open_.front())),
                     limits_);
        open_.push_back(file.path);
        const std::string& text = file.text;
        TextEdits edits(text);
        for (const glsl::Directive& directive : glsl::findDirectives(text, {"include", "moj_import"}))
            expand(directive, text, edits);
        // The mod would follow an include that is inside a block comment.
        for (const IncludeDirective& hidden : findIncludes(text))
            if (const std::size_t sign = text.find('#', hidden.whole.begin); !edits.replaces(sign))
                edits.replace({sign, sign + 1}, "// #");
        open_.pop_back();
        return edits.result();
    }

private:
    void expand(const glsl::Directive& directive, std::string_view text, TextEdits& edits) {
        const std::string_view line = directive.whole.of(text);
        const std::size_t open = line.find_first_of("\"<");
        const std::size_t close = open == npos ? npos : line.find_first_of("\">", open + 1);
        if (close == npos)
            return;
        const std::optional<Included> found =
            find_(std::string(open_.back()), {directive.name, trim(Span{open + 1, close}.of(line)), line[open] == '"'});
        if (!found)
            return;
        const std::string inner = textOf(*found);
        const std::string_view rest = text.substr(directive.whole.end, 1);
        const std::string_view before = text.substr(0, directive.whole.begin);
        const bool startsLine = trim(before.substr(before.rfind('\n') + 1)).empty();
        edits.replace(directive.whole,
                      fmt::format("{}{}{}\"{}\"\n{}{}{}{}", startsLine ? "" : "\n", includeBegins, found->file,
                                  found->spelling, inner, inner.ends_with('\n') ? "" : "\n", includeEnds,
                                  rest == "\n" ? "" : "\n"));
    }

    const IncludeFinder& find_;
    const Limits& limits_;
    std::vector<std::string> open_;
    std::size_t bytes_ = 0;
};

} // namespace

std::string plainText(std::string_view bytes, std::string_view fileName) {
    if (looksLikeUtf16(bytes))
        throw Failure("{} is saved as UTF-16 (Notepad's \"Unicode\"). Save it as UTF-8", quote(fileName));
    const std::string_view text = bytes.substr(bytes.starts_with(utf8Bom) ? utf8Bom.size() : 0);
    std::string plain = replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
    std::erase(plain, ownSign);
    return plain;
}

std::string bundle(const Included& root, const IncludeFinder& find, const Limits& limits) {
    return Bundler(find, limits).textOf(root);
}

std::vector<Span> includedStretches(std::string_view bundled) {
    std::vector<Span> stretches;
    std::size_t open = 0;
    for (std::size_t line = 0; line < bundled.size(); line = nextLine(bundled, line)) {
        const std::string_view words = trim(Span{line, nextLine(bundled, line)}.of(bundled));
        if (words.starts_with(includeBegins) && open++ == 0)
            stretches.push_back({line, bundled.size()});
        if (words.starts_with(includeEnds) && open > 0 && --open == 0)
            stretches.back().end = line;
    }
    return stretches;
}

std::string unbundle(std::string_view bundled,
                     const std::function<std::string(const std::string& file, std::string text)>& store) {
    struct OpenFile {
        std::string file{};
        std::string spelling{};
        std::string indent{};
        std::string text{};
    };
    std::vector<OpenFile> open(1);
    const auto close = [&] {
        OpenFile ended = std::move(open.back());
        open.pop_back();
        if (trim(ended.text).empty())
            return;
        const std::string name = store(ended.file, std::move(ended.text));
        const bool staysAsSpelled = name == ended.file && !ended.spelling.empty();
        open.back().text += fmt::format("{}#include \"{}\"\n", ended.indent, staysAsSpelled ? ended.spelling : name);
    };
    for (std::size_t at = 0; at < bundled.size(); at = nextLine(bundled, at)) {
        const std::string_view line = Span{at, nextLine(bundled, at)}.of(bundled);
        const std::string_view words = trim(line);
        if (words.starts_with(includeBegins)) {
            const std::vector<std::string_view> names = split(words.substr(includeBegins.size()), '"');
            open.push_back(
                {std::string(names.at(0)), std::string(names.at(1)), std::string(line.substr(0, line.find('/')))});
        } else if (!words.starts_with(includeEnds)) {
            open.back().text += line;
        } else if (open.size() > 1) {
            close();
        }
    }
    while (open.size() > 1)
        close();
    return open.back().text;
}

void refuseAt(Limit limit, std::string_view what, const Limits& limits) {
    throw Failure("{}: it is past the limit `{}`, which is {}. Raise that under [limits] in a config file", what,
                  specOf(limit).key, limits.*limit);
}

} // namespace vpfx::port
