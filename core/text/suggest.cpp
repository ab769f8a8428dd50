#include "core/text/suggest.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <array>
#include <numeric>

namespace vpfx {

namespace {

constexpr std::size_t longestName = 96;

/// Edits between two names, where swapping neighbours is one edit and case is none.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::array<std::array<std::size_t, longestName + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i - 1) % 3];
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == toLower(b[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == toLower(b[j - 2]) && a[i - 2] == toLower(b[j - 1]))
                row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[a.size() % 3][b.size()];
}

} // namespace

// A shared namespace, folder or extension says nothing about likeness, so the rest sets how far a miss may be.
NearMiss::NearMiss(std::string_view typed)
    : typed_(lower(typed.substr(0, longestName + 1))),
      bound_(1 + std::min<std::size_t>((std::min(typed.find('.', typed.find_last_of(":/") + 2), typed.size()) -
                                        (typed.find_last_of(":/") + 1) + 1) /
                                           3,
                                       3)) {}

void NearMiss::offer(std::string_view candidate) {
    const auto [shorter, longer] = std::minmax({typed_.size(), candidate.size()});
    if (longer > longestName || longer - shorter >= bound_)
        return;
    if (const std::size_t distance = editDistance(typed_, candidate); distance < bound_) {
        bound_ = distance;
        best_ = candidate;
    }
}

std::string didYouMean(std::string_view suggestion, std::string_view otherwise) {
    return suggestion.empty() ? std::string(otherwise) : "did you mean " + quote(suggestion) + "?";
}

} // namespace vpfx
