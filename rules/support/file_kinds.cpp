#include "rules/support/file_kinds.hpp"

#include "core/image/png.hpp"

namespace vpfx::rules {

static std::string whatItIsInstead(std::string_view start) {
    if (start.empty())
        return "this file is empty";
    if (start.starts_with("PK"))
        return "this zip is cut short or damaged";
    const std::string_view kind = recognise(start);
    return kind.empty() ? "this file is not a zip" : fmt::format("this is {}, not a zip", kind);
}

Finding& reportOpenFault(const OpenFault& fault, Sink& out) {
    switch (fault.kind) {
    case OpenFault::NotZip: break;
    case OpenFault::Method:
        return out.add(Place{}, "{} is compressed in a way that the game cannot read", quote(fault.detail))
            .help("zip it again with the Deflate method, or use `vpfx-lint pack FOLDER`");
    case OpenFault::Record:
        return out
            .add(Place{}, "the zip's record of {} has a comment or an extra field that the game cannot read",
                 quote(fault.detail))
            .help("make the zip again with `vpfx-lint pack FOLDER`");
    case OpenFault::Encrypted:
        return out.add(Place{}, "{} is encrypted", quote(fault.detail)).help("zip it again without a password");
    case OpenFault::NameEncoding:
        return out
            .add(Place{}, "the name {} is not UTF-8; Windows Explorer writes such names into zips", quote(fault.detail))
            .help("rename that file with plain English letters, or make the zip with `vpfx-lint pack FOLDER`");
    }
    return out.add(Place{}, "{}", whatItIsInstead(fault.detail))
        .help("make a real zip from the pack's folder with `vpfx-lint pack FOLDER`, or download it again");
}

std::string whatIsWrongWith(const Entry& file, std::string_view decodingError) {
    const std::string_view kind = recognise(file.text());
    if (file.unreadable)
        return "is damaged in the zip";
    if (file.text().starts_with("\x89PNG"))
        return "is a damaged PNG: " + std::string(decodingError);
    if (file.text().empty())
        return "is empty";
    return kind.empty() ? "is not a PNG" : fmt::format("is {}, not a PNG", kind);
}

} // namespace vpfx::rules
