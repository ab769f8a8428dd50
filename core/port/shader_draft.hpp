#pragma once

#include "core/port/glsl_text.hpp"
#include "core/port/shader_port.hpp"
#include "core/port/text_edits.hpp"

namespace vpfx::port {

/// What each name from outside is called once the shader has a variable for it.
using Variables = std::map<std::string, std::string, std::less<>>;

/// What the steps of one shader's port add to: the edits of its text, and the names that are in use.
class ShaderDraft {
public:
    ShaderDraft(const ShaderJob& job, Notes& all) : edits(job.shader.text), notes(all), job_(job) {}

    TextEdits edits;
    Notes& notes;
    Variables variables;
    /// Names that the new code uses, and so the author's must not hide.
    std::set<std::string, std::less<>> introduced;
    bool hasPassSize = false; ///< Whether the pass's size has been written into it.

    /// This name, or one like it, that nothing else has.
    std::string freshName(std::string name) {
        while (job_.shader.spells(name) || job_.values.contains(name) || !made_.insert(name).second)
            name += '2';
        return name;
    }
    /// Says what became of a foreign name; nothing, if VPFX has no equivalent.
    void explain(std::string_view name, std::string becomes) {
        notes.explain(job_.source.file, name, std::move(becomes));
    }

private:
    const ShaderJob& job_;
    std::set<std::string, std::less<>> made_;
};

} // namespace vpfx::port
