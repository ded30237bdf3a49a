#!/usr/bin/env bash
# capture.sh BUILD GIF: scenes from a run of the player in the tests of manor, for `./dev capture`.
set -euo pipefail
build=$1 gif=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each is an errand of tests/app/manor_player.cpp, how many ticks after its start, and for how many.
scenes=('slimes 462 84' 'library_door -72 78' 'pantry_door -216 120' 'lord 800 132')

"$build/tests/manor_record" "$work/run.replay" >"$work/errands"
inputs=()
for scene in "${scenes[@]}"; do
  read -r errand offset ticks <<<"$scene"
  from=$(($(awk -v name="$errand" '$1 == name { print $2; exit }' "$work/errands") + offset))
  "$build/bin/manor" replay "$work/run.replay" --headless --from "$from" --to $((from + ticks)) \
    --capture "$work/$errand.png" >/dev/null
  inputs+=(-i "$work/$errand.png")
done

ffmpeg -v error "${inputs[@]}" -filter_complex "concat=n=${#scenes[@]}, fps=10, scale=768:-1:flags=neighbor, split [a][b];
  [a] palettegen=max_colors=128 [colours]; [b][colours] paletteuse=dither=none" "$work/whole.gif"
gifsicle -O3 --lossy=80 "$work/whole.gif" -o "$work/small.gif"
bytes=$(wc -c <"$work/small.gif")
((bytes < 3000000)) || { echo "capture: it has $bytes bytes, which is too many for a README" >&2 && exit 1; }
mv "$work/small.gif" "$gif"
echo "$gif has $bytes bytes"
