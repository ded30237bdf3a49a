#!/usr/bin/env bash
# compare.sh FOLDER NAME=PROGRAM...: plays the scenes with each program, and has each go on from every other's saves.
# It prints a line for each target, and fails unless all have the checksums of the first. It works in FOLDER.
set -euo pipefail
folder=$1
shift
names=("${@%%=*}")
declare -A program
for target in "$@"; do program[${target%%=*}]=${target#*=}; done
first=${names[0]}
status=0

scenes() { "${program[$1]}" "${@:2}" </dev/null | tr -d '\r'; }

# first_differences WANTED FOUND: prints "SCENE TICK" for each scene's first line that the files do not share.
first_differences() {
  awk 'FILENAME == ARGV[1] { found[$0]; next } !($0 in found) && !seen[$1]++ { print $1, $2 }' "$2" "$1"
}

# show_fields NAME SCENE TICK
show_fields() {
  local name
  for name in "$first" "$1"; do scenes "$name" save "$2" "$3" "$folder/$name/parting" || return 0; done
  scenes "$first" diff "$folder/$first/parting" "$folder/$1/parting" || true
}

# play NAME
play() {
  local own=$folder/$1 scene tick save
  rm -rf "$own"
  mkdir -p "$own"
  scenes "$1" play "$own" >"$own/played" || { echo "$1: the scenes failed" && return 1; }
  if ! cmp -s "$folder/$first/played" "$own/played"; then
    while read -r scene tick; do
      echo "$1: scene $scene first differs from $first at tick $tick"
      show_fields "$1" "$scene" "$tick"
    done < <(first_differences "$folder/$first/played" "$own/played")
    return 1
  fi
  for save in "$own"/*.plain; do
    cmp -s "$save" "$folder/$first/${save##*/}" || { echo "$1: ${save##*/} has other bytes than on $first" && return 1; }
  done
}

# resume NAME WRITER
resume() {
  local resumed=$folder/$1/resumed-from-$2 scene tick
  scenes "$1" resume "$folder/$2" >"$resumed" || { echo "$1: cannot go on from the saves of $2" && return 1; }
  cmp -s "$folder/second-halves" "$resumed" && return
  while read -r scene tick; do
    echo "$1: going on from the save of $2, scene $scene first differs at tick $tick"
  done < <(first_differences "$folder/second-halves" "$resumed")
  return 1
}

play "$first"
awk 'NR == FNR { last[$1] = $2; next } $2 >= int(last[$1] / 2)' "$folder/$first/played"{,} >"$folder/second-halves"
played=("$first")
for name in "${names[@]:1}"; do
  if play "$name"; then played+=("$name"); else status=1; fi
done

for name in "${played[@]}"; do
  resumes=1
  for writer in "${played[@]}"; do
    [[ $writer == "$name" ]] || resume "$name" "$writer" || resumes=0 status=1
  done
  [[ $resumes == 0 ]] || echo "$name: $(wc -l <"$folder/$name/played") checksums of" \
    "$(cut -d' ' -f1 "$folder/$name/played" | uniq | wc -l) scenes, and the saves of $((${#played[@]} - 1)) other targets"
done
exit "$status"
