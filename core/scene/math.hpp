#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace vpfx {

struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    double operator[](std::size_t axis) const {
        if (axis == 0)
            return x;
        return axis == 1 ? y : z;
    }
    bool operator==(const Vec3&) const = default;
};

inline Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3 operator*(Vec3 a, Vec3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline Vec3 operator*(Vec3 a, double k) {
    return {a.x * k, a.y * k, a.z * k};
}
inline double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) {
    return std::sqrt(dot(a, a));
}
inline Vec3 normalised(Vec3 a) {
    return a * (1 / length(a));
}
inline Vec3 mix(Vec3 a, Vec3 b, double t) {
    return a + (b - a) * t;
}

/// 0 at `from` and 1 at `to`, held beyond them.
inline double ramp(double from, double to, double value) {
    return from == to ? (value < to ? 0 : 1) : std::clamp((value - from) / (to - from), 0.0, 1.0);
}

inline int floorToInt(double value) {
    const int whole = static_cast<int>(value);
    return value < whole ? whole - 1 : whole;
}

/// A fixed pseudo-random number from 0 to 1 for each cell.
inline double hashOf(int a, int b, int c = 0) {
    std::uint32_t h = static_cast<std::uint32_t>(a) * 0x9E3779B1U + static_cast<std::uint32_t>(b) * 0x85EBCA77U +
                      static_cast<std::uint32_t>(c) * 0xC2B2AE3DU;
    h = (h ^ h >> 15U) * 0x2C1B3C6DU;
    h = (h ^ h >> 12U) * 0x297A2D39U;
    return (h ^ h >> 15U) / 4294967296.0;
}

/// Column by column, as GLSL stores it.
struct Mat4 {
    std::array<double, 16> m{};

    /// The rotation into a view with these axes. It looks down -back.
    static Mat4 view(Vec3 right, Vec3 up, Vec3 back) {
        return {{right.x, up.x, back.x, 0, right.y, up.y, back.y, 0, right.z, up.z, back.z, 0, 0, 0, 0, 1}};
    }
    /// With the perspective divide.
    [[nodiscard]] Vec3 apply(Vec3 p) const {
        const auto row = [&](std::size_t r) { return m[r] * p.x + m[4 + r] * p.y + m[8 + r] * p.z + m[12 + r]; };
        return Vec3{row(0), row(1), row(2)} * (1 / row(3));
    }
    [[nodiscard]] Mat4 inverse() const;
};

Mat4 operator*(const Mat4& a, const Mat4& b);

} // namespace vpfx
