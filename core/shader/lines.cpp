#include "core/shader/lines.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

CompiledLines::CompiledLines(const Shader& shader) : shader_(shader) {
    const std::string_view text = shader.unit->text;
    for (std::size_t at = 0; at < text.size(); at = nextLine(text, at))
        starts_.push_back(at);
    starts_.push_back(text.size());
}

std::uint32_t CompiledLines::lineOf(const glsl::Token& token) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, token.outer.begin) - starts_.begin());
}

bool CompiledLines::holds(const glsl::Node& node, std::uint32_t line) const {
    const std::vector<glsl::Token>& tokens = shader_.unit->tokens;
    return line > 0 && line < starts_.size() && tokens[node.first].outer.begin < starts_[line] &&
           tokens[node.last].outer.end > starts_[line - 1];
}

Origin CompiledLines::originOf(std::uint32_t line) const {
    if (line == 0 || line >= starts_.size())
        return shader_.declarationOf("main");
    const std::string_view text = shader_.unit->text;
    const std::string_view words = trim(Span{starts_[line - 1], starts_[line]}.of(text));
    const std::size_t begin = words.empty() ? starts_[line - 1] : static_cast<std::size_t>(words.data() - text.data());
    return shader_.prepared.text().originOf({begin, begin + words.size()});
}

} // namespace vpfx
