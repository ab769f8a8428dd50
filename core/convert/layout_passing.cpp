#include "core/convert/layout_passing.hpp"

#include "core/convert/word_uses.hpp"
#include "core/port/words.hpp"
#include "core/profile/names.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <deque>

namespace vpfx::port {

namespace {

/// What can hold a sampler on its way to a read: a position among a function's or a macro's parameters, or with no
/// position the name of a parameter or a macro. Those of one name count as one, so no scope has to be known.
struct Holder {
    std::string_view name;
    std::size_t position = npos;

    auto operator<=>(const Holder&) const = default; // NOLINT(modernize-use-nullptr)
};

Holder holderOf(const ListItem& item) {
    return {item.callee->text, item.position};
}

bool declaresSampler(const ListItem& item) {
    return item.words.back().is("sampler2D") || (item.words.size() > 1 && item.words.end()[-2].is("sampler2D"));
}

bool isRead(const ListItem& item) {
    return item.position == 0 && hasLayoutVersion(item.callee->text);
}

/// Such as `name##Sampler`.
bool isPasted(std::span<const glsl::Token> words) {
    return words.size() > 2 && words.end()[-2].text.starts_with('#') && words.back().text.ends_with(samplerSuffix);
}

class LayoutPasser {
public:
    LayoutPasser(ShaderTexts& texts, const SamplersByFile& samplers, const Limits& limits) : limits_(limits) {
        for (auto& [name, text] : texts) {
            const auto known = samplers.find(name);
            files_.emplace_back(name, text, known == samplers.end() ? SamplersByFile::mapped_type() : known->second);
        }
    }

    void run() && {
        findHolders();
        for (const File& file : files_)
            joinHolders(file);
        spreadNeeds();
        std::vector<std::string> results;
        results.reserve(files_.size());
        for (const File& file : files_)
            results.push_back(edited(file));
        for (std::size_t at = 0; at < results.size(); ++at)
            files_[at].text = std::move(results[at]);
    }

private:
    struct File {
        File(const std::string& itsName, std::string& itsText, SamplersByFile::mapped_type laidOut)
            : name(itsName), text(itsText), samplers(std::move(laidOut)) {}

        const std::string& name;
        std::string& text;
        const SamplersByFile::mapped_type samplers;
        const std::vector<glsl::Token> words = glsl::tokenize(text);
        const WordUses uses{words};
    };

    void join(const Holder& one, const Holder& other) {
        holders_[one].insert(other);
        holders_[other].insert(one);
    }

    [[nodiscard]] bool isSampler(std::string_view word) const {
        return word.ends_with(samplerSuffix) || holders_.contains({word});
    }

    /// A macro takes a sampler if it hands that parameter to something that does, which may be another macro.
    void findHolders() {
        for (const File& file : files_) {
            for (const ListItem& item : file.uses.items) {
                if (declaresSampler(item))
                    join(holderOf(item),
                         item.words.back().is("sampler2D") ? holderOf(item) : Holder{item.words.back().text});
            }
        }
        std::size_t known = npos;
        for (std::size_t depth = 0; depth < limits_.shaderNesting && known != holders_.size(); ++depth) {
            known = holders_.size();
            for (const File& file : files_) {
                findMacrosParameters(file);
                findSecondNames(file);
            }
        }
    }

    void findMacrosParameters(const File& file) {
        std::map<std::pair<const glsl::Token*, std::string_view>, Holder> parameters;
        for (const ListItem& item : file.uses.items) {
            const std::pair key(item.macro, item.bareWords().front().text);
            if (item.isMacrosParameter)
                parameters.emplace(key, holderOf(item));
            else if (item.bareWords().size() == 1 && parameters.contains(key) &&
                     (isRead(item) || holders_.contains(holderOf(item))))
                join(parameters.at(key), {key.second});
        }
    }

    void findSecondNames(const File& file) {
        for (const SecondName& second : file.uses.secondNames) {
            if (!second.meaning)
                continue;
            const std::string_view meaning = second.meaning->text;
            if (hasLayoutVersion(meaning))
                holders_.try_emplace({second.name->text, 0});
            if (isSampler(meaning))
                holders_.try_emplace({second.name->text});
            for (auto one = holders_.lower_bound({meaning, 0}); one != holders_.end() && one->first.name == meaning;
                 ++one)
                join(one->first, {second.name->text, one->first.position});
        }
    }

    void joinHolders(const File& file) {
        for (const std::string& sampler : file.samplers)
            if (holders_.contains({sampler})) // a parameter has that name too
                needy_.insert({sampler});
        for (const SecondName& second : file.uses.secondNames)
            if (second.meaning && file.samplers.contains(second.meaning->text))
                needy_.insert({second.name->text});
        for (const ListItem& item : file.uses.items) {
            if (!holders_.contains(holderOf(item)) || item.isMacrosParameter || declaresSampler(item))
                continue;
            if (const Holder given{item.bareWords().front().text};
                item.bareWords().size() == 1 && holders_.contains(given))
                join(holderOf(item), given);
            else if (hasLayoutOfItsOwn(file, item))
                needy_.insert(holderOf(item));
        }
    }

    /// One that needs a layout makes all that it is joined to need one.
    void spreadNeeds() {
        std::vector<Holder> left(needy_.begin(), needy_.end());
        while (!left.empty()) {
            const Holder one = left.back();
            left.pop_back();
            for (const Holder& other : holders_[one])
                if (needy_.insert(other).second)
                    left.push_back(other);
        }
    }

    static bool hasLayoutOfItsOwn(const File& file, const ListItem& item) {
        const std::span<const glsl::Token> words = item.bareWords();
        return isPasted(words) ? !file.samplers.empty() : words.size() == 1 && file.samplers.contains(words[0].text);
    }

    [[nodiscard]] bool namesSampler(const ListItem& item) const {
        const std::span<const glsl::Token> words = item.bareWords();
        return isPasted(words) || (words.size() == 1 && isSampler(words[0].text));
    }

    /// The functions' names in the reads that need a layout, in any branch of an `#if` that picks their sampler.
    [[nodiscard]] std::set<const glsl::Token*> readsWithLayout(const File& file) const {
        std::set<const glsl::Token*> reads;
        for (const ListItem& item : file.uses.items)
            if (isRead(item) && (hasLayoutOfItsOwn(file, item) || needy_.contains({item.bareWords()[0].text})))
                reads.insert(item.callee);
        return reads;
    }

    /// What goes after an item of a list; empty if nothing does.
    [[nodiscard]] std::string companionOf(const File& file, const ListItem& item, bool readsWithLayout) const {
        const std::span<const glsl::Token> words = item.bareWords();
        const bool isNeeded = needy_.contains(holderOf(item));
        if (declaresSampler(item) && isNeeded)
            return words.back().is("sampler2D") ? std::string(layoutType)
                                                : fmt::format("{} {}{}", layoutType, words.back().text, layoutSuffix);
        const std::string_view text = stretchOf(words, {0, words.size()}).of(file.text);
        if (isRead(item) && !namesSampler(item) && !declaresSampler(item) && words.size() > 1 && !file.samplers.empty())
            throw Failure("{} reads {}, and it is not known which sampler that is. Write the sampler's name there",
                          file.name, quote(text));
        return (isNeeded || readsWithLayout) && namesSampler(item) ? fmt::format("{}{}", text, layoutSuffix) : "";
    }

    [[nodiscard]] std::string edited(const File& file) const {
        TextEdits edits(file.text);
        const auto insert = [&](std::size_t at, std::string text) { edits.replace({at, at}, std::move(text)); };
        const std::set<const glsl::Token*> reads = readsWithLayout(file);
        for (const ListItem& item : file.uses.items)
            if (const std::string companion = companionOf(file, item, isRead(item) && reads.contains(item.callee));
                !companion.empty())
                insert(item.words.back().spelling().end, ", " + companion);
        for (const glsl::Token* function : reads)
            if (!holders_.contains({function->text, 0})) // or else the author has defined that function
                insert(function->at, std::string(ownPrefix));
        for (const SecondName& second : file.uses.secondNames) {
            const std::string_view name = second.name->text;
            if (second.meaning && hasLayoutVersion(second.meaning->text) && needy_.contains({name, 0}))
                insert(second.meaning->at, std::string(ownPrefix));
            if (second.meaning && needy_.contains({name}) && isSampler(second.meaning->text))
                insert(second.directive->at,
                       fmt::format("#define {1}{0} {2}{0}\n", layoutSuffix, name, second.meaning->text));
            if (!second.meaning && needy_.contains({name}))
                insert(second.directive->at, fmt::format("#undef {}{}\n", name, layoutSuffix));
        }
        return edits.result();
    }

    const Limits& limits_;
    std::deque<File> files_;
    std::map<Holder, std::set<Holder>> holders_; ///< With those that each may hand a sampler to, or get one from.
    std::set<Holder> needy_;                     ///< Those that may hold a sampler that has a layout.
};

} // namespace

void passLayouts(ShaderTexts& texts, const SamplersByFile& samplers, const Limits& limits) {
    if (anyOf(samplers, [](const auto& file) { return !file.second.empty(); }))
        LayoutPasser(texts, samplers, limits).run();
}

} // namespace vpfx::port
