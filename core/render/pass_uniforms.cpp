#include "core/render/pass_uniforms.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

template <class T>
void appendValue(std::string& bytes, double value) {
    const auto stored = static_cast<T>(std::clamp(value, -2e9, 2e9));
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
}

} // namespace

std::string passUniformBytes(const json::Node& block) {
    std::string bytes;
    for (const json::Node& member : block.children) {
        const json::Node* typeNode = member.string("type");
        const json::Node* value = member.find("value");
        const std::string type = typeNode ? typeNode->text : "float";
        const std::size_t count = type.starts_with("mat") ? 16
                                  : contains("234", type.substr(type.size() - 1))
                                      ? static_cast<std::size_t>(type.back() - '0')
                                      : 1;
        const std::size_t alignment = sizeof(float) * (count > 2 ? 4 : count);
        bytes.resize((bytes.size() + alignment - 1) / alignment * alignment);
        for (std::size_t at = 0; at < count; ++at) {
            const double number = !value ? 0 : at < value->children.size() ? value->children[at].number : value->number;
            type.starts_with('i') ? appendValue<std::int32_t>(bytes, number) : appendValue<float>(bytes, number);
        }
    }
    return bytes;
}

std::string samplerInfoBytes(const std::vector<Size>& sizes) {
    std::string bytes;
    for (const Size size : sizes) {
        appendValue<float>(bytes, size.width);
        appendValue<float>(bytes, size.height);
    }
    return bytes;
}

} // namespace vpfx
