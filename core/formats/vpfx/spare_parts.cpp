#include "core/formats/vpfx/spare_parts.hpp"

#include "core/formats/vpfx/wiring.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

class PartRemover {
public:
    PartRemover(const VpfxPack& pack, const SpareParts& parts) : pack_(pack), parts_(parts) {}

    std::vector<Edit> run() && {
        std::set<const json::Node*> passes;
        for (const Pass& pass : pack_.graph.passes) {
            if (parts_.passes.contains(&pass))
                passes.insert(pack_.jsonOf(pass).node);
            else
                keep(pass);
        }
        add(removeChildren(*pack_.passList, passes));
        removeUnused(pack_.targetList, pack_.usage.targets, targets_);
        removeUnused(pack_.manifest->find("textures"), pack_.usage.textures, textures_);
        for (const ImageKind depth : {ImageKind::SceneDepth, ImageKind::ShadowDepth})
            if (const std::string name(capabilityFor(depth));
                pack_.usage.capabilities.contains(name) && !capabilities_.contains(name))
                if (const json::Node* flag = pack_.capabilities->find(name))
                    edits_.push_back({flag->place(), "false"});
        if (showsScene_)
            add(needCapabilities(pack_, {std::string(capabilityFor(ImageKind::SceneColor))}));
        return std::move(edits_);
    }

private:
    using Names = std::set<std::string, std::less<>>;

    void add(std::vector<Edit> more) { std::ranges::move(more, std::back_inserter(edits_)); }

    void keep(const Pass& pass) {
        targets_.insert(pass.output.text);
        const bool losesAll = allOf(pass.inputs, [&](const Input& input) { return parts_.inputs.contains(&input); });
        std::set<const json::Node*> removed;
        for (const Input& input : pass.inputs) {
            const json::Node* node = pack_.jsonOf(input).node;
            // The game wants one input.
            if (parts_.sources.contains(&input) || (losesAll && &input == pass.inputs.data())) {
                edits_.push_back({node->place(), inputText(pack_, input.name.text, {std::string(sceneColorTarget)})});
                showsScene_ = true;
            } else if (parts_.inputs.contains(&input)) {
                removed.insert(node);
            } else {
                targets_.insert(input.target.text);
                textures_.insert(input.texture.text);
                capabilities_.emplace(capabilityRead(input));
            }
        }
        add(removeChildren(*pack_.inputListOf(pass), removed));
    }

    void removeUnused(const json::Node* list, const Names& usedBefore, const Names& usedNow) {
        if (!list)
            return;
        std::set<const json::Node*> removed;
        for (const json::Node& member : list->children)
            if (usedBefore.contains(member.key) && !usedNow.contains(member.key))
                removed.insert(&member);
        add(removeChildren(*list, removed));
    }

    const VpfxPack& pack_;
    const SpareParts& parts_;
    // What the rest of the graph uses.
    Names targets_;
    Names textures_;
    Names capabilities_;
    bool showsScene_ = false;
    std::vector<Edit> edits_;
};

} // namespace

std::vector<Edit> takeOut(const VpfxPack& pack, const SpareParts& parts) {
    return PartRemover(pack, parts).run();
}

} // namespace vpfx
