#include "core/formats/vpfx/moved_files.hpp"

#include "core/formats/vpfx/includes.hpp"
#include "core/shader/prepared.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

class MoveFollower {
public:
    MoveFollower(const VpfxPack& pack, const Limits& limits, const std::vector<Rename>& moves)
        : pack_(pack), preparer_(pack.format().shaders().preparer(pack, limits, {})), moves_(moves) {}

    std::vector<Edit> run() && {
        if (pack_.entry)
            followPath({pack_.entry->text, pack_.entry->place()});
        for (const Texture& texture : pack_.graph.textures())
            followPath(texture.path);
        for (const Pass& pass : pack_.graph.passes)
            for (const ShaderReference& shader : pass.shaders)
                followShader(shader);
        for (const auto& [name, entry] : pack_.archive.entries)
            if (name.starts_with(shadersFolder))
                for (const IncludeDirective& include : findIncludes(entry.text()))
                    followInclude({entry.source.get(), include.path});
        for (const auto& [name, entry] : pack_.archive.entries)
            if (name.starts_with(shadersFolder) && (name.ends_with(".vsh") || name.ends_with(".fsh")))
                for (const ImportDirective& found : preparer_->prepare(*entry.source).imports)
                    followImport(found);
        return std::move(edits_);
    }

private:
    [[nodiscard]] std::string moved(const std::string& name) const {
        const Rename* move = findIf(moves_, [&](const Rename& one) { return one.of(name) != name; });
        return move ? move->of(name) : name;
    }

    void followPath(const PlacedText& path) {
        if (path && moved(path.text) != path.text)
            edits_.push_back(setString(path.place, moved(path.text)));
    }

    void followShader(const ShaderReference& shader) {
        const std::string now = moved(shader.fileName);
        if (shader.wellFormed && now != shader.fileName && now.starts_with(shadersFolder) &&
            now.ends_with(extensionOf(shader.stage)))
            edits_.push_back(setString(
                shader.place, shader.space + ':' + std::string(Span{shadersFolder.size(), now.rfind('.')}.of(now))));
    }

    /// A path from the including file's folder stays one while it can.
    void followInclude(const Place& path) {
        const std::string includer = moved(path.file->name());
        const std::string target = moved(resolveInclude(path.file->name(), path.text()));
        if (resolveInclude(includer, path.text()) == target || !target.starts_with(shadersFolder))
            return;
        const bool wasFromRoot = resolveInclude("", path.text()).starts_with(shadersFolder);
        const std::string_view home = folderOf(includer);
        const std::string fromHome = target.starts_with(home) ? target.substr(home.size()) : target;
        edits_.push_back({path, wasFromRoot || resolveInclude(includer, fromHome) != target ? target : fromHome});
    }

    /// Its path is always from the importer's folder, and may climb.
    void followImport(const ImportDirective& found) {
        const Place& line = found.directive.place;
        if (!found.importer || !line.span || found.state == ImportDirective::NotInPack)
            return;
        const auto pathFrom = [](const std::string& importer, const std::string& target) {
            return toText(toPath(target).lexically_relative(toPath(folderOf(importer))));
        };
        const std::string now = pathFrom(moved(found.importer->name()), moved(found.target));
        const Span path{line.span->begin + line.text().find('"') + 1, line.span->begin + line.text().rfind('"')};
        const auto isThisOne = [&](const Edit& edit) { return edit.where == Place{line.file, path}; };
        if (now != pathFrom(found.importer->name(), found.target) && !anyOf(edits_, isThisOne))
            edits_.push_back({{line.file, path}, now});
    }

    const VpfxPack& pack_;
    std::unique_ptr<ShaderPreparer> preparer_;
    const std::vector<Rename>& moves_;
    std::vector<Edit> edits_;
};

} // namespace

std::vector<Edit> followMoves(const VpfxPack& pack, const Limits& limits, const std::vector<Rename>& moves) {
    return MoveFollower(pack, limits, moves).run();
}

} // namespace vpfx
