#pragma once

#include "core/profile/load_order.hpp"

namespace vpfx::loader {

// The steps of the mod's loader, in the order in which it takes them. A LoadOrder is made of these.

enum Phase { OpenZip, Manifest, GraphShape, Capabilities, GraphMeaning, ShaderFiles };

// The steps within each phase. Those of Manifest, and of an object's shape, are the positions of its fields.
enum ShapeStep { EachTargetShape = 2, EachPassShape };
enum MeaningStep { AnyPasses, EachTarget, EachPass, WritesMain };
enum TargetStep { TargetId, TargetScale };
enum PassStep { AnyInputs, EachInput, OutputDeclared, NoFeedback };
enum InputStep { SamplerName, SamplerUnique, SourceKnown, DepthAvailable, WrittenEarlier };
enum ShaderStep { References, VertexFile, FragmentFile, VertexIncludes, FragmentIncludes };
inline constexpr int afterFields = 100;

} // namespace vpfx::loader
