#!/usr/bin/env bash
# The schemas accept the working fixtures, refuse the mistakes that a schema can see, and describe the report.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"
validate() { /usr/bin/python3 "$root/tests/end_to_end/validate.py" "$@"; }
fixtures=$root/fixtures

for name in pack graph config report; do vpfx-lint schema $name --output $name.schema; done
for template in minimal multipass depth; do vpfx-lint init $template --template $template 2>/dev/null; done
cmp pack.schema depth/.vscode/pack.schema.json
cmp graph.schema depth/.vscode/graph.schema.json

validate pack.schema "$fixtures"/valid/*/pack.json ./*/pack.json
validate graph.schema "$fixtures"/valid/*/post_effect/main.json ./*/post_effect/main.json
for code in C005 F002 F003 F006 F008 F101; do
    exits 1 validate pack.schema "$fixtures/invalid/$code/pack/pack.json"
    said invalid
done
for code in G002 G003 G007 G008 G010 G011 G012 G030 G031 G032 G040 G041 G042 G050 G052 G054 G056 G058 G059 G113 J103 S003; do
    exits 1 validate graph.schema "$fixtures/invalid/$code/pack/post_effect/main.json"
    said invalid
done

# The manual's own example is both valid and accepted.
sed -n '/^.\{3\}toml$/,/^.\{3\}$/{/^.\{3\}\(toml\)\{0,1\}$/!p}' "$root/docs/config.md" >example.toml
grep -q per-file-ignores example.toml
validate config.schema example.toml "$fixtures/invalid/Z106/vpfx-lint.toml"
exits 0 vpfx-lint --config example.toml minimal
echo 'ignore = ["X999"]' >bad.toml
exits 1 validate config.schema bad.toml

exits 1 vpfx-lint "$fixtures"/invalid/*/pack* --timings --format json --output lint.json
vpfx-lint --smoke --device lavapipe minimal --format json --output smoke.json
validate report.schema lint.json smoke.json

vpfx-lint graph "$fixtures/valid/cinematic" --format dot | dot -Tsvg | grep -c bloom_up_0
