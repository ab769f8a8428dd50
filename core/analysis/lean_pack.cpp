#include "core/analysis/lean_pack.hpp"

#include "core/analysis/change.hpp"
#include "core/edit/spare_samplers.hpp"
#include "core/glsl/running_code.hpp"
#include "core/shader/change_impact.hpp"
#include "core/text/strings.hpp"
#include "core/tuning/other_values.hpp"

namespace vpfx {

namespace {

using Names = std::set<std::string>;

Archive edited(const Archive& files, std::vector<Edit> edits) {
    const LocatedFix fix = locateFix({"", std::move(edits)});
    return MappedChange::of(files, std::array{&fix}).value().change.after;
}

/// Finds the settings with which a shader would read an input that is now switched off.
class SwitchFinder {
public:
    SwitchFinder(const Facts& facts, Workspace& workspace, const Cancel& cancel)
        : facts_(facts), workspace_(workspace), cancel_(cancel) {}

    Names run() && {
        std::vector<const Link*> links;
        for (const Link& link : facts_.links())
            if (!link.isSwitchedOff && !link.switchedOffInputs.empty())
                links.push_back(&link);
        for (const ShaderSetting& setting : facts_.tuning.settings)
            for (const std::string& value : valuesToTry(setting, links))
                tryValue({setting.name, value}, links);
        // Where no value does it by itself, several may together.
        for (const Link* link : links)
            if (!allOf(link->switchedOffInputs, [&](const Input* input) { return revived_.contains(input); }))
                for (const ShaderSetting& setting : facts_.tuning.settings)
                    if (shapes(setting, *link))
                        switches_.insert(setting.name);
        return std::move(switches_);
    }

private:
    static bool uses(const Link& link, const ShaderSetting& setting) {
        return mayUseAny(*link.vertex, {&setting.name, 1}) || mayUseAny(*link.fragment, {&setting.name, 1});
    }

    static bool shapes(const ShaderSetting& setting, const Link& link) {
        return uses(link, setting) &&
               (isOnOrOff(setting.marks.front().kind) || shapesCode(*link.vertex->unit, setting.name) ||
                shapesCode(*link.fragment->unit, setting.name));
    }

    /// All that are listed if it plainly decides which code there is, and otherwise the two ends.
    static std::vector<std::string> valuesToTry(const ShaderSetting& setting, const std::vector<const Link*>& links) {
        std::vector<std::string> values = setting.values();
        std::erase_if(values, [&](const std::string& value) { return setting.markAgainst(value) != nullptr; });
        if (values.empty() || !anyOf(links, [&](const Link* link) { return uses(*link, setting); }))
            return {};
        if (anyOf(links, [&](const Link* link) { return shapes(setting, *link); }))
            return values;
        return {values.front(), values.back()};
    }

    void tryValue(const Choice& choice, const std::vector<const Link*>& links) {
        cancel_.check();
        Config config = facts_.config;
        config.choices.push_back(choice);
        const std::unique_ptr<PackText> text = workspace_.outline(facts_.pack.archive, config);
        for (const Link* link : links) {
            std::set<std::string_view> running;
            for (const ShaderReference& reference : text->pack.graph.passes[link->pass->index].shaders)
                if (const Shader* shader = text->shaders.of(reference))
                    running.merge(glsl::namesInRunningCode(*shader->unit));
            for (const Input* input : link->switchedOffInputs) {
                if (running.contains(input->samplerName())) {
                    revived_.insert(input);
                    switches_.insert(choice.name);
                }
            }
        }
    }

    const Facts& facts_;
    Workspace& workspace_;
    const Cancel& cancel_;
    std::set<const Input*> revived_;
    Names switches_;
};

bool isInUse(const ShaderSetting& setting, const Shaders& shaders) {
    return anyOf(shaders.used, [&](const Shader& shader) { return mayUseAny(shader, {&setting.name, 1}); });
}

/// Takes the list of values out of its comment, and the comment too if that is all of it.
Edit unmarked(const SettingMark& mark) {
    const Source& file = *mark.name.file;
    const std::string_view text = file.text();
    const std::size_t nameEnd = mark.name.span.value_or(Span{}).end;
    const std::size_t comment = text.find("//", nameEnd);
    const Span list{text.find('[', comment), text.find(']', comment) + 1};
    const std::size_t lineEnd = file.lineAt(comment).end;
    if (trim(Span{list.end, lineEnd}.of(text)).empty())
        return {{&file, Span{text.find_last_not_of(" \t", comment - 1) + 1, list.end}}, ""};
    return {{&file, Span{list.begin, text.find_first_not_of(' ', list.end)}}, ""};
}

Names filesUsedBy(const Pack& pack, const Shaders& shaders) {
    Names files;
    for (const Shader& shader : shaders.used)
        for (const Source* file : shader.prepared.expansion.files)
            files.insert(file->name());
    for (const Texture& texture : pack.graph.textures())
        files.insert(texture.path.text);
    return files;
}

/// The game follows the includes of every shader file, whether a pass uses it or not.
void removeFiles(Archive& files, Names spare, const Pack& pack) {
    const ShaderFormat& format = pack.format().shaders();
    for (std::size_t before = npos; std::exchange(before, spare.size()) != spare.size();)
        for (const auto& [name, entry] : files.entries)
            if (!spare.contains(name) && format.isInShaderFolder(name))
                for (const IncludeDirective& include : format.includesIn(entry.text()))
                    spare.erase(format.fileIncludedBy(pack, name, include, include.path.of(entry.text())));
    std::erase_if(files.entries, [&](const auto& entry) { return spare.contains(entry.first); });
}

} // namespace

bool hasSwitchedOffParts(const Facts& facts) {
    return anyOf(facts.links(), [](const Link& link) { return !link.switchedOffInputs.empty(); });
}

bool canLeaveOutAlone(const Facts& facts, const Analysis& pack) {
    const auto filesOf = [](const Facts& reading) {
        Names files;
        for (const Shader& shader : reading.shaders.used)
            for (const Source* file : shader.prepared.expansion.files)
                files.insert(file->name());
        return files;
    };
    const auto hasSwitchedOffInput = [&](const Facts& reading, const std::string& file) {
        return anyOf(reading.links(), [&](const Link& link) {
            return !link.switchedOffInputs.empty() &&
                   anyOf(std::array{link.vertex, link.fragment}, [&](const Shader* shader) {
                       return anyOf(shader->prepared.expansion.files, [&](const Source* one) {
                           return one->name() == file && contains(one->text(), "sampler2D");
                       });
                   });
        });
    };
    const Names own = filesOf(facts);
    return allOf(pack.allReadings(), [&](const JudgedReading* other) {
        const Names theirs = filesOf(other->facts);
        if (other->facts.pack.graphFile == facts.pack.graphFile)
            return theirs == own || other->facts.graph.passes.empty();
        return !anyOf(theirs, [&](const std::string& file) { return hasSwitchedOffInput(facts, file); });
    });
}

Archive withoutSwitchedOffParts(const Facts& facts, Workspace& workspace, const Cancel& cancel) {
    const Names switches = SwitchFinder(facts, workspace, cancel).run();
    const std::unique_ptr<PackText> lean =
        workspace.outline(edited(facts.pack.archive, editsToLeaveOut(facts)), facts.config);
    std::vector<Edit> edits;
    for (const ShaderSetting& setting : lean->tuning.settings) {
        const ShaderSetting* was = facts.tuning.find(setting.name);
        if (switches.contains(setting.name) ||
            (was && isInUse(*was, facts.shaders) && !isInUse(setting, lean->shaders)))
            std::ranges::transform(setting.marks, std::back_inserter(edits), unmarked);
    }
    Archive files = edited(lean->pack.archive, std::move(edits));
    if (!files.isWhole()) // the rest of the pack may need them
        return files;
    Names spare = filesUsedBy(facts.pack, facts.shaders);
    for (const std::string& name : filesUsedBy(lean->pack, lean->shaders))
        spare.erase(name);
    removeFiles(files, std::move(spare), facts.pack);
    return files;
}

} // namespace vpfx
