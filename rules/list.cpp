#include "rules/list.hpp"

namespace vpfx::rules {

// Declares the function that a rule's file defines, and registers its rule under the folder's name.
#define VPFX_RULE(owner, function)                                                                                     \
    {                                                                                                                  \
        extern Rule function();                                                                                        \
        registry.add(#owner, function());                                                                              \
    }

static Registry makeRegistry() {
    Registry registry;

    VPFX_RULE(archive, unreadableZip)   // Z001
    VPFX_RULE(archive, duplicateEntry)  // Z101
    VPFX_RULE(archive, junkFile)        // Z102
    VPFX_RULE(archive, escapingEntry)   // Z103
    VPFX_RULE(archive, backslashInName) // Z104
    VPFX_RULE(archive, unportableName)  // Z105
    VPFX_RULE(archive, pastLimit)       // Z106
    VPFX_RULE(archive, damagedZip)      // Z107

    VPFX_RULE(json, nonstandardJson) // J101
    VPFX_RULE(json, repeatedKey)     // J102
    VPFX_RULE(json, unknownKey)      // J103
    VPFX_RULE(json, jsonNotUtf8)     // J104

    VPFX_RULE(manifest, lacksSceneColor)      // C001
    VPFX_RULE(manifest, lacksSceneDepth)      // C002
    VPFX_RULE(manifest, lacksShadowDepth)     // C003
    VPFX_RULE(manifest, lacksCustomTargets)   // C004
    VPFX_RULE(manifest, lacksCompute)         // C005
    VPFX_RULE(manifest, unreadableManifest)   // F001
    VPFX_RULE(manifest, unsupportedFormat)    // F002
    VPFX_RULE(manifest, invalidPackId)        // F003
    VPFX_RULE(manifest, entryNotFound)        // F005
    VPFX_RULE(manifest, invalidManifestField) // F006
    VPFX_RULE(manifest, missingShadowMapping) // F007
    VPFX_RULE(manifest, invalidTexture)       // F008
    VPFX_RULE(manifest, unusableTexturePath)  // F101
    VPFX_RULE(manifest, sharedTextureFile)    // F102
    VPFX_RULE(manifest, undecodableTexture)   // F103
    VPFX_RULE(manifest, reservedPackId)       // F104
    VPFX_RULE(manifest, undeclaredCapability) // F105
    VPFX_RULE(manifest, unusedCapability)     // F106
    VPFX_RULE(manifest, unusedTexture)        // F107
    VPFX_RULE(manifest, skippedByAuto)        // F108

    VPFX_RULE(graph, graphNotFound)             // G001
    VPFX_RULE(graph, emptyGraph)                // G002
    VPFX_RULE(graph, unreadableGraphOrNoInputs) // G003
    VPFX_RULE(graph, outputNotDeclared)         // G004
    VPFX_RULE(graph, inputTargetNotFound)       // G005
    VPFX_RULE(graph, depthUnavailable)          // G006
    VPFX_RULE(graph, invalidTargetId)           // G007
    VPFX_RULE(graph, invalidSamplerName)        // G008
    VPFX_RULE(graph, duplicateSamplerName)      // G009
    VPFX_RULE(graph, targetNotObject)           // G010
    VPFX_RULE(graph, invalidScale)              // G011
    VPFX_RULE(graph, invalidUseDepth)           // G012
    VPFX_RULE(graph, textureNotDeclared)        // G013
    VPFX_RULE(graph, textureDepthTwin)          // G014
    VPFX_RULE(graph, readsOwnOutput)            // G015
    VPFX_RULE(graph, nothingReachesScreen)      // G016
    VPFX_RULE(graph, readBeforeWrite)           // G017
    VPFX_RULE(graph, passNotObject)             // G020
    VPFX_RULE(graph, inputNotObject)            // G030
    VPFX_RULE(graph, invalidDepthFlag)          // G031
    VPFX_RULE(graph, inputNeedsOneSource)       // G032
    VPFX_RULE(graph, depthOfTexture)            // G033
    VPFX_RULE(graph, clearColorNotList)         // G040
    VPFX_RULE(graph, clearColorLength)          // G041
    VPFX_RULE(graph, clearColorNotNumber)       // G042
    VPFX_RULE(graph, missingTargets)            // G050
    VPFX_RULE(graph, missingList)               // G052
    VPFX_RULE(graph, missingString)             // G054
    VPFX_RULE(graph, blankString)               // G056
    VPFX_RULE(graph, invalidOptionalString)     // G058
    VPFX_RULE(graph, invalidTargetFlag)         // G059
    VPFX_RULE(graph, wrongShaderNamespace)      // G101
    VPFX_RULE(graph, unfindableShaderPath)      // G102
    VPFX_RULE(graph, upperCasePassId)           // G103
    VPFX_RULE(graph, depthInTargetId)           // G104
    VPFX_RULE(graph, deadPass)                  // G105
    VPFX_RULE(graph, unusedTarget)              // G106
    VPFX_RULE(graph, mainReadAfterWrite)        // G107
    VPFX_RULE(graph, duplicatePassId)           // G108
    VPFX_RULE(graph, writesBuiltin)             // G109
    VPFX_RULE(graph, unreadableHistory)         // G110
    VPFX_RULE(graph, unwrittenDepth)            // G111
    VPFX_RULE(graph, depthBreaksOnFallback)     // G112
    VPFX_RULE(graph, clearColorRange)           // G113
    VPFX_RULE(graph, emptyIdSegment)            // G114
    VPFX_RULE(graph, tooManyInputs)             // G115

    VPFX_RULE(shader, includeTooDeep)         // I001
    VPFX_RULE(shader, includeCycle)           // I002
    VPFX_RULE(shader, blankInclude)           // I003
    VPFX_RULE(shader, includeClimbs)          // I004
    VPFX_RULE(shader, includeNotFound)        // I005
    VPFX_RULE(shader, includeUnreadable)      // I006
    VPFX_RULE(shader, vertexShaderNotFound)   // S001
    VPFX_RULE(shader, fragmentShaderNotFound) // S002
    VPFX_RULE(shader, invalidShaderReference) // S003
    VPFX_RULE(shader, vertexIncludeFails)     // S004
    VPFX_RULE(shader, fragmentIncludeFails)   // S005
    VPFX_RULE(shader, doesNotCompile)         // S101
    VPFX_RULE(shader, preludeCollision)       // S102
    VPFX_RULE(shader, badVersionLine)         // S103
    VPFX_RULE(shader, samplerWithoutInput)    // S104
    VPFX_RULE(shader, unreadInput)            // S105
    VPFX_RULE(shader, stageMismatch)          // S106
    VPFX_RULE(shader, miswiredVarying)        // S107
    VPFX_RULE(shader, resourceNotSupplied)    // S108
    VPFX_RULE(shader, outputNeverWritten)     // S109
    VPFX_RULE(shader, brokenUnusedInclude)    // S110
    VPFX_RULE(shader, emptyShader)            // S111
    VPFX_RULE(shader, unresolvedImport)       // S112
    VPFX_RULE(shader, includeNotExpanded)     // S113
    VPFX_RULE(shader, preludeSwitchedOff)     // S114
    VPFX_RULE(shader, unusedShaderFile)       // S115
    VPFX_RULE(shader, fallbackOnlyBlock)      // S116
    VPFX_RULE(shader, shaderNotChecked)       // S117
    VPFX_RULE(shader, unknownIgnoredCode)     // S118
    VPFX_RULE(shader, globalsLayout)          // S119
    VPFX_RULE(shader, deviceFeature)          // S124

    VPFX_RULE(minecraft, packNotListed)            // M101
    VPFX_RULE(minecraft, markedIncompatible)       // M102
    VPFX_RULE(minecraft, effectRefused)            // M103
    VPFX_RULE(minecraft, unknownTarget)            // M104
    VPFX_RULE(minecraft, shaderNotFound)           // M105
    VPFX_RULE(minecraft, badTexture)               // M106
    VPFX_RULE(minecraft, valuesDoNotFit)           // M107
    VPFX_RULE(minecraft, sizesDoNotFit)            // M108
    VPFX_RULE(minecraft, readsItsOutput)           // M109
    VPFX_RULE(minecraft, readBeforeWritten)        // M110
    VPFX_RULE(minecraft, neverRun)                 // M111
    VPFX_RULE(minecraft, screenHidden)             // M112
    VPFX_RULE(minecraft, writtenForAnotherVersion) // M113
    VPFX_RULE(minecraft, coreShadersNotChecked)    // M114
    VPFX_RULE(minecraft, triangleCulled)           // M115
    VPFX_RULE(minecraft, targetTooLarge)           // M116

    VPFX_RULE(port, writtenForAnotherHost) // S123

    VPFX_RULE(values, openGlDepth)            // S120
    VPFX_RULE(values, wholeDivision)          // S121
    VPFX_RULE(values, fixedScreenSize)        // S122
    VPFX_RULE(values, mixedSpaces)            // S125
    VPFX_RULE(values, timedByFrames)          // S126
    VPFX_RULE(values, transposedColourMatrix) // S127
    VPFX_RULE(values, stepByOtherAxis)        // S128
    VPFX_RULE(values, unsetValue)             // U101
    VPFX_RULE(values, missingReturn)          // U102
    VPFX_RULE(values, outsideDomain)          // U103
    VPFX_RULE(values, boundsOutOfOrder)       // U104
    VPFX_RULE(values, outOfRange)             // U105
    VPFX_RULE(values, derivativeInBranch)     // U106
    VPFX_RULE(values, wholeNumberMaths)       // U107
    VPFX_RULE(values, endlessLoop)            // U108
    VPFX_RULE(values, brightValuesLost)       // U109
    VPFX_RULE(values, tooHeavy)               // U110
    VPFX_RULE(values, lostDigits)             // U111
    VPFX_RULE(values, notRun)                 // U112
    VPFX_RULE(values, oneCorner)              // U113
    VPFX_RULE(values, banding)                // U114
    VPFX_RULE(values, lightBehindCamera)      // U115
    VPFX_RULE(values, bentVarying)            // U116
    VPFX_RULE(values, halfTexel)              // U117
    VPFX_RULE(values, neverForgets)           // U118
    VPFX_RULE(values, tableSeam)              // U119
    VPFX_RULE(values, unevenBlur)             // U120
    VPFX_RULE(values, valueOnStep)            // U121
    VPFX_RULE(values, quotientOnStep)         // U122

    VPFX_RULE(render, renderFailed)    // R101
    VPFX_RULE(render, notFinite)       // R102
    VPFX_RULE(render, flatPicture)     // R103
    VPFX_RULE(render, unwrittenPixels) // R104
    VPFX_RULE(render, noVisibleEffect) // R105
    VPFX_RULE(render, pictureDiffers)  // R106

    return registry;
}

const Registry& builtinRules() {
    static const Registry registry = makeRegistry();
    return registry;
}

} // namespace vpfx::rules
