#!/usr/bin/env bash
# scripts/check-structure refuses each kind of file that crosses a boundary.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

# refuses FILE TEXT COMPLAINT
refuses() {
    rm -rf core rules cli
    mkdir -p scripts core/{json,formats/vpfx,port} "$(dirname "$1")"
    cp "$root/scripts/check-structure" scripts/
    touch core/json/json.hpp core/formats/vpfx/loader.hpp
    echo '#include "core/json/json.hpp"' >core/port/effect.hpp
    echo "$2" >"$1"
    exits 1 scripts/check-structure
    said "$1 $3"
}

refuses core/text/a.cpp '#include "core/port/effect.hpp"' "includes core/port/effect.hpp, whose folder comes after"
refuses core/shader/a.cpp '#include "core/json/json.hpp"' "includes core/json/json.hpp, perhaps"
refuses rules/values/a.cpp '#include "core/port/effect.hpp"' "includes core/json/json.hpp, perhaps"
refuses core/render/a.cpp 'bool isScreen = id == "minecraft:main";' "serves every format, but has minecraft:"
refuses cli/server/a.cpp '#include "core/formats/vpfx/loader.hpp"' "serves every format, but has core/formats/vpfx/loader.hpp"
refuses rules/values/a.cpp 'help("use vpfx_Time"); .formats = everyFormat' "serves every format, but has vpfx_"
refuses cli/a.cpp 'fixPack(files);' "uses fixPack"
