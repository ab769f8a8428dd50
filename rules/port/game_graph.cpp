#include "rules/port/game_graph.hpp"

#include "core/glsl/lexer.hpp"
#include "core/json/writer.hpp"
#include "core/runtime/hosts.hpp"
#include "rules/port/pass_inputs.hpp"

namespace vpfx::rules {

namespace {

struct Inexpressible {
    std::string why;
};

std::string textAt(const Node& object, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        if (const Node* found = object.string(key))
            return found->text;
    return "";
}

std::span<const Node> listAt(const Node& object, std::string_view key) {
    const Node* list = object.find(key);
    return list ? std::span(list->children) : std::span<const Node>();
}

std::string_view withoutSpace(std::string_view id) {
    return id.substr(id.find(':') + 1);
}

class Converter {
public:
    Converter(const Pack& pack, const Limits& limits, GameGraph& result)
        : pack_(pack), limits_(limits), result_(result), id_(pack.id ? pack.id->text : "my_pack") {}

    void run(const Node& root) {
        for (const Node& target : listAt(root, "targets"))
            if (target.find("width") || target.find("height"))
                throw Inexpressible{"a target has a fixed size, and VPFX's are shares of the screen"};
        const std::span<const Node> passes = listAt(root, "passes");
        for (const Node& pass : passes)
            lastToScreen_ = withoutSpace(textAt(pass, {"outtarget", "output"})) == "main" ? &pass : lastToScreen_;
        json::Value list = json::Value::array();
        for (const Node& pass : passes)
            list.push(convert(pass));
        const std::string text = json::Value{{"targets", targets_}, {"passes", list}}.dump();
        result_.edits = needCapabilities(pack_, capabilities_);
        result_.edits.push_back({root.place(), replaceAll(trim(text), "\n", root.file->lineEnd())});
    }

private:
    /// The name in the graph of a new shader.
    std::string addShader(std::string path, std::string_view extension, const std::string& text) {
        const auto fileName = [&] { return fmt::format("shaders/{}{}", path, extension); };
        for (;; path += "_2") {
            const NewFile* made =
                findIf(result_.newFiles, [&](const NewFile& file) { return file.name == fileName(); });
            if (!made && !pack_.archive.find(fileName()))
                made = &result_.newFiles.emplace_back(NewFile{fileName(), text});
            if (made && made->text == text)
                return id_ + ':' + path;
        }
    }

    [[nodiscard]] const Entry* findFile(std::string_view id, std::string_view extension) const {
        for (const std::string_view name : {withoutSpace(id), baseName(withoutSpace(id))})
            for (const auto& [path, entry] : pack_.archive.entries)
                if (path.ends_with(fmt::format("/{}{}", name, extension)) && &entry != pack_.graphFile)
                    return &entry;
        return nullptr;
    }

    /// The text, with each uniform that the list gives values made a constant.
    static std::string withValues(std::string text, std::span<const Node> uniforms) {
        for (const Node& uniform : uniforms) {
            const std::string name = textAt(uniform, {"name"});
            std::vector<std::string> numbers;
            for (const Node& value : listAt(uniform, "values"))
                numbers.push_back(fmt::format("{}", value.number));
            const std::vector<glsl::Token> words = glsl::tokenize(text);
            for (std::size_t at = 0; at + 3 < words.size() && !numbers.empty() && !hostName(name); ++at) {
                if (words[at].is("uniform") && words[at + 2].is(name) && words[at + 3].is(";")) {
                    text.replace(
                        words[at].at, words[at + 3].at - words[at].at,
                        fmt::format("const {0} {1} = {0}({2})", words[at + 1].text, name, join(numbers, ", ")));
                    break;
                }
            }
        }
        return text;
    }

    std::string fragmentOf(const Node& pass, const std::string& sampler) {
        const std::string name = textAt(pass, {"fragment_shader", "program", "name"});
        const Entry* program = pass.find("fragment_shader") ? nullptr : findFile(name, ".json");
        const json::Document described = program ? json::parse(*program->source, limits_) : json::Document();
        const std::string fragment = described.object() ? textAt(*described.object(), {"fragment"}) : "";
        const Entry* file = findFile(fragment.empty() ? name : fragment, ".fsh");
        if (!file && baseName(withoutSpace(name)) == "blit")
            return addShader("post/blit", ".fsh",
                             fmt::format("#version 150\nuniform sampler2D {0}Sampler;\nin vec2 texCoord;\nout vec4 "
                                         "result;\nvoid main() {{\n    result = texture({0}Sampler, texCoord);\n}}\n",
                                         sampler));
        if (!file)
            throw Inexpressible{
                fmt::format("the shader {} is not in the pack, and a pack cannot use the game's own", quote(name))};
        std::string text = withValues(std::string(file->text()), listAt(pass, "uniforms"));
        if (described.object())
            text = withValues(text, listAt(*described.object(), "uniforms"));
        constexpr std::string_view folder = "shaders/";
        const std::string stem = file->name().substr(0, file->name().size() - 4);
        const bool isInPlace = stem.starts_with(folder) && isResourcePath(stem);
        if (isInPlace && text == file->text())
            return id_ + ':' + stem.substr(folder.size());
        return addShader(isInPlace ? stem.substr(folder.size()) : "post/" + asResourcePath(baseName(stem)), ".fsh",
                         text);
    }

    json::Value inputOf(std::string sampler, std::string target, bool depth) {
        if (target.ends_with(":depth")) {
            target.resize(target.size() - 6);
            depth = true;
        }
        const std::string name(withoutSpace(target));
        if (sampler.ends_with(samplerSuffix) && result_.isOld)
            sampler.resize(sampler.size() - samplerSuffix.size());
        if (depth && name == "main") {
            capabilities_.emplace("scene_depth");
            return {{"sampler_name", sampler}, {"target", "vulkanpostfx:scene_depth"}, {"use_depth_buffer", true}};
        }
        if (depth || (name != "main" && !latest_.contains(name)))
            throw Inexpressible{target.empty()
                                    ? "an input is a texture of the game's; put it in the pack, and name it under "
                                      "`textures` in pack.json"
                                    : fmt::format("a pass reads {}, which no earlier pass writes; VPFX has no earlier "
                                                  "frames, and of the game's targets only the main one",
                                                  quote(target))};
        capabilities_.emplace("scene_color");
        return {{"sampler_name", sampler},
                {"target", latest_.contains(name) ? latest_[name] : std::string(sceneColorTarget)}};
    }

    json::Value convert(const Node& pass) {
        json::Value inputs = json::Value::array();
        if (pass.find("intarget"))
            inputs.push(inputOf("Diffuse", textAt(pass, {"intarget"}), false));
        for (const Node& input : listAt(pass, "auxtargets"))
            inputs.push(inputOf(textAt(input, {"name"}), textAt(input, {"id"}), false));
        for (const Node& input : listAt(pass, "inputs"))
            inputs.push(
                inputOf(textAt(input, {"sampler_name"}), textAt(input, {"target"}), input.isTrue("use_depth_buffer")));
        const std::string fragment = fragmentOf(
            pass, listAt(pass, "inputs").empty() ? "Diffuse" : textAt(listAt(pass, "inputs")[0], {"sampler_name"}));

        // In VPFX a pass cannot read what an earlier one drew on the screen, so only the last draws there.
        const std::string written(withoutSpace(textAt(pass, {"outtarget", "output"})));
        std::string output(mainTarget);
        if (&pass != lastToScreen_) {
            output = fmt::format("{}:{}", id_,
                                 written == "main" ? fmt::format("screen_{}", count_ + 1) : asResourcePath(written));
            if (declared_.insert(output).second)
                targets_.set(output, json::Value::object());
            capabilities_.emplace("custom_targets");
            latest_[written] = output;
        }
        const std::string vertex =
            addShader("post/fullscreen", ".vsh",
                      "#version 150\nout vec2 texCoord;\nvoid main() {\n    texCoord = vec2(gl_VertexID & 1, "
                      "gl_VertexID >> 1) * 2.0;\n    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);\n}\n");
        json::Value converted{{"id", fmt::format("{}_{}", baseName(withoutSpace(fragment)), ++count_)},
                              {"vertex_shader", vertex},
                              {"fragment_shader", fragment},
                              {"inputs", inputs},
                              {"output", output}};
        if (const Node* blocks = pass.find("uniforms", Type::Object); blocks && !fragment.ends_with("/blit"))
            converted.set("uniforms", copyOf(*blocks));
        return converted;
    }

    static json::Value copyOf(const Node& node) {
        json::Value value = node.is(Type::Object)    ? json::Value::object()
                            : node.is(Type::Array)   ? json::Value::array()
                            : node.is(Type::String)  ? json::Value(node.text)
                            : node.is(Type::Boolean) ? json::Value(node.boolean)
                                                     : json::Value(node.number);
        for (const Node& child : node.children)
            node.is(Type::Object) ? value.set(child.key, copyOf(child)) : value.push(copyOf(child));
        return value;
    }

    const Pack& pack_;
    const Limits& limits_;
    GameGraph& result_;
    std::string id_;
    json::Value targets_ = json::Value::object();
    std::set<std::string> declared_;
    std::set<std::string> capabilities_;
    std::map<std::string, std::string> latest_; ///< Where each of the game's targets now is.
    const Node* lastToScreen_ = nullptr;
    std::size_t count_ = 0;
};

} // namespace

std::optional<GameGraph> gameGraphOf(const Pack& pack, const Limits& limits) {
    const Node* root = pack.graphJson.object();
    const std::span<const Node> passes = root ? listAt(*root, "passes") : std::span<const Node>();
    const auto signOf = [&](const Node& pass) -> const Node* {
        if (const Node* sign = pass.find("intarget") ? pass.find("intarget") : pass.find("program");
            sign && !pass.find("fragment_shader"))
            return sign;
        const Node* vertex = pass.string("vertex_shader");
        const bool isGames =
            vertex && (vertex->text.starts_with("minecraft:core/") || vertex->text.starts_with("minecraft:post/"));
        return isGames && !pack.archive.find(fmt::format("shaders/{}.vsh", withoutSpace(vertex->text))) ? vertex
                                                                                                        : nullptr;
    };
    if (passes.empty() || passes.size() > limits.passes || !allOf(passes, signOf))
        return std::nullopt;
    GameGraph result{signOf(passes[0])->keyPlace(), passes[0].find("intarget") != nullptr};
    try {
        Converter(pack, limits, result).run(*root);
    } catch (const Inexpressible& obstacle) {
        result.obstacle = obstacle.why;
    }
    return result;
}

} // namespace vpfx::rules
