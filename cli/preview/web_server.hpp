#pragma once

#include "cli/preview/page_api.hpp"

#include <memory>

namespace vpfx::preview {

/// Serves the page and its questions on 127.0.0.1, under a random address, and to nobody else.
class WebServer {
public:
    /// 0 takes a free port. Throws Failure.
    explicit WebServer(int wantedPort);
    WebServer(const WebServer&) = delete;
    WebServer& operator=(const WebServer&) = delete;
    ~WebServer();

    [[nodiscard]] std::string address() const;
    /// Returns only if it can no longer listen.
    void serve(PageApi& api);

private:
    struct Listener;
    std::unique_ptr<Listener> listener_;
};

} // namespace vpfx::preview
