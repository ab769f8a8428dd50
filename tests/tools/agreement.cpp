// For scripts/differential: prints where our reading of each named pack differs from glslang's.
#include "tests/support/agreement.hpp"
#include "core/analysis/workspace.hpp"
#include "rules/list.hpp"

#include <iostream>

int main(int count, char** arguments) {
    vpfx::Workspace workspace(vpfx::rules::builtinRules(), VPFX_PROGRAM);
    int status = 0;
    for (const vpfx::PackLocation& pack : vpfx::findPacks({arguments + 1, arguments + count})) {
        for (const std::string& difference : vpfx::test::disagreements(*workspace.analyse(pack))) {
            std::cout << difference << '\n';
            status = 1;
        }
    }
    return status;
}
