#!/usr/bin/env bash
# Installed each way, the program lints and renders outside the checkout, and has its man page and completions.
# shellcheck source=tests/end_to_end/common.bash
source "$(dirname "$0")/common.bash"

cmake --install "$build" --prefix installed >/dev/null
cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb -x packages/*.deb deb
mkdir archive
tar -xf packages/*.tar.gz -C archive --strip-components 1

for prefix in installed deb/usr archive; do
    rm -rf demo preview.png
    exits 0 $prefix/bin/vpfx-lint init demo
    exits 0 $prefix/bin/vpfx-lint render demo --size 64x36 --device lavapipe
    said "no problems found"
    test -s preview.png
    PYTHONPATH=$root/scripts exits 0 python3 -B "$root/scripts/try-program" "$PWD/$prefix/bin/vpfx-lint"
    exits 0 env MANWIDTH=100 man --warnings -l $prefix/share/man/man1/vpfx-lint.1
    said "--unsafe-fixes"
    [[ $output != *troff:* ]]
done

# shellcheck disable=SC2016 # the inner shells expand these
{
    exits 0 bash -c 'source installed/share/bash-completion/completions/vpfx-lint
        COMP_WORDS=(vpfx-lint graph --format m) COMP_CWORD=3; _vpfx_lint; echo "${COMPREPLY[@]}"
        COMP_WORDS=(vpfx-lint render --she) COMP_CWORD=2; _vpfx_lint; echo "${COMPREPLY[@]}"'
    said $'mermaid\n--sheet'
    exits 0 fish -c 'source installed/share/fish/vendor_completions.d/vpfx-lint.fish; complete -C "vpfx-lint init --template mu"'
    said multipass
    exits 0 timeout 60 zsh -f -c 'zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath=($PWD/installed/share/zsh/vendor-completions \$fpath); autoload compinit; compinit -u -D"
        zpty -w -n shell "vpfx-lint render --tole"$'"'\\t'"'; zpty -r shell text "*rance*"; print -r -- $text'
    said rance
}
