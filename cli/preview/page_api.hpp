#pragma once

#include "cli/options.hpp"
#include "cli/preview/live_pack.hpp"
#include "cli/preview/shared_renderer.hpp"
#include "cli/preview/view.hpp"

namespace vpfx::preview {

struct Request {
    Query query;
    std::string body;
    Cancel abandoned{}; ///< By the page that asked.
};

/// The header is JSON. After it come the pictures' RGBA rows, from the top, and then the bytes of any files.
struct Response {
    json::Value header;
    std::vector<Image> pictures{};
    std::string files{};
};

std::optional<int> pixelSizeIn(const Query& query);

/// From `variant`, and from `set.NAME` for each value.
TuneRequest tuneRequestIn(const Query& query);

/// An answer as it is sent.
struct EncodedResponse {
    /// Of whatever `answer` gives or throws.
    EncodedResponse(const std::function<Response()>& answer, Backend backend);

    /// The header and a zero byte, and then the rest.
    [[nodiscard]] std::vector<std::string_view> parts() const;

    bool isRefusal = false;

private:
    Response answer_;
    std::string header_;
};

/// What the page can ask for; page/api.js describes each. They throw Failure, whose text the page shows, or Cancelled.
class PageApi {
public:
    PageApi(const cli::Options& options, LivePack& pack, Renderer& renderer)
        : options_(options), pack_(pack), device_(renderer.deviceName()), renderer_(renderer) {}

    Response state(const Request& request);
    Response tune(const Request& request);
    Response keep(const Request& request);
    Response fix(const Request& request);
    Response append(const Request& request);
    Response zip(const Request& request);
    Response exportPack(const Request& request);
    Response explain(const Request& request);
    Response screenshot(const Request& request);
    Response pictures(const Request& request);
    Response values(const Request& request);
    Response trace(const Request& request);
    Response scene(const Request& request);

    struct Route {
        std::string_view name;
        Response (PageApi::*answer)(const Request&);
        enum { Get, Post } method;
    };
    static std::span<const Route> routes();

private:
    [[nodiscard]] Response stateAnswer(const PackState& state) const;
    [[nodiscard]] json::Value adviceValue(std::vector<std::string> texts) const;
    /// The first zip, under the names that the page needs.
    static Response download(Shipment shipment, const Query& query);
    RenderRequest renderRequestFor(const Request& request);
    [[nodiscard]] DrawRequest drawingFor(const Query& query, const Revision& revision) const;
    Frame draw(const RenderRequest& renderRequest, const DrawRequest& drawRequest);

    const cli::Options& options_;
    LivePack& pack_;
    const std::string device_;
    SharedRenderer renderer_;
};

} // namespace vpfx::preview
