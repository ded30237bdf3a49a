# shellcheck shell=bash
# For tests that run whole programs. It moves to a scratch folder, which goes when the test ends.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export ORRERY_DATA=$scratch/data

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS PATTERN COMMAND...: a success must match on standard output, and a failure on standard error.
expect() {
  local wanted=$1 pattern=$2 status=0 stream=err
  shift 2
  "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
  [[ $wanted != 0 ]] || stream=out
  if [[ $status != "$wanted" ]] || ! grep -Eq -- "$pattern" "$scratch/$stream"; then
    fail "$* exited $status, and was to exit $wanted with /$pattern/:"$'\n'"$(cat "$scratch/out" "$scratch/err")"
  fi
}

# survives_saves_and_replays GAME [PATH]: a run that is saved and loaded, or recorded and replayed, equals an unbroken one.
survives_saves_and_replays() {
  local program=$1 words options bot whole
  shift
  for words in '--bot' '' '--bot --players 2 --seed 7' '--players 2'; do
    read -ra options <<<"$words"
    bot=("${options[@]:0:1}")
    [[ ${bot[*]} == --bot ]] || bot=()
    whole=$("$program" "$@" --headless "${options[@]}" --ticks 600 --record whole.replay)
    [[ $whole =~ ^tick\ 600\ checksum\ [0-9a-f]{16}$ ]] || fail "the last line is $whole"
    expect 0 '^tick 300 ' "$program" "$@" --headless "${options[@]}" --ticks 300 --save half.save
    expect 0 "^$whole$" "$program" "$@" --headless "${bot[@]}" --load half.save --ticks 300 --record rest.replay
    expect 0 "^$whole$" "$program" replay whole.replay "$@" --headless
    expect 0 "^$whole$" "$program" replay rest.replay "$@" --headless
  done
  [[ ! -e $ORRERY_DATA ]] || fail "a headless run touched the data folder"
}
