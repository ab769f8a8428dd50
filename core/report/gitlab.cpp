#include "core/json/writer.hpp"
#include "core/report/places.hpp"
#include "core/report/report.hpp"

namespace vpfx {

namespace {

/// FNV-1a: a fingerprint must be the same in every build, which std::hash does not promise.
std::uint64_t stableHash(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
    return hash;
}

} // namespace

static std::string_view gitlabNameOf(Severity severity) {
    switch (severity) {
    case Severity::Error: return "critical";
    case Severity::Warning: return "minor";
    default: return "info";
    }
}

std::string gitlabReport(std::span<const PackReport> packs) {
    json::Value issues = json::Value::array();
    std::map<std::string, int> repeats;
    for (const PackReport& pack : packs) {
        for (const Diagnostic& found : pack.diagnostics) {
            const RepositoryPlace place = repositoryPlace(pack, found.where);
            const std::string identity =
                fmt::format("{}\n{}\n{}\n{}", pack.repositoryPath, found.where.file, found.code, found.message);
            issues.push(
                {{"description", place.member + oneLine(found)},
                 {"check_name", found.code},
                 {"fingerprint",
                  fmt::format("{:016x}", stableHash(fmt::format("{}\n{}", identity, repeats[identity]++)))},
                 {"severity", gitlabNameOf(found.severity)},
                 {"location",
                  {{"path", place.path}, {"lines", {{"begin", place.region ? place.region->begin.line : 1}}}}}});
        }
    }
    return issues.dump();
}

} // namespace vpfx
