#!/usr/bin/env bash
# The shell steps of the GitHub Action, with a local server in GitHub's place.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/end_to_end/releases.bash
source "$root/tests/end_to_end/releases.bash"

# Each is a new job.
action() { GITHUB_SERVER_URL=$address RUNNER_TEMP=$(mktemp -d -p "$scratch") /usr/bin/python3 "$root/tests/end_to_end/action.py" "$project" "$@"; }

git init -q repository
cd repository
cp -r "$root/fixtures/valid/one_pass" good
cp -r "$root/fixtures/invalid/G108/pack" "has warning"

exits 0 action
came built
grep -q '^output key=[0-9a-f]\{64\}$' <<<"$output"

publish
exits 0 action
said "::warning file=has warning/post_effect/main.json,line=14"
exits 1 action fail-on=warning sarif=report.sarif path=$'good\nhas warning\n'
grep -q '"ruleId": "G108"' report.sarif
exits 0 action smoke=true path=good
exits 2 action 'path=good; touch injected'
test ! -e injected
came released

# A later revision has the release's program for as long as it has its sources.
echo more >"$project/README.md"
exits 0 action path=good
came released
echo more >"$project/core/source.cpp"
exits 0 action path=good
came built

# Neither a bad download nor a lost server is a reason to build.
publish
echo damage >>"$release/$linux_archive"
exits 2 action
said "does not match its checksum"
kill "$server"
wait "$server" || true
exits 2 action
said "could not be downloaded"
came ""
