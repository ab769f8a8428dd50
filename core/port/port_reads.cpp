#include "core/port/shader_porter.hpp"

namespace vpfx::port {

namespace {

/// Whether a level, or a bias, is written as one that gives the sharpest mipmap.
bool isSharpest(std::span<const glsl::Token> words, Span argument) {
    const bool isNegative = argument.size() == 2 && words[argument.begin].is("-");
    const glsl::Token& number = words[argument.end - 1];
    return number.kind == glsl::Token::Number &&
           (isNegative || (argument.size() == 1 && number.text.find_first_not_of("0.fF") == npos));
}

} // namespace

std::vector<ShaderPorter::ReadCall> ShaderPorter::findReads() const {
    std::vector<ReadCall> calls;
    for (std::size_t at = 0; at < words_.size(); ++at) {
        const ReadFunction* function = words_[at].kind == glsl::Token::Word ? readNamed(words_[at].text) : nullptr;
        const std::optional<Bracketed> call = function ? bracketedAt(words_, at + 1) : std::nullopt;
        // Without brackets it is the body of a macro, unless a sampler or a varying is called `texture`.
        if (!function || !isForeignName(at) || (!call && !shader_.undeclared().contains(words_[at].text)))
            continue;
        const std::vector<Span> arguments = call ? call->arguments : std::vector<Span>();
        const bool hasBias = function->read == Read::Sample && arguments.size() == 3;
        const Read read = hasBias ? Read::Level : function->read;
        const bool takesLevel = read == Read::Level || read == Read::LevelOffset || read == Read::Fetch;
        const bool asksForLevel =
            read == Read::Gradient || (takesLevel && arguments.size() >= 3 && !isSharpest(words_, arguments[2]));
        const bool namesPicture = arguments.size() > 1 && arguments[0].size() == 1 &&
                                  shader_.roleOf(at + 2).isForeign && !shader_.roleOf(at + 2).isOwn &&
                                  job_.readings.contains(words_[at + 2].text);
        calls.push_back({at, function, read, asksForLevel, namesPicture ? words_[at + 2].text : ""});
    }
    return calls;
}

ShaderPorter::PictureUse& ShaderPorter::useOfPicture(std::string_view name) {
    if (const auto known = pictures_.find(name); known != pictures_.end())
        return known->second;
    std::string stem = capitalised(name);
    if (stem.ends_with(samplerSuffix) && stem != samplerSuffix)
        stem.resize(stem.size() - samplerSuffix.size());
    const auto isSpelled = [&](Read read) { return shader_.spells(functionFor(read, stem)); };
    while (anyOf(std::array{Read::Sample, Read::Fetch, Read::Size, Read::Level}, isSpelled) ||
           !made_.insert(functionFor(Read::Sample, stem)).second)
        stem += '2';
    const PictureAccess& reading = job_.readings.find(name)->second;
    introduced_.insert(reading.sampler);
    if (!reading.picture.gap.empty())
        explain(name, "");
    else if (!reading.isPlain())
        explain(name, "is read by " + quote(functionFor(Read::Sample, stem)));
    else if (reading.sampler != name)
        explain(name, "is " + quote(reading.sampler));
    return pictures_[std::string(name)] = {.stem = stem, .needsSampler = !reading.sampler.empty()};
}

void ShaderPorter::portNamedRead(const ReadCall& call) {
    const PictureAccess& reading = job_.readings.find(call.picture)->second;
    PictureUse& use = useOfPicture(call.picture);
    const bool needsMipmaps = call.asksForLevel && reading.picture.sampling.mipmaps != Mipmaps::None;
    const std::size_t offset = words_[call.word].at;
    // Text that passes share must be the same in each, whatever picture it reads there.
    const bool isShared =
        job_.isShared || (job_.effect.passes.size() > 1 && !job_.pass.origin &&
                          anyOf(included_, [&](Span span) { return span.begin <= offset && offset < span.end; }));
    if (reading.isPlain() && !needsMipmaps && !isShared && !call.function->modernName.empty()) {
        edits_.replace(words_[call.word].spelling(), *introduced_.emplace(call.function->modernName).first);
        edits_.replace(words_[call.word + 2].spelling(), reading.sampler);
        return;
    }
    use.reads.insert(call.read);
    if (needsMipmaps) {
        use.asksForLevel = true;
        use.reads.insert(Read::Level);
    }
    const std::size_t afterComma = words_[call.word + 3].spelling().end;
    edits_.replace({offset, shader_.text.find_first_not_of(' ', afterComma)}, functionFor(call.read, use.stem) + '(');
}

/// A picture that goes through a parameter or a macro stays a sampler if all such are plain. Otherwise each becomes a
/// number, which every driver folds away.
void ShaderPorter::portHandedOn(const std::vector<ReadCall>& calls) {
    std::set<std::size_t> callWords;
    for (const ReadCall& call : calls)
        callWords.insert(call.word);
    std::vector<std::size_t> mentions;
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < words_.size(); ++at) {
        const std::string_view name = words_[at].text;
        if (!job_.readings.contains(name) || edits_.covers(words_[at].at) || !shader_.roleOf(at).isForeign ||
            callWords.contains(at) || (leftAlone_.contains(name) && isSamplerType(textAt(words_, at - 1))))
            continue;
        mentions.push_back(at);
        if (!has(names, name))
            names.push_back(name);
    }
    const bool asksForLevel = anyOf(calls, [](const ReadCall& call) { return call.asksForLevel; });
    const bool staySamplers =
        names.empty() ||
        (allOf(calls, [](const ReadCall& call) { return !call.function->modernName.empty(); }) &&
         allOf(names, [&](std::string_view name) {
             const PictureAccess& reading = job_.readings.find(name)->second;
             return reading.isPlain() && (!asksForLevel || reading.picture.sampling.mipmaps == Mipmaps::None);
         }));
    if (staySamplers) {
        for (const std::size_t at : mentions) {
            useOfPicture(words_[at].text);
            edits_.replace(words_[at].spelling(), job_.readings.find(words_[at].text)->second.sampler);
        }
        for (const ReadCall& call : calls)
            if (!call.function->modernName.empty())
                edits_.replace(words_[call.word].spelling(), *introduced_.emplace(call.function->modernName).first);
        return;
    }

    const std::string stem = fresh("readPicture").substr(functionFor(Read::Sample, "").size());
    std::set<Read> reads;
    for (const ReadCall& call : calls) {
        reads.insert(call.read);
        edits_.replace(words_[call.word].spelling(), functionFor(call.read, stem));
    }
    std::vector<std::string> stems;
    std::map<std::string_view, std::string> constants;
    dispatch_ = "// Pictures that are handed to a function or a macro go by a number.\n";
    for (const std::string_view name : names) {
        PictureUse& use = useOfPicture(name);
        use.reads.insert(reads.begin(), reads.end());
        use.asksForLevel = use.asksForLevel ||
                           (asksForLevel && job_.readings.find(name)->second.picture.sampling.mipmaps != Mipmaps::None);
        const bool isFree = !name.ends_with(samplerSuffix) && freeNameFor(name, job_.profile) == name;
        constants[name] = isFree ? std::string(name) : fresh("picture" + use.stem);
        dispatch_ += fmt::format("const int {} = {};\n", constants[name], stems.size());
        stems.push_back(use.stem);
    }
    dispatch_ += dispatchFunctions(stem, stems, reads);
    for (const std::size_t at : mentions)
        edits_.replace(words_[at].spelling(), constants[words_[at].text]);
    for (std::size_t at = 0; at < words_.size(); ++at)
        if (words_[at].is("sampler2D") && textAt(words_, at - 1) != "uniform")
            edits_.replace(words_[at].spelling(), "int");
}

void ShaderPorter::portReads() {
    std::vector<ReadCall> handedOn;
    for (const ReadCall& call : findReads()) {
        if (call.function->modernName != call.function->name && !call.function->modernName.empty())
            explain(call.function->name, "is " + quote(call.function->modernName));
        if (call.picture.empty())
            handedOn.push_back(call);
        else
            portNamedRead(call);
    }
    portHandedOn(handedOn);
}

std::string ShaderPorter::samplerDeclarations() {
    std::map<std::string, std::set<std::string>> marks;
    for (const auto& [name, use] : pictures_) {
        const PictureAccess& reading = job_.readings.find(name)->second;
        if (use.needsSampler && !leftAlone_.contains(reading.sampler))
            marks[reading.sampler].insert(notes_.mark(reading.picture.gap, shader_.useOf(name)));
    }
    std::string lines;
    for (const auto& [sampler, mark] : marks)
        lines += fmt::format("uniform sampler2D {};{}\n", sampler, join(mark, ""));
    return lines;
}

std::string ShaderPorter::readDefinitions() {
    std::vector<std::string> paragraphs;
    for (const auto& [name, use] : pictures_) {
        const PictureAccess& reading = job_.readings.find(name)->second;
        if (use.reads.empty())
            continue;
        std::optional<std::string> levelMark;
        if (reading.picture.sampling.mipmaps == Mipmaps::Always && (use.asksForLevel || reading.level > 0))
            levelMark = " // in place of mipmaps";
        else if (use.asksForLevel)
            levelMark = notes_.mark(mipmapGap(name), shader_.useOf(name));
        const bool isUnread = reading.sampler.empty() && shader_.useOf(name) == Liveness::None;
        const std::string mark = reading.sampler.empty() ? notes_.mark(reading.picture.gap, shader_.useOf(name)) : "";
        paragraphs.push_back(fmt::format("// {}: {}.\n{}", quote(name),
                                         isUnread ? "this pass never reads it" : describe(reading),
                                         mark.empty() ? "" : mark.substr(1) + '\n') +
                             readFunctions(use.stem, reading, use.reads, levelMark));
    }
    if (!dispatch_.empty())
        paragraphs.push_back(dispatch_);
    return join(paragraphs, "\n");
}

} // namespace vpfx::port
