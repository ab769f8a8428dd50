#pragma once

#include "core/port/read_writer.hpp"

namespace vpfx::port {

/// Spells a host's values for one shader, and defines those that need a variable.
class ValueWriter {
public:
    ValueWriter(const ShaderJob& job, ReadWriter& reads, ShaderDraft& draft);

    // What the text so far needs.
    std::string definitions;
    std::set<std::string> parameters;
    std::string corner;           ///< The variable for a vertex's corner; empty if nothing has asked for it.
    std::set<std::string> inputs; ///< The `vec2` varyings, whether the author declares them or not.

    /// For a name that the shader declares, before it is first spelled.
    void declare(std::string_view name, Value value, const glsl::Type& declared);
    /// Null if the name is no value of the host's.
    [[nodiscard]] const Value* find(std::string_view name) const;
    /// What a value's name becomes, as the host's type.
    const std::string& spell(std::string_view name);
    /// The value as its own type; nothing unless it may stand in the author's text so.
    std::optional<std::string> spellUnconverted(std::string_view name);
    std::string write(const Expression& code);

private:
    std::string write(const Expression::Part& part);
    [[nodiscard]] bool canStandInText(std::string_view name, const Value& value, std::string_view text) const;
    std::string define(std::string_view name, const Value& value, const std::string& text);

    const ShaderJob& job_;
    ReadWriter& reads_;
    ShaderDraft& draft_;
    const std::map<std::string, Liveness, std::less<>> uses_;
    Values declared_;
    std::map<std::string, std::string, std::less<>> spelled_;
    std::set<std::string, std::less<>> constants_;
};

} // namespace vpfx::port
