#include "core/report/places.hpp"
#include "core/report/report.hpp"
#include "core/report/witness.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

class TextWriter {
public:
    TextWriter(const PackReport& pack, TextStyle style) : pack_(pack), style_(style) {}

    std::string findings() && {
        for (const Diagnostic& found : pack_.diagnostics)
            writeDiagnostic(found);
        return std::move(text_);
    }

    std::string summary() && {
        writeSummary();
        return std::move(text_);
    }

private:
    static constexpr std::string_view bold = "1";
    static constexpr std::string_view frame = "1;34";

    static std::string_view inkOf(Severity severity) {
        switch (severity) {
        case Severity::Error: return "1;31";   // bold red
        case Severity::Warning: return "1;33"; // yellow
        default: return "1;36";                // cyan
        }
    }

    [[nodiscard]] std::string paint(std::string_view ink, std::string_view text) const {
        return style_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", ink, text) : std::string(text);
    }

    void writeRemark(std::string_view label, std::string_view text) {
        if (!text.empty())
            text_ += fmt::format("{} {} {}: {}\n", margin_, paint(frame, "="), paint(bold, label), text);
    }

    void writePlace(const Location& where, std::string_view arrow, char mark, std::string_view ink,
                    std::string_view label) {
        text_ += fmt::format("{}{} {}", margin_, paint(frame, arrow), placeText(pack_.path, where));
        if (!where.region) {
            text_ += label.empty() ? "\n" : fmt::format(": {}\n", label);
            return;
        }
        const auto& [before, marked, after] = where.snippet;
        const std::string bar = margin_ + ' ' + paint(frame, "|");
        const std::string number = fmt::format("{:>{}} |", where.region->begin.line, margin_.size());
        const std::string marks = std::string(std::max<std::size_t>(displayWidth(marked), 1), mark) +
                                  (label.empty() ? "" : " ") + std::string(label);
        text_ += fmt::format("\n{}\n{} {}{}{}\n", bar, paint(frame, number), before, marked, after);
        text_ += fmt::format("{} {}{}\n", bar, std::string(displayWidth(before), ' '), paint(ink, marks));
    }

    void writeDiagnostic(const Diagnostic& found) {
        std::size_t lastLine = found.where.region ? found.where.region->begin.line : 0;
        for (const LocatedRelated& related : found.related)
            lastLine = std::max(lastLine, related.where.region ? related.where.region->begin.line : 0);
        margin_.assign(std::max<std::size_t>(std::to_string(lastLine).size(), 2), ' ');

        const std::string_view ink = inkOf(found.severity);
        text_ += paint(ink, fmt::format("{}[{}]", nameOf(found.severity), found.code));
        text_ += paint(bold, ": " + found.message + (found.twin.empty() ? "" : " (" + found.twin + ")")) + '\n';
        writePlace(found.where, "-->", '^', ink, "");
        for (const LocatedRelated& related : found.related)
            if (related.kind == Relation::Other)
                writePlace(related.where, "...", '-', frame, related.message);
        for (const LocatedRelated& related : found.related)
            if (related.kind != Relation::Other)
                writeRemark(related.kind == Relation::Include ? "included from" : "also at",
                            placeText(pack_.path, related.where));
        if (found.moreRelated > 0)
            writeRemark("also at", counted(found.moreRelated, "more place"));
        if (found.witness)
            writeRemark("seen", sightingText(*found.witness));
        writeRemark("help", found.help);
        writeRemark("in the game", found.inGame);
        if (found.witness)
            writeRemark("to see it", traceCommand(pack_.path, *found.witness));
        text_ += '\n';
    }

    [[nodiscard]] std::string fixable() const {
        std::size_t safe = 0;
        std::size_t unsafe = 0;
        for (const Diagnostic& found : pack_.diagnostics)
            if (found.fix)
                ++(found.fix->safe ? safe : unsafe);
        std::vector<std::string> parts;
        if (safe > 0)
            parts.push_back(fmt::format("--fix mends {}", safe));
        if (unsafe > 0)
            parts.push_back(fmt::format("--fix --unsafe-fixes mends {}", safe + unsafe));
        return parts.empty() ? ""
                             : fmt::format(" ({}{})", pack_.isZip ? "in the pack's folder, " : "", join(parts, "; "));
    }

    void writeSummary() {
        std::vector<std::string> parts;
        for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note})
            if (const std::size_t count = pack_.count(severity); count > 0)
                parts.push_back(paint(inkOf(severity), counted(count, nameOf(severity))));
        text_ += fmt::format("{}: {}{}", printable(pack_.path),
                             parts.empty() ? paint("1;32", "no problems found") : join(parts, ", "), fixable());
        if (!pack_.games.empty())
            text_ += fmt::format("; checked for Minecraft {}", join(pack_.games, ", "));
        if (!pack_.loaderCode.empty())
            text_ += fmt::format("; the game refuses it with {}", pack_.loaderCode);
        if (pack_.render && !pack_.render->passes.empty())
            text_ += fmt::format("; rendered on {}{}{}", printable(pack_.render->device),
                                 pack_.render->drawnAs.empty() ? "" : "; ", pack_.render->drawnAs);
        text_ += '\n';
    }

    const PackReport& pack_;
    TextStyle style_;
    std::string margin_;
    std::string text_;
};

} // namespace

std::string textFindings(const PackReport& pack, TextStyle style) {
    return TextWriter(pack, style).findings();
}

std::string textSummary(const PackReport& pack, TextStyle style) {
    return TextWriter(pack, style).summary();
}

std::string textReport(const PackReport& pack, TextStyle style) {
    return textFindings(pack, style) + textSummary(pack, style);
}

} // namespace vpfx
