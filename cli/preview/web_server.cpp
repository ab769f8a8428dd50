#include "cli/preview/web_server.hpp"

#include "cli/preview/page_files.hpp"
#include "core/text/failure.hpp"

#include <future>
#include <httplib.h>
#include <random>

namespace vpfx::preview {

namespace {

constexpr std::size_t mostUploadMegabytes = 32;
constexpr std::size_t mostConnections = 48;
constexpr const char* bytesType = "application/octet-stream"; // which the library does not compress

std::string randomToken() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

const char* typeOfFile(std::string_view name) {
    if (name.ends_with(".js"))
        return "text/javascript";
    if (name.ends_with(".css"))
        return "text/css";
    return name.ends_with(".svg") ? "image/svg+xml" : "text/html";
}

std::size_t sizeOf(const EncodedResponse& reply) {
    std::size_t bytes = 0;
    for (const std::string_view part : reply.parts())
        bytes += part.size();
    return bytes;
}

bool sendTo(httplib::DataSink& sink, const EncodedResponse& reply) {
    return std::ranges::all_of(reply.parts(),
                               [&](std::string_view part) { return sink.write(part.data(), part.size()); });
}

using Answerer = Response (PageApi::*)(const Request&);

EncodedResponse replyTo(const Request& request, PageApi& api, Answerer answerer) {
    return {[&] { return (api.*answerer)(request); }, Backend::LocalServer};
}

/// A reply that is being worked out. Dropping it tells the work that nobody is waiting.
class PendingReply {
public:
    PendingReply(const httplib::Request& request, PageApi& api, Answerer answerer)
        : question_{request.params, request.body},
          reply_(std::async(std::launch::async, replyTo, std::cref(question_), std::ref(api), answerer)) {}
    PendingReply(const PendingReply&) = delete;
    PendingReply& operator=(const PendingReply&) = delete;
    ~PendingReply() { question_.abandoned.request(); }

    /// Null if it is not ready after a short wait.
    [[nodiscard]] const EncodedResponse* soon() const {
        return reply_.wait_for(std::chrono::milliseconds(150)) == std::future_status::ready ? &reply_.get() : nullptr;
    }

private:
    const Request question_;
    std::shared_future<EncodedResponse> reply_;
};

/// Only while the library streams a reply does it say whether the client is still there. So a slow reply is streamed,
/// with a status of 200 whatever comes of it.
httplib::Server::Handler answering(PageApi& api, Answerer answerer) {
    return [&api, answerer](const httplib::Request& request, httplib::Response& response) {
        const auto pending = std::make_shared<const PendingReply>(request, api, answerer);
        if (const EncodedResponse* reply = pending->soon()) {
            response.status = reply->isRefusal ? 409 : 200;
            response.set_content_provider(sizeOf(*reply), bytesType,
                                          [pending, reply](std::size_t /*offset*/, std::size_t /*size*/,
                                                           httplib::DataSink& sink) { return sendTo(sink, *reply); });
            return;
        }
        response.set_chunked_content_provider(bytesType, [pending](std::size_t /*offset*/, httplib::DataSink& sink) {
            const EncodedResponse* reply = pending->soon();
            if (!reply)
                return sink.is_writable();
            const bool isSent = sendTo(sink, *reply);
            sink.done();
            return isSent;
        });
    };
}

} // namespace

struct WebServer::Listener {
    const std::string root = '/' + randomToken() + '/';
    httplib::Server http;
    socket_t socket{};
    int port = 0;

    [[nodiscard]] std::string_view refusalOf(const httplib::Request& request) const {
        const std::string host = request.get_header_value("Host");
        if (host != fmt::format("127.0.0.1:{}", port) && host != fmt::format("localhost:{}", port))
            return "This page answers only to 127.0.0.1 and localhost.";
        if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
            return "This page answers only to itself.";
        if (!request.path.starts_with(root))
            return "Open the whole address that `vpfx-lint preview` printed.";
        // The limit on uploads holds only for a plain body of a stated length.
        const bool isPlain = !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
                             !request.has_header("Range") &&
                             (request.method == "GET" || request.has_header("Content-Length"));
        return isPlain ? "" : "Send a plain request.";
    }

    httplib::Server::HandlerResponse screen(const httplib::Request& request, httplib::Response& response) const {
        const std::string_view refusal = refusalOf(request);
        if (refusal.empty())
            return httplib::Server::HandlerResponse::Unhandled;
        response.status = 403;
        response.set_header("Connection", "close");
        response.set_content(std::string(refusal), "text/plain");
        return httplib::Server::HandlerResponse::Handled;
    }
};

WebServer::WebServer(int wantedPort) : listener_(std::make_unique<Listener>()) {
    httplib::Server& http = listener_->http;
    http.new_task_queue = [] { return new httplib::ThreadPool(mostConnections); }; // NOLINT(*-owning-memory)
    http.set_payload_max_length(mostUploadMegabytes * megabyte).set_tcp_nodelay(true).set_keep_alive_max_count(1000);
    http.set_default_headers({{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Referrer-Policy", "no-referrer"},
                              {"Cache-Control", "no-store"},
                              {"Cross-Origin-Resource-Policy", "same-origin"}});
    // The library's own options would let another program share the port.
    http.set_socket_options([this](socket_t socket) {
        listener_->socket = socket;
#ifndef _WIN32
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
    });
    http.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
        return listener_->screen(request, response);
    });
    if (wantedPort == 0)
        listener_->port = http.bind_to_any_port("127.0.0.1");
    else if (http.bind_to_port("127.0.0.1", wantedPort))
        listener_->port = wantedPort;
    if (listener_->port <= 0)
        throw Failure("port {} cannot be used. Leave out --port, and a free one is chosen", wantedPort);
    listen(listener_->socket, SOMAXCONN); // the library lets five connections queue, and a sixth loses a second
}

WebServer::~WebServer() = default;

std::string WebServer::address() const {
    return fmt::format("http://127.0.0.1:{}{}", listener_->port, listener_->root);
}

void WebServer::serve(PageApi& api) {
    httplib::Server& http = listener_->http;
    const std::string& root = listener_->root;
    for (const auto& [name, text] : pageFiles())
        http.Get(
            root + std::string(name == "index.html" ? "" : name),
            [body = text, type = typeOfFile(name)](const httplib::Request& /*request*/, httplib::Response& response) {
                // Given as a stream, it is not compressed.
                response.set_content_provider(body.size(), type,
                                              [body](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
                                                  return sink.write(body.data() + offset, size);
                                              });
            });
    for (const PageApi::Route& route : PageApi::routes()) {
        if (route.method == PageApi::Route::Get)
            http.Get(root + std::string(route.name), answering(api, route.answer));
        else
            http.Post(root + std::string(route.name), answering(api, route.answer));
    }
    http.listen_after_bind();
}

} // namespace vpfx::preview
