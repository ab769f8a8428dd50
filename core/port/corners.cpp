#include "core/port/corners.hpp"

#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::port {

namespace {

using glsl::Node;

/// What is true of one component of a value, as bits. A Mixed one has been through a 4x4 matrix of the author's.
enum Trait : std::uint8_t { OfX = 1, OfY = 2, Bent = 4, Twisted = 8, Altered = 16, Mixed = 32 };
using Traits = std::array<unsigned, 4>;

unsigned merged(const Traits& traits) {
    return traits[0] | traits[1] | traits[2] | traits[3];
}

Traits everywhere(unsigned traits) {
    return {traits, traits, traits, traits};
}

Traits either(Traits a, const Traits& b) {
    for (std::size_t at = 0; at < a.size(); ++at)
        a[at] |= b[at];
    return a;
}

bool varies(unsigned traits) {
    return (traits & (OfX | OfY)) != 0;
}

/// Any function of one axis is a straight line between that axis's two corners.
unsigned curved(unsigned traits) {
    const bool ofBoth = (traits & OfX) != 0 && (traits & OfY) != 0;
    return traits | (varies(traits) ? Bent | Altered : 0U) | (ofBoth ? unsigned{Twisted} : 0U);
}

Traits eachCurved(Traits traits) {
    std::ranges::transform(traits, traits.begin(), curved);
    return traits;
}

/// Joins all that is ever assigned to a variable, in whatever order, until nothing changes.
class CornerAnalysis {
public:
    CornerAnalysis(const ForeignShader& shader, const std::set<std::string_view>& corners,
                   const std::set<std::string_view>& placing)
        : shader_(shader), corners_(corners), placing_(placing) {}

    CornerUse run() && {
        // Each round follows the text's order, so real shaders settle in three.
        constexpr int mostRounds = 32;
        for (int round = 0; round < mostRounds && std::exchange(hasChanged_, false); ++round)
            for (const Node* top : shader_.unit().top)
                if (top->kind != Node::Function || top->symbol->reached)
                    traitsOf(*top);
        if (hasChanged_)
            throw Failure("the vertex shader hands its corner back through more than {} variables or functions, which "
                          "is more than is ported. Set each variable before it is used",
                          mostRounds);
        const bool isUnclear = !shader_.unit().errors.empty() || varies(merged(known_[nullptr]));
        CornerUse use{.readsCorner = !corners_.empty(), .isBent = isUnclear};
        for (const glsl::Symbol& symbol : shader_.unit().symbols) {
            const unsigned traits = merged(known_[&symbol]);
            const bool hasPerspective =
                symbol.name == "gl_Position" && (known_[&symbol][3] & Altered) != 0 && (traits & Mixed) != 0;
            if (symbol.name == "gl_Position")
                use.movesQuad = ((known_[&symbol][0] | known_[&symbol][1]) & Altered) != 0;
            if (symbol.name != "gl_Position" && !shader_.isInterface(symbol))
                continue;
            use.isBent = use.isBent || (traits & Bent) != 0;
            if ((traits & Twisted) != 0 || hasPerspective)
                use.twisted.emplace_back(symbol.name);
        }
        return use;
    }

private:
    [[nodiscard]] bool isHosts(const Node& name, const std::set<std::string_view>& names) const {
        const bool isOwn = shader_.isAuthors(name.symbol);
        return (name.kind == Node::Name || name.kind == Node::Call) && !isOwn && names.contains(name.text);
    }

    /// Of a value that does not vary: whether it is made of the host's matrices and sizes, and a corner's z and w.
    /// Those matrices keep x and y apart.
    [[nodiscard]] bool onlyPlaces(const Node& node) const {
        if (node.kind == Node::Index || node.kind == Node::Field)
            return onlyPlaces(node[0]);
        if (node.kind == Node::Binary || node.kind == Node::Construct)
            return allOf(node.children, [&](const Node* child) { return onlyPlaces(*child); });
        return isHosts(node, placing_) || isHosts(node, corners_);
    }

    void add(const glsl::Symbol* symbol, const Traits& traits) {
        Traits& known = known_[symbol];
        hasChanged_ = hasChanged_ || either(known, traits) != known;
        known = either(known, traits);
    }

    /// Which components of its vector a swizzle or a constant index picks; none if it is something else.
    static std::vector<std::size_t> picked(const Node& node) {
        std::vector<std::size_t> components;
        const bool isOfVector = node[0].type.isPlain() || node[0].type.base == glsl::Type::Unknown;
        if (node.kind == Node::Field && !node.symbol)
            std::ranges::transform(node.text, std::back_inserter(components), glsl::componentOf);
        else if (node.kind == Node::Index && isOfVector && node[1].value && std::abs((*node[1].value)[0]) < 4)
            components.push_back(static_cast<std::size_t>(std::abs((*node[1].value)[0])));
        const bool fits = components.size() <= 4 && allOf(components, [](std::size_t one) { return one < 4; });
        return fits ? components : std::vector<std::size_t>();
    }

    void assign(const Node& target, Traits traits) {
        if (varies(condition_))
            traits = eachCurved(either(traits, everywhere(condition_)));
        if (target.kind == Node::Name)
            return add(target.symbol, traits);
        if (target.kind != Node::Field && target.kind != Node::Index)
            return;
        const std::vector<std::size_t> components = picked(target);
        Traits whole = target[0].type.length != 0 ? traits : everywhere(components.empty() ? merged(traits) : 0);
        for (std::size_t at = 0; at < components.size(); ++at)
            whole[components[at]] = traits[at];
        assign(target[0], whole);
    }

    Traits ofPart(const Node& node) {
        const Traits whole = traitsOf(node[0]);
        const std::vector<std::size_t> components = picked(node);
        if (components.empty()) {
            const Traits index = node.kind == Node::Index ? eachCurved(traitsOf(node[1])) : Traits{};
            return either(node[0].type.length != 0 ? whole : everywhere(merged(whole)), index);
        }
        Traits part = everywhere(whole[components[0]]);
        for (std::size_t at = 0; at < components.size(); ++at)
            part[at] = whole[components[at]];
        return part;
    }

    Traits ofConstruct(const Node& node) {
        if (node.children.size() == 1 && node.type.base == glsl::Type::Float && node.type.isPlain())
            return traitsOf(node[0]);
        Traits all{};
        Traits inOrder{};
        std::size_t next = 0;
        for (const Node* child : node.children) {
            const Traits traits = traitsOf(*child);
            all = either(all, traits);
            const bool isSwizzle = child->kind == Node::Field && !child->symbol;
            // A value of the host's has no type here. Those that vary are vectors.
            const std::size_t unknown = child->kind != Node::Index && traits[0] != traits[1] ? 2 : 1;
            const std::size_t rows = child->type.base == glsl::Type::Unknown ? unknown : child->type.rows;
            for (std::size_t at = 0; at < (isSwizzle ? child->text.size() : rows) && next < 4; ++at)
                inOrder[next++] = traits[at];
        }
        if (node.type.base != glsl::Type::Float)
            return eachCurved(everywhere(merged(all)));
        if (node.type.isPlain())
            return inOrder;
        return node.type.length != 0 ? all : everywhere(merged(all));
    }

    Traits ofArithmetic(char sign, const Node& left, const Node& right) {
        const Traits a = traitsOf(left);
        const Traits b = traitsOf(right);
        const bool bothVary = varies(merged(a)) && varies(merged(b));
        const Node& other = varies(merged(a)) ? right : left;
        const bool mixesAxes =
            sign == '*' && (bothVary || !onlyPlaces(other)) && (left.type.columns > 1 || right.type.columns > 1);
        Traits result = mixesAxes ? everywhere(merged(either(a, b))) : either(a, b);
        if (mixesAxes && varies(merged(result)) && std::max(left.type.columns, right.type.columns) == 4)
            result = either(result, everywhere(Mixed));
        const bool isStraight =
            sign == '+' || sign == '-' || (sign == '*' && !bothVary) || (sign == '/' && !varies(merged(b)));
        if (!isStraight)
            return eachCurved(result);
        const std::optional<double> number = glsl::uniformValue(other);
        const bool isUsual = (sign == '*' && number == 2) || (sign == '-' && number == 1 && &other == &right);
        if (!bothVary && !isUsual && !onlyPlaces(other))
            for (unsigned& traits : result)
                traits |= varies(traits) ? unsigned{Altered} : 0U;
        return result;
    }

    Traits ofCall(const Node& call) {
        Traits all{};
        const bool isOwn = call.symbol && call.symbol->isDeclared();
        for (std::size_t at = 0; at < call.children.size(); ++at) {
            const Traits argument = traitsOf(call[at]);
            all = either(all, argument);
            if (!isOwn || at >= call.symbol->members.size())
                continue;
            const glsl::Symbol* parameter = call.symbol->members[at];
            add(parameter, argument);
            if (parameter->storage == glsl::Symbol::Out || parameter->storage == glsl::Symbol::InOut)
                assign(call[at], known_[parameter]);
        }
        if (isOwn)
            return known_[call.symbol];
        constexpr auto byComponent = std::to_array<std::string_view>(
            {"clamp", "min", "max",  "abs", "floor", "ceil", "fract", "mod", "mix", "step", "smoothstep",
             "sign",  "pow", "sqrt", "exp", "exp2",  "log",  "log2",  "sin", "cos", "round"});
        return eachCurved(has(byComponent, call.text) ? all : everywhere(merged(all)));
    }

    void runUnder(const Node& node, std::size_t condition) {
        const unsigned outer = condition_;
        condition_ |= merged(traitsOf(node[condition]));
        for (std::size_t at = 0; at < node.children.size(); ++at)
            if (at != condition)
                traitsOf(node[at]);
        condition_ = outer;
    }

    Traits traitsOf(const Node& node) {
        if (isHosts(node, corners_))
            return {OfX, OfY, 0, 0};
        switch (node.kind) {
        case Node::Name: return node.symbol ? known_[node.symbol] : Traits{};
        case Node::Field:
        case Node::Index: return ofPart(node);
        case Node::Construct: return ofConstruct(node);
        case Node::Call: return ofCall(node);
        case Node::Binary: return ofArithmetic(node.text[0], node[0], node[1]);
        case Node::Unary: {
            const Traits traits = traitsOf(node[0]);
            return either(traits, everywhere(varies(merged(traits)) ? unsigned{Altered} : 0U));
        }
        case Node::Choice: {
            const unsigned condition = merged(traitsOf(node[0]));
            const Traits chosen = either(traitsOf(node[1]), traitsOf(node[2]));
            return varies(condition) ? eachCurved(either(chosen, everywhere(condition))) : chosen;
        }
        case Node::Assign: {
            const Traits traits = node.text == "=" ? traitsOf(node[1]) : ofArithmetic(node.text[0], node[0], node[1]);
            assign(node[0], traits);
            return traits;
        }
        case Node::Variable:
            if (!node.children.empty())
                add(node.symbol, traitsOf(node[0]));
            return {};
        case Node::Jump:
            if (!node.children.empty())
                add(glsl::functionOf(node), either(traitsOf(node[0]), everywhere(curved(condition_))));
            return {};
        case Node::If:
        case Node::Switch: runUnder(node, 0); return {};
        case Node::Loop: runUnder(node, 1); return {};
        default: break;
        }
        Traits all{};
        for (const Node* child : node.children)
            all = either(all, traitsOf(*child));
        return all;
    }

    const ForeignShader& shader_;
    const std::set<std::string_view>& corners_;
    const std::set<std::string_view>& placing_;
    std::map<const glsl::Symbol*, Traits> known_;
    unsigned condition_ = 0; ///< Of the branches that the present statement is in.
    bool hasChanged_ = true;
};

} // namespace

CornerUse cornerUseOf(const ForeignShader& vertex, const Values& values) {
    std::set<std::string_view> corners;
    std::set<std::string_view> placing;
    for (const auto& [name, value] : values) {
        if (value.code.has(Expression::Corner) && vertex.useOf(name) != Liveness::None)
            corners.insert(name);
        if (value.kind == Value::PlacesQuad)
            placing.insert(name);
    }
    for (const Declaration& declaration : vertex.declarations)
        for (const Declaration::Variable& variable : declaration.variables)
            if (has(std::array{Declaration::Attribute, Declaration::In}, declaration.storage) &&
                !values.contains(variable.name.text))
                corners.insert(variable.name.text);
    return CornerAnalysis(vertex, corners, placing).run();
}

} // namespace vpfx::port
