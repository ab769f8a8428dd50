#include "core/convert/exported_shaders.hpp"

#include "core/convert/block_variables.hpp"
#include "core/convert/corner_drawing.hpp"
#include "core/convert/locations.hpp"
#include "core/convert/stand_ins.hpp"
#include "core/image/png.hpp"
#include "core/profile/shaderc.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"

#include <fmt/format.h>

#include <utility>

namespace vpfx::port {

namespace {

constexpr std::string_view cornerNumber = "vpfx_VertexID";

std::vector<const Link*> linksOf(const ExportedGraph& exported) {
    std::vector<const Link*> links;
    links.reserve(exported.origins.size());
    for (const auto& [number, origin] : exported.origins)
        links.push_back(origin.link);
    return links;
}

/// `post/blur` for `shaders/post/Blur.fsh`, and `noise` for `shaders/include/noise.glsl`.
std::string exportedPathOf(std::string_view file, bool isInclude) {
    for (const std::string_view folder : {shadersFolder, std::string_view(isInclude ? "include/" : "")})
        if (file.starts_with(folder))
            file.remove_prefix(folder.size());
    const std::string path = asResourcePath(withoutExtension(file));
    return isPathForNewFile(path) ? path : "shader";
}

/// Whether its triangle must be drawn the other way round, since the game culls it and the mod does not.
bool isClockwise(const Link& link, const std::set<std::size_t>& known) {
    return known.contains(link.pass->index) || (link.vertex->triangle && link.vertex->triangle->isClockwise);
}

class ShaderExporter {
public:
    ShaderExporter(const Facts& pack, const ExportTarget& target, const std::set<std::size_t>& clockwise,
                   ExportedGraph& exported, Notes& notes)
        : pack_(pack), mod_(asVpfx(pack.pack.profile)), target_(target), game_(target.game), clockwise_(clockwise),
          exported_(exported), notes_(notes), drafts_(linksOf(exported), pack.config.limits),
          preludeValues_(mod_, game_, mod_.builtinPrefix), blockValues_(mod_, game_, "game_") {
        for (const auto& [number, origin] : exported.origins)
            origins_[origin.link] = &origin;
    }

    ResourceFiles run() && {
        findLiveWords();
        convertOwnGlobals(drafts_, mod_, game_, notes_);
        for (auto& [name, file] : drafts_.files) {
            convertOtherBlocks(file);
            findPreludeNames(file);
            nameCorners(file);
        }
        requireSizesConverted();
        for (const Link* link : drafts_.passes)
            markGapsOf(*link);
        makeRoomForGlobals(drafts_, drafts_.shaders, mod_, game_);
        if (!game_.assignsLocations)
            assignLocations(drafts_, mod_.wiring);

        const auto idOf = [&](const std::string& file, bool isInclude) {
            return minecraft::ResourceId(target_.space + ':' + exportedPathOf(file, isInclude));
        };
        ShaderWriter writer(drafts_, mod_, game_, {target_.space, idOf, [](const std::string&) { return false; }});
        if (const std::string text = preludeValues_.text(); !text.empty())
            preludeInclude_ = writer.addInclude("vpfx", text);
        if (const std::string text = blockValues_.text(); !text.empty())
            blockInclude_ = writer.addInclude("vpfx_block", text);
        std::map<const Link*, PictureLayouts> layouts;
        for (const auto& [link, origin] : origins_)
            layouts[link] = origin->layouts;
        writer.write(
            layouts, [&](const Link& link, const Shader& shader) { return additionsFor(link, shader); },
            pack_.config.limits);
        nameShaders(writer);
        return std::move(writer.files);
    }

private:
    void findLiveWords() {
        std::set<const Shader*> drawing;
        for (const Link* link : drafts_.passes)
            if (!link->isSwitchedOff)
                drawing.insert({link->vertex, link->fragment});
        for (const Shader* shader : drawing)
            for (const glsl::LiveNode& live : shader->unit->live)
                if (live.kind == glsl::Node::Name || live.kind == glsl::Node::Call)
                    liveWords_[shader].insert(live.node->text);
    }

    [[nodiscard]] Liveness livenessOf(std::string_view word, const std::vector<const Shader*>& users) const {
        const auto usesIt = [&](const Shader* user) {
            return liveWords_.contains(user) && liveWords_.at(user).contains(word);
        };
        return anyOf(users, usesIt) ? Liveness::Live : Liveness::Possible;
    }

    static std::string gapOfValue(std::string_view name, const std::string& difference, std::string_view include) {
        return difference.empty() ? ""
                                  : fmt::format("{} {}. To change it, see {}.glsl", quote(name), difference, include);
    }

    /// Those that the game does not give, or fills with the sizes of whole targets.
    void convertOtherBlocks(FileDraft& file) {
        const auto builtinValue = [&](const Declaration::Variable& declared, const BlockMember* compiled) {
            const StandIns::Value value = compiled ? blockValues_.useMember(*compiled) : StandIns::Value();
            if (value.code.empty())
                return unknownMember(declared, compiled, notes_);
            const std::string gap =
                compiled->isRead ? gapOfValue(declared.name.text, value.difference, "vpfx_block") : "";
            return VariableValue{value.code, notes_.mark(gap)};
        };
        const auto size = [](const Declaration::Variable& /*declared*/, const BlockMember* compiled) {
            return VariableValue{compiled ? fmt::format("vpfx_Size{}", compiled->offset / bytesOfASize) : "ScreenSize"};
        };
        for (const Declaration& block : file.declarations.all) {
            if (block.block == builtinsBlock) {
                replaceByVariables(file, block, "", builtinValue);
            } else if (block.block == samplerInfoBlock &&
                       anyOf(file.users, [&](const Shader* user) { return hasCorners(*user); })) {
                replaceByVariables(file, block, "", size);
                sizedShaders_.insert(file.users.begin(), file.users.end());
            }
        }
    }

    void requireSizesConverted() const {
        for (const Shader* shader : drafts_.shaders)
            if (blockOf(*shader, samplerInfoBlock) && hasCorners(*shader) && !sizedShaders_.contains(shader))
                throw Failure("{} declares {} through a macro or with an `#if` inside, and so its sizes cannot be made "
                              "those of the scaled targets. Write that block out plainly",
                              shader->file.name(), quote(samplerInfoBlock));
    }

    [[nodiscard]] bool hasCorners(const Shader& shader) const {
        return anyOf(origins_, [&](const auto& pass) {
            const auto isInCorner = [](const auto& one) { return one.second.kind == PictureLayout::InCorner; };
            return (pass.first->vertex == &shader || pass.first->fragment == &shader) &&
                   (pass.second->scale < 1 || anyOf(pass.second->layouts, isInCorner));
        });
    }

    /// In place of `SamplerInfo`'s, which are those of the whole targets.
    [[nodiscard]] std::string sizeLines(const Link& link) const {
        std::string lines = fmt::format("vec2 vpfx_Size0 = {};\n", cornerSizeAt(origins_.at(&link)->scale));
        std::size_t number = 0;
        for (const Input& input : link.pass->inputs) {
            const Target* target = pack_.graph.targetMeantBy(input.target);
            const Texture* texture = pack_.graph.texture(input.texture.text);
            const Image picture = texture ? pngHeader(texture->file->text()) : Image();
            lines += fmt::format("vec2 vpfx_Size{} = {};\n", ++number,
                                 texture ? fmt::format("vec2({}, {})", picture.width, picture.height)
                                         : cornerSizeAt(target ? target->scale : 1));
        }
        return lines;
    }

    /// Asks for each, and marks the lines of those that differ.
    void findPreludeNames(FileDraft& file) {
        if (!anyOf(file.users, [](const Shader* user) { return user->unit->hasPrelude; }))
            return;
        const glsl::Token* last = nullptr;
        for (const glsl::Token& word : file.words) {
            const glsl::Token* before = std::exchange(last, &word);
            const auto known = mod_.prelude.names.find(word.text);
            if (known == mod_.prelude.names.end() || file.edits.replaces(word.at))
                continue;
            needingPrelude_.insert(file.users.begin(), file.users.end());
            if (!differences_.contains(word.text))
                differences_[word.text] = preludeValues_.use(word.text);
            if (known->second == Prelude::Kind::Macro && before && isTestOfMacro(file, *before))
                preludeValues_.defineAsMacro(word.text);
            const std::string gap = gapOfValue(word.text, differences_.at(word.text), "vpfx");
            if (!gap.empty())
                file.appendToLine(word, notes_.mark(gap, livenessOf(word.text, file.users)));
        }
    }

    static bool isTestOfMacro(const FileDraft& file, const glsl::Token& before) {
        const glsl::Token& word = before.is("(") && &before != file.words.data() ? (&before)[-1] : before;
        return word.is("ifdef") || word.is("ifndef") || word.is("defined");
    }

    [[nodiscard]] bool renumbersCorners() const {
        return game_.drawsQuad ||
               anyOf(drafts_.passes, [&](const Link* link) { return isClockwise(*link, clockwise_); });
    }

    void nameCorners(FileDraft& file) const {
        const std::string corner(renumbersCorners_ ? cornerNumber : game_.advised.vertexIndex);
        const bool isVulkans = game_.advised.vertexIndex == "gl_VertexIndex";
        for (const std::string_view word : {"gl_VertexID", "gl_VertexIndex"})
            file.rename(word, corner);
        for (const std::string_view word : {"gl_InstanceID", "gl_InstanceIndex"})
            file.rename(word, isVulkans ? "gl_InstanceIndex" : "gl_InstanceID");
    }

    /// At the declaration of each sampler and varying that gets something else than in the mod.
    void markGapsOf(const Link& link) {
        std::map<std::string, std::string, std::less<>> gaps = origins_.at(&link)->gaps;
        for (const Wire& wire : link.stages.wires)
            if (wire.location != wire.meantLocation && game_.wiring != mod_.wiring)
                gaps[wire.input->name] =
                    fmt::format("{} gets the vertex shader's output of that name, where the mod gave "
                                "it another (S107). Check that the picture is as you meant it",
                                quote(wire.input->name));
        for (const Shader* shader : {link.fragment, link.vertex}) {
            for (const auto& [name, gap] : gaps) {
                const Liveness use = link.isSwitchedOff ? Liveness::Possible : livenessOf(name, {shader});
                for (FileDraft* file : drafts_.filesOf(*shader))
                    if (const glsl::Token* first =
                            findIf(file->words, [&, name = name](const auto& word) { return word.is(name); }))
                        file->appendToLine(*first, notes_.mark(gap, use));
            }
        }
    }

    Additions additionsFor(const Link& link, const Shader& shader) {
        Additions additions;
        if (needingPrelude_.contains(&shader) && shader.unit->hasPrelude && !preludeInclude_.empty())
            additions.includes.push_back(preludeInclude_);
        if (blockOf(shader, builtinsBlock) && !shader.unit->hasPrelude && !blockInclude_.empty())
            additions.includes.push_back(blockInclude_);
        if (sizedShaders_.contains(&shader))
            additions.header += sizeLines(link);
        if (shader.stage == Stage::Vertex && renumbersCorners_)
            additions.header +=
                fmt::format(isClockwise(link, clockwise_)
                                ? fmt::runtime("// The game draws no triangle that goes round clockwise.\n"
                                               "#define {} ((3 - {}) % 3)\n")
                                : fmt::runtime("#define {} ({} % 3)\n"),
                            cornerNumber, game_.advised.vertexIndex);
        const double scale = origins_.at(&link)->scale;
        additions.needsCornerSize = sizedShaders_.contains(&shader);
        if (scale < 1)
            drawInCorner(shader, scale, additions);
        return additions;
    }

    void nameShaders(ShaderWriter& writer) {
        for (Pass& pass : exported_.graph.passes) {
            if (const auto origin = exported_.origins.find(pass.index); origin != exported_.origins.end()) {
                const Link& link = *origin->second.link;
                pass.shaders.front().text = writer.idOf(link, *link.vertex);
                pass.shaders.back().text = writer.idOf(link, *link.fragment);
            } else if (pass.shaders.back().text.empty()) {
                pass.shaders.back().text = writer.opaqueCopy();
            }
        }
    }

    const Facts& pack_;
    const VpfxProfile& mod_;
    const ExportTarget& target_;
    const minecraft::Game& game_;
    const std::set<std::size_t>& clockwise_;
    ExportedGraph& exported_;
    Notes& notes_;
    ShaderDrafts drafts_;
    const bool renumbersCorners_ = renumbersCorners();
    StandIns preludeValues_;
    StandIns blockValues_; ///< For shaders that switch the prelude off, and declare its block themselves.
    std::map<const Link*, const ExportedGraph::Origin*> origins_;
    std::map<const Shader*, std::set<std::string_view>> liveWords_;
    std::map<std::string_view, std::string> differences_; ///< Of the prelude's names that are spelled.
    std::set<const Shader*> needingPrelude_;
    std::set<const Shader*> sizedShaders_;
    std::string preludeInclude_;
    std::string blockInclude_;
};

} // namespace

ResourceFiles exportShaders(const Facts& pack, const ExportTarget& target, const std::set<std::size_t>& clockwise,
                            ExportedGraph& exported, Notes& notes) {
    return ShaderExporter(pack, target, clockwise, exported, notes).run();
}

} // namespace vpfx::port
