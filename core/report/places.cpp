#include "core/report/places.hpp"

#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

std::string below(std::string_view folder, std::string_view file) {
    if (file.empty() || folder.empty() || folder == ".")
        return std::string(file.empty() ? folder : file);
    return fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", file);
}

} // namespace

std::string placeText(std::string_view packPath, const Location& where) {
    const std::string path = printable(below(packPath, shorten(where.file, 300)));
    return where.region ? fmt::format("{}:{}:{}", path, where.region->begin.line, where.region->begin.column) : path;
}

std::string oneLine(const Diagnostic& found) {
    return found.message + (found.twin.empty() ? "" : " (" + found.twin + ")") +
           (found.help.empty() ? "" : "; help: " + found.help);
}

RepositoryPlace repositoryPlace(const PackReport& pack, const Location& where) {
    if (pack.isZip)
        return {pack.repositoryPath, std::nullopt, where.file.empty() ? "" : placeText("", where) + ": "};
    return {below(pack.repositoryPath, where.file.empty() ? std::string(pack.manifestFile) : where.file), where.region,
            ""};
}

} // namespace vpfx
