#pragma once

#include "core/archive/archive.hpp"
#include "core/pack/reading.hpp"

#include <span>
#include <vector>

namespace vpfx {

class Pack;
struct Profile;
class ShaderFormat;
class PackEditor;
namespace assist {
class FormatHelp;
}

/// One way of writing a pack. All that differs between formats is behind this, or is a field of a Profile.
class Format {
public:
    /// `name` is what rules and reports call it, and `title` what people do.
    Format(std::string_view itsName, std::string_view itsTitle, std::string_view itsManifest)
        : name(itsName), title(itsTitle), manifestFile(itsManifest) {}
    Format(const Format&) = delete;
    Format& operator=(const Format&) = delete;
    virtual ~Format() = default;

    const std::string_view name;
    const std::string_view title;
    const std::string_view manifestFile; ///< At the top of each pack.

    // Finding packs.

    /// Whether a search takes this folder for a pack.
    [[nodiscard]] virtual bool isPackFolder(const fs::path& folder) const = 0;
    /// Whether a folder that the user named is taken for one, if there is no better.
    [[nodiscard]] virtual bool mayBePackFolder(const fs::path& folder) const = 0;
    [[nodiscard]] virtual bool mayBePackZip(const fs::path& zip) const = 0;
    /// Whether a file's name shows that what holds it is meant as a pack, even if it is misplaced or misspelled.
    [[nodiscard]] virtual bool isSignOfPack(std::string_view file) const = 0;
    /// Whether an author who has typed this much of a manifest may mean it for this format.
    [[nodiscard]] virtual bool mayBeManifest(std::string_view text) const = 0;
    /// Whether a file lies where the game may look for a part of any pack.
    [[nodiscard]] virtual bool isUsualPlace(std::string_view file) const = 0;

    /// Whether files of these names are a pack of this format, if they are none of an earlier one.
    [[nodiscard]] virtual bool claims(std::span<const std::string_view> names) const = 0;

    // Reading packs.

    [[nodiscard]] virtual FileSelection neededFiles(const Limits& /*limits*/) const { return {}; }
    /// The oldest first.
    [[nodiscard]] virtual std::vector<const Profile*> profiles() const = 0;
    /// There is at least one, and the first is the one to draw. Throws Failure for a choice that the pack does not
    /// offer.
    [[nodiscard]] virtual std::vector<Reading> readingsOf(const Archive& files, const ReadingChoice& choice,
                                                          const Limits& limits) const = 0;
    /// It judges nothing, and never fails: what cannot be read is left out of the graph.
    [[nodiscard]] virtual std::unique_ptr<Pack> read(std::shared_ptr<const Archive> files, const Reading& reading,
                                                     const Limits& limits) const = 0;

    // Each of these is declared in the folder that asks it.

    /// core/shader/shader_format.hpp
    [[nodiscard]] virtual const ShaderFormat& shaders() const = 0;
    /// core/edit/pack_editor.hpp
    [[nodiscard]] virtual const PackEditor& editor() const = 0;
    /// core/assist/format_help.hpp
    [[nodiscard]] virtual const assist::FormatHelp& help() const = 0;
};

/// It is defined in core/formats/formats.cpp. The first is that of a pack which shows no sign of any.
std::span<const Format* const> allFormats();

/// What `--game` takes, the oldest first.
std::vector<std::string> gameVersions();

const Format& formatOf(std::span<const std::string_view> names);
const Format& formatOf(const Archive& files);
const Format& formatOfFolder(const fs::path& folder);

// These read only the files that the pack's format needs, and throw Failure as `readZip` and `readFolder` do.
Archive readPackZip(const fs::path& zip, const Limits& limits);
Archive readPackFolder(const fs::path& folder, const Limits& limits);

} // namespace vpfx
