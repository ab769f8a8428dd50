#pragma once

#include "cli/app.hpp"
#include "core/analysis/workspace.hpp"
#include "core/json/json.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "rules/support/common.hpp"

#if VPFX_CATCH_VERSION >= 3
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

namespace vpfx::test {

using rules::finishFile;
using rules::graphFile;
using rules::manifestFile;
using rules::tintFile;
using rules::toneFile;
using rules::vertexFile;

using Words = std::vector<std::string>;

fs::path fixture(std::string_view name);
std::string contentsOf(const fs::path& file);

/// A pack's files, for a test to change.
struct Files {
    std::map<std::string, std::string, std::less<>> texts;

    static Files from(const fs::path& folder);
    static Files onePass() { return from(fixture("valid/one_pass")); }
    static Files trail() { return from(fixture("valid/trail")); }
    static Files twoPass() { return from(fixture("valid/two_pass")); }

    /// Replaces the first `from`, which must be there.
    Files& edit(std::string_view file, std::string_view from, std::string_view to);
    Files& editAll(std::string_view file, std::string_view from, std::string_view to);
    Files& put(std::string_view file, std::string_view text);
    Files& prefix(std::string_view file, std::string_view text);
    Files& move(std::string_view from, std::string_view to);
    Files& remove(std::string_view file);
    /// Adds declarations just above `main`.
    Files& declare(std::string_view file, std::string_view text);
    /// Adds statements at the start of `main`.
    Files& state(std::string_view file, std::string_view text);
    Files& withLineEnds(std::string_view end);

    [[nodiscard]] const std::string& at(std::string_view file) const { return texts.at(std::string(file)); }
    [[nodiscard]] Archive archive() const;
    void saveAs(const fs::path& folder) const;
    bool operator==(const Files&) const = default;
};

Workspace& sharedWorkspace();
PackReport lintOf(const Files& files, const Config& config = {});
/// The codes in order, such as "G005 S101".
std::string codesOf(const PackReport& report);
/// The one finding of a pack. Fails the test if there is not exactly one.
Diagnostic onlyFinding(const Files& files);
/// "file:line:column".
std::string placeOf(const Location& where);

} // namespace vpfx::test
