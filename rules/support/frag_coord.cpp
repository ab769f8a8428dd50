#include "rules/support/frag_coord.hpp"

#include "core/glsl/inference.hpp"

namespace vpfx::rules {

namespace {

using FragCoords = glsl::Inference<const glsl::Node*>;

bool isTextureRead(const glsl::Node& node) {
    return node.kind == glsl::Node::Call && node.children.size() > 1 && node[0].type.base == glsl::Type::Sampler;
}

std::optional<const glsl::Node*> fragCoordIn(const glsl::Node& node, FragCoords& known) {
    if (node.kind == glsl::Node::Field && node.type.rows == 2 && node[0].is(glsl::Node::Name, "gl_FragCoord"))
        return &node;
    std::optional<const glsl::Node*> found;
    if (!isTextureRead(node))
        for (const glsl::Node* part : node.children)
            if (const std::optional<const glsl::Node*> inPart = known.of(*part); !found)
                found = inPart;
    return found;
}

} // namespace

const glsl::Node* fragCoordBehind(const Culprit& read, Sink& out) {
    if (!isTextureRead(read.node))
        return nullptr;
    return FragCoords(out.flowOf(read.shader), fragCoordIn).of(read.node[1]).value_or(nullptr);
}

std::string samplerOf(const Culprit& read) {
    const glsl::Symbol* sampler = isTextureRead(read.node) ? read.node[0].symbol : nullptr;
    return sampler && sampler->global ? quote(sampler->name) : "its input";
}

} // namespace vpfx::rules
