#pragma once

#include "rules/port/pass_inputs.hpp"
#include "rules/port/port.hpp"

#include <map>
#include <set>

namespace vpfx::rules {

/// Works out a Port. Declarations are rewritten first, in port_declarations.cpp, and then each word, in port_words.cpp.
class Porter {
public:
    Porter(const Facts& facts, const Shader& shader);
    std::optional<Port> run() &&;

private:
    /// What a foreign name becomes.
    struct Meaning {
        std::string text;
        glsl::Type type{};
        glsl::Type hostType{};
        bool isList = false;
    };
    /// What a spelling stands for. In a macro it can be both.
    enum Role : std::uint8_t { Read = 1, Own = 2, Foreign = 4 };

    // port.cpp
    /// Notes a sign of a host. A structural one is more than a stray value.
    void mark(Host host, std::string_view name, std::string becomes, Span where, bool structural = false);
    void replace(Span span, std::string text);
    /// With its line, if nothing else is on that.
    void remove(Span span);
    std::string fresh(std::string name);
    void addMain();
    void addHeader();
    [[nodiscard]] std::size_t headerOffset() const;
    [[nodiscard]] bool needsNewerSyntax() const;

    // port_declarations.cpp
    void portDeclaration(const glsl::Node& declaration);
    /// These give the declaration that takes its place, or nothing to leave it as it is.
    std::optional<std::string> portUniform(const glsl::Symbol& variable);
    std::optional<std::string> portInput(const glsl::Symbol& variable, bool isVarying);
    std::string portAttribute(const glsl::Symbol& variable);
    std::string standIn(const glsl::Symbol& variable, const HostName* known);
    /// The declaration that it needs, if it is the first to read this picture.
    std::string takeSampler(std::string_view name, const HostName* known, Span where);
    std::string takeCoordinate(std::string_view name, glsl::Type type, Span where);
    void take(const HostName& known, const glsl::Type& declared, Span where);
    [[nodiscard]] std::vector<const glsl::Symbol*> vertexOutputs() const;

    // port_words.cpp
    void findRoles();
    void takeUndeclared();
    void takeOutput(const glsl::Node& name);
    void chooseNewNames();
    void portWords();
    /// Gives the last token that it replaced.
    std::size_t portForeignWord(std::size_t at, const Meaning& meaning);
    void portDirectionLookups();

    const Facts& facts_;
    const Shader& shader_;
    const glsl::Unit& unit_;
    const std::string lineEnd_;
    PassInputs inputs_;
    std::vector<glsl::Token> words_; ///< All that the author wrote, switched off or not.
    std::set<std::string, std::less<>> taken_;
    std::map<std::size_t, unsigned> roles_; ///< By offset.
    std::set<const glsl::Symbol*> hostSymbols_;
    std::map<std::string, Meaning, std::less<>> meanings_;
    std::map<std::string, std::string, std::less<>> newNames_; ///< For the author's own.
    std::set<std::string, std::less<>> introduced_;            ///< Names that the author's must not hide.
    std::map<std::size_t, std::size_t> rewritten_;             ///< Stretches of the text, by their start.
    std::set<Spot> edited_;
    std::vector<std::string> header_;
    std::string output_;
    std::string corner_;
    bool hasOutput_ = false;
    bool hasStructure_ = false;
    std::size_t signs_ = 0;
    Port port_;
};

} // namespace vpfx::rules
