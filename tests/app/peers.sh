# shellcheck shell=bash
# For tests that run several programs at once. Each has a name, and a working folder of that name with its `out` and `err`.
# shellcheck source=tests/app/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/expect.sh"

declare -A running=()
end_peers() {
  local name
  for name in "${!running[@]}"; do kill -KILL "$(cat "$scratch/$name/pid")" "${running[$name]}" 2>/dev/null || true; done
  wait 2>/dev/null
  rm -rf "$scratch"
}
trap end_peers EXIT

# start NAME COMMAND...: it is killed after four minutes, whatever becomes of the test.
start() {
  local name=$1
  shift
  mkdir -p "$name"
  : >"$name/out"
  # shellcheck disable=SC2016
  (cd "$name" && exec timeout --foreground --signal KILL 240 bash -c 'echo $$ >pid && exec "$@"' - "$@" >>out 2>err) &
  running[$name]=$!
}

story_of() { echo $'\n'"$1 said:"$'\n'"$(cat "$1/out" "$1/err")"; }
signal() { kill "-$1" "$(cat "$2/pid")"; }

# await NAME COMMAND...: until the command succeeds, which must be while that program runs.
await() {
  local name=$1
  shift
  until "$@"; do
    kill -0 "${running[$name]}" 2>/dev/null || "$@" || fail "$name ended before: $*$(story_of "$name")"
    sleep 0.05
  done
}

# word_after NAME FIRST-WORD: waits for that line of its output, and prints the rest.
word_after() {
  await "$1" grep -q "^$2 " "$1/out"
  sed -n "s/^$2 //p" "$1/out"
}

# finish STATUS NAME...
finish() {
  local wanted=$1 name status
  shift
  for name in "$@"; do
    status=0
    wait "${running[$name]}" 2>/dev/null || status=$?
    unset "running[$name]"
    [[ $status == "$wanted" ]] || fail "$name exited $status, and was to exit $wanted$(story_of "$name")"
  done
}

says() { grep -Eq -- "$2" "$1/err" || fail "$1 does not say /$2/$(story_of "$1")"; }
last_line() { tail -n 1 "$1/out"; }

# ends_with PATTERN LAST-LINE NAME...: the pattern is for the line before the last.
ends_with() {
  local pattern=$1 line=$2 name
  shift 2
  [[ $line =~ ^tick\ [0-9]+\ checksum\ [0-9a-f]{16}$ ]] || fail "\"$line\" is no last line$(story_of "$1")"
  for name in "$@"; do
    [[ $(tail -n 2 "$name/out") =~ ^$pattern$'\n'$line$ ]] || fail "expected /$pattern/ and $line$(story_of "$name")"
  done
}
