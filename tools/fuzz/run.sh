#!/usr/bin/env bash
# run.sh BUILD-FOLDER TARGET SECONDS: fuzzes one target. The inputs that reach new code are kept for the next run.
set -euo pipefail
build=$1 target=$2 seconds=$3
folder=$build/targets/$target
mkdir -p "$folder"/{corpus,finds}

program=("$build/bin/orrery_fuzz" "--target=$target")
if "${program[@]}" --seeds="$folder/corpus" -max_total_time="$seconds" -timeout=25 -rss_limit_mb=2048 \
  -print_final_stats=1 -artifact_prefix="$folder/finds/" "$folder/corpus" >"$folder/log" 2>&1; then
  echo "$target: $(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log") inputs, none failed"
  exit 0
fi
grep -v '^#[0-9]' "$folder/log" | tail -n 80 >&2
echo "$target: an input failed. To run it again: ${program[*]} $folder/finds/FILE" >&2
exit 1
