#include "core/profile/names.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

constexpr bool isIdChar(char c) {
    return (isWordChar(c) && !isUpper(c)) || c == '.' || c == '-';
}

} // namespace

std::string inputNameOf(std::string_view sampler) {
    return sampler.ends_with(samplerSuffix) ? std::string(sampler.substr(0, sampler.size() - samplerSuffix.size()))
                                            : "";
}

bool isPackId(std::string_view text) {
    return text.size() >= 3 && text.size() <= 64 && allOf(text, isIdChar);
}

bool isTargetId(std::string_view text) {
    const std::size_t colon = text.find(':');
    return colon != npos && colon > 0 && allOf(text.substr(0, colon), isIdChar) &&
           isResourcePath(text.substr(colon + 1));
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && allOf(text, isWordChar);
}

bool isResourcePath(std::string_view text) {
    return !text.empty() && allOf(text, [](char c) { return isIdChar(c) || c == '/'; });
}

bool isPathForNewFile(std::string_view text) {
    const auto isPlainName = [](std::string_view part) { return !part.empty() && !part.starts_with('.'); };
    return isResourcePath(text) && !contains(text, "..") && allOf(split(text, '/'), isPlainName);
}

std::string asResourcePath(std::string_view text) {
    std::string result;
    for (const char c : lower(text))
        if (isIdChar(c) || c == '/')
            result += c;
        else if (!result.ends_with('_'))
            result += '_';
    return result;
}

std::string asPackId(std::string_view text) {
    std::string id = asResourcePath(replaceAll(trim(text), "/", "_"));
    id = id.substr(std::min(id.find_first_not_of("_.-"), id.size()), 64);
    id.erase(id.find_last_not_of("_.-") + 1);
    if (id.empty())
        return "my_pack";
    return id.size() < 3 ? id + "_pack" : id;
}

} // namespace vpfx
