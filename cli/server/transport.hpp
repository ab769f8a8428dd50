#pragma once

#include <istream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>

namespace vpfx::server {

using Json = nlohmann::json;

/// JSON-RPC messages, each after its `Content-Length`.
class Transport {
public:
    Transport(std::istream& in, std::ostream& out) : in_(in), out_(out) {}

    /// Nothing at the end of the input. What is malformed or too large gives a discarded value.
    std::optional<Json> receive();
    /// From any thread.
    void send(Json message);
    void notify(const std::string& method, Json parameters) {
        send({{"method", method}, {"params", std::move(parameters)}});
    }

private:
    std::istream& in_;
    std::ostream& out_;
    std::mutex sending_;
};

} // namespace vpfx::server
