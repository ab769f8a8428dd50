#include "core/json/toml.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <toml++/toml.h>

namespace vpfx::json {

namespace {

Node fromToml(const toml::node& value, const Source& file, const std::vector<std::size_t>& lineStarts) {
    Node node;
    node.file = &file;
    const std::size_t line = std::clamp<std::size_t>(value.source().begin.line, 1, lineStarts.size());
    node.span = {lineStarts[line - 1], lineStarts[line - 1]};
    if (const toml::table* table = value.as_table()) {
        node.type = Type::Object;
        for (const auto& [key, member] : *table)
            node.children.emplace_back(fromToml(member, file, lineStarts)).key = key.str();
    } else if (const toml::array* array = value.as_array()) {
        node.type = Type::Array;
        for (const toml::node& element : *array)
            node.children.push_back(fromToml(element, file, lineStarts));
    } else if (value.is_string()) {
        node.type = Type::String;
        node.text = value.as_string()->get();
    } else if (value.is_boolean()) {
        node.type = Type::Boolean;
        node.boolean = value.as_boolean()->get();
    } else if (value.is_number()) {
        node.type = Type::Number;
        node.number =
            value.is_integer() ? static_cast<double>(value.as_integer()->get()) : value.as_floating_point()->get();
    }
    return node;
}

} // namespace

Node parseToml(const Source& file) {
    if (looksLikeUtf16(file.text()))
        throw Failure("{} is saved as UTF-16. Save it as UTF-8", file.name());
    if (const std::size_t bad = firstBadByte(file.text()); bad != npos)
        throw Failure("{}:{}: this line is not UTF-8. Save the file as UTF-8", file.name(), file.lineNumber(bad));
    std::vector<std::size_t> lineStarts{0};
    for (std::size_t at = 0; at < file.text().size();)
        lineStarts.push_back(at = nextLine(file.text(), at));
    try {
        return fromToml(toml::parse(file.text()), file, lineStarts);
    } catch (const toml::parse_error& error) {
        throw Failure("{}:{}: this is not valid TOML: {}", file.name(), error.source().begin.line, error.description());
    }
}

void refuse(const Node& node, std::string_view problem) {
    throw Failure("{}:{}: {}", node.file->name(), node.file->lineNumber(node.span.begin), problem);
}

void refuseKey(const Node& member, const std::vector<std::string_view>& known) {
    refuse(member, fmt::format("unknown key {}; {}", quote(member.key),
                               didYouMean(nearest(member.key, known), "use one of " + join(known, ", "))));
}

const Node& expect(const Node& node, Type type) {
    if (!node.is(type))
        refuse(node, fmt::format("{} must be {}", node.key.empty() ? "each item" : quote(node.key),
                                 type == Type::Object ? "a table" : describe(type)));
    return node;
}

} // namespace vpfx::json
