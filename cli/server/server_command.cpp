#include "cli/commands.hpp"
#include "cli/server/requests.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <deque>
#include <iostream>

namespace vpfx::server {

namespace {

enum ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    NotInitialized = -32002,
    RequestCancelled = -32800,
    RequestFailed = -32803
};

std::string methodOf(const Json& message) {
    return message.is_object() && message.contains("method") && message["method"].is_string()
               ? message["method"].get<std::string>()
               : "";
}

/// Reads ahead of the answers, so that a request can be cancelled while it waits.
class Inbox {
public:
    explicit Inbox(Transport& transport) : reader_([this, &transport] { read(transport); }) {}
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;
    ~Inbox() { reader_.join(); }

    struct Letter {
        Json message;
        bool cancelled = false;
    };

    Letter take() {
        std::unique_lock lock(mutex_);
        arrived_.wait(lock, [&] { return !letters_.empty(); });
        Letter letter = std::move(letters_.front());
        letters_.pop_front();
        return letter;
    }

private:
    void read(Transport& transport) {
        for (std::string method; method != "exit";) {
            Json message = transport.receive().value_or(Json{{"method", "exit"}});
            method = methodOf(message);
            const std::lock_guard lock(mutex_);
            for (Letter& waiting : letters_)
                if (method == "$/cancelRequest" && message.contains("/params/id"_json_pointer) &&
                    waiting.message.contains("id"))
                    waiting.cancelled = waiting.cancelled || waiting.message["id"] == message["params"]["id"];
            letters_.push_back({std::move(message)});
            arrived_.notify_one();
        }
    }

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Letter> letters_;
    std::thread reader_;
};

class Server {
public:
    explicit Server(cli::Session& session) : session_(session), transport_(std::cin, session.console.out) {}

    cli::Status run() {
        for (Inbox inbox(transport_);;) {
            const Inbox::Letter letter = inbox.take();
            if (methodOf(letter.message) == "exit")
                return shutDown_ ? cli::Clean : cli::Findings;
            handle(letter.message, letter.cancelled);
        }
    }

private:
    void handle(const Json& message, bool cancelled) {
        const std::string method = methodOf(message);
        const Json id = message.contains("id") && message["id"].is_primitive() ? message["id"] : Json();
        const auto refuse = [&](ErrorCode code, const std::string& why) {
            if (id.is_null() && !method.empty())
                session_.tell(method + ": " + why);
            else
                transport_.send({{"id", id}, {"error", {{"code", code}, {"message", why}}}});
        };
        if (message.is_discarded())
            return refuse(ParseError, "the message is not JSON, or is over 64 MB");
        if (method.empty())
            return message.contains("result") || message.contains("error")
                       ? void()
                       : refuse(InvalidRequest, "the message has no method");
        if (cancelled || shutDown_ || (method == "initialize") == (packs_ != nullptr))
            return refuse(cancelled ? RequestCancelled
                          : packs_  ? InvalidRequest
                                    : NotInitialized,
                          cancelled ? "cancelled" : "send `initialize` once, first, and only `exit` after `shutdown`");
        try {
            const Json parameters = message.value("params", Json::object());
            if (id.is_null())
                notice(method, parameters);
            else if (const std::optional<Json> result = answer(method, parameters))
                transport_.send({{"id", id}, {"result", *result}});
            else
                refuse(MethodNotFound, "there is no method " + method);
        } catch (const Json::exception& wrong) {
            refuse(InvalidParams, wrong.what());
        } catch (const std::exception& failure) {
            refuse(RequestFailed, failure.what());
        }
    }

    std::optional<Json> answer(const std::string& method, const Json& parameters) {
        if (method == "initialize")
            return initialise(parameters);
        shutDown_ = method == "shutdown";
        return shutDown_ ? Json() : requests_->answer(method, parameters);
    }

    void notice(const std::string& method, const Json& parameters) {
        if (!packs_)
            return;
        if (method == "workspace/didChangeWatchedFiles")
            return packs_->refreshAll();
        if (!method.starts_with("textDocument/did"))
            return;
        const Json& document = parameters.at("textDocument");
        const std::string uri = document.at("uri");
        if (method.ends_with("Open"))
            packs_->change(uri, document.value("version", Json()), Json::array({{{"text", document.at("text")}}}));
        else if (method.ends_with("Change"))
            packs_->change(uri, document.value("version", Json()), parameters.at("contentChanges"));
        else if (method.ends_with("Save"))
            packs_->save(uri);
        else if (method.ends_with("Close"))
            packs_->close(uri);
    }

    Json initialise(const Json& parameters) {
        const auto at = [&](const char* path) {
            return parameters.contains(Json::json_pointer(path)) ? parameters.at(Json::json_pointer(path)) : Json();
        };
        const Json encodings = at("/capabilities/general/positionEncodings");
        const Positions positions{encodings.is_array() && !encodings.empty() && encodings[0] != "utf-16" &&
                                  has(encodings, "utf-8")};
        const Json operations = at("/capabilities/workspace/workspaceEdit/resourceOperations");
        packs_ = std::make_unique<OpenPacks>(session_.workspace, transport_, positions,
                                             at("/initializationOptions/deepOnSave") != false);
        requests_ = std::make_unique<Requests>(session_.workspace, *packs_, positions,
                                               has(operations, "create") && has(operations, "rename"));
        session_.workspace.compiler.warmUp();
        return {
            {"serverInfo", {{"name", "vpfx-lint"}, {"version", VPFX_VERSION}}},
            {"capabilities",
             {{"positionEncoding", positions.utf8 ? "utf-8" : "utf-16"},
              {"textDocumentSync", {{"openClose", true}, {"change", 2}, {"save", true}}},
              {"hoverProvider", true},
              {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
              {"completionProvider", {{"triggerCharacters", Json::array({".", "\"", "/"})}}},
              {"definitionProvider", true},
              {"referencesProvider", true},
              {"renameProvider", {{"prepareProvider", true}}},
              {"documentSymbolProvider", true},
              {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix", "source.fixAll.vpfx-lint"})}}}}}};
    }

    cli::Session& session_;
    Transport transport_;
    std::unique_ptr<OpenPacks> packs_;
    std::unique_ptr<Requests> requests_;
    bool shutDown_ = false;
};

} // namespace

} // namespace vpfx::server

namespace vpfx::cli {

Status serverCommand(Session& session) {
    std::cin.tie(nullptr); // or reading would flush stdout under another thread
    return server::Server(session).run();
}

} // namespace vpfx::cli
