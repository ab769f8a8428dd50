#include "cli/commands.hpp"
#include "cli/server/inbox.hpp"
#include "cli/server/requests.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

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

Json offeredTo(const Client& client) {
    const Json anyFile{{"scheme", "file"}, {"pattern", {{"glob", "**/*"}}}};
    Json offered{{"positionEncoding", client.positions.utf8 ? "utf-8" : "utf-16"},
                 {"textDocumentSync", {{"openClose", true}, {"change", 2}, {"save", true}}},
                 {"hoverProvider", true},
                 {"signatureHelpProvider", {{"triggerCharacters", Json::array({"(", ","})}}},
                 {"completionProvider", {{"triggerCharacters", Json::array({".", "\"", "/", "#"})}}},
                 {"definitionProvider", true},
                 {"referencesProvider", true},
                 {"documentHighlightProvider", true},
                 {"documentLinkProvider", Json::object()},
                 {"colorProvider", true},
                 {"renameProvider", {{"prepareProvider", true}}},
                 {"documentSymbolProvider", true},
                 {"codeActionProvider", true},
                 {"executeCommandProvider",
                  {{"commands", Json::array({applyEditCommand, fixAllCommand, upgradeCommand, zipCommand})}}},
                 {"workspace", {{"fileOperations", {{"willRename", {{"filters", Json::array({anyFile})}}}}}}}};
    if (client.actionLiterals)
        offered["codeActionProvider"] = {{"codeActionKinds", Json::array({quickFixKind, refactorKind, fixAllKind})}};
    if (!client.fadesCode)
        offered["semanticTokensProvider"] = {
            {"legend", {{"tokenTypes", Json::array({"comment"})}, {"tokenModifiers", Json::array()}}}, {"full", true}};
    return offered;
}

class Server {
public:
    explicit Server(cli::Session& session) : session_(session), transport_(std::cin, session.console.out) {}

    cli::Status run() {
        for (Inbox inbox(transport_);;) {
            const Inbox::QueuedMessage* letter = inbox.take(std::chrono::milliseconds(500));
            if (packs_ && (!letter || methodOf(letter->message).find("/did") != npos))
                packs_->adoptStrays();
            if (!letter)
                continue;
            if (methodOf(letter->message) == "exit")
                return shutDown_ ? cli::Clean : cli::Findings;
            handle(letter->message, letter->cancel);
        }
    }

private:
    void handle(const Json& message, const Cancel& cancel) {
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
        if (shutDown_ || (method == "initialize") == (packs_ != nullptr))
            return refuse(packs_ ? InvalidRequest : NotInitialized,
                          "send `initialize` once, first, and only `exit` after `shutdown`");
        try {
            cancel.check();
            const Json parameters = message.value("params", Json::object());
            if (id.is_null())
                notice(method, parameters);
            else if (const std::optional<Json> result = answer(method, parameters, cancel))
                transport_.send({{"id", id}, {"result", *result}});
            else
                refuse(MethodNotFound, "there is no method " + method);
        } catch (const Cancelled&) {
            refuse(RequestCancelled, "cancelled");
        } catch (const Json::exception& wrong) {
            refuse(InvalidParams, wrong.what());
        } catch (const std::exception& failure) {
            refuse(RequestFailed, failure.what());
        }
    }

    std::optional<Json> answer(const std::string& method, const Json& parameters, const Cancel& cancel) {
        if (method == "initialize")
            return initialise(parameters);
        shutDown_ = method == "shutdown";
        return shutDown_ ? Json() : requests_->answer(method, parameters, cancel);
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
            packs_->open(uri, document.value("version", Json()), document.at("text"));
        else if (method.ends_with("Change"))
            packs_->change(uri, document.value("version", Json()), parameters.at("contentChanges"));
        else if (method.ends_with("Save"))
            packs_->save(uri);
        else if (method.ends_with("Close"))
            packs_->close(uri);
    }

    Json initialise(const Json& parameters) {
        const Client client(parameters);
        packs_ = std::make_unique<OpenPacks>(session_.workspace, transport_, client);
        requests_ = std::make_unique<Requests>(session_.workspace, *packs_, transport_, client);
        session_.workspace.compiler.warmUp();
        return {{"serverInfo", {{"name", "vpfx-lint"}, {"version", VPFX_VERSION}}},
                {"capabilities", offeredTo(client)}};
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
