#include "core/text/number.hpp"

#include "core/text/strings.hpp"

#include <cstdlib>

namespace vpfx {

std::optional<double> strictNumber(std::string_view text) {
    std::size_t at = 0;
    const auto take = [&](std::string_view any) {
        const bool found = at < text.size() && any.find(text[at]) != npos;
        at += found ? 1 : 0;
        return found;
    };
    const auto digits = [&] {
        const std::size_t start = at;
        at = std::min(text.find_first_not_of("0123456789", at), text.size());
        return at > start;
    };
    take("-");
    if ((!take("0") && !digits()) || (take(".") && !digits()))
        return std::nullopt;
    if (take("eE")) {
        take("+-");
        if (!digits())
            return std::nullopt;
    }
    if (at != text.size())
        return std::nullopt;
    return std::strtod(std::string(text).c_str(), nullptr); // the program never leaves the "C" locale
}

} // namespace vpfx
