#pragma once

#include "core/port/shader_draft.hpp"

namespace vpfx::port {

/// Writes the samplers and the functions through which one shader reads its pictures, as far as it is asked for them.
class ReadWriter {
public:
    ReadWriter(const ShaderJob& job, ShaderDraft& draft) : job_(job), draft_(draft) {}

    const std::string& samplerOf(std::string_view picture);
    /// The function's name. `asksForLevel` is whether the read would take a mipmap, if the picture had them.
    std::string functionOf(std::string_view picture, Read read, bool asksForLevel = false);
    /// The picture's part in the names of its functions.
    const std::string& stemOf(std::string_view picture) { return useOf(picture).stem; }
    /// This one, or one like it, with which no function has the name of another.
    std::string freshStem(std::string stem);

    std::string samplerDeclarations();
    std::vector<std::string> functionDefinitions();

private:
    struct PictureUse {
        std::string stem;
        std::set<Read> reads{};
        bool needsMipmaps = false;
    };
    PictureUse& useOf(std::string_view picture);

    const ShaderJob& job_;
    ShaderDraft& draft_;
    std::map<std::string, PictureUse, std::less<>> uses_;
};

} // namespace vpfx::port
