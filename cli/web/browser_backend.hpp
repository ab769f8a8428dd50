#pragma once

#include "cli/preview/page_api.hpp"
#include "cli/web/file_changes.hpp"

namespace vpfx::web {

/// The browser's back end. It answers all that the local server does, and also opens what was dropped. It only reads
/// files, which the page has put in memory; what it would write, it hands to the page.
///
/// A question is three messages: its name, its query as keys and values with a zero byte after each, and its body.
class BrowserBackend : public WorkerLoop {
public:
    /// `underWay` is made afresh for each question.
    BrowserBackend(const Channel& page, Cancel& underWay);

    void serve() override;

private:
    using Response = preview::Response;
    using Request = preview::Request;

    Response answer(std::string_view name, const Request& request);
    Response answerAboutPack(std::string_view name, const Request& request);

    void warmUp();
    void open(const preview::Query& query);

    const Channel& page_;
    Cancel& underWay_;
    cli::Options options_;
    Workspace workspace_;
    Renderer renderer_;
    std::optional<PageStore> store_;
    std::optional<preview::LivePack> pack_;
    std::optional<preview::PageApi> api_;
};

} // namespace vpfx::web
