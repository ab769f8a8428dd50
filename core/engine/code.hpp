#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vpfx {

// clang-format off
#define VPFX_LINKED_CODES(X) \
    X(Z104) X(Z107) X(J101) X(J103) X(J104) X(F101) X(F107) X(G001) X(G012) X(G014) X(G015) X(G016) X(G105) X(G106) \
    X(G110) X(G111) X(M102) X(M107) X(M108) X(M109) X(M110) X(M115) X(I001) X(I002) X(I003) X(I004) X(I005) X(I006) \
    X(S101) X(S102) X(S103) X(S104) X(S105) X(S106) X(S107) X(S108) X(S109) X(S114) X(S115) X(S117) X(U101) X(U103) \
    X(U104) X(U108) X(U110) X(R101) X(R102) X(R103) X(R104) X(R105)
// clang-format on

/// The codes that a finding of another rule can stand in place of.
#define VPFX_CODE(code) code,
enum class Code : std::uint8_t { VPFX_LINKED_CODES(VPFX_CODE) };
#undef VPFX_CODE

#define VPFX_CODE(code) std::string_view(#code),
inline constexpr std::array linkedCodes{VPFX_LINKED_CODES(VPFX_CODE)};
#undef VPFX_CODE

inline std::string_view nameOf(Code code) {
    return linkedCodes[static_cast<std::size_t>(code)];
}

} // namespace vpfx
