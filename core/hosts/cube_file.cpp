#include "core/hosts/cube_file.hpp"

#include "core/hosts/formula.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/source.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <cmath>

namespace vpfx::port {

namespace {

/// In video, black is 64 and white 940, of 1023.
double fromVideoRange(double level) {
    return (level * 1023 - 64) / 876;
}

/// Leaves tables that take and give the full range.
void applyVideoRanges(CubeFile& file) {
    Table& first = file.curves.size > 0 ? file.curves : file.cube;
    Table& last = file.cube.size > 0 ? file.cube : file.curves;
    if (has(file.keywords, "LUT_IN_VIDEO_RANGE"))
        for (Colour* end : {&first.lowest, &first.highest})
            std::ranges::transform(*end, end->begin(), fromVideoRange);
    if (has(file.keywords, "LUT_OUT_VIDEO_RANGE"))
        for (std::array<float, 3>& row : last.rows)
            for (float& level : row)
                level = static_cast<float>(fromVideoRange(level));
}

class CubeParser {
public:
    explicit CubeParser(const std::string& path) : path_(path) {}

    CubeFile parse(std::string_view text) && {
        for (std::size_t at = 0; at < text.size(); at = nextLine(text, at)) {
            ++line_;
            const std::string_view line = trim(Span{at, nextLine(text, at)}.of(text));
            if (!line.empty() && !line.starts_with('#'))
                readLine(line);
        }
        const std::size_t wanted = file_.curves.size + cubeRows();
        if (wanted == 0)
            throw Failure("{} has no `LUT_3D_SIZE` or `LUT_1D_SIZE`. Export it again as a .cube file", quote(path_));
        if (const std::size_t found = file_.curves.rows.size() + file_.cube.rows.size(); found != wanted)
            throw Failure("{} has {}, and its size asks for {}. It was cut short: download or export it again",
                          quote(path_), counted(found, "colour"), wanted);
        for (const Table* table : {&file_.curves, &file_.cube})
            if (table->size > 0 &&
                anyOf(std::array{0U, 1U, 2U}, [&](std::size_t at) { return table->lowest[at] >= table->highest[at]; }))
                throw Failure(
                    "{} has a domain whose lowest value is not below its highest. Export it again as a .cube file",
                    quote(path_));
        applyVideoRanges(file_);
        return std::move(file_);
    }

private:
    [[nodiscard]] std::size_t cubeRows() const { return file_.cube.size * file_.cube.size * file_.cube.size; }

    [[noreturn]] void refuse(std::string_view problem) const {
        throw Failure("line {} of {} {}. Export the table again as a .cube file", line_, quote(path_), problem);
    }

    [[nodiscard]] Colour numbersIn(std::string_view text, std::size_t count) const {
        Colour numbers{};
        for (std::size_t at = 0; at < count; ++at) {
            text = trim(text);
            const std::string_view word = text.substr(0, text.find_first_of(" \t"));
            const std::optional<double> number = leadingNumber(word);
            if (!number || contains(word, ",") || std::abs(*number) > 1e30)
                refuse(fmt::format("should have {}, with a point for the decimals", counted(count, "number")));
            numbers[at] = *number;
            text.remove_prefix(word.size());
        }
        if (text = trim(text); !text.empty() && !text.starts_with('#'))
            refuse(fmt::format("should have only {}", counted(count, "number")));
        return numbers;
    }

    [[nodiscard]] std::size_t sizeIn(std::string_view text, double largest) const {
        const double size = numbersIn(text, 1)[0];
        if (size < 2 || size > largest || !file_.curves.rows.empty() || !file_.cube.rows.empty())
            refuse(fmt::format("should give a size from 2 to {}, before the colours", largest));
        return static_cast<std::size_t>(size);
    }

    void readRow(std::string_view line) {
        const Colour colour = numbersIn(line, 3);
        Table& table = file_.curves.rows.size() < file_.curves.size ? file_.curves : file_.cube;
        if (&table == &file_.cube && table.rows.size() == cubeRows())
            refuse("has a colour more than the table's size asks for");
        table.rows.push_back(
            {static_cast<float>(colour[0]), static_cast<float>(colour[1]), static_cast<float>(colour[2])});
    }

    void readLine(std::string_view line) {
        constexpr double largestCube = 129;
        constexpr double longestCurve = 65536;
        const std::string word = upper(line.substr(0, line.find_first_of(" \t")));
        const std::string_view rest = trim(line.substr(word.size()));
        if (!isUpper(word[0]))
            return readRow(line);
        file_.keywords.push_back(word);
        if (word == "TITLE") {
            file_.title = replaceBadBytes(replaceAll(rest, "\"", ""));
        } else if (word == "LUT_3D_SIZE") {
            file_.cube.size = sizeIn(rest, largestCube);
        } else if (word == "LUT_1D_SIZE") {
            file_.curves.size = sizeIn(rest, longestCurve);
        } else if (word == "DOMAIN_MIN") {
            file_.curves.lowest = file_.cube.lowest = numbersIn(rest, 3);
        } else if (word == "DOMAIN_MAX") {
            file_.curves.highest = file_.cube.highest = numbersIn(rest, 3);
        } else if (word == "LUT_1D_INPUT_RANGE" || word == "LUT_3D_INPUT_RANGE") {
            Table& table = word == "LUT_1D_INPUT_RANGE" ? file_.curves : file_.cube;
            table.lowest.fill(numbersIn(rest, 2)[0]);
            table.highest.fill(numbersIn(rest, 2)[1]);
        }
    }

    const std::string& path_;
    CubeFile file_;
    std::size_t line_ = 0;
};

} // namespace

CubeFile parseCube(std::string_view text, const std::string& path) {
    return CubeParser(path).parse(text);
}

} // namespace vpfx::port
