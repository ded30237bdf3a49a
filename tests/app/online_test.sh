# shellcheck shell=bash
# online_test.sh STORY GAME [ARGUMENT]: real processes play over UDP on loopback. Nothing here counts on a fast machine.
story=$1 game=$2
shift 2
# shellcheck source=tests/app/peers.sh
source "$(dirname "$0")/peers.sh"

key='open sesame'
lag=(--lag 75 --jitter 20 --loss 5)
patience=(--timeout 120)
endless=(--ticks 1000000)
in_step='rollbacks [0-9]+ desyncs 0'

host() { start "$1" "$game" host --listen 127.0.0.1:0 --key "$key" --headless --bot --record run.replay "${patience[@]}" "${@:2}"; }
# join NAME HOST [OPTION...]
join() {
  local address
  address=$(word_after "$2" listening)
  start "$1" "$game" join "$address" --key "$key" --headless --bot --record run.replay "${patience[@]}" "${@:3}"
}
solo() { "$game" --headless --bot "$@"; }
replayed() { "$game" replay "$1" --headless 2>/dev/null; }

has_played() { [[ $(replayed "$1/run.replay") =~ ^tick\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= $2)); }
tick_of() { replayed "$1/run.replay" | cut -d ' ' -f 2; }
# play_on NAME: until it has recorded another second.
play_on() {
  await "$1" has_played "$1" 1
  await "$1" has_played "$1" $(($(tick_of "$1") + 60))
}
# The game refuses a number of players that the save does not have.
has_players() { "$game" --headless --load "$1" --players "$2" --ticks 0 >/dev/null || fail "$1 has not $2 players"; }

plays_under_lag() {
  local mode side wanted
  for mode in rollback lockstep; do host "$mode-host" --mode "$mode" --seed 7 --ticks 300 "${lag[@]}"; done
  for mode in rollback lockstep; do join "$mode-guest" "$mode-host" "${lag[@]}"; done
  wanted=$(solo --players 2 --seed 7 --ticks 300)
  [[ $wanted != "$("$game" --headless --players 2 --seed 7 --ticks 300)" ]] || fail "the bots did nothing"
  finish 0 {rollback,lockstep}-{host,guest}
  ends_with 'rollbacks [1-9][0-9]* desyncs 0' "$wanted" rollback-{host,guest}
  ends_with 'rollbacks 0 desyncs 0' "$wanted" lockstep-{host,guest}
  for side in {rollback,lockstep}-{host,guest}; do expect 0 "^$wanted$" "$game" replay "$side/run.replay" --headless; done
  [[ ! -e $ORRERY_DATA ]] || fail "a headless match touched the data folder"
}

refuses_wrong_usage() {
  local command listen=(host --listen 127.0.0.1:0 --headless)
  for command in host join relay; do expect 0 "^Example: drifter $command " "$game" "$command" --help; done
  expect 2 'needs --listen' "$game" host --headless
  expect 2 'listen is required' "$game" relay
  expect 2 'ADDRESS is required' "$game" join --headless
  expect 2 'excludes' "$game" "${listen[@]}" --relay 127.0.0.1:0
  expect 2 'at most 4 players' "$game" "${listen[@]}" --local 5
  expect 2 'at most 4' "$game" "${listen[@]}" --players 5
  expect 2 'more than --players' "$game" "${listen[@]}" --players 2 --local 3
  expect 2 'rollback,lockstep' "$game" "${listen[@]}" --mode guess
  expect 2 'from 0 to 100' "$game" "${listen[@]}" --loss 101
  expect 2 'from 0 to 5000' "$game" "${listen[@]}" --lag nan
  expect 2 'from 0 to 120' "$game" "${listen[@]}" --delay 121
  expect 2 'empty' "$game" "${listen[@]}" --key ''
  expect 2 'excludes' "$game" join 127.0.0.1:0 --spectate --local 2
  solo --ticks 100 --save late.save >/dev/null
  expect 2 'the save is at 100' "$game" "${listen[@]}" --load late.save --ticks 50

  expect 1 '127.0.0.1:70000|port' "$game" host --listen 127.0.0.1:70000 --headless
  host first
  expect 1 'key' "$game" join "$(word_after first listening)" --headless
  expect 1 'in use' "$game" host --listen "$(word_after first listening)" --headless
}

reports_a_desync() {
  local wanted saves
  host host --ticks 300
  DRIFT=1 join guest host
  finish 1 host guest
  wanted=$(solo --players 2 --ticks 300)
  ends_with 'rollbacks [0-9]+ desyncs [1-9][0-9]*' "$wanted" host guest
  says guest 'tick 4[01]\b'
  says guest 'entity 1v1.*Purse.coins'
  mapfile -t saves < <(find guest -mindepth 2 -name '*.save' | sort)
  [[ ${#saves[@]} == 2 ]] || fail "the worlds left are: ${saves[*]}"
  says guest "$(basename "$(dirname "${saves[0]}")")"
  "$game" diff "${saves[@]}" >difference 2>&1 && fail "the two worlds are alike"
  grep -q Purse.coins difference || fail "they differ in $(cat difference)"
  expect 0 '"drifter"' "$game" inspect "$(find guest -mindepth 2 -name '*.replay')"
}

turns_strangers_away() {
  local changed=$scratch/changed/roids
  mkdir changed
  cp "$game" "$changed"
  cp -RL "$game.assets" changed/assets
  sed -i '0,/radius = /s//radius = 1/' changed/assets/prefabs/jelly.toml
  host host --ticks 60
  key=guess join wrong-key host
  game=$1 join other-game host
  game=$changed join other-content host
  finish 1 wrong-key other-game other-content
  says wrong-key 'key'
  says other-game '"roids".*"drifter"|"drifter".*"roids"'
  says other-content 'prefab "jelly"'
  [[ ! -s wrong-key/out ]] || fail "it has a result$(story_of wrong-key)"
  join guest host
  finish 0 host guest
  ends_with "$in_step" "$(solo --players 2 --ticks 60)" host guest
}

relays_two_matches() {
  local seed address invite
  start relay "$game" relay --listen 127.0.0.1:0
  address=$(word_after relay listening)
  for seed in 1 2; do
    start "host$seed" "$game" host --relay "$address" --key "$key" --seed "$seed" --ticks 180 --headless --bot "${patience[@]}"
  done
  for seed in 1 2; do
    invite=$(word_after "host$seed" invite)
    start "guest$seed" "$game" join "$invite" --headless --bot "${patience[@]}" "${lag[@]}"
  done
  finish 0 host{1,2} guest{1,2}
  for seed in 1 2; do ends_with "$in_step" "$(solo --players 2 --seed "$seed" --ticks 180)" {host,guest}"$seed"; done
  signal TERM relay
  finish 0 relay
  [[ $(last_line relay) =~ ^matches\ 2\ guests\ 2\  ]] || fail "$(story_of relay)"
}

takes_latecomers() {
  local name
  host host --players 1 "${endless[@]}"
  play_on host
  join guest host "${lag[@]}"
  join spectator host --spectate --save end.save
  play_on guest
  play_on spectator
  signal TERM host
  finish 0 host guest spectator
  ends_with "$in_step" "$(last_line host)" host guest spectator
  for name in host guest spectator; do expect 0 "^$(last_line host)$" "$game" replay "$name/run.replay" --headless; done
  has_players spectator/end.save 2
}

starts_from_a_save() {
  solo --players 3 --seed 5 --ticks 100 --save half.save >/dev/null
  host host --load "$scratch/half.save" --ticks 220 --save end.save
  join first host
  join second host
  finish 0 host first second
  ends_with "$in_step" "$(solo --players 3 --seed 5 --ticks 220)" host first second
  expect 0 "^$(last_line host)$" solo --load host/end.save --ticks 0
}

seats_several_at_one_machine() {
  local invite
  start host "$game" host --listen 127.0.0.1:0 --headless --bot --players 4 --local 2 --delay 3 --ticks 120 "${patience[@]}"
  invite=$(word_after host invite)
  [[ $(cut -d ' ' -f 1 host/out | xargs) == 'listening key invite' ]] || fail "$(story_of host)"
  start guest "$game" join "$invite" --headless --bot --local 2 --name 'Ada & Bo' --show-network --screenshot end.png "${patience[@]}"
  finish 0 host guest
  ends_with "$in_step" "$(solo --players 4 --ticks 120)" host guest
  says host 'Ada & Bo'
  solo --players 4 --ticks 120 --screenshot plain.png >/dev/null
  (($(wc -c <guest/end.png) > $(wc -c <plain.png) + 2000)) || fail "the screenshot has no overlay"
}

takes_back_a_killed_guest() {
  patience=(--timeout 4 --rejoin 200)
  host host "${endless[@]}" --save end.save
  patience=(--timeout 120)
  join guest host --name Ada
  play_on guest
  signal KILL guest
  finish 137 guest
  local first_part
  first_part=$(replayed guest/run.replay)
  play_on host
  play_on host
  join guest host --name Ada
  await guest test -e guest/run.part1.replay
  play_on guest
  signal TERM host
  finish 0 host guest
  ends_with "$in_step" "$(last_line host)" host guest
  [[ $(replayed guest/run.part1.replay) == "$first_part" ]] || fail "the first part of the guest's replay is lost"
  has_players host/end.save 2
  [[ $("$game" inspect host/end.save | grep -o '"Player": {"index": .' | sort -u | cut -d ' ' -f 3 | xargs) == '0 1' ]] ||
    fail "the guest came back as a new player"
}

outlives_a_killed_host() {
  local save tick
  host host "${endless[@]}"
  patience=(--timeout 8 --rejoin 1)
  join guest host
  play_on guest
  signal KILL host
  finish 137 host
  finish 1 guest
  save=$(find guest -name '*.save')
  says guest "$(basename "$save")"
  read -r _ tick _ < <(last_line guest)
  ends_with "$in_step" "$(solo --players 2 --ticks "$tick")" guest
  expect 0 "^$(last_line guest)$" solo --load "$save" --ticks 0
}

obeys_signals() {
  host lonely
  word_after lonely listening >/dev/null
  signal INT lonely
  finish 0 lonely

  host host "${endless[@]}" --save end.save
  join guest host
  play_on guest
  signal INT guest
  finish 0 guest
  expect 0 "^$(last_line guest)$" "$game" replay guest/run.replay --headless
  play_on host
  signal TERM host
  finish 0 host
  has_players host/end.save 1
}

plays_both_sides() {
  start both env HAS_DISPLAY= "$1" "$game" "$scratch" --online --seed 7 --ticks 90 "${patience[@]}"
  finish 0 both
  [[ $(grep -c ": $(solo --players 2 --seed 7 --ticks 90)$" both/out) == 2 ]] || fail "$(story_of both)"
  [[ -s drifter-host.png && -s drifter-guest.png ]] || fail "there are no screenshots"
  expect 2 'rollback,lockstep' "$1" "$game" "$scratch" --online --mode guess
}

plays_a_map() {
  local side
  for side in ours theirs changed; do
    mkdir -p "$side/town"
    cp "$1" "$side/town/tiles.png"
    echo '<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
      <layer name="floor" width="4" height="2"><data encoding="csv">1,1,1,1,1,1,1,1</data></layer></map>' >"$side/town/main.tmx"
  done
  cp ours/town/main.tmx ours/town/unrelated.tmx
  sed -i 's/1,1</1,0</' changed/town/main.tmx
  host host "$scratch/ours/town/main.tmx" --ticks 120 "${lag[@]}"
  join stranger host "$scratch/changed/town/main.tmx"
  finish 1 stranger
  says stranger 'map "main.tmx"'
  join guest host "$scratch/theirs/town" "${lag[@]}"
  finish 0 host guest
  ends_with "$in_step" "$(solo ours/town/main.tmx --players 2 --ticks 120)" host guest
}

# press KEY COMMAND...: whether that succeeds, a moment after a key goes to $window.
press() { xdotool windowfocus "$window" key "$1" && sleep 0.3 && "${@:2}"; }

# It needs an X display.
plays_in_a_window() {
  local window address step
  unset SDL_VIDEODRIVER WAYLAND_DISPLAY
  start host "$game" host --listen 127.0.0.1:0 --key "$key" --players 3 --window left "${patience[@]}" "${lag[@]}"
  address=$(word_after host listening)
  window=$(timeout 120 xdotool search --sync --onlyvisible --name '^roids \(host\)$')
  start guest "$game" join "$address" --key "$key" --name Ada --headless --bot --record run.replay "${patience[@]}"
  await host grep -q Ada host/err
  await host press Return has_played guest 1
  play_on guest
  await host press F5 test -e 'data/roids/saves/online match.save'
  # Leave is the last in the menu, and asks first.
  for step in Escape Up Return Right; do press "$step" sleep 1; done
  xdotool key Return
  finish 0 host guest
  ends_with "$in_step" "$(last_line guest)" host guest
  expect 0 "^$(last_line host)$" "$game" replay data/roids/replays/*.replay --headless
  has_players 'data/roids/saves/online match.save' 2
}

"$story" "$@"
