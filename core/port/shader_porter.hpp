#pragma once

#include "core/port/glsl_text.hpp"
#include "core/port/shader_port.hpp"
#include "core/port/text_edits.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

/// Does `portShader`. Each step edits the body, and adds to the header what the new text needs.
class ShaderPorter {
public:
    ShaderPorter(const ShaderJob& job, Notes& notes);
    PortedShader run() &&;

private:
    struct PictureUse {
        std::string stem; ///< For the names of its functions.
        std::set<Read> reads{};
        bool asksForLevel = false;
        bool needsSampler = false;
    };
    /// One call that reads a picture.
    struct ReadCall {
        std::size_t word;
        const ReadFunction* function;
        Read read;
        bool asksForLevel;
        std::string_view picture; ///< Empty if it is not named right there.
    };

    // shader_port.cpp
    void explain(std::string_view name, std::string becomes);
    std::string fresh(std::string name);
    [[nodiscard]] bool isForeignName(std::size_t word) const;
    void chooseNewNames();
    void portWords();
    std::string portDirectives();
    [[nodiscard]] bool needsNewerSyntax() const;
    std::string header();

    // port_declarations.cpp
    void portDeclaration(const Declaration& declaration);
    /// Each gives what takes the declaration's place: empty for nothing, and `nullopt` to leave it.
    std::optional<std::string> portVariable(const Declaration& declaration, const Declaration::Variable& variable);
    std::optional<std::string> portUniform(const Declaration::Variable& variable);
    std::optional<std::string> portVarying(const Declaration::Variable& variable);
    std::string portAttribute(const Declaration::Variable& variable);
    std::string takeValue(const Declaration::Variable& variable, const Value& value);
    std::string standIn(const Declaration::Variable& variable);

    // port_values.cpp
    [[nodiscard]] const Value* valueNamed(std::string_view name) const;
    void findValueUses();
    void raiseUse(std::string_view name, Liveness use);
    /// What a value's name becomes. If that is a variable, this declares it.
    const std::string& spell(std::string_view name);
    std::string expand(std::string_view text);
    std::string placeholderText(std::string_view name);
    [[nodiscard]] bool canStandInText(std::string_view name, const Value& value, std::string_view text) const;
    [[nodiscard]] glsl::Type hostTypeOf(std::string_view name, const Value& value) const;
    void portValueAt(std::size_t word, const Value& value);

    // port_reads.cpp
    [[nodiscard]] std::vector<ReadCall> findReads() const;
    PictureUse& useOfPicture(std::string_view name);
    void portReads();
    void portNamedRead(const ReadCall& call);
    void portHandedOn(const std::vector<ReadCall>& calls);
    std::string samplerDeclarations();
    std::string readDefinitions();

    // port_outputs.cpp
    void portOutputs();
    void portSeveralOutputs(const std::vector<std::pair<int, const Declaration::Variable*>>& declared, int listLength);
    void portDiscards();
    std::string fragmentMain();
    std::vector<std::string> storingLines();
    std::string renameMain();

    // port_varyings.cpp
    std::string vertexMain();
    std::vector<std::string> linesForQuad();
    [[nodiscard]] std::vector<std::string> pieceCopies() const;
    [[nodiscard]] std::string varyingDeclarations() const;

    const ShaderJob& job_;
    const ForeignShader& shader_;
    const std::vector<glsl::Token>& words_;
    const bool isWhole_;
    Notes& notes_;
    TextEdits edits_;
    PortedShader result_;

    std::set<std::string, std::less<>> made_;                      ///< Names that `fresh` gave.
    std::set<std::string, std::less<>> introduced_;                ///< Names that the author's must not hide.
    std::map<std::string, std::string, std::less<>> ownNames_;     ///< What the author's become.
    std::map<std::string, std::string, std::less<>> foreignNames_; ///< What those from outside become.
    std::set<std::string_view> leftAlone_;                         ///< Names whose declarations stay.
    std::vector<std::string> gapLines_;

    std::map<std::string, glsl::Type, std::less<>> declaredTypes_;
    Values ownValues_; ///< Attributes and varyings.
    std::map<std::string, Liveness, std::less<>> valueUses_;
    std::set<std::string_view> mustKeepName_;
    std::map<std::string, std::string, std::less<>> spelled_;
    std::set<std::string, std::less<>> constants_;
    std::vector<std::string> valueLines_;
    std::string corner_;
    bool needsCoordinate_ = false;

    std::map<std::string, PictureUse, std::less<>> pictures_;
    std::vector<Span> included_;
    std::string dispatch_;

    std::string output_;
    glsl::Type outputType_ = typeCalled("vec4");
    std::vector<std::string> outputLines_;
    std::map<int, std::string> severalOutputs_; ///< Each as a `vec4`, by its number.
    std::string discarded_;
};

} // namespace vpfx::port
