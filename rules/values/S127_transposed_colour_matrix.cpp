#include "core/glsl/inference.hpp"
#include "rules/support/values.hpp"

#include <cmath>

namespace vpfx::rules {

namespace {

/// The upper left 3 by 3 of a constant matrix, and where its numbers are written.
struct ColourMatrix {
    std::array<std::array<double, 3>, 3> columns;
    const glsl::Node* written;

    [[nodiscard]] ColourMatrix transposed() const {
        ColourMatrix other = *this;
        for (std::size_t column = 0; column < 3; ++column)
            for (std::size_t row = 0; row < 3; ++row)
                other.columns.at(column).at(row) = columns.at(row).at(column);
        return other;
    }
    /// On the left of the colour.
    [[nodiscard]] std::array<double, 3> timesWhite() const {
        std::array<double, 3> colour{};
        for (const std::array<double, 3>& column : columns)
            for (std::size_t row = 0; row < 3; ++row)
                colour.at(row) += column.at(row);
        return colour;
    }
    bool operator==(const ColourMatrix&) const = default;
};
using ColourMatrices = glsl::Inference<ColourMatrix>;

bool isSquareMatrix(const glsl::Type& type) {
    return type.length == 0 && type.columns >= 3 && type.columns == type.rows;
}

/// A fourth row and column must leave the colour alone.
std::optional<ColourMatrix> matrixOfNumbers(const glsl::Node& constructor) {
    std::vector<double> numbers;
    for (const glsl::Node* argument : constructor.children) {
        if (!argument->value)
            return std::nullopt;
        numbers.insert(numbers.end(), argument->value->begin(), argument->value->begin() + argument->type.rows);
    }
    const std::size_t side = constructor.type.columns;
    if (numbers.size() != side * side)
        return std::nullopt;
    ColourMatrix matrix{{}, &constructor};
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        const std::size_t column = at / side;
        const std::size_t row = at % side;
        if (column < 3 && row < 3)
            matrix.columns.at(column).at(row) = numbers[at];
        else if (column != row && numbers[at] != 0)
            return std::nullopt;
    }
    return matrix;
}

std::optional<ColourMatrix> colourMatrixOf(const glsl::Node& node, ColourMatrices& known) {
    if (!isSquareMatrix(node.type))
        return std::nullopt;
    if (node.calls("transpose")) {
        const std::optional<ColourMatrix> inner = known.of(node[0]);
        return inner ? std::optional(inner->transposed()) : std::nullopt;
    }
    return node.kind == glsl::Node::Construct ? matrixOfNumbers(node) : std::nullopt;
}

/// Whether it tints grey, where its transpose would keep it.
bool looksTransposed(const ColourMatrix& matrix) {
    constexpr double leastTint = 0.03;
    constexpr double mostErrorOfKeptGrey = 0.011;
    const auto [least, most] = std::ranges::minmax(matrix.timesWhite());
    return most - least > leastTint && allOf(matrix.transposed().timesWhite(), [](double channel) {
               return std::abs(channel - 1) < mostErrorOfKeptGrey;
           });
}

/// The expressions that may be made of what a texture returns.
std::unordered_set<const glsl::Node*> coloursIn(const Shader& shader, Sink& out) {
    std::vector<const glsl::Node*> reads;
    eachNodeOf(shader, out, [&](const glsl::Node& node) {
        if (node.kind == glsl::Node::Call && node.children.size() > 1 && node[0].type.base == glsl::Type::Sampler)
            reads.push_back(&node);
    });
    return glsl::expressionsMadeOf(std::move(reads));
}

void reportProduct(const Culprit& product, const ColourMatrix& used, bool isOnLeft, ValueFindings& findings) {
    const std::array<double, 3> white = used.timesWhite();
    Finding* finding = findings.add(
        product, fmt::format("this matrix tints white to ({:.3g}, {:.3g}, {:.3g}), where its transpose would keep it",
                             white[0], white[1], white[2]));
    if (!finding)
        return;
    const auto& [shader, node] = product;
    const glsl::Node& matrix = node[isOnLeft ? 0 : 1];
    if (!node.holds(*used.written))
        finding->related(shader.originOf(*used.written).place, "its numbers");
    finding->help(
        "GLSL fills a matrix column by column. For numbers that are written {}, put the colour on the {}: `{}`",
        isOnLeft ? "in rows" : "in columns", isOnLeft ? "left" : "right",
        isOnLeft ? "colour * matrix" : "matrix * colour");
    if (const std::optional<Edit> edit =
            replaced(shader, matrix, fmt::format("transpose({})", shader.unit->spell(matrix))))
        finding->fix("use its transpose", {*edit}, Safety::Unsafe);
}

void checkTransposedColourMatrix(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    std::map<const Shader*, ColourMatrices> matricesIn;
    eachNode(facts, out, {glsl::Node::Binary, glsl::Node::Assign}, [&](const Shader& shader, const glsl::Node& node) {
        if ((node.text != "*" && node.text != "*=") || !node.type.isPlain() || node.children.size() != 2)
            return;
        const bool isOnLeft = isSquareMatrix(node[0].type);
        if ((!isOnLeft && !isSquareMatrix(node[1].type)) || !canRun(node))
            return;
        ColourMatrices& matrices = matricesIn.try_emplace(&shader, out.flowOf(shader), colourMatrixOf).first->second;
        const std::optional<ColourMatrix> matrix = matrices.of(node[isOnLeft ? 0 : 1]);
        if (!matrix)
            return;
        const ColourMatrix used = isOnLeft ? *matrix : matrix->transposed();
        if (looksTransposed(used) && coloursIn(shader, out).contains(&node[isOnLeft ? 1 : 0]))
            reportProduct({shader, node}, used, isOnLeft, findings);
    });
}

} // namespace

Rule transposedColourMatrix() {
    return {.code = "S127",
            .name = "transposed-colour-matrix",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
            .summary = "A constant colour matrix tints grey, where its transpose would keep it.",
            .inGame = "white and grey take on a colour, and the other colours are off too",
            .explanation =
                "Books and HLSL write a matrix row by row, and GLSL's `mat3(...)` takes its numbers column by column. "
                "The rows of a matrix that changes colours and keeps grey each add up to 1. It is reported where the "
                "columns do, and the rows do not. A matrix that tints either way, such as sepia, is not reported.",
            .example =
                onePass({tintFile, "result.rgb * mixer", "mixer * result.rgb"},
                        {{tintFile, "warmth, 1.0);",
                          "warmth, 1.0);\n    const mat3 mixer = mat3(0.7, 0.3, 0.0,  0.1, 0.9, 0.0,  0.0, 0.2, 0.8);\n"
                          "    result.rgb = result.rgb * mixer;"}}),
            .check = checkTransposedColourMatrix};
}

} // namespace vpfx::rules
