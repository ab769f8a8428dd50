#include "core/vulkan/drafts.hpp"

#include <utility>

namespace vpfx {

Fragment Drafts::follow(std::size_t pass, const Spirv& code, bool allowsDraft) {
    History& history = passes_[pass];
    const Spirv earlier = std::exchange(history.last, code);
    if (!allowsDraft || earlier == code)
        return {code};
    if (!history.loose || !history.loose->valuesFor(code)) {
        std::optional<DraftShader> loose = DraftShader::between(earlier, code);
        if (!loose) // the one that there is may fit again: a value that another constant has too is a case apart
            return {code};
        history.loose = std::move(loose);
    }
    return {history.loose->code(), history.loose->valuesFor(code).value()};
}

} // namespace vpfx
