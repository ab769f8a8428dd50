#!/usr/bin/env bash
# The shell steps of the GitHub Action, run as a runner would with the binary already in its cache.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"
export GITHUB_ACTION_PATH=$root GITHUB_OUTPUT=$scratch/outputs RUNNER_TEMP=$scratch/runner
install -D "$build/vpfx-lint" runner/vpfx-lint/vpfx-lint

/usr/bin/python3 -c '
import sys, yaml
for step in yaml.safe_load(open(sys.argv[1]))["runs"]["steps"]:
    print("(", step.get("run", ":"), ")")' "$root/action.yml" >steps.sh
action() { env PACKS=. FAIL_ON= SMOKE=false SARIF= "$@" bash -eo pipefail "$scratch/steps.sh"; }

git init -q repository
cd repository
cp -r "$root/fixtures/valid/one_pass" good
cp -r "$root/fixtures/invalid/G108/pack" "has warning"
exits 0 action
said "::warning file=has warning/post_effect/main.json,line=14"
exits 1 action FAIL_ON=warning SARIF=report.sarif PACKS=$'good\nhas warning\n'
grep -q '"ruleId": "G108"' report.sarif
exits 0 action SMOKE=true PACKS=good
exits 2 action 'PACKS=good; touch injected'
test ! -e injected
grep -q '^key=[0-9a-f]\{64\}$' "$GITHUB_OUTPUT"
