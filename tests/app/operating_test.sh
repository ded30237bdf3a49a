#!/usr/bin/env bash
# operating_test.sh ROIDS: a server's leaderboard and its operator, through the command line.
# shellcheck source=tests/app/peers.sh
source "$(dirname "$0")/peers.sh"
game=$1
export ORRERY_PASSWORD='correct horse'

expect 1 'world.sqlite: there is no such file' "$game" admin list
expect 2 'subcommand' "$game" admin
start server "$game" serve --listen 127.0.0.1:0
address=$(word_after server listening)

expect 0 '^tick' "$game" --headless --bot --seed 3 --ticks 6000 --record run.replay --save end.save
expect 0 '^tick' "$game" --headless --bot --load end.save --ticks 60 --record loaded.replay
expect 0 'no scores yet' "$game" scores "$address"
expect 0 '^points: [0-9,]+; your best is in place 1$' "$game" submit run.replay "$address" --account Ann --register
score=$(sed 's/points: \(.*\);.*/\1/' out)
expect 0 "^ +1  Ann +$score$" "$game" scores "$address" points
cp -rL "$game.assets" broken
echo 'boards = 3' >broken/scores.toml
expect 0 '^ +1  Ann +[0-9]+$' "$game" scores "$address" points --assets broken
expect 1 'this server has points' "$game" scores "$address" laps
expect 1 'another account' "$game" submit run.replay "$address" --account Bob --register
expect 1 'starts from a save' "$game" submit loaded.replay "$address" --account Cat --register
expect 1 'end.save: ' "$game" submit end.save "$address" --account Ann

start player "$game" join "$address" --headless --account Dan --register --character Zed --ticks 1000000
is_listed() { [[ $("$game" admin list) =~ Dan\ +127.0.0.1\ +as\ Zed ]]; }
await player is_listed
expect 0 '^told 1 server$' "$game" admin announce 'back in 5'
expect 2 'such as 7d' "$game" admin ban Zed --for week
expect 0 '^banned Dan$' "$game" admin ban Zed --for 7d --reason spam
finish 1 player
says player 'banned for 7 days: spam'
expect 0 '^unbanned Dan$' "$game" admin unban Dan
expect 1 'not logged in' "$game" admin kick Ann
expect 1 'no deleted character' "$game" admin undelete Dan Zed
expect 0 'of Ann$' env ORRERY_PASSWORD='battery staple' "$game" admin password Ann
expect 1 'wrong account name or password' "$game" submit run.replay "$address" --account Ann

expect 0 '^backed up' "$game" admin backup copy.sqlite
expect 0 '^stopped 1 server$' "$game" admin shutdown
finish 0 server
says server '"event":"scored"'
expect 0 '^no server is running$' "$game" admin list

expect 1 'not empty' "$game" admin restore copy.sqlite
expect 0 '^restored' "$game" admin restore copy.sqlite --database new.sqlite
start again "$game" serve --listen 127.0.0.1:0 --database ../new.sqlite
expect 0 "Ann +$score$" "$game" scores "$(word_after again listening)"
expect 0 '^stopped 1 server$' "$game" admin shutdown --database new.sqlite
finish 0 again
