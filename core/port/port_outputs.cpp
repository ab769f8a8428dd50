#include "core/port/shader_porter.hpp"

#include <charconv>

namespace vpfx::port {

namespace {

constexpr int mostOutputs = 16;

std::optional<int> wholeNumberIn(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace

void ShaderPorter::portOutputs() {
    std::vector<std::pair<int, const Declaration::Variable*>> declared;
    for (const Declaration& declaration : shader_.declarations) {
        for (const Declaration::Variable& variable : declaration.variables) {
            const std::string_view name = variable.name.text;
            if (declaration.storage != Declaration::Out ||
                anyOf(declared, [&](const auto& known) { return known.second->name.text == name; }))
                continue;
            const std::optional<int> byName =
                name.starts_with("outColor") ? wholeNumberIn(name.substr(8)) : std::nullopt;
            const bool isFirst = &variable == declaration.variables.data();
            declared.emplace_back(
                (isFirst && declaration.location ? declaration.location : byName).value_or(std::ssize(declared)),
                &variable);
        }
    }
    int listLength = 0;
    std::vector<Span> listUses;
    for (std::size_t at = 0; at < words_.size(); ++at) {
        const std::optional<Bracketed> index =
            words_[at].is("gl_FragData") ? bracketedAt(words_, at + 1) : std::nullopt;
        if (!index)
            continue;
        const std::optional<int> number = index->closing == at + 3 ? wholeNumberIn(words_[at + 2].text) : std::nullopt;
        listLength = std::max(listLength, std::clamp(number.value_or(mostOutputs), 0, mostOutputs - 1) + 1);
        listUses.push_back(stretchOf(words_, {at, index->closing + 1}));
    }
    const bool hasSeveral = listLength > 1 || job_.pass.output != "0" || (declared.size() > 1 && isWhole_) ||
                            (declared.size() == 1 && !declared[0].second->brackets.empty());
    const bool usesBuiltIn = listLength > 0 || shader_.spells("gl_FragColor");
    if (!hasSeveral && !declared.empty()) {
        output_ = declared[0].second->name.text;
        outputType_ = shader_.typeOf(*declared[0].second);
    } else if (usesBuiltIn || isWhole_ || hasSeveral) {
        output_ = fresh("result");
    }
    if (isWhole_ || hasSeveral || (usesBuiltIn && declared.empty())) {
        for (const Declaration& declaration : shader_.declarations)
            if (declaration.storage == Declaration::Out)
                edits_.remove(declaration.whole);
        output_ = foreignNames_[output_] = freeNameFor(output_, job_.profile);
        outputLines_.push_back(fmt::format("out {};", declarationText(outputType_, output_)));
    }
    if (usesBuiltIn)
        explain(listLength > 0 ? "gl_FragData" : "gl_FragColor",
                fmt::format("is an `out vec4` of your own, such as `{}`", output_));
    if (hasSeveral)
        return portSeveralOutputs(declared, listLength);
    foreignNames_["gl_FragColor"] = output_;
    for (const Span use : listUses)
        edits_.replace(use, output_);
}

/// They become plain variables, and the new `main` stores one of them.
void ShaderPorter::portSeveralOutputs(const std::vector<std::pair<int, const Declaration::Variable*>>& declared,
                                      int listLength) {
    const auto declare = [&](int first, const glsl::Type& type, const std::string& name) {
        outputLines_.push_back(fmt::format("{} = {};", declarationText(type, name), filledWith(false, type)));
        for (int at = 0; at < std::clamp(type.length, 1, mostOutputs); ++at)
            severalOutputs_[first + at] = converted(type.length > 0 ? fmt::format("{}[{}]", name, at) : name,
                                                    {type.base, type.rows}, typeCalled("vec4"));
    };
    for (const auto& [number, variable] : declared)
        declare(std::clamp(number, 0, mostOutputs), shader_.typeOf(*variable),
                foreignNames_[std::string(variable->name.text)] = freeNameFor(variable->name.text, job_.profile));
    if (listLength == 0 && !shader_.spells("gl_FragColor"))
        return;
    const std::string list = foreignNames_["gl_FragData"] = fresh("fragData");
    foreignNames_["gl_FragColor"] = list + "[0]";
    declare(0, {glsl::Type::Float, 4, 1, std::max(listLength, 1)}, list);
    // `gl_FragColor` goes to every buffer.
    for (int number = 1; number < mostOutputs && listLength == 0; ++number)
        severalOutputs_[number] = list + "[0]";
}

void ShaderPorter::portDiscards() {
    if (!isWhole_ || job_.pass.discarded == Discarded::AsInVpfx)
        return;
    for (const glsl::Token& word : words_) {
        if (!word.is("discard"))
            continue;
        if (discarded_.empty()) {
            discarded_ = fresh("isDiscarded");
            const std::string_view gap = job_.pass.discarded == Discarded::Unknown
                                             ? "`discard` leaves a pixel black here, where the host keeps whatever its "
                                               "buffer held. Write the colour that you want there"
                                             : "";
            outputLines_.push_back(fmt::format("bool {} = false;{}", discarded_, notes_.mark(gap)));
        }
        edits_.replace(word.spelling(), discarded_ + " = true");
    }
}

std::string ShaderPorter::renameMain() {
    return ownNames_["main"] = fresh(job_.stage == Stage::Vertex ? "atCorner" : "shade");
}

std::vector<std::string> ShaderPorter::storingLines() {
    const EffectPass& pass = job_.pass;
    const auto outputAt = [&](int number) {
        const auto found = severalOutputs_.find(number);
        return found == severalOutputs_.end() ? "vec4(0.0)" : found->second;
    };
    std::vector<std::string> lines;
    if (const std::optional<int> number = wholeNumberIn(pass.output); number && !severalOutputs_.empty()) {
        lines.push_back(fmt::format("{} = {};", output_, outputAt(*number)));
    } else if (!number) {
        std::vector<std::string> all;
        for (int at = 0; at <= (severalOutputs_.empty() ? 0 : severalOutputs_.rbegin()->first); ++at)
            all.push_back(outputAt(at));
        PictureUse& unchanged = useOfPicture(pass.unchanged);
        unchanged.reads.insert(Read::Sample);
        lines = {fmt::format("#if {0} >= 0 && {0} < {1}", pass.output, all.size()),
                 fmt::format("{} = vec4[]({})[{}];", output_, join(all, ", "), pass.output), "#else",
                 fmt::format("{} = {}({});", output_, functionFor(Read::Sample, unchanged.stem), expand("@at")),
                 "#endif"};
    }
    if (outputType_.rows == 4 && pass.storage.blendsOverNothing)
        lines.push_back(
            fmt::format("{0} = clamp({0}, 0.0, 1.0) * clamp({0}.a, 0.0, 1.0); // blended over nothing", output_));
    if (outputType_.rows == 4 && pass.storage.channels < 4)
        lines.push_back(fmt::format("{}.{}; // its buffer has no more channels", output_,
                                    std::array{"gba = vec3(0.0, 0.0, 1.0)", "ba = vec2(0.0, 1.0)", "a = 1.0"}.at(
                                        static_cast<std::size_t>(pass.storage.channels - 1))));
    if (outputType_.rows >= 3 && pass.storage.isSrgb) {
        const std::string linear = fresh("linear");
        lines.push_back(fmt::format("vec3 {} = clamp({}.rgb, 0.0, 1.0); // stored as sRGB", linear, output_));
        lines.push_back(
            fmt::format("{0}.rgb = mix(12.92 * {1}, 1.055 * pow({1}, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, {1}));",
                        output_, linear));
    }
    if (const std::string& place = job_.varyings.onQuad; !place.empty()) {
        const std::string_view gap = pass.discarded == Discarded::Cleared
                                         ? ""
                                         : "the vertex shader moves its quad. Any pixel beside that is black here, "
                                           "where the host keeps whatever was there";
        lines.push_back(fmt::format("if ({0} != clamp({0}, 0.0, 1.0)) {1} = {2};{3}", place, output_,
                                    filledWith(false, outputType_), notes_.mark(gap)));
    }
    if (!discarded_.empty())
        lines.push_back(fmt::format("if ({}) {} = {};", discarded_, output_, filledWith(false, outputType_)));
    return lines;
}

std::string ShaderPorter::fragmentMain() {
    std::vector<std::string> lines = pieceCopies();
    const std::vector<std::string> storing = storingLines();
    // Another pass with this text may need a new `main` for a list, and the text must be the same in both.
    const bool mayCopyPieces =
        job_.isShared && anyOf(job_.varyings.ported, [](const PortedVarying& one) { return !one.type.isPlain(); });
    if (shader_.startsAt("mainImage")) {
        explain("mainImage", "is called from a new `main`");
        const std::string colour = fresh("shade");
        const std::string pixel = fresh("pixel");
        lines.push_back(fmt::format("vec4 {} = vec4(0.0);", colour));
        lines.push_back(fmt::format("vec2 {} = gl_FragCoord.xy;", pixel));
        lines.push_back(fmt::format("mainImage({}, {});", colour, pixel));
        lines.push_back(fmt::format("{} = {};", output_, converted(colour, typeCalled("vec4"), outputType_)));
    } else if (lines.empty() && storing.empty() && !mayCopyPieces) {
        return "";
    } else {
        lines.push_back(renameMain() + "();");
    }
    lines.insert(lines.end(), storing.begin(), storing.end());
    return mainWith(lines);
}

} // namespace vpfx::port
