#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace vpfx {

// Messages between the program and its own workers, which are the same binary on the same machine. A struct that is
// not plain bytes lists its members in `void fields(auto& io)`.

class WireWriter {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }
    std::string bytes;

private:
    /// Reserves a little more than it needs, so that the small members after a picture do not make the buffer grow and
    /// copy it.
    void putBlock(std::string_view block) {
        constexpr std::size_t spare = 1U << 14U;
        if (block.size() > spare && bytes.size() + block.size() > bytes.capacity())
            bytes.reserve(bytes.size() + block.size() + spare);
        bytes += block;
    }

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (requires { typename T::mapped_type; }) {
            put(value.size());
            for (const auto& [key, mapped] : value)
                (*this)(key, mapped);
        } else if constexpr (requires { typename T::value_type; }) {
            put(value.size());
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>)
                putBlock({reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]});
            else
                for (const auto& element : value)
                    put(element);
        } else {
            const_cast<T&>(value).fields(*this); // writing only reads the members
        }
    }
};

class WireReader {
public:
    explicit WireReader(std::string_view bytes) : rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

private:
    void require(std::size_t size) const {
        if (size > rest_.size())
            throw std::runtime_error("a worker's message is cut short");
    }

    void copyTo(void* target, std::size_t size) {
        require(size);
        if (size > 0)
            std::memcpy(target, rest_.data(), size);
        rest_.remove_prefix(size);
    }

    template <class T>
    void get(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            copyTo(&value, sizeof value);
        } else if constexpr (requires { typename T::mapped_type; }) {
            std::size_t size = 0;
            for (get(size); size > 0; --size) {
                typename T::key_type key;
                get(key);
                get(value[key]);
            }
        } else if constexpr (requires { typename T::value_type; }) {
            std::size_t size = 0;
            get(size);
            require(size);
            value.resize(size);
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>)
                copyTo(value.data(), size * sizeof value[0]);
            else
                for (auto& element : value)
                    get(element);
        } else {
            value.fields(*this);
        }
    }

    std::string_view rest_;
};

template <class... Values>
std::string encode(const Values&... values) {
    WireWriter writer;
    writer(values...);
    return std::move(writer.bytes);
}

/// Wide enough that equal hashes can be taken for equal values, also where `size_t` has 32 bits.
using Hash = std::uint64_t;

template <class... Values>
Hash hashOf(const Values&... values) {
    WireWriter writer;
    writer('#', values...);
    const std::string_view bytes = writer.bytes;
    const std::hash<std::string_view> hash;
    if constexpr (sizeof(std::size_t) < sizeof(Hash))
        return Hash{hash(bytes)} << 32U | hash(bytes.substr(1));
    else
        return hash(bytes);
}

template <class T>
T decode(std::string_view bytes) {
    T value{};
    WireReader reader(bytes);
    reader(value);
    return value;
}

} // namespace vpfx
