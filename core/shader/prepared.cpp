#include "core/shader/prepared.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

bool Prepared::complete() const {
    return !expansion.limit && expansion.faults.empty() &&
           allOf(imports, [](const ImportDirective& found) { return found.state == ImportDirective::Resolved; });
}

std::string Prepared::forCompiler() const {
    std::string result = replaceBadBytes(text().text());
    for (std::size_t at = result.find('\r'); at != npos; at = result.find('\r', at + 1))
        if (result[at + 1] != '\n')
            result[at] = '\n';
    return result;
}

} // namespace vpfx
