#pragma once

#include "core/archive/archive.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/shader/expansion_budget.hpp"
#include "core/shader/shader_format.hpp"

#include <set>

namespace vpfx {

/// The `#include` lines that the mod expands. Comments and `#if` hide none.
std::vector<IncludeDirective> findIncludes(std::string_view text);

/// The entry that a directive in `includer` names.
std::string resolveInclude(std::string_view includer, std::string_view written);

/// Expands `#include` as the mod does, but goes on past a fault.
class IncludeExpander {
public:
    IncludeExpander(const Archive& files, const VpfxProfile& game, const Limits& bounds,
                    Substitutions substitutions = {})
        : archive(files), profile(game), limits(bounds), substitutions_(std::move(substitutions)) {}

    const Archive& archive;
    const VpfxProfile& profile;
    const Limits& limits;
    ExpansionBudget budget{limits};

    Expansion expand(const Source& root, const IncludeChain& chain = {});

private:
    void expandInto(Expansion& result, const Source& file, const IncludeChain& chain);
    [[nodiscard]] std::optional<IncludeFault::Kind> faultOf(std::string_view written, const Entry* entry) const;
    bool spend(Expansion& result, std::size_t bytes);

    Substitutions substitutions_;

    std::vector<const Source*> open_;
    std::set<std::pair<const Source*, std::size_t>> faulted_;
    std::map<const Source*, std::vector<IncludeDirective>> directives_;
};

} // namespace vpfx
