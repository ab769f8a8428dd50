#pragma once

#include "core/engine/facts.hpp"
#include "core/json/writer.hpp"
#include "core/render/requests.hpp"
#include "core/render/trace.hpp"

namespace vpfx {

/// A Trace in the author's terms: the steps that one run of a line made are put together.
struct TraceReport {
    TraceReport(const Facts& facts, const TraceRequest& traceRequest, const Trace& trace);

    struct Value {
        std::string name;
        Scalar scalar;
        std::vector<double> numbers;
        bool undefined;
    };
    /// Where an undefined value first shows.
    struct Mark {
        std::string_view code;
        std::string message;
        std::string pass; ///< Where it was made.
        bool isOfEarlierPass;
        std::size_t framesAgo;
        std::string file;
        std::size_t line;
        std::vector<double> operands;
        bool first;
    };
    struct Line {
        std::string file;
        std::size_t line;
        std::string text;
        std::size_t loops;
        std::size_t foldedTurns = 0;
        std::vector<Value> values{};
        std::vector<Mark> marks{};
    };

    [[nodiscard]] std::string text(bool colour) const;
    [[nodiscard]] json::Value value() const;

    std::string pass;
    std::string scene;
    Pixel pixel;
    Trace outcome; ///< Without its steps.
    std::vector<Line> lines;
};

} // namespace vpfx
