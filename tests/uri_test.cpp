#include "cli/server/uri.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

TEST_CASE("server: a URI gives the path that each system means") {
    CHECK(server::pathOfUri("file:///c%3A/My%20Packs/%E5%85%89/a.fsh", true) == "C:/My Packs/\u5149/a.fsh");
    CHECK(server::pathOfUri("file:///C:/a", true) == "C:/a");
    CHECK(server::pathOfUri("file://nas/share/a", true) == "//nas/share/a");
    CHECK(server::pathOfUri("file://localhost/home/100%25/a%", false) == "/home/100%/a%");
    CHECK(server::pathOfUri("untitled:Untitled-1", false).empty());
    CHECK(server::pathOfUri("file:///" + server::escapedForUri("a b#?%\u00E9.fsh"), false) == "/a b#?%\u00E9.fsh");
}

} // namespace vpfx::test
