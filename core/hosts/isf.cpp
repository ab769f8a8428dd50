#include "core/hosts/credits.hpp"
#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/formula.hpp"
#include "core/hosts/frame_counter.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/isf_sizes.hpp"
#include "core/hosts/readers.hpp"
#include "core/hosts/sloppy_json.hpp"
#include "core/port/conditions.hpp"
#include "core/port/text_edits.hpp"
#include "core/port/value_lists.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// With ISF's own functions and its first version's names written as plain GLSL.
std::string withoutIsfFunctions(std::string_view text) {
    const std::vector<glsl::Token> words = glsl::tokenize(text);
    TextEdits edits(text);
    for (std::size_t at = 0; at < words.size(); ++at) {
        const glsl::Token& word = words[at];
        const std::optional<Bracketed> call =
            bracketedAt(words, word.text.starts_with("IMG_") || word.text.ends_with("_vertShaderInit") ? at + 1 : npos);
        if (word.is("vv_FragNormCoord"))
            edits.replace(word.spelling(), "isf_FragNormCoord");
        if (!call)
            continue;
        const Span closing = words[call->closing].spelling();
        if (word.text.ends_with("_vertShaderInit")) {
            edits.replace({word.at, closing.end},
                          "gl_Position = ftransform(), isf_FragNormCoord = gl_MultiTexCoord0.xy");
        } else if (word.is("IMG_SIZE")) {
            edits.replace(word.spelling(), "vec2(textureSize2D");
            edits.replace(closing, ", 0))");
        } else if (word.is("IMG_THIS_PIXEL") || word.is("IMG_THIS_NORM_PIXEL")) {
            edits.replace(word.spelling(), "texture2D");
            edits.replace(closing, ", isf_FragNormCoord)");
        } else if (word.is("IMG_NORM_PIXEL") || word.is("IMG_PIXEL")) {
            edits.replace(word.spelling(), word.is("IMG_PIXEL") ? "texture2DRect" : "texture2D");
        }
    }
    return withLinesAtTop(edits.result(), "varying vec2 isf_FragNormCoord;\n");
}

/// A point is then a place on the screen, in pixels.
bool isDividedByScreenSize(std::span<const glsl::Token> words, std::string_view name) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::size_t next = at + (textAt(words, at + 1) == "." ? 3 : 1);
        if (words[at].is(name) && textAt(words, next) == "/" && textAt(words, next + 1) == "RENDERSIZE")
            return true;
    }
    return false;
}

/// `usualHighest` is for an input that has no `MAX`.
Parameter::Component componentOf(const json::Node& input, std::size_t at, bool isWhole, double usualHighest) {
    const auto number = [&](std::string_view key) {
        const std::vector<double> numbers = numbersAt(input, key);
        return at < numbers.size() ? std::optional(numbers[at]) : std::nullopt;
    };
    const std::vector<double> listed = numbersAt(input, "VALUES");
    const double value =
        number("DEFAULT").value_or(listed.empty() ? std::max(0.0, number("MIN").value_or(0)) : listed[0]);
    if (isWhole && !listed.empty())
        return {value, listed, true};
    const double highest = value > usualHighest ? 2 * value : usualHighest;
    return rangeAround(value, number("MIN").value_or(std::min(0.0, 2 * value)), number("MAX").value_or(highest),
                       isWhole ? 1 : 0);
}

std::string labelOf(const json::Node& input) {
    std::vector<std::string> meanings;
    const std::vector<double> values = numbersAt(input, "VALUES");
    const std::vector<const json::Node*> labels = itemsAt(input, "LABELS");
    for (std::size_t at = 0; at < std::min(values.size(), labels.size()); ++at)
        if (leadingNumber(labels[at]->text) != values[at] && !labels[at]->text.empty())
            meanings.push_back(fmt::format("{:g} {}", values[at], labels[at]->text));
    const std::string label = stringAt(input, {"LABEL"});
    return label + (label.empty() || meanings.empty() ? "" : ": ") + join(meanings, ", ");
}

class IsfReader {
public:
    IsfReader(Collection& files, const std::string& path, const VpfxProfile& profile) : files_(files), path_(path) {
        effect_.values = valuesOf({Host::Isf, Host::OldGlsl}, profile);
        effect_.values["isf_FragCoord"] = {"floor(gl_FragCoord.xy)", vec2Type};
    }

    Effect run() && {
        std::string text = files_.bundled(path_, "");
        const std::optional<Span> comment = isfHeaderIn(text);
        if (!comment)
            throw Failure("{} has no ISF header. It must begin with a `/* */` comment that holds its JSON",
                          quote(path_));
        const auto linesBefore =
            static_cast<std::size_t>(std::ranges::count(std::string_view(text).substr(0, comment->begin), '\n'));
        const SloppyJson header(
            path_, std::string(linesBefore, '\n').append(Span{comment->begin + 2, comment->end - 2}.of(text)),
            files_.limits);
        const json::Node& root = header.root();
        text.erase(comment->begin, comment->size());

        effect_.credits = {.author = stringAt(root, {"CREDIT"}),
                           .description = stringAt(root, {"DESCRIPTION"}),
                           .licence = stringAt(root, {"LICENSE"})};
        addCreditsIn(text, effect_.credits);
        checkKeys(root);
        readInputs(root, glsl::tokenize(text));
        readImported(root);
        readPasses(root, text);
        return std::move(effect_);
    }

private:
    void checkKeys(const json::Node& object, WordList list) {
        for (const json::Node& member : object.children)
            if (object.is(json::Type::Object))
                listIfLost(list, upper(member.key), member.text, baseName(path_), effect_);
    }

    void checkKeys(const json::Node& root) {
        checkKeys(root, WordList::IsfHeader);
        for (const auto& [key, list] : {std::pair("INPUTS", WordList::IsfInput),
                                        {"PASSES", WordList::IsfPass},
                                        {"PERSISTENT_BUFFERS", WordList::IsfPass},
                                        {"IMPORTED", WordList::IsfImage}})
            for (const json::Node* item : itemsAt(root, key))
                checkKeys(*item, list);
        if (const std::string version = stringAt(root, {"ISFVSN"}); leadingNumber(version) >= 3)
            effect_.addGap(fmt::format("it is written for version {} of ISF, and was read as version 2. Compare the "
                                       "picture with the original's",
                                       quote(version)));
    }

    void addPicture(const std::string& name, Picture picture) {
        pictures_[name] = std::move(picture);
        effect_.values['_' + name + "_flip"] = {"false", boolType};
        effect_.values['_' + name + "_imgRect"] = {"vec4(0.0, 0.0, vpfx_ViewSize)", vec4Type};
        effect_.values['_' + name + "_imgSize"] = {"vpfx_ViewSize", vec2Type};
    }

    void readInputs(const json::Node& root, std::span<const glsl::Token> words) {
        const std::vector<const json::Node*> inputs = itemsAt(root, "INPUTS");
        if (inputs.size() + itemsAt(root, "IMPORTED").size() + itemsAt(root, "PERSISTENT_BUFFERS").size() >
            mostDeclared)
            throw Failure("{} has more than {} inputs, which is more than is imported. Take some out", quote(path_),
                          mostDeclared);
        bool hasScene =
            anyOf(inputs, [](const json::Node* input) { return stringAt(*input, {"NAME"}) == "inputImage"; });
        const std::map<std::string_view, glsl::Type> types{
            {"float", floatType}, {"long", intType}, {"bool", boolType}, {"point2d", vec2Type}, {"color", vec4Type}};
        for (const json::Node* input : inputs) {
            const std::string name = stringAt(*input, {"NAME"});
            const std::string type = lower(stringAt(*input, {"TYPE"}));
            if (!isIdentifier(name))
                throw Failure("{} has an input called {}, which is no name in GLSL. Rename it", quote(path_),
                              quote(name));
            if (const auto known = types.find(type); known != types.end()) {
                Parameter& parameter = effect_.parameters.emplace_back(
                    Parameter{name, known->second, labelOf(*input), {}, type == "color" ? "rgba" : "xy"});
                constexpr std::array usualScreen{1920.0, 1080.0};
                const bool isInPixels = type == "point2d" && isDividedByScreenSize(words, name);
                for (std::size_t at = 0; at < known->second.rows; ++at)
                    parameter.components.push_back(
                        componentOf(*input, at, type == "long", isInPixels ? usualScreen.at(at) : 1));
            } else if (type == "event") {
                effect_.values[name] = {"false", boolType};
            } else if (type == "image" && (name == "inputImage" || !std::exchange(hasScene, true))) {
                addPicture(name, {});
            } else if (type == "image") {
                addPicture(name, {.gap = fmt::format(
                                      "{} is a second picture, and the game has only the scene, which stands in. "
                                      "Give that input a texture in the graph",
                                      quote(name))});
            } else {
                addPicture(name, Picture::flat("vec4(0.0)",
                                               fmt::format("{} is an input of the type {}, which VPFX lacks. It is 0",
                                                           quote(name), quote(type))));
            }
        }
    }

    void readImported(const json::Node& root) {
        for (const json::Node* image : itemsAt(root, "IMPORTED")) {
            const std::string name = image->key.empty() ? stringAt(*image, {"NAME"}) : image->key;
            if (const json::Node* paths = memberAt(*image, "PATH"); paths && paths->is(json::Type::Array))
                throw Failure("{} is a cube map, which VPFX lacks. Rewrite the shader to read one flat picture",
                              quote(name));
            pictures_[name] = {Picture::Texture, effect_.textures.size(), {.isFlipped = true}};
            effect_.textures.push_back(files_.pictureAt(files_.follow(path_, stringAt(*image, {"PATH"}))));
        }
    }

    Side sideOf(const json::Node& buffer, Axis axis, EffectPass& pass) {
        const std::string text = stringAt(buffer, {axis == Axis::Width ? "WIDTH" : "HEIGHT"});
        const std::optional<IsfSide> found = text.empty() ? IsfSide() : isfSideOf(text, axis, effect_);
        if (!found)
            throw Failure("the size {} in {} cannot be worked out. Write it like `$WIDTH/2`", quote(text),
                          quote(path_));
        if (!found->gap.empty())
            pass.gaps.push_back(found->gap);
        return found->side;
    }

    ShaderText shaderOf(std::string_view text, Stage stage) const {
        KnownMacros macros = macrosOfOpenGl(text);
        macros["__VERSION__"] = "120";
        return {shaderNameFor(path_, stage), withoutIsfFunctions(settle(text, macros, files_.limits))};
    }

    void readPasses(const json::Node& root, std::string_view text) {
        EffectPass common{.host = Host::Isf,
                          .fragment = shaderOf(text, Stage::Fragment),
                          .mayGiveOtherVaryings = false,
                          .varyings = {{"isf_FragNormCoord", {Expression::PixelPlace, vec2Type}}}};
        if (const std::optional<std::string> vertex = vertexShaderBeside(files_, path_))
            common.vertex = shaderOf(files_.bundled(*vertex, ""), Stage::Vertex);
        const json::Node onlyPass;
        std::vector<const json::Node*> passes = itemsAt(root, "PASSES");
        if (passes.empty())
            passes.push_back(&onlyPass);
        constexpr std::size_t mostPasses = 128;
        if (passes.size() > mostPasses)
            throw Failure("{} has more than {} passes, which is more than is imported. Take some out", quote(path_),
                          mostPasses);
        if (passes.size() * text.size() > files_.limits.allShadersMegabytes * megabyte)
            refuseAt(&Limits::allShadersMegabytes, "the filter's passes are too large together", files_.limits);

        // ISF's first version lists the buffers that last, with their sizes, apart from the passes.
        std::map<std::string, const json::Node*> lasting;
        for (const json::Node* buffer : itemsAt(root, "PERSISTENT_BUFFERS"))
            lasting[buffer->key.empty() ? buffer->text : buffer->key] = buffer;
        for (const json::Node* pass : passes) {
            const std::string target = stringAt(*pass, {"TARGET"});
            if (flagAt(*pass, "PERSISTENT"))
                lasting.emplace(target, pass);
            pictures_.emplace(target, Picture::flat("vec4(0.0)"));
        }
        for (const auto& [name, buffer] : lasting) {
            const auto isFloat = [&target = name](const json::Node* pass) {
                return stringAt(*pass, {"TARGET"}) == target && flagAt(*pass, "FLOAT");
            };
            pictures_[name] = Picture::earlier(
                name, flagAt(*buffer, "FLOAT") || anyOf(passes, isFloat) ? wideKeptFormatGap(name) : "");
        }
        if (!lasting.empty())
            common = addFrameCounter(effect_, "FRAMEINDEX", std::move(common));

        for (std::size_t number = 0; number < passes.size(); ++number) {
            const json::Node& described = *passes[number];
            const std::string target = stringAt(described, {"TARGET"});
            const json::Node& buffer =
                lasting.contains(target) && !memberAt(described, "WIDTH") ? *lasting[target] : described;
            const std::size_t index = effect_.passes.size();
            EffectPass& pass = effect_.passes.emplace_back(common);
            pass.name = target.empty() || passes.size() == 1 ? stemOf(path_) : target;
            pass.pictures.insert(pictures_.begin(), pictures_.end());
            pass.values["PASSINDEX"] = {
                .code = std::to_string(number), .type = intType, .kind = Value::FixedForPass, .number = number};
            if (target.empty())
                continue;
            pass.size = {sideOf(buffer, Axis::Width, pass), sideOf(buffer, Axis::Height, pass)};
            std::string gap = flagAt(described, "FLOAT") ? wideFormatGap(target) : "";
            if (lasting.contains(target))
                gap = pictures_[target].gap;
            pictures_[target] = {Picture::Drawn, index, {}, gap};
            effect_.lastWriters[target] = index;
        }
        if (effect_.passes.back().size != Dimensions())
            effect_.passes.push_back(copyOf(Picture::drawnBy(effect_.passes.size() - 1), "show"));
    }

    Collection& files_;
    const std::string& path_;
    std::map<std::string, Picture, std::less<>> pictures_;
    Effect effect_;
};

} // namespace

Effect readIsf(Collection& files, const std::string& path, const VpfxProfile& profile) {
    return IsfReader(files, path, profile).run();
}

} // namespace vpfx::port
