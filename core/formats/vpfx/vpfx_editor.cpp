#include "core/formats/vpfx/vpfx_editor.hpp"

#include "core/formats/vpfx/keeping_pass.hpp"
#include "core/formats/vpfx/moved_files.hpp"
#include "core/formats/vpfx/new_pass.hpp"
#include "core/formats/vpfx/spare_parts.hpp"
#include "core/formats/vpfx/variant_identity.hpp"
#include "core/formats/vpfx/wiring.hpp"

namespace vpfx {

namespace {

class VpfxEditor : public PackEditor {
public:
    [[nodiscard]] std::vector<Edit> addInput(const Pack& pack, const Pass& pass, std::string_view input,
                                             const InputSource& source) const override {
        return vpfx::addInput(asVpfx(pack), pass, input, source);
    }
    [[nodiscard]] std::vector<Edit> keepPixels(const Pack& pack, const Target& target) const override {
        return makePersistent(asVpfx(pack), target);
    }
    [[nodiscard]] std::optional<Fix> addPassFor(const PackText& text, const Shader& fragment) const override {
        return vpfx::addPassFor(text, fragment);
    }
    [[nodiscard]] std::optional<Fix> addNewPass(const PackText& text) const override { return vpfx::addNewPass(text); }
    [[nodiscard]] std::vector<Edit> followMoves(const Pack& pack, const Limits& limits,
                                                const std::vector<Rename>& moves) const override {
        return vpfx::followMoves(asVpfx(pack), limits, moves);
    }
    [[nodiscard]] std::vector<Edit> setScale(const Pack& pack, const Target& target, double scale) const override {
        return vpfx::setScale(asVpfx(pack), target, scale);
    }
    [[nodiscard]] std::vector<Edit> takeOut(const Pack& pack, const SpareParts& parts) const override {
        return vpfx::takeOut(asVpfx(pack), parts);
    }
    void checkVariant(const Pack& pack, const Variant& variant) const override {
        if (isPackId(pack.id.text))
            idOf(variant, pack);
    }
    [[nodiscard]] std::vector<Edit> giveOwnIdentity(const Pack& pack, const Variant& variant) const override {
        return identityOf(variant, asVpfx(pack));
    }
};

} // namespace

const PackEditor& vpfxEditor() {
    static const VpfxEditor editor;
    return editor;
}

} // namespace vpfx
