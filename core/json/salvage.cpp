#include "core/json/json.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <utility>

namespace vpfx::json {

namespace {

class Salvager {
public:
    Salvager(const Source& file, const Limits& limits) : file_(file), text_(file.text()), limits_(limits) {}

    Node value(std::size_t depth) {
        skip();
        Node node;
        node.file = &file_;
        node.span = {at_, at_};
        ++values_;
        if (next("{[") && depth < limits_.jsonDepth) {
            node.type = text_[at_++] == '{' ? Type::Object : Type::Array;
            fill(node, depth + 1);
        } else if (next("\"'")) {
            const char quote = text_[at_++];
            const std::size_t end = std::min(text_.find_first_of(std::string{quote, '\r', '\n'}, at_), text_.size());
            node.type = Type::String;
            node.text = replaceBadBytes(Span{at_, end}.of(text_));
            at_ = end + (end < text_.size() && text_[end] == quote ? 1 : 0);
        } else if (at_ < text_.size() && !next("}]")) {
            at_ = std::min(text_.find_first_of("{}[]:,\" \t\r\n", at_ + 1), text_.size());
            node.boolean = text_.substr(node.span.begin).starts_with("true");
            node.type = node.boolean ? Type::Boolean : Type::Null;
        }
        node.span.end = at_;
        return node;
    }

private:
    [[nodiscard]] bool next(std::string_view any) const { return at_ < text_.size() && any.find(text_[at_]) != npos; }

    void skip() {
        while (at_ < text_.size() && (next(" \t\r\n,;/") || static_cast<unsigned char>(text_[at_]) >= 0x80))
            at_ = next("/") ? nextLine(text_, at_) : at_ + 1;
    }

    void fill(Node& node, std::size_t depth) {
        const bool object = node.is(Type::Object);
        for (skip(); at_ < text_.size() && !next("}]") && values_ < limits_.jsonValues; skip()) {
            if (object && next("{") && depth > 1)
                return; // its `}` is missing
            Node child = value(depth);
            if (skip(); next(":")) {
                ++at_;
                Node member = value(depth);
                member.key = std::move(child.text);
                member.keySpan = child.span;
                child = std::move(member);
            } else if (object) { // a key that has no value yet
                child.key = std::exchange(child.text, {});
                child.keySpan = child.span;
                child.type = child.children.empty() ? Type::Null : child.type;
            }
            node.children.push_back(std::move(child));
        }
        at_ += next(object ? "}" : "]") || (depth == 1 && at_ < text_.size()) ? 1U : 0U;
    }

    const Source& file_;
    std::string_view text_;
    const Limits& limits_;
    std::size_t at_ = 0;
    std::size_t values_ = 0;
};

} // namespace

Node salvage(const Source& file, const Limits& limits) {
    return Salvager(file, limits).value(0);
}

} // namespace vpfx::json
