#!/usr/bin/env bash
# fused_test.sh TOOLS OBJDUMP EXACT-OBJECT FUSED-OBJECT EXACT-PROGRAM FUSED-PROGRAM
tools=$1 objdump=$2
# shellcheck source=tests/app/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../app/expect.sh"
to_errors() { "$@" >&2; }

"$tools/fused.sh" "$objdump" "$3" || fail "the engine's flags let the compiler fuse"
expect 1 'a fused instruction, .* is in orrery::scenes::rotation::rotate' to_errors "$tools/fused.sh" "$objdump" "$4"

if [[ $(uname -m) == x86_64 ]] && ! grep -qw avx2 /proc/cpuinfo; then
  echo "this processor cannot run fused code"
  exit 77
fi
expect 0 '^again: 101 checksums of 1 scenes' "$tools/compare.sh" results "exact=$5" "again=$5"
expect 1 '^fused: scene rotation first differs from exact at tick [01]$' \
  to_errors "$tools/compare.sh" results "exact=$5" "fused=$6"
grep -Eq '^  Wheel\.[a-z]+\[[0-9]+\]\.[a-z]+: .+ -> .+' err || fail "no field is named: $(cat err)"
