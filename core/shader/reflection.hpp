#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace vpfx {

using Spirv = std::vector<std::uint32_t>;

/// An `in` or `out` variable that is not built in.
struct Varying {
    std::string name;
    std::string type;
    std::uint32_t id = 0;
    std::uint32_t slots = 1; ///< The locations that it really fills.
    std::uint32_t components = 0;
    bool isFloat = false;
    bool used = false;
    bool written = false;

    std::uint32_t location = 0; ///< As the text or the compiler gave it.
    std::uint32_t firstComponent = 0;
    std::uint32_t elements = 1; ///< Of an array.
    std::string columnType{};   ///< Of one element, or of one column of that.
    bool isFlat = false;
    bool isStruct = false; ///< Or a block.
    bool isWide = false;   ///< Of 64 bits.

    void fields(auto& io) {
        io(name, type, id, slots, components, isFloat, used, written, location, firstComponent, elements, columnType,
           isFlat, isStruct, isWide);
    }
};

/// Null if there is none.
const Varying* findVarying(const std::vector<Varying>& varyings, std::string_view name);

/// A block member that the shader reads.
struct MemberRead {
    std::string name;
    std::size_t offset = 0;
    std::size_t size = 0;

    void fields(auto& io) { io(name, offset, size); }
};

/// A member of a uniform block. One that is an array or a struct is listed as its elements or its members.
struct BlockMember {
    std::string name; ///< Of the block's own member.
    std::string type; ///< A scalar, a vector or a matrix. A `bool` is a `uint` here.
    std::size_t offset = 0;
    std::size_t rows = 1;
    std::size_t columns = 1;
    bool isFloat = false;
    bool isPart = false; ///< Of an array or a struct.
    bool isRead = false;

    void fields(auto& io) { io(name, type, offset, rows, columns, isFloat, isPart, isRead); }
};

/// Of a block's members, the first so many are listed. A GPU need not take a block with more vectors than that.
inline constexpr std::size_t mostListedMembers = 1024;

struct Resource {
    enum Kind { Sampler, UniformBlock, Other };
    Kind kind = Other;
    std::string name;
    std::string type; ///< GLSL for a sampler; words, such as "a storage buffer", for Other.
    std::uint32_t id = 0;
    bool used = false;
    std::size_t size = 0;
    std::vector<MemberRead> reads;

    std::vector<BlockMember> members{};

    void fields(auto& io) { io(kind, name, type, id, used, size, reads, members); }
};

/// What a compiled shader declares, used or not. Variables are in their SPIR-V order.
struct Reflection {
    std::vector<Varying> inputs;
    std::vector<Varying> outputs;
    std::vector<Resource> resources;
    bool writesPosition = false;
    bool canDiscard = false;
    bool alwaysDiscards = false;             ///< Every way through `main` ends in a `discard` of its own.
    std::vector<std::uint32_t> capabilities; ///< SPIR-V's.

    void fields(auto& io) { io(inputs, outputs, resources, writesPosition, canDiscard, alwaysDiscards, capabilities); }
};

Reflection reflect(const Spirv& spirv);

/// Something that a shader can ask of a device, and that the game's does not enable.
struct Feature {
    enum Kind {
        Float64,
        Int64,
        Int16,
        Float16,
        Int8,
        Demote,
        ClipDistance,
        CullDistance,
        PrimitiveId,
        SampleRate,
        GatherOffsets
    };

    Kind kind;
    std::string_view what;
    std::vector<std::uint32_t> capabilities;
    std::vector<std::string_view> words; ///< Parts of the GLSL words that ask for it.
};

const std::vector<Feature>& allFeatures();
std::vector<const Feature*> featuresOf(const Reflection& reflection);

struct Slot {
    std::uint32_t id;
    std::uint32_t number;

    auto operator<=>(const Slot&) const = default; // NOLINT(modernize-use-nullptr)
};

/// The module with these locations, and these bindings in set 0, in place of those that it had.
Spirv renumber(const Spirv& spirv, const std::vector<Slot>& locations, const std::vector<Slot>& bindings);

} // namespace vpfx
