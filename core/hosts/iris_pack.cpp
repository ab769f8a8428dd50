#include "core/hosts/iris_pack.hpp"

#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/iris_macros.hpp"
#include "core/hosts/iris_options.hpp"
#include "core/hosts/iris_programs.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

class IrisPackReader {
public:
    IrisPackReader(Collection& files, const std::string& folder, const VpfxProfile& profile, Effect& effect)
        : files_(files), profile_(profile), effect_(effect), dimensions_(dimensionsOf(files, folder)) {
        pack_.folder = folder;
        if (dimensions_.folders.size() > dimensions_.folders.count(dimensions_.overworld))
            effect_.remark(
                "VPFX cannot tell the dimensions apart, so the Overworld's programs are used in all of them");
    }

    IrisPack run() && {
        findOptions();
        readShadersProperties();
        std::map<int, std::string> chain;
        for (const std::string& path : files_.namesIn(pack_.folder + dimensions_.overworld)) {
            const std::string name = lower(stemOf(path));
            if (!isProgramFile(path) || !isEnabled(name))
                continue;
            const std::string file = lower(baseName(path));
            if (const std::optional<int> place = placeInIrisChain(name);
                place && (file.ends_with(".fsh") || file.ends_with(".vsh"))) {
                load(path);
                if (file.ends_with(".fsh"))
                    chain[*place] = name;
            } else if (place || file.ends_with(".csh")) {
                pack_.hasCompute = true;
            } else {
                readOtherProgram(path);
            }
        }
        for (const auto& [selector, state] : selectors_)
            options_.notSettings.insert(selector);
        readLabels();
        for (const auto& [place, name] : chain)
            pack_.programs.push_back(programNamed(name));
        return std::move(pack_);
    }

private:
    static bool isProgramFile(const std::string& path) {
        return fitsPatterns("*.vsh *.fsh *.gsh *.csh *.tcs *.tes", lower(path));
    }

    /// In every program of every dimension, and all that those include.
    void findOptions() {
        std::vector<std::string> pending = files_.namesIn(pack_.folder);
        for (const std::string& dimension : dimensions_.folders)
            std::ranges::copy(files_.namesIn(pack_.folder + dimension), std::back_inserter(pending));
        std::erase_if(pending, [](const std::string& path) {
            return !isProgramFile(path) || !lookUp(WordList::IrisProgram, lower(stemOf(path)));
        });
        for (std::set<std::string> searched; !pending.empty();) {
            const std::string path = std::move(pending.back());
            pending.pop_back();
            if (!searched.insert(path).second)
                continue;
            try {
                const std::string text = files_.textOf(path);
                options_.addOptionsIn(text);
                for (const glsl::Directive& include : glsl::findDirectives(text, {"include"}))
                    if (const std::string_view written = textAt(include.arguments, 0); written.size() > 2) {
                        pending.push_back(
                            files_.followInclude(path, written.substr(1, written.size() - 2), pack_.folder));
                        included_.insert(pending.back());
                    }
            } catch (const Failure&) {
                continue; // it is an obstacle only if it is ported, and is reported then
            }
        }
    }

    void readShadersProperties() {
        const std::string path = pack_.folder + "shaders.properties";
        const std::string text = files_.holds(path) ? files_.textOf(path) : "";
        // Iris takes the features and the profiles from the file as it is written.
        Properties written = readProperties(text);
        optionalFeatures_ = wordsOf(written["iris.features.optional"]);
        optionMacros_ = options_.asMacros();
        offByProfile_ = programsOffByProfile(written, optionMacros_);
        KnownMacros macros = macrosOfIris(text, harmlessIrisFeatures());
        macros.insert(optionMacros_.begin(), optionMacros_.end());
        const PreprocessedProperties preprocessed = preprocessProperties(text, macros, files_.limits);
        pack_.properties = readProperties(preprocessed.text);
        listUnknownMacros(text);

        std::vector<std::string> used;
        for (const std::string& name : preprocessed.macrosUsed)
            if (optionMacros_.contains(name))
                used.push_back(name);
        if (!used.empty())
            effect_.remark(fmt::format(
                "`shaders.properties` was read with {} as the pack has {}. What it decides does not follow a setting: "
                "for another value, change the original and import it again",
                namedFew(used), used.size() == 1 ? "it" : "them"));
    }

    void listUnknownMacros(std::string_view text) {
        for (const std::string& macro : unknownIrisMacrosIn(text))
            if (!optionMacros_.contains(macro))
                effect_.addGap(fmt::format(
                    "{} is named like a macro of Iris's, but is not known here, so it counts as not defined. "
                    "If Iris defines it, do that in the original and import it again",
                    quote(macro)));
        for (const std::string& feature : optionalFeatures_)
            if (!harmlessIrisFeatures().contains(feature) && hasWord(text, "IRIS_FEATURE_" + feature))
                effect_.addGap(fmt::format("the pack uses Iris's {} where it can, and VPFX lacks that. Its code for a "
                                           "GPU without it was ported",
                                           quote(feature)));
    }

    /// A file that only defines macros and includes another picks that file's stage or program by them.
    void load(const std::string& path) {
        const std::string file = lower(baseName(path));
        const std::string own = files_.textOf(path);
        texts_[file] = files_.bundled(path, own, pack_.folder);
        const std::vector<glsl::Directive> directives = directivesOf(own);
        std::size_t words = 0;
        for (const glsl::Directive& directive : directives)
            words += directive.arguments.size() + 2;
        if (words != glsl::tokenize(own).size()) // it has code of its own
            return;
        for (const glsl::Directive& directive : directives) {
            if (directive.name == "define" && directive.arguments.size() == 1) {
                selectors_[std::string(directive.arguments[0].text)] = std::nullopt;
                selectorsOf_[file].emplace(directive.arguments[0].text, "1");
            }
        }
    }

    [[nodiscard]] ShaderText shaderOf(const std::string& file) {
        KnownMacros macros = selectorsOf_[file];
        macros.merge(KnownMacros(selectors_));
        IrisFeatures features = harmlessIrisFeatures();
        std::erase_if(features, [&](const std::string& feature) { return !has(optionalFeatures_, feature); });
        macros.merge(macrosOfIris(texts_.at(file), features));
        listUnknownMacros(texts_.at(file));
        return {"shaders/" + file, withSettingMarks(settle(texts_.at(file), macros, files_.limits), options_)};
    }

    IrisProgram programNamed(const std::string& name) {
        IrisProgram program{name, std::nullopt, shaderOf(name + ".fsh"), {}, {}};
        if (texts_.contains(name + ".vsh")) {
            program.vertex = shaderOf(name + ".vsh");
            readConstants(ForeignShader(program.vertex->bundled, {}, profile_, files_.limits));
            program.vertex->bundled = withoutFormatConstants(program.vertex->bundled);
        }
        const ForeignShader fragment(program.fragment.bundled, {}, profile_, files_.limits);
        program.constants = readConstants(fragment);
        program.outputs = outputsOf(fragment);
        if (name != "final")
            program.fragment.bundled = program.outputs.text;
        program.fragment.bundled = withoutFormatConstants(program.fragment.bundled);
        if (fragment.useOf("gdepth") != Liveness::None)
            pack_.constants.emplace("gdepthFormat", "RGBA32F");
        return program;
    }

    std::map<std::string, std::string> readConstants(const ForeignShader& shader) {
        work_ += shader.unit().work;
        if (work_ > 2 * files_.limits.allShaderTokens)
            refuseAt(&Limits::allShaderTokens, "the pack's shaders are too long together", files_.limits);
        std::map<std::string, std::string> constants = irisConstantsIn(shader);
        for (const auto& [name, value] : constants)
            pack_.constants[name] = value;
        return constants;
    }

    /// Such a program is not ported, so one that cannot be read whole is no obstacle.
    std::string besideTheChain(const std::string& path) {
        try {
            return files_.bundled(path, pack_.folder);
        } catch (const Failure&) {
            return files_.textOf(path);
        }
    }

    /// One that is not in the chain.
    void readOtherProgram(const std::string& path) {
        const std::string name = lower(stemOf(path));
        const bool isFragment = lower(path).ends_with(".fsh");
        const HostWord* known = lookUp(WordList::IrisProgram, name);
        if (!known && isFragment && !included_.contains(path))
            effect_.remark(
                fmt::format("{} has the name of none of Iris's programs, so it was left out, as Iris leaves it out",
                            quote(baseName(path))));
        if (!known || known->kind != HostWord::Read)
            return;
        const bool isGeometry = name.starts_with("gbuffers_");
        if (isGeometry && !has(pack_.geometryPrograms, name))
            pack_.geometryPrograms.push_back(name);
        if (isFragment) {
            const ForeignShader shader(besideTheChain(path), {}, profile_, files_.limits);
            pack_.constants.merge(irisConstantsIn(shader));
            for (const auto& [buffer, output] : isGeometry ? outputsOf(shader).outputs : IrisOutputs().outputs)
                pack_.geometryBuffers.insert(buffer);
        } else if (!isGeometry) {
            const std::string text = besideTheChain(path);
            pack_.bendsShadows =
                pack_.bendsShadows || timesSpelled(text, "gl_Position") > 1 || contains(lower(text), "distort");
        }
    }

    void readLabels() {
        for (const std::string& path : files_.namesIn(pack_.folder + "lang/"))
            if (lower(baseName(path)) == "en_us.lang")
                for (const auto& [key, label] : readProperties(files_.textOf(path)))
                    if (key.starts_with("option."))
                        options_.labels[key.substr(key.find('.') + 1)] = label;
    }

    bool isEnabled(const std::string& name) {
        const std::string program = dimensions_.overworld + name;
        const bool isOn = !offByProfile_.contains(program) &&
                          isConditionMet(pack_.property(fmt::format("program.{}.enabled", program)), optionMacros_);
        if (!isOn && placeInIrisChain(name))
            effect_.remark(fmt::format("{} was left out, because `shaders.properties` switches it off", quote(name)));
        return isOn;
    }

    Collection& files_;
    const VpfxProfile& profile_;
    Effect& effect_;
    IrisDimensions dimensions_;
    std::set<std::string> included_;
    KnownMacros optionMacros_;
    std::vector<std::string> optionalFeatures_;
    std::set<std::string> offByProfile_;
    std::map<std::string, std::string> texts_; ///< By file name, bundled.
    KnownMacros selectors_;                    ///< Those of all files, as undefined.
    std::map<std::string, KnownMacros> selectorsOf_;
    IrisOptions options_;
    std::size_t work_ = 0;
    IrisPack pack_;
};

} // namespace

std::string IrisPack::property(const std::string& key) const {
    return properties.contains(key) ? properties.at(key) : "";
}

std::string IrisPack::constantFor(int buffer, std::string_view ending,
                                  const std::map<std::string, std::string>& among) {
    for (std::string name : namesOfIrisBuffer(buffer))
        if (const auto found = among.find(name.append(ending)); found != among.end())
            return found->second;
    return "";
}

IrisPack readIrisPack(Collection& files, const std::string& folder, const VpfxProfile& profile, Effect& effect) {
    return IrisPackReader(files, folder, profile, effect).run();
}

} // namespace vpfx::port
