#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "cli/preview/answers.hpp"
#include "cli/preview/page_files.hpp"
#include "core/system/browser.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <httplib.h>
#include <random>

namespace vpfx::preview {

namespace {

constexpr std::size_t mostUploadMegabytes = 32;

std::string randomToken() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

class WebServer {
public:
    explicit WebServer(int wantedPort) {
        http_.set_payload_max_length(mostUploadMegabytes * megabyte)
            .set_tcp_nodelay(true)
            .set_keep_alive_max_count(1000);
        http_.set_default_headers({{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
                                   {"X-Content-Type-Options", "nosniff"},
                                   {"Referrer-Policy", "no-referrer"},
                                   {"Cache-Control", "no-store"},
                                   {"Cross-Origin-Resource-Policy", "same-origin"}});
        http_.set_socket_options(
            []([[maybe_unused]] socket_t socket) { // the library's own would let another program share the port
#ifndef _WIN32
                const int yes = 1;
                setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
            });
        http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            const std::string_view refusal = refusalOf(request);
            if (refusal.empty())
                return httplib::Server::HandlerResponse::Unhandled;
            response.status = 403;
            response.set_header("Connection", "close");
            response.set_content(std::string(refusal), "text/plain");
            return httplib::Server::HandlerResponse::Handled;
        });
        port_ = wantedPort == 0                               ? http_.bind_to_any_port("127.0.0.1")
                : http_.bind_to_port("127.0.0.1", wantedPort) ? wantedPort
                                                              : -1;
        if (port_ < 0)
            throw Failure("port {} cannot be used. Leave out --port, and a free one is chosen", wantedPort);
    }

    [[nodiscard]] std::string address() const {
        return fmt::format("http://127.0.0.1:{}{}", port_, root_);
    }

    void serve(LivePack& pack, double timeout) {
        constexpr const char* json = "application/json";
        for (const auto& [name, text] : pageFiles()) {
            const char* type = name.ends_with(".js")    ? "text/javascript"
                               : name.ends_with(".css") ? "text/css"
                               : name.ends_with(".svg") ? "image/svg+xml"
                                                        : "text/html";
            http_.Get(root_ + std::string(name == "index.html" ? "" : name),
                      answering(type, [body = text](const auto&) { return std::string(body); }));
        }
        http_.Get(root_ + "state", answering(json, [&](const auto& request) {
                      return pack.stateAfter(numberIn(request.params, "after", 0, 1e15));
                  }));
        http_.Get(root_ + "pictures", answering("application/octet-stream", [&](const auto& request) {
                      return picturesFor(pack, request.params, timeout);
                  }));
        http_.Get(root_ + "values",
                  answering(json, [&](const auto& request) { return valuesFor(pack, request.params, timeout); }));
        http_.Get(root_ + "trace",
                  answering(json, [&](const auto& request) { return traceFor(pack, request.params); }));
        http_.Get(root_ + "scene",
                  answering(json, [&](const auto& request) { return sceneFor(pack, request.params); }));
        http_.Post(root_ + "screenshot", answering(json, [&](const auto& request) {
                       const Image picture = cli::pictureFrom(request.body, "the screenshot", {});
                       pack.setScreenshot(picture);
                       return json::Value{{"width", picture.width}, {"height", picture.height}}.dump();
                   }));
        http_.listen_after_bind();
    }

private:
    [[nodiscard]] std::string_view refusalOf(const httplib::Request& request) const {
        const std::string host = request.get_header_value("Host");
        if (host != fmt::format("127.0.0.1:{}", port_) && host != fmt::format("localhost:{}", port_))
            return "This page answers only to 127.0.0.1 and localhost.";
        if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
            return "This page answers only to itself.";
        if (!request.path.starts_with(root_))
            return "Open the whole address that `vpfx-lint preview` printed.";
        // The limit on uploads holds only for a plain body of a stated length.
        const bool isPlain = !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
                             !request.has_header("Range") &&
                             (request.method == "GET" || request.has_header("Content-Length"));
        return isPlain ? "" : "Send a plain request.";
    }

    static httplib::Server::Handler answering(const char* type,
                                              std::function<std::string(const httplib::Request&)> answer) {
        return [type, answer = std::move(answer)](const httplib::Request& request, httplib::Response& response) {
            try {
                // Given as a stream, it is neither copied nor compressed.
                const auto body = std::make_shared<const std::string>(answer(request));
                response.set_content_provider(body->size(), type,
                                              [body](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
                                                  return sink.write(body->data() + offset, size);
                                              });
            } catch (const std::exception& failure) {
                response.status = 409;
                response.set_content(failure.what(), "text/plain");
            }
        };
    }

    const std::string root_ = '/' + randomToken() + '/';
    httplib::Server http_;
    int port_ = 0;
};

} // namespace

} // namespace vpfx::preview

namespace vpfx::cli {

Status previewCommand(Session& session) {
    session.workspace.compiler.warmUp();
    PackLocation location = session.namedPack();
    session.workspace.settingsFor(location); // a bad config is said at once
    openDevice(session, true);
    preview::WebServer server(session.options.port);
    preview::LivePack pack(session, std::move(location));
    print(session.console.out, server.address() + '\n');
    const bool opened = !session.options.noOpen && openInBrowser(server.address());
    session.tell(fmt::format("{}Each save redraws, on {}. Ctrl-C stops",
                             opened ? "" : "Open that address in a browser. ", session.renderer.deviceName()));
    server.serve(pack, session.options.timeout);
    throw Failure("the page can no longer be served. Start `vpfx-lint preview` again");
}

} // namespace vpfx::cli
