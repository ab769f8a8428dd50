#include "tests/support/packs.hpp"

#include "core/engine/pack_report.hpp"
#include "core/report/places.hpp"
#include "core/report/report.hpp"

namespace vpfx::test {

fs::path fixture(std::string_view name) {
    return toPath(VPFX_SOURCE) / "fixtures" / name;
}

std::string contentsOf(const fs::path& file) {
    return readFile(file, npos);
}

Files Files::from(const fs::path& folder) {
    Files files;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(folder))
        if (item.is_regular_file())
            files.put(toText(item.path().lexically_relative(folder)), contentsOf(item.path()));
    return files;
}

Files& Files::edit(std::string_view file, std::string_view from, std::string_view to) {
    std::string text = at(file);
    if (!contains(text, from))
        FAIL(file << " does not hold " << from);
    return put(file, text.replace(text.find(from), from.size(), to));
}

Files& Files::editAll(std::string_view file, std::string_view from, std::string_view to) {
    return edit(file, from, from).put(file, replaceAll(at(file), from, to));
}

Files& Files::put(std::string_view file, std::string_view text) {
    texts[std::string(file)] = std::string(text);
    return *this;
}

Files& Files::prefix(std::string_view file, std::string_view text) {
    return put(file, std::string(text) + at(file));
}

Files& Files::move(std::string_view from, std::string_view to) {
    return put(to, at(from)).remove(from);
}

Files& Files::remove(std::string_view file) {
    REQUIRE(texts.erase(std::string(file)) == 1);
    return *this;
}

Files& Files::declare(std::string_view file, std::string_view text) {
    return edit(file, "void main() {", fmt::format("{}\nvoid main() {{", text));
}

Files& Files::state(std::string_view file, std::string_view text) {
    return edit(file, "void main() {", fmt::format("void main() {{\n    {}", text));
}

Files& Files::withLineEnds(std::string_view end) {
    for (auto& [name, text] : texts)
        if (!text.starts_with("\x89PNG"))
            text = replaceAll(text, "\n", end);
    return *this;
}

Archive Files::archive() const {
    Archive result;
    for (const auto& [name, text] : texts)
        result.put(name, text);
    return result;
}

void Files::saveAs(const fs::path& folder) const {
    for (const auto& [name, text] : texts)
        writeFile(folder / toPath(name), text);
}

Workspace& sharedWorkspace() {
    static Workspace workspace(rules::builtinRules(), toPath(VPFX_PROGRAM));
    return workspace;
}

PackReport lintOf(const Files& files, const Config& config) {
    const AnalysisPointer analysis = sharedWorkspace().analyse(files.archive(), config);
    for (const Finding& finding : analysis->results.findings)
        if (!finding.rule->allows(finding))
            FAIL(finding.rule->code << " is not as its `hasFix` says in: " << finding.message);
    PackReport report = analysis->report();
    INFO(join(report.failures, "\n"));
    REQUIRE(report.failures.empty());
    return report;
}

std::string codesOf(const PackReport& report) {
    Words codes;
    for (const Diagnostic& found : report.diagnostics)
        codes.push_back(found.code);
    return join(codes, " ");
}

Diagnostic onlyFinding(const Files& files) {
    const PackReport report = lintOf(files);
    INFO(conciseReport(report));
    REQUIRE(report.diagnostics.size() == 1);
    return report.diagnostics.front();
}

std::string placeOf(const Location& where) {
    return placeText("", where);
}

} // namespace vpfx::test
