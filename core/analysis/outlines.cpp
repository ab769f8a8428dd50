#include "core/analysis/outlines.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

static bool hasInPasses(const PackText& text, const std::string& name) {
    const Entry* file = text.pack.archive.file(name);
    const auto includesIt = [&](const Shader& shader) {
        return shader.prepared.expansion.files.contains(file->source.get());
    };
    return file &&
           ((file == text.pack.graphFile && text.pack.reading.hasPasses) || anyOf(text.shaders.used, includesIt));
}

Outlines::Outlines(Workspace& workspace, Archive files, Config config)
    : workspace_(workspace), files_(std::move(files)), config_(std::move(config)) {
    texts_.push_back(workspace_.outline(files_, config_));
    texts_.resize(first().readings.size());
}

const PackText& Outlines::at(std::size_t reading) {
    if (!texts_[reading]) {
        config_.reading = first().readings[reading];
        config_.reading->hasPasses = true; // an effect that no game runs is still edited
        texts_[reading] = workspace_.outline(files_, config_);
    }
    return *texts_[reading];
}

const PackText& Outlines::bestFor(const std::string& file) {
    const std::size_t count = texts_.size() > 1 && file != first().pack.format().manifestFile ? texts_.size() : 0;
    for (std::size_t reading = 0; reading < count; ++reading)
        if (first().readings[reading].hasPasses && hasInPasses(at(reading), file))
            return at(reading);
    for (std::size_t reading = 0; reading < count; ++reading)
        if (const Pack& pack = at(reading).pack; (pack.graphFile && pack.graphFile->name() == file) ||
                                                 (!file.ends_with(".json") && pack.mayCompileAlone(file)))
            return at(reading);
    return first();
}

std::vector<const PackText*> Outlines::holding(const std::string& file) {
    std::vector<const PackText*> texts;
    for (std::size_t reading = 0; reading < texts_.size(); ++reading)
        if (hasInPasses(at(reading), file))
            texts.push_back(&at(reading));
    return texts;
}

} // namespace vpfx
