#pragma once

#include "cli/options.hpp"
#include "cli/preview/easel.hpp"
#include "cli/preview/live_pack.hpp"
#include "cli/preview/view.hpp"

namespace vpfx::preview {

struct Question {
    Query query;
    std::string body;
    Cancel abandoned{}; ///< By the page that asked.
};

/// The header is JSON. After it come the pictures' RGBA rows, from the top, and then the bytes of any files.
struct Answer {
    json::Value header;
    std::vector<Image> pictures{};
    std::string files{};
};

/// From `variant`, and from `set.NAME` for each value.
Retune retuneIn(const Query& query);

/// An answer as it is sent.
struct Reply {
    /// Of whatever `answer` gives or throws.
    Reply(const std::function<Answer()>& answer, Backend backend);

    /// The header and a zero byte, and then the rest.
    [[nodiscard]] std::vector<std::string_view> parts() const;

    bool isRefusal = false;

private:
    Answer answer_;
    std::string header_;
};

/// What the page can ask for; page/api.js describes each. They throw Failure, whose text the page shows, or Cancelled.
class Answers {
public:
    Answers(const cli::Options& options, LivePack& pack, Renderer& renderer)
        : options_(options), pack_(pack), device_(renderer.deviceName()), easel_(renderer) {}

    Answer state(const Question& question);
    Answer tune(const Question& question);
    Answer keep(const Question& question);
    Answer fix(const Question& question);
    Answer zip(const Question& question);
    Answer explain(const Question& question);
    Answer screenshot(const Question& question);
    Answer pictures(const Question& question);
    Answer values(const Question& question);
    Answer trace(const Question& question);
    Answer scene(const Question& question);

    struct Route {
        std::string_view name;
        Answer (Answers::*answer)(const Question&);
        enum { Get, Post } method;
    };
    static std::span<const Route> routes();

private:
    [[nodiscard]] Answer stateAnswer(const PackState& state) const;
    [[nodiscard]] json::Value adviceValue(std::vector<std::string> texts) const;
    Errand errandFor(const Question& question);
    [[nodiscard]] Drawing drawingFor(const Query& query, const Edition& edition) const;
    Frame draw(const Errand& errand, const Drawing& drawing);

    const cli::Options& options_;
    LivePack& pack_;
    const std::string device_;
    Easel easel_;
};

} // namespace vpfx::preview
