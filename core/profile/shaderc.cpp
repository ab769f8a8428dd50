#include "core/profile/shaderc.hpp"

namespace vpfx {

void describeShaderc(Profile& profile) {
    profile.promisedSamplers = 16;
    profile.promisedVaryings = 16;
    profile.compilerLimits = {8, 16, 16, 256, 15, 8};
    profile.compilerRelease = 16;
    profile.lowestVersion = 140;
    profile.newerExtensions = {"GL_ARB_conservative_depth",
                               "GL_ARB_shading_language_include",
                               "GL_ARM_tensors",
                               "GL_EXT_bfloat16",
                               "GL_EXT_conservative_depth",
                               "GL_EXT_control_flow_attributes2",
                               "GL_EXT_descriptor_heap",
                               "GL_EXT_draw_instanced",
                               "GL_EXT_expect_assume",
                               "GL_EXT_float_e4m3",
                               "GL_EXT_float_e5m2",
                               "GL_EXT_integer_dot_product",
                               "GL_EXT_long_vector",
                               "GL_EXT_maximal_reconvergence",
                               "GL_EXT_nontemporal_keyword",
                               "GL_EXT_shader_64bit_indexing",
                               "GL_EXT_shader_quad_control",
                               "GL_EXT_shader_tile_image",
                               "GL_EXT_spec_constant_composites",
                               "GL_EXT_texture_array",
                               "GL_EXT_texture_offset_non_const",
                               "GL_EXT_texture_shadow_lod",
                               "GL_EXT_uniform_buffer_unsized_array",
                               "GL_KHR_cooperative_matrix",
                               "GL_KHR_shader_subgroup_rotate",
                               "GL_NV_gpu_shader5",
                               "GL_QCOM_image_processing",
                               "GL_QCOM_image_processing2"};
    profile.newerFunctions = {"fma",
                              "frexp",
                              "ldexp",
                              "bitCount",
                              "bitfieldExtract",
                              "bitfieldInsert",
                              "bitfieldReverse",
                              "findLSB",
                              "findMSB",
                              "uaddCarry",
                              "usubBorrow",
                              "umulExtended",
                              "imulExtended",
                              "packUnorm2x16",
                              "unpackUnorm2x16",
                              "packUnorm4x8",
                              "unpackUnorm4x8",
                              "packSnorm4x8",
                              "unpackSnorm4x8",
                              "floatBitsToInt",
                              "floatBitsToUint",
                              "intBitsToFloat",
                              "uintBitsToFloat",
                              "interpolateAtCentroid",
                              "interpolateAtSample",
                              "interpolateAtOffset",
                              "textureGather",
                              "textureGatherOffset",
                              "textureGatherOffsets"};
    profile.takenFunctions = {"fma", "bitCount", "bitfieldExtract"};
}

FrameBlock::Member memberOfGlobals(std::string_view name, std::size_t offset) {
    const std::map<std::string_view, std::string_view> fields{{"ScreenSize", "ViewSize"}, {"GameTime", "ShareOfDay"}};
    return {.field = std::string(fields.contains(name) ? fields.at(name) : name),
            .offset = offset,
            .isWhole = name == "CameraBlockPos" || name == "MenuBlurRadius" || name == "UseRgss",
            .name = std::string(name)};
}

} // namespace vpfx
