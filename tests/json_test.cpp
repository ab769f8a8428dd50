#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

/// The value in a compact form.
std::string readAs(const json::Node& node) {
    Words parts;
    for (const json::Node& child : node.children)
        parts.push_back((node.is(json::Type::Object) ? child.key + ':' : "") + readAs(child));
    switch (node.type) {
    case json::Type::Null: return "null";
    case json::Type::Boolean: return node.boolean ? "true" : "false";
    case json::Type::Number: return fmt::format("{}", node.number);
    case json::Type::String: return '<' + node.text + '>';
    case json::Type::Array: return '[' + join(parts, ",") + ']';
    case json::Type::Object: break;
    }
    return '{' + join(parts, ",") + '}';
}

std::string readAs(std::string text) {
    const Source file("test.json", std::move(text));
    const json::Document document = json::parse(file, {});
    return document.errors.empty() ? readAs(document.root.value()) : "refused";
}

} // namespace

TEST_CASE("json: the game's dialect is accepted") {
    CHECK(readAs("\xEF\xBB\xBF{}") == "{}");
    CHECK(readAs("/* a */ {// b\n# c\n'k' => x; j = TRUE}") == "{k:<x>,j:true}");
    CHECK(readAs("[.5, 0.5f, 01, NaN, 5E-1, 1e999, Null]") == "[<.5>,<0.5f>,<01>,<NaN>,0.5,inf,null]");
    CHECK(readAs("[1,]") == "[1,null]");
    CHECK(readAs("[,1]") == "[null,1]");
    CHECK(readAs(R"({"a": 1, "b": 2, "a": 3})") == "{a:3,b:2}");
    CHECK(readAs("[\"a\tb\\'\\u0041\\ud83c\\udf04\"]") == "[<a\tb'A\U0001F304>]");
    CHECK(readAs("[\"\xE9\"]") == "[<\uFFFD>]");
    CHECK(readAs("// nothing\n") == "null");
}

TEST_CASE("json: what the game refuses is refused") {
    for (const char* text :
         {R"({"a": 1,})", R"({"a": 1 "b": 2})", R"(["\p"])", "{} // end", "{}}", "{", R"(["a)", "[a:b]", "/* open"}) {
        INFO(text);
        CHECK(readAs(text) == "refused");
    }
}

TEST_CASE("json: blank is Java's blank") {
    CHECK(isBlank(" \t\u3000"));
    CHECK_FALSE(isBlank("\u00A0"));
}

} // namespace vpfx::test
