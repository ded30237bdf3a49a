#!/usr/bin/env bash
# fused.sh OBJDUMP FILE...: fails, naming the functions, if x86 or ARM code multiplies and adds with one rounding.
set -euo pipefail
objdump=$1
shift

"$objdump" --disassemble --demangle --no-show-raw-insn "$@" | awk '
  /^[0-9a-f]+ <.*>:$/ { name = substr($0, index($0, "<") + 1); sub(/>:$/, "", name); ++functions }
  $2 ~ /^(vfn?m(add|sub)|fn?m(add|sub)$|fml[as]|fcmla$|fn?m(ad|sb|la|ls)$)/ && !seen[name]++ {
    print "a fused instruction, " $2 ", is in " name
    found = 1
  }
  END {
    if (!functions) print "there is no code to look through"
    exit found || !functions
  }'
