#include "core/glsl/functions.hpp"
#include "core/text/strings.hpp"
#include <array>
#include <unordered_map>

namespace vpfx::glsl {

std::span<const StandardFunction> standardFunctions() {
    // clang-format off
    static constexpr auto functions = std::to_array<StandardFunction>({
        {"radians", "T", "T degrees", "Degrees as radians."},
        {"degrees", "T", "T radians", "Radians as degrees."},
        {"sin", "T", "T angle", "The sine of an angle in radians."},
        {"cos", "T", "T angle", "The cosine of an angle in radians."},
        {"tan", "T", "T angle", "The tangent of an angle in radians."},
        {"asin", "T", "T x", "The angle whose sine is x. Undefined outside -1 to 1."},
        {"acos", "T", "T x", "The angle whose cosine is x. Undefined outside -1 to 1."},
        {"atan", "T", "T y, T x", "The angle of the point (x, y), undefined at (0, 0). With one argument, of a slope."},
        {"sinh", "T", "T x", "The hyperbolic sine."},
        {"cosh", "T", "T x", "The hyperbolic cosine."},
        {"tanh", "T", "T x", "The hyperbolic tangent: an S curve from -1 to 1."},
        {"asinh", "T", "T x", "The inverse of sinh."},
        {"acosh", "T", "T x", "The inverse of cosh. Undefined below 1."},
        {"atanh", "T", "T x", "The inverse of tanh. Undefined unless x is between -1 and 1."},
        {"pow", "T", "T x, T y", "x to the power y. Undefined for a negative x, even when y is 2."},
        {"exp", "T", "T x", "e to the power x."},
        {"log", "T", "T x", "The natural logarithm. Undefined for 0 and below."},
        {"exp2", "T", "T x", "2 to the power x."},
        {"log2", "T", "T x", "The logarithm to base 2. Undefined for 0 and below."},
        {"sqrt", "T", "T x", "The square root. Undefined for a negative x."},
        {"inversesqrt", "T", "T x", "1 over the square root. Undefined for 0 and below."},
        {"abs", "N", "T x", "x without its sign."},
        {"sign", "N", "T x", "-1, 0 or 1."},
        {"floor", "T", "T x", "Rounds down."},
        {"trunc", "T", "T x", "Rounds towards 0."},
        {"round", "T", "T x", "Rounds to the nearest whole number; a half may go either way."},
        {"roundEven", "T", "T x", "Rounds to the nearest whole number; a half goes to the even one."},
        {"ceil", "T", "T x", "Rounds up."},
        {"fract", "T", "T x", "x - floor(x), from 0 up to 1."},
        {"mod", "T", "T x, T y", "The remainder of x / y, with the sign of y."},
        {"modf", "T", "T x, out T whole", "The fraction of x; its whole part goes into `whole`.", 1},
        {"min", "N", "T x, T y", "The smaller of the two."},
        {"max", "N", "T x, T y", "The larger of the two."},
        {"clamp", "N", "T x, T low, T high", "x, kept between the bounds. Undefined if low is above high."},
        {"mix", "T", "T x, T y, T amount", "x at an amount of 0, y at 1, and a blend between."},
        {"step", "T", "T edge, T x", "0 while x is below the edge, else 1."},
        {"smoothstep", "T", "T low, T high, T x", "A soft rise from 0 at low to 1 at high. Undefined unless low is below high."},
        {"isnan", "bvec", "T x", "Whether x is not a number."},
        {"isinf", "bvec", "T x", "Whether x is infinite."},
        {"floatBitsToInt", "ivec", "T x", "The bits of x as a whole number. Needs #version 330."},
        {"floatBitsToUint", "uvec", "T x", "The bits of x as an unsigned number. Needs #version 330."},
        {"intBitsToFloat", "T", "int bits", "The float that has these bits. Needs #version 330."},
        {"uintBitsToFloat", "T", "uint bits", "The float that has these bits. Needs #version 330."},
        {"packUnorm2x16", "uint", "vec2 v", "Two numbers from 0 to 1 in 16 bits each. Needs an extension."},
        {"packSnorm2x16", "uint", "vec2 v", "Two numbers from -1 to 1 in 16 bits each. Needs an extension."},
        {"packHalf2x16", "uint", "vec2 v", "Two numbers as 16-bit floats. Needs an extension."},
        {"packUnorm4x8", "uint", "vec4 v", "Four numbers from 0 to 1 in 8 bits each. Needs an extension."},
        {"packSnorm4x8", "uint", "vec4 v", "Four numbers from -1 to 1 in 8 bits each. Needs an extension."},
        {"unpackUnorm2x16", "vec2", "uint bits", "Undoes `packUnorm2x16`. Needs an extension."},
        {"unpackSnorm2x16", "vec2", "uint bits", "Undoes `packSnorm2x16`. Needs an extension."},
        {"unpackHalf2x16", "vec2", "uint bits", "Undoes `packHalf2x16`. Needs an extension."},
        {"unpackUnorm4x8", "vec4", "uint bits", "Undoes `packUnorm4x8`. Needs an extension."},
        {"unpackSnorm4x8", "vec4", "uint bits", "Undoes `packSnorm4x8`. Needs an extension."},
        {"length", "float", "T x", "The length of a vector."},
        {"distance", "float", "T a, T b", "The distance between two points."},
        {"dot", "float", "T a, T b", "The sum of the components' products; for unit vectors, the cosine between them."},
        {"cross", "vec3", "vec3 a, vec3 b", "A vector at right angles to both."},
        {"normalize", "T", "T x", "The same direction at length 1. Undefined for a zero vector."},
        {"faceforward", "T", "T n, T incoming, T normal", "n if `incoming` runs against `normal`, else -n."},
        {"reflect", "T", "T incoming, T normal", "The direction after a bounce. The normal must have length 1."},
        {"refract", "T", "T incoming, T normal, float ratio", "The direction after passing into a surface, or zero."},
        {"matrixCompMult", "N", "mat a, mat b", "The product, component by component."},
        {"outerProduct", "", "vec column, vec row", "The matrix of a column times a row."},
        {"transpose", "", "mat m", "The matrix with rows for columns."},
        {"determinant", "float", "mat m", "The determinant."},
        {"inverse", "N", "mat m", "The matrix that undoes m. Undefined if there is none."},
        {"lessThan", "bvec", "vec a, vec b", "a < b for each component."},
        {"lessThanEqual", "bvec", "vec a, vec b", "a <= b for each component."},
        {"greaterThan", "bvec", "vec a, vec b", "a > b for each component."},
        {"greaterThanEqual", "bvec", "vec a, vec b", "a >= b for each component."},
        {"equal", "bvec", "vec a, vec b", "a == b for each component."},
        {"notEqual", "bvec", "vec a, vec b", "a != b for each component."},
        {"any", "bool", "bvec x", "Whether some component is true."},
        {"all", "bool", "bvec x", "Whether every component is true."},
        {"not", "bvec", "bvec x", "The opposite of each component."},
        {"textureSize", "ivec2", "sampler2D image, int level", "The image's size in texels. The level is always 0."},
        {"texture", "vec4", "sampler2D image, vec2 uv", "The image's colour at uv, from (0, 0) to (1, 1)."},
        {"textureProj", "vec4", "sampler2D image, vec3 uv", "The colour at uv divided by its last component."},
        {"textureLod", "vec4", "sampler2D image, vec2 uv, float level", "As `texture`: the game makes no smaller levels."},
        {"textureOffset", "vec4", "sampler2D image, vec2 uv, ivec2 offset", "The colour a constant number of texels from uv."},
        {"texelFetch", "vec4", "sampler2D image, ivec2 texel, int level", "One texel, unfiltered. Undefined outside the image."},
        {"texelFetchOffset", "vec4", "sampler2D image, ivec2 texel, int level, ivec2 offset", "`texelFetch` with a constant offset."},
        {"textureProjOffset", "vec4", "sampler2D image, vec3 uv, ivec2 offset", "`textureProj` with a constant offset."},
        {"textureLodOffset", "vec4", "sampler2D image, vec2 uv, float level, ivec2 offset", "`textureLod` with a constant offset."},
        {"textureProjLod", "vec4", "sampler2D image, vec3 uv, float level", "`textureProj` at a level."},
        {"textureProjLodOffset", "vec4", "sampler2D image, vec3 uv, float level, ivec2 offset", "`textureProjLod` with a constant offset."},
        {"textureGrad", "vec4", "sampler2D image, vec2 uv, vec2 dx, vec2 dy", "As `texture`: the game makes no smaller levels."},
        {"textureGradOffset", "vec4", "sampler2D image, vec2 uv, vec2 dx, vec2 dy, ivec2 offset", "`textureGrad` with a constant offset."},
        {"textureProjGrad", "vec4", "sampler2D image, vec3 uv, vec2 dx, vec2 dy", "`textureProj` with gradients."},
        {"textureProjGradOffset", "vec4", "sampler2D image, vec3 uv, vec2 dx, vec2 dy, ivec2 offset", "`textureProjGrad` with a constant offset."},
        {"textureGather", "vec4", "sampler2D image, vec2 uv", "The red of each of the four texels round uv. Needs an extension."},
        {"textureGatherOffset", "vec4", "sampler2D image, vec2 uv, ivec2 offset", "`textureGather` with a constant offset. Needs an extension."},
        {"dFdx", "T", "T x", "The change in x to the next pixel across. Undefined where neighbours took another branch."},
        {"dFdy", "T", "T x", "The change in x to the next pixel up. Undefined where neighbours took another branch."},
        {"fwidth", "T", "T x", "abs(dFdx(x)) + abs(dFdy(x))."},
    });
    // clang-format on
    return functions;
}

const StandardFunction* standardFunction(std::string_view name) {
    static const auto index = [] {
        std::unordered_map<std::string_view, const StandardFunction*> all;
        for (const StandardFunction& function : standardFunctions())
            all.emplace(function.name, &function);
        return all;
    }();
    const auto found = index.find(name);
    return found == index.end() ? nullptr : found->second;
}

std::span<const StandardVariable> standardVariables() {
    static constexpr auto variables = std::to_array<StandardVariable>({
        {"gl_FragCoord", "vec4", "The pixel's centre in this pass's target, from the bottom left."},
        {"gl_FrontFacing", "bool", "Whether the triangle faces the camera."},
        {"gl_FragDepth", "float", "The pixel's depth, which no pass stores."},
        {"gl_Position", "vec4", "The corner's place, from -1 to 1 across the screen."},
        {"gl_VertexIndex", "int", "Which of the three corners this is: 0, 1 or 2. The game also calls it gl_VertexID."},
        {"gl_InstanceIndex", "int", "Always 0. The game also calls it gl_InstanceID."},
    });
    return variables;
}

bool isReserved(std::string_view word) {
    static const std::vector<std::string_view> words =
        split("attribute const uniform varying layout centroid flat smooth noperspective break continue do for while "
              "switch case default if else in out inout true false invariant discard return lowp mediump highp "
              "precision struct common partition active asm class union enum typedef template this goto inline "
              "noinline volatile public static extern external interface long short half fixed unsigned superp input "
              "output hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 filter sizeof cast namespace using sampler samplerShadow "
              "texture1D texture2D texture3D textureCube shared coherent restrict readonly writeonly resource",
              ' ');
    return has(words, word) || typeNamed(word);
}

} // namespace vpfx::glsl
