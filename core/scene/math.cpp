#include "core/scene/math.hpp"

namespace vpfx {

Mat4 operator*(const Mat4& a, const Mat4& b) {
    Mat4 product;
    for (std::size_t at = 0; at < 16; ++at)
        for (std::size_t k = 0; k < 4; ++k)
            product.m[at] += a.m[k * 4 + at % 4] * b.m[at / 4 * 4 + k];
    return product;
}

Mat4 Mat4::inverse() const {
    // Gauss-Jordan elimination on columns.
    Mat4 left = *this;
    Mat4 right = view({1, 0, 0}, {0, 1, 0}, {0, 0, 1});
    for (std::size_t step = 0; step < 4; ++step) {
        std::size_t pivot = step;
        for (std::size_t column = step; column < 4; ++column)
            pivot = std::abs(left.m[column * 4 + step]) > std::abs(left.m[pivot * 4 + step]) ? column : pivot;
        const double scale = 1 / left.m[pivot * 4 + step];
        for (Mat4* side : {&left, &right}) {
            for (std::size_t row = 0; row < 4; ++row) {
                std::swap(side->m[step * 4 + row], side->m[pivot * 4 + row]);
                side->m[step * 4 + row] *= scale;
            }
        }
        for (std::size_t column = 0; column < 4; ++column) {
            const double factor = column == step ? 0 : left.m[column * 4 + step];
            for (Mat4* side : {&left, &right})
                for (std::size_t row = 0; row < 4; ++row)
                    side->m[column * 4 + row] -= factor * side->m[step * 4 + row];
        }
    }
    return right;
}

} // namespace vpfx
