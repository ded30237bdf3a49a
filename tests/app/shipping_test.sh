# shellcheck shell=bash
# shipping_test.sh ORRERY: `new`, `tiled`, `pack` and `patch`, as a developer and a player use them.
orrery=$1
# shellcheck source=tests/app/expect.sh
source "$(dirname "$0")/expect.sh"

play() { "$orrery" "$1" --headless --bot --players 2 --ticks 300; }

for template in platformer topdown; do
  game="Ann's \"$template\" café"
  expect 0 '^started ' "$orrery" new "$game" --template $template
  expect 0 'no errors' "$orrery" check "$game"
  [[ ! -s err ]] || fail "the template is warned of: $(cat err)"
  expect 0 'synctest passed' "$orrery" synctest "$game" --ticks 100
  expect 0 '^wrote old.pack' "$orrery" pack "$game" -o old.pack
  [[ $(play old.pack) == "$(play "$game")" ]] || fail "the pack of $template plays differently"
done
expect 1 'there is something there already' "$orrery" new "$game"
expect 2 'template' "$orrery" new other --template racer
mkdir test && echo mine >test/.gitignore
expect 0 'build/game_test$' "$orrery" new test --template cpp
grep -qx mine test/.gitignore || fail "the folder's own .gitignore was lost"
grep -q 'orrery_add_game(game_test ' test/CMakeLists.txt || fail "the name was not filled in"

echo 'Light.radius = 9' >"$game/prefabs/glow.toml"
expect 0 'game.tiled-project is up to date' "$orrery" tiled "$game"
grep -q '"name": "glow"' "$game/game.tiled-project" || fail "Tiled is not told of the new prefab"

# A replay or a save from the sources is the pack's too.
expect 0 '^wrote' "$orrery" pack "$game" -o old.pack
expect 0 '^tick 100 ' "$orrery" "$game" --headless --bot --ticks 100 --record run.replay --save run.save
expect 0 '^tick 100 ' "$orrery" replay run.replay old.pack --headless
expect 0 '^tick 110 ' "$orrery" old.pack --headless --load run.save --ticks 10
expect 0 'map/maps/start.tmx' "$orrery" inspect old.pack
expect 1 'a pack cannot be edited' "$orrery" edit old.pack --headless
expect 1 'it is not a pack, so -o leaves it alone' "$orrery" pack "$game" -o "$game/maps/start.tmx"

sed -i 's/speed = 80/speed = 95/' "$game/prefabs/hero.toml"
expect 0 '^wrote' "$orrery" pack "$game" -o new.pack
expect 0 '^wrote up.patch, [0-9]{2,3} bytes' "$orrery" patch make old.pack new.pack -o up.patch
expect 1 'it is not a patch' "$orrery" patch make old.pack new.pack -o new.pack
expect 0 'no errors' "$orrery" check up.patch

cp old.pack installed.pack
head -c 60 up.patch >short.patch
expect 1 'short.patch: it is cut short' "$orrery" patch apply installed.pack short.patch -o installed.pack
# A limit on the size of files stops the write half way.
(ulimit -f 2 && expect 1 'installed.pack: cannot be written' "$orrery" patch apply installed.pack up.patch -o installed.pack)
cmp old.pack installed.pack || fail "a patch that failed has changed the game"
# A kill at any moment leaves the old pack or the new.
for milliseconds in {01..60}; do
  cp old.pack installed.pack
  timeout --foreground -s KILL "0.0$milliseconds" "$orrery" patch apply installed.pack up.patch -o installed.pack >out || true
  cmp -s old.pack installed.pack || cmp new.pack installed.pack || fail "a patch that was killed has spoilt the game"
done
cp old.pack installed.pack
for _ in 1 2; do
  expect 0 '^wrote' "$orrery" patch apply installed.pack up.patch -o installed.pack
  cmp new.pack installed.pack || fail "the patched pack is not the new one"
done
expect 0 '^wrote' "$orrery" pack "Ann's \"platformer\" café" -o other.pack
expect 1 'for another version than other.pack' "$orrery" patch apply other.pack up.patch -o other.pack

head -c 3000 new.pack >short.pack
expect 1 'short.pack: it is cut short' "$orrery" short.pack --headless
cp new.pack spoilt.pack
printf 'spoilt' | dd of=spoilt.pack bs=1 seek=3000 conv=notrunc status=none
expect 1 'spoilt.pack: it is damaged' "$orrery" check spoilt.pack

expect 2 'ORRERY_PACK_PASSWORD' "$orrery" pack "$game" --encrypt -o locked.pack
ORRERY_PACK_PASSWORD=sesame expect 0 '^wrote' "$orrery" pack "$game" --encrypt -o locked.pack
expect 1 'it is encrypted' "$orrery" locked.pack --headless
[[ $(ORRERY_PACK_PASSWORD=sesame play locked.pack) == "$(play "$game")" ]] || fail "the encrypted pack plays differently"

mkdir "$game/server" && echo 'odds = 3' >"$game/server/loot.toml"
expect 0 '^wrote' "$orrery" pack "$game" --no-server -o players.pack
expect 1 'it can only join a server' "$orrery" serve players.pack --listen 127.0.0.1:0 --ticks 1
