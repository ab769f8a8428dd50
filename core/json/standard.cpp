#include "core/json/json.hpp"
#include "core/text/number.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <simdjson.h>

namespace vpfx::json {

namespace {

namespace ondemand = simdjson::ondemand;

class StandardReader {
public:
    StandardReader(const Source& file, const Limits& limits)
        : text_(file.text()), skipped_(text_.starts_with(utf8Bom) ? utf8Bom.size() : 0),
          padded_(text_.substr(skipped_)), limits_(limits) {
        document_.file = &file;
    }

    std::optional<Document> read() && {
        const std::size_t start = skipSpace(skipped_);
        ondemand::parser parser;
        ondemand::document parsed;
        ondemand::value value;
        Node root;
        if (start == text_.size() || (text_[start] != '{' && text_[start] != '[') ||
            parser.iterate(padded_).get(parsed) || parsed.get_value().get(value) || !readValue(value, root, 0) ||
            skipSpace(root.span.end) != text_.size())
            return std::nullopt;
        document_.root = std::move(root);
        return std::move(document_);
    }

private:
    [[nodiscard]] std::size_t offsetOf(const char* byte) const {
        return static_cast<std::size_t>(byte - padded_.data()) + skipped_;
    }

    [[nodiscard]] std::size_t skipSpace(std::size_t at) const {
        return std::min(text_.find_first_not_of(" \t\r\n", at), text_.size());
    }

    bool readValue(ondemand::value value, Node& node, std::size_t depth) {
        const std::string_view token = value.raw_json_token();
        const std::string_view word = token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
        node.file = document_.file;
        node.span = {offsetOf(token.data()), offsetOf(token.data()) + word.size()};
        if (word.empty() || ++values_ > limits_.jsonValues)
            return false;
        std::string_view text;
        switch (word[0]) {
        case '{': return depth < limits_.jsonDepth && readObject(value, node, depth + 1);
        case '[': return depth < limits_.jsonDepth && readArray(value, node, depth + 1);
        case '"':
            node.type = Type::String;
            if (value.get_string().get(text))
                return false;
            node.text = text;
            return true;
        case 't':
        case 'f':
            node.type = Type::Boolean;
            return (word == "true" || word == "false") && !value.get_bool().get(node.boolean);
        case 'n': return word == "null";
        default: // simdjson 3.0 gets long fractions wrong, so it only checks the number
            node.type = Type::Number;
            node.number = strictNumber(word).value_or(0);
            return strictNumber(word) && !value.get_double().error();
        }
    }

    bool readObject(ondemand::value value, Node& node, std::size_t depth) {
        node.type = Type::Object;
        ondemand::object object;
        if (value.get_object().get(object))
            return false;
        for (auto result : object) {
            ondemand::field field;
            std::string_view key;
            if (std::move(result).get(field))
                return false;
            Node& member = node.children.emplace_back();
            member.keySpan.begin = offsetOf(field.key().raw()) - 1;
            if (field.unescaped_key().get(key) || !readValue(field.value(), member, depth))
                return false;
            member.key = key;
            member.keySpan.end = text_.rfind('"', member.span.begin - 1) + 1;
        }
        const bool closed = close(node, '}');
        foldRepeatedKeys(node, document_);
        return closed;
    }

    bool readArray(ondemand::value value, Node& node, std::size_t depth) {
        node.type = Type::Array;
        ondemand::array array;
        if (value.get_array().get(array))
            return false;
        for (auto result : array) {
            ondemand::value element;
            if (result.get(element) || !readValue(element, node.children.emplace_back(), depth))
                return false;
        }
        return close(node, ']');
    }

    bool close(Node& node, char bracket) const {
        node.span.end = skipSpace(node.children.empty() ? node.span.begin + 1 : node.children.back().span.end) + 1;
        return node.span.end <= text_.size() && text_[node.span.end - 1] == bracket;
    }

    std::string_view text_;
    std::size_t skipped_;
    simdjson::padded_string padded_;
    const Limits& limits_;
    std::size_t values_ = 0;
    Document document_;
};

} // namespace

std::optional<Document> parseStandard(const Source& file, const Limits& limits) {
    return StandardReader(file, limits).read();
}

} // namespace vpfx::json
