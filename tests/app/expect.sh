# shellcheck shell=bash
# For tests that run whole programs. It moves to a scratch folder, which goes when the test ends.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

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
