# shellcheck shell=bash
# commands_test.sh STORY REALM ASSETS PLAY-SCRIPT ORRERY: the real program's `serve` and `join`, on loopback.
story=$1 realm=$2 assets=$3 play_script=$4 orrery=$5
# shellcheck source=tests/app/peers.sh
source "$(dirname "$0")/../peers.sh"
export ORRERY_PASSWORD='correct horse'

serve() {
  start "$1" "$realm" serve --listen "${address:-127.0.0.1:0}" "${@:2}"
  address=$(word_after "$1" listening)
}

serves_a_players_copy() {
  mkdir copy
  cp -rL "$assets" copy/assets
  find copy -type d -name server -prune -exec rm -r {} +
  ln "$realm" copy/realm 2>/dev/null || cp "$realm" copy/realm
  expect 1 'trees/server/hens.xml' copy/realm check
  expect 1 "a player's" copy/realm serve --listen 127.0.0.1:0

  serve first --metrics 127.0.0.1:0 --start maps/wilds.tmx#from_plains
  [[ $(word_after first metrics) == 127.0.0.1:* ]] || fail "there is no metrics page$(story_of first)"
  local key join=(copy/realm join "$address" --headless --ticks 20)
  key=$(word_after first key)
  expect 2 'persistent world; add --account' "${join[@]}"
  expect 1 'password' "${join[@]}" --account Ada
  ORRERY_PASSWORD='' expect 1 ORRERY_PASSWORD "${join[@]}" --account Ada </dev/null
  expect 1 'reserved' "${join[@]}" --account Tilly --register
  expect 0 '^tick [0-9]+ checksum' "${join[@]}" --account Ada --register --character Zed --bot --screenshot seen.png --lag 40
  [[ -s seen.png ]] || fail "there is no screenshot"
  expect 1 'that is a server' "${join[@]}" --key secret
  signal TERM first
  finish 0 first
  says first '^\{.*"event":"entered".*"Zed"'
  [[ -s $ORRERY_DATA/realm/world.sqlite ]] || fail "the database is not in the data folder"

  serve second
  expect 0 '^tick ' "${join[@]}" --account Ada --character zed --key "$key"
  signal INT second
  finish 0 second

  # Another database has another key.
  serve stranger --database other.sqlite
  expect 1 'key' "${join[@]}" --account Ada --register
  expect 1 'not the one given' "${join[@]}" --account Ada --register --key "$key"
  expect 0 '^tick ' "${join[@]}" --account Ada --register --key "$(word_after stranger key)"
  signal TERM stranger
  finish 0 stranger
}

reports_on_a_swarm() {
  serve server --metrics 127.0.0.1:0 --start maps/wilds.tmx#from_plains
  local swarm=("$realm" swarm "$address" --clients 3 --seconds 1)
  expect 0 '^clients 3, all in' "${swarm[@]}" --metrics "$(word_after server metrics)"
  local line
  for line in 'sees [1-9].* of them players' 'age 99% ' 'received [1-9][0-9]* B/s' 'server 3 players' 'tick [0-9.]+ ms, 99% '; do
    grep -Eq "^$line" out || fail "the report lacks $line: $(<out)"
  done
  ORRERY_PASSWORD='another horse' expect 1 'Bot[1-3]: ' "${swarm[@]}"
  signal TERM server
  finish 0 server
}

refuses_wrong_usage() {
  for command in serve swarm; do expect 0 "^Example: realm $command " "$realm" "$command" --help; done
  expect 2 'listen' "$realm" serve
  expect 2 'needs|requires' "$realm" join 127.0.0.1:0 --account Ada
  expect 2 'for a match' "$realm" join 127.0.0.1:0 --headless --spectate
  expect 1 'no object called "nowhere"' "$realm" serve --listen 127.0.0.1:0 --start maps/arena.tmx#nowhere --database a.sqlite
  expect 1 'town.tmx' "$realm" serve --listen 127.0.0.1:0 --start maps/twon.tmx --database b.sqlite
  [[ ! -e a.sqlite && ! -e b.sqlite ]] || fail "a wrong start has made a database"
  expect 0 '^database .*world.sqlite \(new\)$' "$realm" serve --listen 127.0.0.1:0 --ticks 3
  expect 0 '^database .*world.sqlite$' "$realm" serve --listen 127.0.0.1:0 --seconds 0.2
}

# Its standard error is a pipe that is full before it starts.
outlasts_a_stalled_log() {
  mkfifo log
  exec 7<>log
  dd if=/dev/zero of=log bs=4096 oflag=nonblock 2>/dev/null || true
  timeout 100 "$realm" serve --listen 127.0.0.1:0 --ticks 10 >out 2>&7 || fail "the server was held up"
  grep -q '^tick ' out || fail "the server did not finish"
}

is_the_game_that_orrery_plays() {
  expect 0 '^tick 30 ' "$realm" --headless --bot --ticks 30 --record run.replay
  expect 0 "^$(tail -n 1 out)$" "$orrery" replay run.replay "$assets" --headless
  [[ $("$realm" slots) == "$("$orrery" slots "$assets")" ]] || fail "the two programs have different data folders"
}

plays_with_bots() {
  mkdir build
  expect 0 'The screenshot is .*realm.png' bash "$play_script" "$realm" "$scratch/build" --bots 2 --ticks 60
  [[ -s build/realm.png ]] || fail "there is no screenshot"
  grep -q '"event":"stopped"' build/realm-server.log || fail "the server did not stop cleanly"
}

"$story"
