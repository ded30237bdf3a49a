#!/usr/bin/env bash
# bench_server.sh REALM [RUN...]: serves realm's plains on one core to `realm swarm` on another, and prints what the
# swarm reports. A RUN is a number of clients, with an x after it to start them all within one screen. It fails if the
# run of 1000 misses a goal.
set -euo pipefail
realm=$1
shift
[[ $# -gt 0 ]] || set -- 100 250 500 1000 2000 100x 250x 500x
folder=$(mktemp -d)
server=''
stop() {
  [[ -z $server ]] || { kill "$server" 2>/dev/null && wait "$server"; } || true
  server=''
}
trap 'stop; rm -rf "$folder"' EXIT

status=0
for run in "$@"; do
  [[ $run =~ ^[1-9][0-9]*x?$ ]] || { echo "a run is a number of clients, such as 1000, or 250x for a crowd" >&2 && exit 2; }
  start=maps/plains.tmx
  [[ $run != *x ]] || start+='#crowd'
  : >"$folder/out"
  taskset -c 0 "$realm" serve --listen 127.0.0.1:0 --metrics :0 --seed 1 --start "$start" --data "$folder/$run" \
    >>"$folder/out" 2>"$folder/log" &
  server=$!
  until address=$(sed -n 's/^listening //p' "$folder/out") && [[ -n $address ]]; do
    kill -0 "$server" 2>/dev/null || { cat "$folder/log" >&2 && exit 1; }
    sleep 0.1
  done

  echo "== $run"
  taskset -c 1 "$realm" swarm "$address" --clients "${run%x}" --seconds "${ORRERY_SWARM_SECONDS:-60}" \
    --metrics "$(sed -n 's/^metrics //p' "$folder/out")" --data "$folder/$run" | tee "$folder/report"
  stop
  [[ $run != 1000 ]] || awk '
    /^age/      { met += $6 + 0 >= 99 }
    /^received/ { met += $6 <= 8000 }
    /^server/   { met += $6 >= 19.9 }
    /^tick/     { met += $5 == "under" && $6 <= 25 }
    END         { print met == 4 ? "goals met" : "GOALS MISSED"; exit met != 4 }' "$folder/report" || status=1
done
exit "$status"
