#!/usr/bin/env bash
# compare_test.sh TOOLS SCENES-PROGRAM: every scene goes on from a save in a new process, and a target that strays is
# named. Each "target" here is the one program, with its output changed.
tools=$1 scenes=$2
# shellcheck source=tests/app/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../app/expect.sh"

expect 0 '^second: [0-9]+ checksums of [0-9]+ scenes, and the saves of 1 other' \
  "$tools/compare.sh" sound "first=$scenes" "second=$scenes"

# stand_in NAME PLAY-EDIT RESUME-EDIT: a target that repeats the results above, through sed.
stand_in() {
  cat >"$1" <<END
#!/bin/sh
case \$1 in
  play) cp sound/first/*.plain "\$2" && sed '$2' sound/first/played ;;
  resume) sed '$3' sound/first/resumed-from-second ;;
esac
END
  chmod +x "$1"
}
stand_in honest '' ''
against_honest() { "$tools/compare.sh" results honest=./honest other=./other >&2; }

stand_in other '/^physics \(17\|18\) /s/$/0/' ''
expect 1 '^other: scene physics first differs from honest at tick 17$' against_honest
stand_in other '/^world 300 /d' ''
expect 1 '^other: scene world first differs from honest at tick 300$' against_honest
stand_in other '' '/^maps 222 /s/$/0/'
expect 1 '^other: going on from the save of honest, scene maps first differs at tick 222$' against_honest
stand_in other '' '/^ties /d'
expect 1 'scene ties first differs at tick 30$' against_honest
stand_in other '{' ''
expect 1 '^other: the scenes failed' against_honest
