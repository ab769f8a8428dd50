#include "core/port/moved_pack.hpp"

#include "core/edit/small_edits.hpp"
#include "core/formats/vpfx/moved_files.hpp"
#include "core/port/text_edits.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

constexpr std::string_view texturesFolder = "textures/";

std::string freeFolderIn(const Archive& files, const std::string& wanted) {
    return freeName(wanted, [&](const std::string& folder) {
        return anyOf(files.entries, [&](const auto& entry) {
            const std::string name = lower(entry.first) + '/';
            return name.starts_with(fmt::format("{}{}/", shadersFolder, folder)) ||
                   name.starts_with(fmt::format("{}{}/", texturesFolder, folder));
        });
    });
}

class PackMover {
public:
    PackMover(const PackText& added, const Surroundings& surroundings, NewNames& names)
        : text_(added), pack_(asVpfx(added.pack)), surroundings_(surroundings), names_(names) {}

    MovedPack run() && {
        moveTextures();
        moveShaders();
        for (const Target& target : pack_.graph.targets())
            if (pack_.customTarget(target.id.text))
                moved_.targets.push_back(
                    memberText(targets_[target.id.text] = names_.target(target.id.text), *pack_.jsonOf(target).node));
        for (const Pass& pass : pack_.graph.passes)
            moved_.passes.push_back(passText(pass));
        return std::move(moved_);
    }

private:
    void edit(const Edit& change) {
        const Source* file = change.where.file;
        edits_[file].emplace_back(change.where.span.value_or(Span{}), change.text);
    }

    /// With the edits so far.
    std::string textOf(const Source& file, Span stretch) {
        TextEdits edits(stretch.of(file.text()));
        for (const auto& [span, text] : edits_[&file])
            if (stretch.begin <= span.begin && span.end <= stretch.end)
                edits.replace({span.begin - stretch.begin, span.end - stretch.begin}, text);
        return edits.result();
    }

    /// Its lines are indented from its first, and end in LF.
    std::string jsonText(const json::Node& node) {
        const std::string_view line = node.file->lineAt(node.span.begin).of(node.file->text());
        const std::string indent(line.substr(0, line.find_first_not_of(" \t")));
        return replaceAll(replaceAll(textOf(*node.file, node.span), "\r\n", "\n"), '\n' + indent, "\n");
    }

    std::string memberText(const std::string& key, const json::Node& value) {
        return fmt::format("{}: {}", jsonString(key), jsonText(value));
    }

    void moveTextures() {
        for (const Texture& texture : pack_.graph.textures()) {
            if (!pack_.usage.textures.contains(texture.name.text))
                continue;
            const std::string_view old = texture.path.text;
            const std::string path =
                fmt::format("{}{}/{}", texturesFolder, names_.folder,
                            old.substr(old.starts_with(texturesFolder) ? texturesFolder.size() : 0));
            edit(setString(texture.path.place, path));
            moved_.files.push_back({path, std::string(texture.file->text())});
            moved_.textures.push_back(memberText(textures_[texture.name.text] = names_.texture(texture.name.text),
                                                 *pack_.jsonOf(texture).node));
        }
    }

    void renameSetting(const ShaderSetting& setting, const std::set<const Source*>& files) {
        const auto isSpelled = [&](const std::string& name) {
            return anyOf(files, [&](const Source* file) { return hasWord(file->text(), name); });
        };
        std::string name = names_.setting(setting.name);
        if (name == setting.name)
            return;
        while (isSpelled(name))
            name = names_.setting(setting.name);
        moved_.settings[setting.name] = name;
        const bool maySwizzle = setting.name.size() <= 4 &&
                                allOf(setting.name, [](char letter) { return glsl::componentOf(letter) != npos; });
        for (const Source* file : files) {
            std::set<std::size_t> offsets; // a mark that is switched off lies in a comment
            for (const SettingMark& mark : setting.marks)
                if (mark.name.file == file)
                    offsets.insert(mark.name.span.value_or(Span{}).begin);
            const std::vector<glsl::Token> words = glsl::tokenize(file->text());
            for (std::size_t at = 0; at < words.size(); ++at)
                if (words[at].is(setting.name) && !(maySwizzle && textAt(words, at - 1) == "."))
                    offsets.insert(words[at].at);
            for (const std::size_t offset : offsets)
                edit({{file, Span{offset, offset + setting.name.size()}}, name});
        }
    }

    void moveShaders() {
        const std::string top(shadersFolder.substr(0, shadersFolder.size() - 1));
        const Rename move{top, top + '/' + names_.folder};
        std::set<const Source*> files;
        for (const Shader& shader : text_.shaders.used)
            for (const Source* file : shader.prepared.expansion.files)
                if (pack_.archive.file(file->name()))
                    files.insert(file);
        for (const Edit& change : followMoves(pack_, text_.config.limits, {move}))
            if (files.contains(change.where.file))
                edit(change);
        for (const ShaderSetting& setting : text_.tuning.settings)
            renameSetting(setting, files);
        for (const Source* file : files)
            moved_.files.push_back({move.of(file->name()), textOf(*file, {0, file->text().size()})});
    }

    [[nodiscard]] std::string targetFor(const Input& input) const {
        if (input.reads && input.reads->kind == ImageKind::SceneColor)
            return surroundings_.scene;
        return targets_.contains(input.target.text) ? targets_.at(input.target.text) : input.target.text;
    }

    std::string passText(const Pass& pass) {
        if (pass.label)
            edit(setString(pass.label.place, names_.pass(pass.label.text)));
        for (const ShaderReference& shader : pass.shaders)
            edit(setString(shader.place, fmt::format("{}:{}/{}", surroundings_.packId, names_.folder, shader.path)));
        for (const Input& input : pass.inputs) {
            if (input.target)
                edit(setString(input.target.place, targetFor(input)));
            else if (textures_.contains(input.texture.text))
                edit(setString(input.texture.place, textures_.at(input.texture.text)));
        }
        edit(setString(pass.output.place, pass.writesScreen() ? surroundings_.screen : targets_.at(pass.output.text)));
        return jsonText(*pack_.jsonOf(pass).node);
    }

    const PackText& text_;
    const VpfxPack& pack_;
    const Surroundings& surroundings_;
    NewNames& names_;
    std::map<const Source*, std::vector<std::pair<Span, std::string>>> edits_;
    std::map<std::string, std::string> targets_; ///< New names by old.
    std::map<std::string, std::string> textures_;
    MovedPack moved_;
};

} // namespace

NewNames::NewNames(const PackText& pack, const std::string& effect) : folder(freeFolderIn(pack.pack.archive, effect)) {
    const Graph& graph = pack.pack.graph;
    for (const Pass& pass : graph.passes)
        passes_.insert(pass.name());
    for (const Target& target : graph.targets())
        targets_.insert(target.id.text);
    for (const Texture& texture : graph.textures())
        textures_.insert(texture.name.text);
    for (const ShaderSetting& setting : pack.tuning.settings)
        settings_.insert(setting.name);
}

std::string NewNames::take(std::set<std::string>& taken, const std::string& wanted) {
    return *taken.insert(freeName(wanted, [&](const std::string& name) { return taken.contains(name); })).first;
}

MovedPack moveInto(const PackText& added, const Surroundings& surroundings, NewNames& names) {
    return PackMover(added, surroundings, names).run();
}

} // namespace vpfx::port
