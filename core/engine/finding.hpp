#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/runtime/load_order.hpp"
#include "core/shader/mapped_text.hpp"

#include <fmt/format.h>

#include <deque>

namespace vpfx {

struct Rule;

struct Change {
    Place place;
    std::string text;
};

enum class Safety { Safe, Unsafe };
enum class Hides { Nothing, OtherFaults };

/// What a rule says, while it still points into the pack. The first help and the first fix that it is given stand, so
/// a rule offers its most specific advice first.
struct Finding {
    struct Remark {
        Place place;
        std::string message;
    };
    struct Explained {
        std::string_view code;
        const void* subject;
    };
    struct Remedy {
        std::string title;
        std::vector<Change> changes;
        Safety safety;
        Hides hides;
        std::optional<Rename> rename;
    };

    const Rule* rule;
    Origin origin;
    std::string message;
    const void* subject; ///< What another finding names in order to explain this one.
    std::string advice{};
    std::string_view consequence{};
    std::string_view twinCode{};
    std::string causeKey{};
    std::optional<Severity> ownSeverity{};
    std::optional<LoadOrder> order{};
    std::vector<Remark> remarks{};
    std::vector<Explained> explained{};
    std::optional<Remedy> remedy{};

    template <class... Args>
    Finding& help(fmt::format_string<Args...> format, Args&&... args) {
        return helpText(fmt::format(format, std::forward<Args>(args)...));
    }
    Finding& helpText(std::string text);
    /// In place of the rule's own line about the game.
    Finding& inGame(std::string_view text);
    Finding& severity(Severity value);
    Finding& related(Place place, std::string text);
    /// The mod's loader stops at this fault when it comes to this point.
    Finding& stopsLoader(LoadOrder when);
    Finding& twin(std::string_view code);
    /// Findings with one cause are shown as one, with the other places beside it.
    Finding& cause(std::string key);
    Finding& about(const void* thing);
    /// If this finding is shown, those of that code about that subject (or about anything) are not.
    Finding& explains(std::string_view code, const void* thing = nullptr);
    Finding& explains(std::string_view code, const Place& place);
    Finding& fix(std::string title, std::vector<Change> changes, Safety safety = Safety::Safe,
                 Hides hides = Hides::Nothing);
    /// Of a file or a folder.
    Finding& fixByRenaming(const std::string& from, const std::string& to, std::vector<Change> changes = {});
};

/// Takes one rule's findings.
class Sink {
public:
    /// Ends a rule that has found more than anyone could read.
    struct Full {};

    Sink(const Rule& rule, std::deque<Finding>& findings) : rule_(rule), findings_(findings) {}

    template <class... Args>
    Finding& add(const Origin& origin, fmt::format_string<Args...> format, Args&&... args) {
        return append(origin, fmt::format(format, std::forward<Args>(args)...));
    }
    template <class... Args>
    Finding& add(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
        return append({place}, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    Finding& append(const Origin& origin, std::string message);

    const Rule& rule_;
    std::deque<Finding>& findings_;
    std::size_t count_ = 0;
};

} // namespace vpfx
