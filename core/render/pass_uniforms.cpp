#include "core/render/pass_uniforms.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace vpfx {

namespace {

template <class T>
void appendValue(std::string& bytes, double value) {
    const auto stored =
        static_cast<T>(std::clamp<double>(value, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()));
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
}

} // namespace

std::string bytesOf(const ValueBlock& block) {
    std::string bytes;
    for (const ValueBlock::Value& value : block.values) {
        bytes.resize(value.offset);
        for (std::size_t at = 0; at < value.numbers.size(); ++at) {
            const double number = value.storedNumber(at);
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
