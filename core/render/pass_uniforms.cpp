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

std::string bytesOf(const ValueBlock& block) {
    std::string bytes;
    for (const ValueBlock::Value& value : block.values) {
        const std::size_t alignment = sizeof(float) * (value.numbers.size() > 2 ? 4 : value.numbers.size());
        bytes.resize((bytes.size() + alignment - 1) / alignment * alignment);
        for (const double number : value.numbers) {
            if (value.isWhole)
                appendValue<std::int32_t>(bytes, number);
            else
                appendValue<float>(bytes, number);
        }
    }
    return bytes;
}

std::string sizesBytes(const std::vector<Size>& sizes) {
    std::string bytes;
    for (const Size size : sizes) {
        appendValue<float>(bytes, size.width);
        appendValue<float>(bytes, size.height);
    }
    return bytes;
}

} // namespace vpfx
