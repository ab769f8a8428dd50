#include "core/shader/site_map.hpp"

#include "core/shader/operation_names.hpp"
#include "core/text/strings.hpp"

#include <unordered_map>

namespace vpfx {

namespace {

bool isForDebuggers(const Instruction& in) {
    return in.marksLine() || (in.code >= spv::OpSourceContinued && in.code <= spv::OpString) ||
           in.code == spv::OpModuleProcessed;
}

bool isSameProgram(const Spirv& one, const Spirv& other) {
    std::vector<Instruction> first = instructionsOf(one);
    std::vector<Instruction> second = instructionsOf(other);
    std::erase_if(first, isForDebuggers);
    std::erase_if(second, isForDebuggers);
    return std::ranges::equal(first, second, [](const Instruction& a, const Instruction& b) {
        return a.code == b.code && std::ranges::equal(a.words, b.words);
    });
}

/// For each token, the smallest node that holds it.
std::vector<const glsl::Node*> holdersOfTokens(const glsl::Unit& unit) {
    std::vector<const glsl::Node*> holders(unit.tokens.size());
    std::vector<std::uint32_t> heldUpTo(unit.tokens.size()); // from a token at which an earlier node begins
    for (const glsl::Node& node : unit.nodes) {
        if (node.kind == glsl::Node::Empty)
            continue;
        for (std::uint32_t at = node.first; at <= node.last; at = std::max(at, heldUpTo[at]) + 1)
            if (!holders[at])
                holders[at] = &node;
        heldUpTo[node.first] = node.last;
    }
    return holders;
}

/// An instruction's line is that of the last token that glslang looked at, which may be in any of its operands. So its
/// node is at or above that token's. Operands are written before what uses them, so it is the lowest one that still
/// lacks an instruction of this operation.
class SiteMapper {
public:
    SiteMapper(const glsl::Unit& unit, const TokenPerLineCopy& copy, const Spirv& code)
        : unit_(unit), copy_(copy), holders_(holdersOfTokens(unit)), values_(boundOfIds(code)) {}

    SiteMap run(const Spirv& code) && {
        bool inFunctions = false;
        for (const Instruction& in : instructionsOf(code)) {
            inFunctions = inFunctions || in.code == spv::OpFunction;
            if (in.code == spv::OpLine) {
                const std::optional<std::uint32_t> token = copy_.tokenOn(in[1]);
                line_ = token ? holders_[*token] : nullptr;
            } else if (in.code == spv::OpFunction) {
                line_ = nullptr;
            }
            remember(in);
            if (inFunctions && !in.marksLine()) {
                const glsl::Node* node = line_ ? nodeOf(in) : nullptr;
                map_.instructions.push_back(node ? node->index : noNode);
            }
        }
        return std::move(map_);
    }

private:
    /// What is known of an id.
    struct Value {
        std::string_view name;
        std::uint32_t pointee = 0;              ///< Of a pointer's type.
        const glsl::Symbol* variable = nullptr; ///< That it is, or points into.
        const glsl::Node* line = nullptr;       ///< Of the instruction that made it.
        const glsl::Node* indexIn = nullptr;
        bool isConstant = false;
    };

    void remember(const Instruction& in) {
        if (in.code == spv::OpName)
            values_[in[0]].name = in.textAt(1);
        else if (in.code == spv::OpTypePointer)
            values_[in[0]].pointee = in[2];
        else if (in.code == spv::OpConstant)
            values_[in.result()].isConstant = true;
        else if (in.code == spv::OpVariable || in.code == spv::OpFunctionParameter)
            nameVariable(in);
        else if (in.code == spv::OpAccessChain)
            values_[in.result()].variable = values_[in.operand(0)].variable;
        else if (givesValue(in))
            values_[in.result()].line = line_;
    }

    static bool givesValue(const Instruction& in) {
        bool hasResult = false;
        bool hasType = false;
        spv::HasResultAndType(in.code, &hasResult, &hasType);
        return hasResult && hasType;
    }

    void nameVariable(const Instruction& in) {
        Value& value = values_[in.result()];
        const bool isAnonymousBlock =
            value.name.empty() && in.code == spv::OpVariable && in.operand(0) != spv::StorageClassFunction;
        const std::string_view name = isAnonymousBlock ? values_[values_[in.type()].pointee].name : value.name;
        const bool isLocal = in.code != spv::OpVariable || in.operand(0) == spv::StorageClassFunction;
        const glsl::Symbol* symbol = copy_.symbolCalled(name);
        // glslang's own variables and the prelude's are local, and may be called as one of the author's globals is.
        if (symbol && !(isLocal && symbol->global)) {
            value.variable = symbol;
            map_.variables[in.result()] = {symbol->node->index, std::string(symbol->name)};
        } else if (const glsl::Node* use =
                       isLocal ? nullptr : firstUseOf(name == "gl_PerVertex" ? "gl_Position" : name)) {
            value.variable = use->symbol;
            map_.variables[in.result()] = {use->index, isAnonymousBlock ? "" : std::string(name)};
        }
    }

    /// Of one of GLSL's own variables.
    [[nodiscard]] const glsl::Node* firstUseOf(std::string_view name) const {
        const glsl::Symbol* symbol = findIf(unit_.symbols, [&](const glsl::Symbol& one) {
            return one.name == name && name.starts_with("gl_") && !one.uses.empty();
        });
        return symbol ? symbol->uses.front() : nullptr;
    }

    const glsl::Node* nodeOf(const Instruction& in) {
        if (const std::string_view operation = operationOf(in); !operation.empty())
            return pair(operation, *line_);
        const glsl::Node* node = nullptr;
        switch (in.code) {
        case spv::OpAccessChain: mapIndices(in); break;
        case spv::OpVectorExtractDynamic: node = indexFor(in.operand(1)); break;
        case spv::OpVectorInsertDynamic: node = indexFor(in.operand(2)); break;
        case spv::OpStore: node = writerOf(values_[in[0]].variable); break;
        case spv::OpBranchConditional:
        case spv::OpSwitch: node = chooser(); break;
        case spv::OpReturnValue:
            node = glsl::nearestAbove(line_, [](const glsl::Node& one) { return one.kind == glsl::Node::Jump; });
            break;
        case spv::OpUndef: // which is what a function gives if it comes to its end
            node = glsl::nearestAbove(line_, [](const glsl::Node& one) { return one.kind == glsl::Node::Function; });
            break;
        default: break;
        }
        return node ? node : line_;
    }

    const glsl::Node* pair(std::string_view operation, const glsl::Node& lowest) {
        for (const glsl::Node* node = &lowest; node; node = node->parent) {
            const auto [known, isNew] = lacking_.try_emplace(node);
            std::vector<std::string_view>& lacking = known->second;
            if (isNew && !node->folded)
                lacking = operationsOf(*node);
            if (const auto found = std::ranges::find(lacking, operation); found != lacking.end()) {
                lacking.erase(found);
                return node;
            }
        }
        // glslang leaves some constant calls unfolded.
        const glsl::Node* constant = glsl::nearestAbove(
            &lowest, [&](const glsl::Node& one) { return one.folded && has(operationsOf(one), operation); });
        map_.unpaired += constant ? 0 : 1;
        return constant ? constant : &lowest;
    }

    void mapIndices(const Instruction& chain) {
        const auto instruction = static_cast<std::uint32_t>(map_.instructions.size());
        for (std::uint32_t position = 1; position < chain.operands().size(); ++position)
            if (!values_[chain.operand(position)].isConstant)
                map_.indices[{instruction, position}] = indexFor(chain.operand(position))->index;
    }

    /// The chain for a store is written after the value, so an index is found from where it was worked out.
    const glsl::Node* indexFor(std::uint32_t id) {
        Value& value = values_[id];
        if (value.variable) // a `const` parameter, which is used as it is
            return indexByParameter(*value.variable);
        if (!value.indexIn)
            value.indexIn = pair(indexOperation, value.line ? *value.line : *line_);
        return value.indexIn;
    }

    const glsl::Node* indexByParameter(const glsl::Symbol& parameter) {
        const auto isIndexed = [&](const glsl::Node& one) {
            return one.kind == glsl::Node::Index && one[1].symbol == &parameter;
        };
        const auto holdsOne = [&](const glsl::Node& one) { return anyNode(one, isIndexed); };
        const glsl::Node* nearest = line_;
        if (const glsl::Node* holder = glsl::nearestAbove(line_, holdsOne))
            anyNode(*holder, [&](const glsl::Node& one) { return isIndexed(one) && (nearest = &one); });
        return nearest;
    }

    [[nodiscard]] const glsl::Node* writerOf(const glsl::Symbol* variable) const {
        const auto isTarget = [&](const glsl::Node* operand) {
            const glsl::Node* name = variableOf(*operand);
            return name && name->symbol == variable && accessOf(*name) != glsl::Access::Read;
        };
        return glsl::nearestAbove(variable ? line_ : nullptr, [&](const glsl::Node& node) {
            if (node.kind == glsl::Node::Variable)
                return node.symbol == variable;
            const bool writes =
                node.kind == glsl::Node::Assign || node.kind == glsl::Node::Step || node.kind == glsl::Node::Call;
            return writes && anyOf(node.children, isTarget);
        });
    }

    /// The statement or the `?:` whose condition has just been worked out.
    [[nodiscard]] const glsl::Node* chooser() const {
        return glsl::nearestAbove(line_, [](const glsl::Node& node) {
            return node.kind == glsl::Node::If || node.kind == glsl::Node::Loop || node.kind == glsl::Node::Switch ||
                   node.kind == glsl::Node::Choice;
        });
    }

    const glsl::Unit& unit_;
    const TokenPerLineCopy& copy_;
    std::vector<const glsl::Node*> holders_;
    std::vector<Value> values_;
    std::unordered_map<const glsl::Node*, std::vector<std::string_view>> lacking_;
    const glsl::Node* line_ = nullptr; ///< Holds the token of the present line; null in the prelude.
    SiteMap map_;
};

} // namespace

SiteMap mapSites(const glsl::Unit& unit, const Spirv& code, const TokenPerLineCopy& copy, const Spirv& copyCode) {
    return isSameProgram(code, copyCode) ? SiteMapper(unit, copy, copyCode).run(copyCode) : SiteMap();
}

} // namespace vpfx
