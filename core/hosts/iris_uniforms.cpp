#include "core/hosts/iris_uniforms.hpp"

#include "core/hosts/formula.hpp"
#include "core/port/glsl_text.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// GLSL for a formula. Iris works in floats, so each number is one.
struct Translated {
    Expression code;
    bool isTruth = false;

    [[nodiscard]] Expression asNumber() const { return isTruth ? Expression::of("float(#0)", {code}) : code; }
    [[nodiscard]] Expression asTruth() const { return isTruth ? code : Expression::of("(#0 != 0.0)", {code}); }
};

struct CustomUniform {
    glsl::Type type;
    std::string formula;
};

class UniformTranslator {
public:
    UniformTranslator(const Properties& properties, Effect& effect) : effect_(effect) {
        for (const auto& [key, formula] : properties) {
            const std::vector<std::string_view> parts = split(key, '.');
            if (parts.size() == 3 && (parts[0] == "uniform" || parts[0] == "variable") &&
                typeCalled(parts[1]).isPlain() && isIdentifier(parts[2]))
                waiting_[std::string(parts[2])] = {typeCalled(parts[1]), formula};
        }
    }

    void run() {
        if (waiting_.size() > mostDeclared)
            throw Failure("`shaders.properties` has more than {} uniforms and variables, which is more than is "
                          "imported. Take some out",
                          mostDeclared);
        while (!waiting_.empty())
            add(std::string(waiting_.begin()->first));
    }

private:
    void add(const std::string& name) {
        constexpr std::size_t longestChain = 64;
        if (has(open_, name) || open_.size() == longestChain)
            throw Failure(
                "in `shaders.properties`, {} is made of itself, or of more than {} others in a row. Take one link out",
                quote(name), longestChain);
        open_.push_back(name);
        const CustomUniform uniform = waiting_.at(name);
        const std::string outerGap = std::exchange(gap_, "");
        const std::optional<Formula> formula = parseFormula(uniform.formula, Precedence::AsInIris);
        const Translated result =
            formula ? translate(*formula) : lacking("has a formula that cannot be read, so it is 0");
        Expression code = uniform.type == boolType ? result.asTruth() : result.asNumber();
        if (uniform.type != boolType && uniform.type != floatType)
            code = Expression::of("#0(#1)", {uniform.type.name(), code});
        effect_.values[name] = {code, uniform.type, gap_.empty() ? "" : fmt::format("{} {}", quote(name), gap_)};
        gap_ = outerGap;
        waiting_.erase(name);
        open_.pop_back();
    }

    Translated lacking(std::string why) {
        gap_ = std::move(why);
        return {"0.0"};
    }

    Translated ofName(const std::string& text) {
        const std::vector<std::string_view> parts = split(text, '.');
        const std::string name(parts[0]);
        if (name == "true" || name == "false" || name == "pi")
            return {name == "pi" ? "3.14159265" : name, name != "pi"};
        if (waiting_.contains(name))
            add(name);
        const auto value = effect_.values.find(name);
        if (value == effect_.values.end())
            return lacking(fmt::format("is made of {}, which VPFX lacks. That counts as 0", quote(name)));
        std::string members;
        for (const std::string_view member : std::span(parts).subspan(1))
            members += allOf(member, isDigit) ? fmt::format("[{}]", member) : fmt::format(".{}", member);
        const Expression code = Expression::of("#0#1", {{Expression::OtherValue, name}, members});
        const glsl::Type& type = value->second.hostType;
        const glsl::Type asFloats{glsl::Type::Float, members.empty() ? type.rows : std::uint8_t{1}};
        if (type.base == glsl::Type::Int)
            return {Expression::of("#0(#1)", {asFloats.name(), code})};
        return {code, type.base == glsl::Type::Bool};
    }

    static Translated ofOperator(const std::string& sign, const std::vector<Translated>& parts) {
        if (parts.size() == 1 && sign == "!")
            return {Expression::of("!#0", {parts[0].asTruth()}), true};
        if (parts.size() == 1)
            return {Expression::of("(#0#1)", {sign, parts[0].asNumber()})};
        if (sign == "&&" || sign == "||")
            return {Expression::of("(#0 #1 #2)", {parts[0].asTruth(), sign, parts[1].asTruth()}), true};
        return {Expression::of(sign == "%" ? "(#0 - #2 * trunc(#0 / #2))" : "(#0 #1 #2)",
                               {parts[0].asNumber(), sign, parts[1].asNumber()}),
                !contains("+-*/%", sign)};
    }

    static Translated ofChoice(std::span<const Translated> parts) {
        const bool isTruth = parts.back().isTruth;
        const auto branch = [&](const Translated& part) { return isTruth ? part.asTruth() : part.asNumber(); };
        Expression choices;
        for (; parts.size() >= 3; parts = parts.subspan(2))
            choices = Expression::of("#0#1 ? #2 : ", {choices, parts[0].asTruth(), branch(parts[1])});
        return {Expression::of("(#0#1)", {choices, branch(parts.back())}), isTruth};
    }

    Translated ofCall(const Formula& call, const std::vector<Translated>& parts) {
        // By name and number of arguments, those that GLSL spells in another way.
        static const std::map<std::pair<std::string_view, std::size_t>, std::string_view> patterns{
            {{"torad", 1}, "radians(#0)"},
            {{"todeg", 1}, "degrees(#0)"},
            {{"atan2", 2}, "atan(#0, #1)"},
            {{"exp10", 1}, "pow(10.0, #0)"},
            {{"log10", 1}, "(log(#0) / log(10.0))"},
            {{"log", 2}, "(log(#1) / log(#0))"},
            {{"signum", 1}, "sign(#0)"},
            {{"frac", 1}, "fract(#0)"},
            {{"edge", 2}, "step(#0, #1)"},
            {{"fmod", 2}, "mod(#0, #1)"},
            {{"round", 1}, "floor(#0 + 0.5)"},
            {{"lerp", 3}, "mix(#1, #2, #0)"},
            {{"between", 3}, "(#0 >= #1 && #0 <= #2)"},
            {{"equals", 3}, "(abs(#0 - #1) <= #2)"}};
        constexpr auto alike = std::to_array<std::string_view>(
            {"radians", "degrees", "sin", "cos",  "tan",   "asin", "acos",  "atan", "exp",  "pow",  "exp2", "log",
             "log2",    "sqrt",    "abs", "sign", "floor", "ceil", "clamp", "mix",  "vec2", "vec3", "vec4"});
        const std::string& name = call.text;
        std::vector<Expression> numbers;
        std::ranges::transform(parts, std::back_inserter(numbers), &Translated::asNumber);
        if (const auto pattern = patterns.find({name, parts.size()}); pattern != patterns.end())
            return {Expression::of(pattern->second, numbers), name == "between" || name == "equals"};
        if (parts.empty() || !(has(alike, name) || has(std::array{"if", "in", "min", "max", "smooth"}, name)))
            return lacking(fmt::format("calls {}, which VPFX cannot work out. That counts as 0", quote(name)));
        if (name == "if")
            return ofChoice(parts);
        if (name == "smooth") {
            gap_ = "changes at once, where Iris lets it fade over earlier frames";
            return parts[parts.size() > 1 && call.parts[0].kind == Formula::Number ? 1 : 0];
        }
        Expression code = name == "in" ? "false" : numbers[0];
        for (const Expression& number : std::span(numbers).subspan(1)) {
            if (name == "in")
                code = Expression::of("(#0 || #1 == #2)", {code, numbers[0], number});
            else
                code = Expression::of(has(alike, name) ? "#1, #2" : "#0(#1, #2)", {name, code, number});
        }
        return {has(alike, name) ? Expression::of("#0(#1)", {name, code}) : code, name == "in"};
    }

    Translated translate(const Formula& formula) {
        std::vector<Translated> parts;
        parts.reserve(formula.parts.size());
        for (const Formula& part : formula.parts)
            parts.push_back(translate(part));
        // Some operators spell an operand twice, so a nest of them doubles at each level.
        constexpr std::size_t longestText = 20'000;
        if (anyOf(parts, [](const Translated& part) { return part.code.length() > longestText; }))
            return lacking("has a formula that is too long, so it is 0");
        switch (formula.kind) {
        case Formula::Number: return {floatText(leadingNumber(formula.text).value_or(0))};
        case Formula::Name: return ofName(formula.text);
        case Formula::Operator: return ofOperator(formula.text, parts);
        case Formula::Call: break;
        }
        return ofCall(formula, parts);
    }

    Effect& effect_;
    std::map<std::string, CustomUniform> waiting_;
    std::vector<std::string> open_;
    std::string gap_; ///< Of the one that is being translated.
};

} // namespace

void addCustomUniforms(const Properties& properties, Effect& effect) {
    UniformTranslator(properties, effect).run();
}

} // namespace vpfx::port
