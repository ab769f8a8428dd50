#include "core/formats/vpfx/keeping_pass.hpp"

#include "core/formats/vpfx/reader.hpp"
#include "core/formats/vpfx/starters.hpp"
#include "core/formats/vpfx/wiring.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

class KeepingPassAdder {
public:
    KeepingPassAdder(const VpfxPack& pack, const Target& target, const Pass& reader)
        : pack_(pack), target_(target), reader_(reader),
          name_(asResourcePath(baseName(target.id.text.substr(target.id.text.find(':') + 1)))) {}

    Fix add() && {
        fix_ = {.title = fmt::format("keep {} from the last frame, with a keeping pass", quote(target_.id.text)),
                .edits = makePersistent(pack_, target_),
                .safe = false,
                .unblocks = true};
        const std::string keep = shadersWith("keep", keepingVertexShader, keepingFragmentShader);
        const std::string scene = inputText(pack_, "In", {std::string(sceneColorTarget)}); // the game wants an input
        std::vector<std::string> passes{passText(passId("keep_"), keep, keep, {scene}, target_.id.text)};
        std::ranges::move(needCapabilities(pack_, {std::string(capabilityFor(ImageKind::SceneColor))}),
                          std::back_inserter(fix_.edits));
        if (reader_.output.text == target_.id.text)
            passes.push_back(copyForReader());
        fix_.edits.push_back(addElementsBefore(*pack_.jsonOf(reader_).node, passes));
        return std::move(fix_);
    }

private:
    [[nodiscard]] std::string passId(const std::string& prefix) const {
        return freeName(prefix + name_, [&](const std::string& id) {
            return anyOf(pack_.graph.passes, [&](const Pass& pass) { return pass.name() == id; });
        });
    }

    /// Gives their name in the graph. Files that have these texts already are used again.
    std::string shadersWith(const std::string& name, std::string_view vertex, std::string_view fragment) {
        const std::array texts{std::pair(Stage::Vertex, vertex), std::pair(Stage::Fragment, fragment)};
        const std::string folder(folderOf(reader_.shader(Stage::Fragment).path));
        const std::string path = freeName(folder + name, [&](const std::string& one) {
            return anyOf(texts, [&](const auto& text) {
                const Entry* file = pack_.archive.find(shaderFileAt(one, text.first));
                return file && replaceAll(file->text(), "\r\n", "\n") != text.second;
            });
        });
        for (const auto& [stage, text] : texts)
            if (!pack_.archive.find(shaderFileAt(path, stage)))
                fix_.newFiles.push_back({shaderFileAt(path, stage), std::string(text)});
        return pack_.id.text + ':' + path;
    }

    /// Gives the pass that makes the copy.
    std::string copyForReader() {
        const std::string copy = freeName(target_.id.text + "_before",
                                          [&](const std::string& id) { return pack_.graph.target(id) != nullptr; });
        fix_.edits.push_back(addMember(*pack_.targetList, {}, copy,
                                       target_.scale == 1 ? "{}" : fmt::format(R"({{"scale": {}}})", target_.scale)));
        for (const Input& input : reader_.inputs)
            if (input.target.text == target_.id.text)
                fix_.edits.push_back(setString(input.target.place, copy));
        const std::string shaders = shadersWith("copy", starterVertexShader(nullptr), copyingFragmentShader);
        return passText(passId("copy_"), shaders, shaders, {inputText(pack_, "In", {target_.id.text})}, copy);
    }

    const VpfxPack& pack_;
    const Target& target_;
    const Pass& reader_;
    const std::string name_;
    Fix fix_;
};

} // namespace

std::vector<Edit> makePersistent(const VpfxPack& pack, const Target& target) {
    const json::Node& node = *pack.jsonOf(target).node;
    if (!node.is(json::Type::Object))
        return {};
    std::set<const json::Node*> swapping;
    for (const json::Node& member : node.children)
        if ((member.key == "history" || member.key == "ping_pong") && node.isTrue(member.key))
            swapping.insert(&member);
    std::vector<Edit> edits;
    if (const json::Node* flag = node.find("persistent")) {
        if (!node.isTrue("persistent"))
            edits.push_back({flag->place(), "true"});
    } else if (swapping.empty()) {
        edits.push_back(addMember(node, fieldsOf(Shape::Target), "persistent", "true"));
    } else {
        edits.push_back(setString(swapping.extract(swapping.begin()).value()->keyPlace(), "persistent"));
    }
    std::ranges::move(removeChildren(node, swapping), std::back_inserter(edits));
    return edits;
}

const Pass* earlyReaderOf(const Graph& graph, const Target& target) {
    const auto writes = [&](const Pass& pass) { return pass.output.text == target.id.text; };
    const auto reads = [&](const Pass& pass) {
        return anyOf(pass.inputs, [&](const Input& input) { return input.target.text == target.id.text; });
    };
    const Pass* writer = findIf(graph.passes, writes);
    const Pass* reader = findIf(graph.passes, reads);
    return writer && reader && reader->index <= writer->index ? reader : nullptr;
}

std::optional<Fix> addKeepingPass(const VpfxPack& pack, const Target& target) {
    const Pass* reader = earlyReaderOf(pack.graph, target);
    if (!reader || !pack.id || !pack.customTarget(target.id.text) || !reader->shader(Stage::Fragment).wellFormed)
        return std::nullopt;
    return KeepingPassAdder(pack, target, *reader).add();
}

} // namespace vpfx
