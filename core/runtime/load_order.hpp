#pragma once

#include <initializer_list>
#include <vector>

namespace vpfx {

/// When the mod's loader comes to a check, as a path through its nested loops. Of all the faults in a pack, the one
/// with the least order is the one that the game logs.
class LoadOrder {
public:
    enum Stage { OpenZip, Manifest, GraphShape, Capabilities, GraphMeaning, ShaderFiles };

    // The steps within each stage. Those of Manifest, and of an object's shape, are the positions of its fields.
    enum ShapeStep { EachTargetShape = 2, EachPassShape };
    enum MeaningStep { AnyPasses, EachTarget, EachPass, WritesMain };
    enum TargetStep { TargetId, TargetScale };
    enum PassStep { AnyInputs, EachInput, OutputDeclared, NoFeedback };
    enum InputStep { SamplerName, SamplerUnique, SourceKnown, DepthAvailable, WrittenEarlier };
    enum ShaderStep { References, VertexFile, FragmentFile, VertexIncludes, FragmentIncludes };
    static constexpr int afterFields = 100;

    template <class... Steps>
    explicit LoadOrder(Stage stage, Steps... steps) : steps_{static_cast<int>(stage), static_cast<int>(steps)...} {}

    template <class... Steps>
    [[nodiscard]] LoadOrder then(Steps... steps) const {
        LoadOrder deeper = *this;
        (deeper.steps_.push_back(static_cast<int>(steps)), ...);
        return deeper;
    }

    bool operator<(const LoadOrder& other) const { return steps_ < other.steps_; }

private:
    std::vector<int> steps_;
};

} // namespace vpfx
