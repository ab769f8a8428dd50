#include "core/convert/upgraded_shaders.hpp"

#include "core/convert/block_variables.hpp"
#include "core/convert/locations.hpp"
#include "core/convert/quad_corners.hpp"
#include "core/formats/minecraft/game_shaders.hpp"
#include "core/formats/minecraft/opengl_text.hpp"
#include "core/port/glsl_text.hpp"
#include "core/profile/shaderc.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

using minecraft::ResourceId;

constexpr std::string_view projectionBlock = "Projection";
constexpr std::string_view projectionMatrix = "ProjMat";
constexpr std::string_view projectionInclude = R"(
// What older versions of the game gave a post effect: it turns the screen's pixels into places from -1 to 1.
mat4 ProjMat = mat4(2.0 / ScreenSize.x, 0.0, 0.0, 0.0,
    0.0, 2.0 / ScreenSize.y, 0.0, 0.0,
    0.0, 0.0, -0.002, 0.0,
    -1.0, -1.0, 0.0, 1.0);
)";

/// An include must lie in the folder for them from 26.3 on.
ResourceId upgradedIdOf(const std::string& file, bool isInclude) {
    const std::optional<ResourceId> include = minecraft::idOfFile(file, minecraft::includesFolder, "");
    ResourceId id = isInclude && include ? *include : minecraft::idOfFile(file, minecraft::shadersFolder, "").value();
    id.path = std::string(withoutExtension(id.path));
    return id;
}

/// New files go beside the pack's own shaders.
std::string namespaceOfShaders(const ShaderDrafts& drafts) {
    for (const Shader* shader : drafts.shaders)
        if (const ResourceId id = upgradedIdOf(shader->file.name(), false); !id.isGames())
            return id.space;
    return "upgraded";
}

/// Our code for a shader that this game no longer has, from the last one that had it.
std::string lastTextOf(const ResourceId& id, Stage stage, const minecraft::Game& game) {
    std::string text = minecraft::blurStepShaderText();
    for (const minecraft::Game* older : minecraft::gamesBefore(game))
        if (const std::optional<minecraft::GameShader> last = minecraft::gamesShader(*older, id, stage))
            text = last->text;
    return text;
}

} // namespace

UpgradedShaders::UpgradedShaders(const minecraft::ResourcePack& pack, std::vector<const Link*> passes,
                                 const minecraft::Game& game, const std::function<bool(const std::string&)>& isTaken,
                                 const Limits& limits, Notes& notes)
    : from_(pack.game), game_(game),
      leavesOpenGl_(from_.isCompiledByDriver && game.hasSince(minecraft::formatWithVulkan)),
      drafts_(std::move(passes), limits) {
    convertImports();
    for (auto& [name, file] : drafts_.files)
        for (const Declaration& declared : file.declarations.all)
            declared.block.empty() ? convertVariables(file, declared) : convertBlock(file, declared, notes);

    std::vector<const Shader*> withGlobals(projecting_.begin(), projecting_.end());
    if (from_.globalsText != game_.globalsText || !projecting_.empty()) {
        convertOwnGlobals(drafts_, from_, game_, notes);
        std::ranges::copy_if(drafts_.shaders, std::back_inserter(withGlobals),
                             [](const Shader* shader) { return blockOf(*shader, globalsBlock) != nullptr; });
    }
    makeRoomForGlobals(drafts_, withGlobals, from_, game_);
    for (auto& [name, file] : drafts_.files) {
        file.rename(from_.advised.vertexIndex,
                    std::string(from_.drawsQuad ? quadCornerNumber : game_.advised.vertexIndex));
        if (!game_.assignsLocations)
            file.rename("gl_InstanceID", "gl_InstanceIndex");
        for (const std::string_view word :
             leavesOpenGl_ ? std::span(minecraft::vulkanWords) : std::span<const std::string_view>())
            file.rename(word, ownNameFor(word));
    }
    if (from_.assignsLocations && !game_.assignsLocations)
        assignLocations(drafts_, from_.wiring);

    std::set<std::string> converted;
    for (const auto& [name, file] : drafts_.files)
        converted.insert(minecraft::nameFromRoot(name));
    const auto isOthers = [=](const std::string& name) { return !converted.contains(name) && isTaken(name); };
    writer_.emplace(drafts_, from_, game_, ShaderWriter::Naming{namespaceOfShaders(drafts_), upgradedIdOf, isOthers});
    std::string projection;
    if (!projecting_.empty())
        projection = writer_->addInclude("screen_projection", globalsLine(game_).append(projectionInclude));
    std::map<const Link*, PictureLayouts> layouts;
    for (const Link* link : drafts_.passes)
        layouts[link] = layoutsOf(*link);
    const auto additionsOf = [&](const Link& /*link*/, const Shader& shader) {
        const bool projects =
            anyOf(projecting_, [&](const Shader* one) { return one->file.name() == shader.file.name(); });
        const bool drawsQuad = from_.drawsQuad && shader.stage == Stage::Vertex;
        Additions additions = drawsQuad && !takesFarCorners(shader) ? triangleFromQuad(shader, game_) : Additions();
        if (projects)
            additions.includes.push_back(projection);
        return additions;
    };
    writer_->write(layouts, additionsOf, limits);
}

/// Of the game's includes, those with a block that a post effect is no longer given.
void UpgradedShaders::convertImports() {
    for (const Shader* shader : drafts_.shaders) {
        for (const ImportDirective& import : shader->prepared.imports) {
            if (!leavesOpenGl_ || !import.game || import.game->block.empty() || import.game->block == globalsBlock)
                continue;
            const Place& place = import.directive.place;
            FileDraft& file = drafts_.files.at(place.file->name());
            file.edits.remove(place.span.value());
            removed_.emplace(import.game->block, file.source.name());
            if (import.game->block == projectionBlock && timesNamed(file, projectionMatrix) > 0)
                projecting_.insert(shader);
        }
    }
}

bool UpgradedShaders::isGiven(const FileDraft& file, std::string_view resource) const {
    const auto isUser = [&](const Shader* shader) {
        return anyOf(file.users, [&](const Shader* user) { return user->file.name() == shader->file.name(); });
    };
    return anyOf(drafts_.passes, [&](const Link* link) {
        return (isUser(link->vertex) || isUser(link->fragment)) &&
               (link->pass->block(resource) || link->inputFor(resource));
    });
}

/// In all the text of the shaders that take the file in.
std::size_t UpgradedShaders::timesNamed(const FileDraft& file, std::string_view word) {
    std::set<const FileDraft*> texts;
    for (const Shader* user : file.users)
        for (const FileDraft* text : drafts_.filesOf(*user))
            texts.insert(text);
    std::size_t times = 0;
    for (const FileDraft* text : texts)
        times += static_cast<std::size_t>(std::ranges::count(text->words, word, &glsl::Token::text));
    return times;
}

void UpgradedShaders::convertBlock(FileDraft& file, const Declaration& block, Notes& notes) {
    if (!leavesOpenGl_ || block.storage != Declaration::Uniform || block.block == globalsBlock ||
        block.block == samplerInfoBlock || isGiven(file, block.block))
        return;
    const bool isProjection = block.block == projectionBlock;
    if (isProjection)
        projecting_.insert(file.users.begin(), file.users.end());
    removed_.emplace(block.block, file.source.name());
    replaceByVariables(file, block, "", [&](const Declaration::Variable& member, const BlockMember* compiled) {
        if (isProjection && &member == block.variables.data() && member.type == mat4Type)
            return VariableValue{member.name.is(projectionMatrix) ? "" : std::string(projectionMatrix)};
        return unknownMember(member, compiled, notes);
    });
}

/// Whether nothing gives these variables a value, though the old game let them be declared.
bool UpgradedShaders::isUnfed(const FileDraft& file, const Declaration& declared) const {
    if (declared.storage == Declaration::Uniform)
        return leavesOpenGl_ && !declared.variables.front().isSampler();
    const auto isVertex = [](const Shader* user) { return user->stage == Stage::Vertex; };
    if (declared.storage != Declaration::In || !(leavesOpenGl_ || from_.drawsQuad))
        return false;
    if (allOf(file.users, isVertex))
        return true;
    const std::string_view name = declared.variables.front().name.text;
    return declared.variables.size() == 1 &&
           anyOf(drafts_.passes,
                 [&](const Link* link) {
                     const Varying* input = findVarying(link->fragment->reflection()->inputs, name);
                     return input && !input->used && !findVarying(link->vertex->reflection()->outputs, name) &&
                            link->fragment->prepared.expansion.files.contains(&file.source);
                 }) &&
           allOf(file.users, [&](const Shader* user) {
               const Varying* input = findVarying(user->reflection()->inputs, name);
               return !input || !input->used;
           });
}

/// A uniform outside a block, an attribute and an input that nothing feeds become plain variables. A sampler that no
/// pass gives, and that is only declared, goes.
void UpgradedShaders::convertVariables(FileDraft& file, const Declaration& declared) {
    const Declaration::Variable& first = declared.variables.front();
    if (leavesOpenGl_ && first.isSampler() && declared.variables.size() == 1 && !isGiven(file, first.name.text) &&
        timesNamed(file, first.name.text) == 1) {
        removed_.emplace(first.name.text, file.source.name());
        return file.edits.remove(declared.whole);
    }
    if (!isUnfed(file, declared))
        return;
    const auto afterKeyword = std::ranges::upper_bound(file.words, declared.keyword.at, {}, &glsl::Token::at);
    file.edits.replace({declared.whole.begin, afterKeyword->at}, "");
    const bool isAttribute = declared.storage == Declaration::In && file.users.front()->stage == Stage::Vertex;
    for (const Declaration::Variable& variable : declared.variables) {
        std::string value = filledWith(false, variable.type);
        if (isAttribute && from_.drawsQuad && variable.name.is("Position"))
            value = converted(farCorner(game_), vec4Type, variable.type);
        else if (isAttribute && variable.type == vec4Type)
            value = "vec4(0.0, 0.0, 0.0, 1.0)";
        if (!variable.initialiser && !value.empty())
            file.insert(variable.name.spelling().end + variable.brackets.size(), " = " + value);
    }
}

PictureLayouts UpgradedShaders::layoutsOf(const Link& link) const {
    PictureLayouts layouts;
    for (const Input& input : link.pass->inputs)
        if (input.asksForDepth && from_.conventions.isDepthReversed != game_.conventions.isDepthReversed)
            layouts[input.samplerName()] = {PictureLayout::OppositeDepth};
    return layouts;
}

bool UpgradedShaders::stillDeclares(const Binding& binding) const {
    return !anyOf(binding.shader->prepared.expansion.files, [&](const Source* file) {
        return removed_.contains({binding.resource->name, file->name()});
    });
}

std::string UpgradedShaders::newIdOf(const Link& link, Stage stage) {
    const Shader& shader = stage == Stage::Vertex ? *link.vertex : *link.fragment;
    const ResourceId old(link.pass->shader(stage).text);
    if (!shader.isGames())
        return writer_->idOf(link, shader) == old.text() ? "" : writer_->idOf(link, shader);
    if (minecraft::gamesShader(game_, old, stage))
        return "";
    const bool givesStep = stage == Stage::Vertex && old.path == "post/blur" &&
                           findVarying(link.fragment->reflection()->inputs, minecraft::blurStepName);
    const auto needsMore = [](const Wire& wire) { return wire.location > 0; };
    if (stage == Stage::Vertex && !givesStep && !anyOf(link.stages.wires, needsMore))
        return std::string(game_.triangleShader);
    std::string& id = ownShaders_[old.path];
    if (id.empty()) {
        const std::string text = givesStep ? minecraft::blurStepShaderText() : lastTextOf(old, stage, game_);
        id = writer_->addShader(old.path, stage, replaceAll(text, "gl_VertexIndex", game_.advised.vertexIndex));
    }
    return id;
}

} // namespace vpfx::port
