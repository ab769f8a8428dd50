#include "core/port/value.hpp"

#include "core/text/strings.hpp"

namespace vpfx::port {

Expression Expression::of(std::string_view pattern, const std::vector<Expression>& arguments) {
    static const std::map<std::string_view, Expression> named{
        {"@size", PassSize}, {"@corner", Corner}, {"@depth", {PictureRead, std::string(openGlDepthPicture)}}};
    Expression filled;
    const auto append = [&](const Expression& more) {
        for (const Part& part : more.parts) {
            if (filled == Expression())
                filled.parts.back() = part;
            else if (part.kind == Text && filled.parts.back().kind == Text)
                filled.parts.back().text += part.text;
            else if (part != Part{Text, ""})
                filled.parts.push_back(part);
        }
    };
    for (std::size_t sign = pattern.find_first_of("#@"); sign != npos; sign = pattern.find_first_of("#@")) {
        append(std::string(pattern.substr(0, sign)));
        pattern.remove_prefix(sign);
        if (pattern[0] == '#') {
            append(arguments.at(static_cast<std::size_t>(pattern[1] - '0')));
            pattern.remove_prefix(2);
        } else {
            const auto& [name, part] = *findIf(named, [&](const auto& one) { return pattern.starts_with(one.first); });
            append(part);
            pattern.remove_prefix(name.size());
        }
    }
    if (!pattern.empty())
        append(std::string(pattern));
    return filled;
}

bool Expression::has(Kind kind) const {
    return anyOf(parts, [&](const Part& part) { return part.kind == kind; });
}

std::size_t Expression::length() const {
    std::size_t sum = 0;
    for (const Part& part : parts)
        sum += part.text.size();
    return sum;
}

} // namespace vpfx::port
