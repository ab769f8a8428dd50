#include "cli/reporter.hpp"

#include "core/report/report.hpp"

namespace vpfx::cli {

bool wantsColour(const std::string& choice, bool isTerminal) {
    const char* refusal = std::getenv("NO_COLOR");
    return choice == "always" || (choice == "auto" && isTerminal && (!refusal || *refusal == '\0'));
}

Reporter::Reporter(Session& session, std::string file)
    : session_(session), file_(std::move(file)),
      colour_(wantsColour(session.options.colour, session.console.isTerminal && (file_.empty() || file_ == "-"))) {}

void Reporter::put(const std::string& text) {
    if (file_.empty() || file_ == "-")
        print(file_.empty() && session_.options.output == "-" ? session_.console.err : session_.console.out, text);
    else
        text_ += text;
}

void Reporter::putFindings(PackReport report) {
    std::erase_if(report.diagnostics, [&](const Diagnostic& found) {
        return printedAhead_.contains({report.path, found.code, found.where.file, found.where.span.begin});
    });
    put(session_.options.format == "text" ? textFindings(report, {colour_}) : conciseReport(report));
}

bool Reporter::printsAsItGoes() const {
    return (session_.options.format == "text" || session_.options.format == "concise") &&
           (file_.empty() || file_ == "-");
}

void Reporter::addAhead(const PackLocation& pack, const Analysis& analysis) {
    PackReport report = analysis.report();
    report.path = pack.shown;
    putFindings(report);
    for (const Diagnostic& found : report.diagnostics)
        printedAhead_.insert({report.path, found.code, found.where.file, found.where.span.begin});
}

PackReport Reporter::add(const PackLocation& pack, const Analysis& analysis) {
    const std::string& format = session_.options.format;
    const bool showsFixes = format == "text" || format == "json" || format == "sarif";
    PackReport report = showsFixes ? session_.checker.reportWithFixes(analysis) : analysis.report();
    report.path = pack.shown;
    if (format == "sarif" || format == "github" || format == "gitlab")
        report.repositoryPath = pack.inRepository();
    if (report.reaches(analysis.facts.config.failOn))
        status_ = std::max(status_, Findings);
    for (const std::string& failure : report.failures)
        trouble(pack.shown + ": " + failure);
    if (session_.options.timings && format != "json")
        session_.console.err << timingsTable(report);

    if (format == "text" && report.render && !report.render->passes.empty() &&
        (session_.options.command == "render" || session_.options.timings))
        put(passTable(*report.render) + estimateText(*report.render, report.path));
    if (format == "text" || format == "concise")
        putFindings(report);
    else if (format == "github")
        put(githubReport(report));
    else
        reports_.push_back(report);
    if (format == "text")
        put(textSummary(report, {colour_}));
    return report;
}

void Reporter::trouble(std::string_view problem) {
    complain(session_.console, problem);
    status_ = Trouble;
}

Status Reporter::finish() {
    const std::string& format = session_.options.format;
    if (format == "json")
        put(jsonReport(reports_, session_.options.timings));
    else if (format == "sarif")
        put(sarifReport(reports_, session_.console.rules));
    else if (format == "gitlab")
        put(gitlabReport(reports_));
    if (!file_.empty())
        session_.write(toPath(file_), text_);
    return status_;
}

} // namespace vpfx::cli
