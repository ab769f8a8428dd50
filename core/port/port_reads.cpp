#include "core/port/bundle.hpp"
#include "core/port/steps.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// Whether a level, or a bias, is written as one that gives the sharpest mipmap.
bool isSharpest(std::span<const glsl::Token> words, Span argument) {
    const bool isNegative = argument.size() == 2 && words[argument.begin].is("-");
    const glsl::Token& number = words[argument.end - 1];
    return number.kind == glsl::Token::Number &&
           (isNegative || (argument.size() == 1 && number.text.find_first_not_of("0.fF") == npos));
}

/// One call that reads a picture, or the bare name of such a function in a macro.
struct ReadCall {
    std::size_t word;
    std::string_view modernName;
    Read read;
    bool asksForLevel;
    bool namesPicture; ///< As its whole first argument.
};

ReadCall readAt(const ForeignShader& shader, const Meanings& meanings, std::size_t word) {
    const ReadFunction& function = *readNamed(shader.words[word].text);
    const std::vector<Span> arguments = bracketedAt(shader.words, word + 1).value_or(Bracketed()).arguments;
    const Read read = function.read == Read::Sample && arguments.size() == 3 ? Read::Level : function.read; // a bias
    const bool takesLevel = read == Read::Level || read == Read::LevelOffset || read == Read::Fetch;
    return {word, function.modernName, read,
            read == Read::Gradient || (takesLevel && arguments.size() >= 3 && !isSharpest(shader.words, arguments[2])),
            arguments.size() > 1 && arguments[0].size() == 1 && meanings[word + 2] == Meaning::Picture &&
                !shader.roleOf(word + 2).isOwn};
}

bool canUseSampler(const ReadCall& call, const PictureAccess& access) {
    const bool countsTexels = has(std::array{Read::Size, Read::Fetch, Read::FetchOffset}, call.read);
    return access.isPlain() && !call.modernName.empty() && !(countsTexels && access.picture.targetSize) &&
           !(call.asksForLevel && access.hasMipmaps());
}

/// Reads and pictures that a parameter or a macro brings together, so that any may meet any.
struct HandedOn {
    std::vector<ReadCall> calls;
    std::vector<std::size_t> mentions;
};

/// Each picture becomes a number, which every driver folds away.
std::string portAsNumbers(const ShaderJob& job, const HandedOn& handedOn, ReadWriter& reads, ShaderDraft& draft) {
    const std::vector<glsl::Token>& words = job.shader.words;
    const std::string stem = reads.freshStem("Picture");
    std::set<Read> kinds;
    for (const ReadCall& call : handedOn.calls) {
        kinds.insert(call.read);
        draft.edits.replace(words[call.word].spelling(), functionFor(call.read, stem));
    }
    const bool asksForLevel = anyOf(handedOn.calls, [](const ReadCall& call) { return call.asksForLevel; });
    std::string text = "// Pictures that are handed to a function or a macro go by a number.\n";
    std::vector<std::string> stems;
    std::map<std::string_view, std::string> constants;
    for (const std::size_t at : handedOn.mentions) {
        const std::string_view name = words[at].text;
        if (!constants.contains(name)) {
            for (const Read read : kinds)
                reads.functionOf(name, read, asksForLevel);
            const bool isFree = !name.ends_with(samplerSuffix) && freeNameFor(name, job.profile) == name;
            constants[name] = isFree ? std::string(name) : draft.freshName("picture" + reads.stemOf(name));
            text += fmt::format("const int {} = {};\n", constants[name], stems.size());
            stems.push_back(reads.stemOf(name));
        }
        draft.edits.replace(words[at].spelling(), constants[name]);
    }
    for (std::size_t at = 0; at < words.size(); ++at)
        if (words[at].is("sampler2D") && textAt(words, at - 1) != "uniform" && !draft.edits.replaces(words[at].at))
            draft.edits.replace(words[at].spelling(), "int");
    return text + dispatchFunctions(stem, stems, kinds);
}

} // namespace

std::string portReads(const ShaderJob& job, const Meanings& meanings, ReadWriter& reads, ShaderDraft& draft) {
    const std::vector<glsl::Token>& words = job.shader.words;
    // Text that passes share must be the same in each, whatever picture it reads there.
    const std::vector<Span> included =
        job.effect.passes.size() > 1 && !job.pass.origin ? includedStretches(job.shader.text) : std::vector<Span>();
    const auto isShared = [&](std::size_t offset) {
        return job.isShared || anyOf(included, [&](Span span) { return span.begin <= offset && offset < span.end; });
    };
    const auto modernise = [&](const ReadCall& call) {
        if (!call.modernName.empty())
            draft.edits.replace(words[call.word].spelling(), *draft.introduced.emplace(call.modernName).first);
    };

    HandedOn handedOn;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (meanings[at] == Meaning::Picture)
            handedOn.mentions.push_back(at);
        if (meanings[at] != Meaning::Read)
            continue;
        const ReadCall call = readAt(job.shader, meanings, at);
        if (!call.modernName.empty() && !words[at].is(call.modernName))
            draft.explain(words[at].text, "is " + quote(call.modernName));
        if (!call.namesPicture) {
            handedOn.calls.push_back(call);
            continue;
        }
        at += 2;
        const std::string_view picture = words[at].text;
        if (canUseSampler(call, job.accessTo(picture)) && !isShared(words[at].at)) {
            modernise(call);
            draft.edits.replace(words[at].spelling(), reads.samplerOf(picture));
        } else {
            const std::size_t secondArgument = job.shader.text.find_first_not_of(' ', words[at + 1].spelling().end);
            draft.edits.replace({words[call.word].at, secondArgument},
                                reads.functionOf(picture, call.read, call.asksForLevel) + '(');
        }
    }

    const bool staySamplers = allOf(handedOn.mentions, [&](std::size_t at) {
        const PictureAccess& access = job.accessTo(words[at].text);
        return access.isPlain() && !job.shader.roleOf(at).isOwn &&
               allOf(handedOn.calls, [&](const ReadCall& call) { return canUseSampler(call, access); });
    });
    if (!staySamplers)
        return portAsNumbers(job, handedOn, reads, draft);
    for (const std::size_t at : handedOn.mentions)
        draft.edits.replace(words[at].spelling(), reads.samplerOf(words[at].text));
    std::ranges::for_each(handedOn.calls, modernise);
    return "";
}

} // namespace vpfx::port
