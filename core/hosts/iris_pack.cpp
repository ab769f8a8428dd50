#include "core/hosts/iris_pack.hpp"

#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/formula.hpp"
#include "core/hosts/iris_options.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

class IrisPackReader {
public:
    IrisPackReader(Collection& files, const std::string& folder, const VpfxProfile& profile)
        : files_(files), profile_(profile) {
        pack_.folder = folder;
        const bool hasOverworld = !files.namesIn(folder + "world0/").empty();
        world_ = hasOverworld ? "world0/" : "";
        if (!files.namesIn(folder + "world-1/").empty() || !files.namesIn(folder + "world1/").empty())
            pack_.remarks.emplace_back(
                "VPFX cannot tell the dimensions apart, so the Overworld's programs are used in all of them");
    }

    IrisPack run() && {
        std::map<int, std::string> chain;
        for (const std::string& path : files_.namesIn(pack_.folder + world_)) {
            const std::string name = stemOf(path);
            if (const std::optional<int> place = placeInIrisChain(name); place && path.ends_with(".fsh"))
                chain[*place] = name;
            else if (name.starts_with("gbuffers_") && path.ends_with(".fsh"))
                readGeometryProgram(path);
            pack_.hasCompute =
                pack_.hasCompute || path.ends_with(".csh") || (path.ends_with(".gsh") && placeInIrisChain(name));
        }
        for (const auto& [place, name] : chain) {
            load(name + ".fsh");
            load(name + ".vsh");
        }
        for (const auto& [file, text] : texts_)
            options_.addSwitchesIn(text);
        for (const auto& [selector, state] : selectors_)
            options_.switches.erase(selector);
        readLabels();
        readShadowProgram();
        for (const auto& [place, name] : chain)
            pack_.programs.push_back(programNamed(name));
        if (const std::string path = pack_.folder + "shaders.properties"; files_.holds(path)) {
            KnownMacros macros = pack_.options;
            macros.merge(macrosOfIris(""));
            pack_.properties = readProperties(files_.textOf(path), macros, files_.limits);
        }
        std::erase_if(pack_.programs, [&](const IrisProgram& program) { return !isEnabled(program.name); });
        return std::move(pack_);
    }

private:
    [[nodiscard]] std::string pathOf(const std::string& file) const { return pack_.folder + world_ + file; }

    /// A file that only defines macros and includes another picks that file's stage or program by them.
    void load(const std::string& file) {
        if (!files_.holds(pathOf(file)))
            return;
        const std::string own = files_.textOf(pathOf(file));
        texts_[file] = files_.bundled(pathOf(file), own, pack_.folder);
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
        macros.merge(macrosOfIris(texts_.at(file)));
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
        for (const auto& [name, value] : constants) {
            pack_.constants[name] = value;
            if (value == "true")
                pack_.options.emplace(name, "1");
        }
        for (const glsl::Macro& macro : shader.unit().macros)
            if (!macro.takesArguments && macro.body.size() <= 2)
                pack_.options.emplace(
                    macro.name.text,
                    macro.body.empty() ? "1" : stretchOf(macro.body, {0, macro.body.size()}).of(shader.text));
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

    void readGeometryProgram(const std::string& path) {
        const ForeignShader shader(besideTheChain(path), {}, profile_, files_.limits);
        pack_.geometryPrograms.push_back(stemOf(path));
        for (const auto& [buffer, output] : outputsOf(shader).outputs)
            pack_.geometryBuffers.insert(buffer);
        pack_.constants.merge(irisConstantsIn(shader));
    }

    void readShadowProgram() {
        if (files_.holds(pathOf("shadow.vsh"))) {
            const std::string text = besideTheChain(pathOf("shadow.vsh"));
            pack_.bendsShadows = timesSpelled(text, "gl_Position") > 1 || contains(lower(text), "distort");
        }
    }

    void readLabels() {
        for (const std::string& path : files_.namesIn(pack_.folder + "lang/"))
            if (lower(baseName(path)) == "en_us.lang")
                for (const auto& [key, label] : readProperties(files_.textOf(path), {}, files_.limits))
                    if (key.starts_with("option."))
                        options_.labels[key.substr(key.find('.') + 1)] = label;
    }

    bool isEnabled(const std::string& name) {
        std::string condition = pack_.property(fmt::format("program.{}{}.enabled", world_, name));
        if (condition.empty())
            condition = pack_.property(fmt::format("program.{}.enabled", name));
        const std::optional<Formula> formula = parseFormula(condition);
        const auto valueOf = [&](std::string_view option) {
            return option == "true" || pack_.options.contains(option) ? 1.0 : 0.0;
        };
        const bool isOn = !formula || evaluate(*formula, valueOf) != 0;
        if (formula && condition != "true" && condition != "false")
            pack_.remarks.push_back(
                fmt::format("Iris runs {} only if {}. It {}, as the options stand. For the other case, change the "
                            "option in the original and import it again",
                            quote(name), quote(condition), isOn ? "now always runs" : "was left out"));
        return isOn;
    }

    Collection& files_;
    const VpfxProfile& profile_;
    std::string world_;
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

IrisPack readIrisPack(Collection& files, const std::string& folder, const VpfxProfile& profile) {
    return IrisPackReader(files, folder, profile).run();
}

} // namespace vpfx::port
