# shellcheck shell=bash
# stock_test.sh ORRERY PNG: the `orrery` program's commands and exit statuses, on a small map with that image as tiles.
orrery=$1 image=$2
# shellcheck source=tests/app/expect.sh
source "$(dirname "$0")/expect.sh"

mkdir "my gäme"
cp "$image" "my gäme/tiles.png"
map="my gäme/room.tmx"
cat >"$map" <<'MAP'
<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="tiles.png" width="32" height="22"/>
 </tileset>
 <layer name="collision" width="3" height="3"><data encoding="csv">1,1,1,1,0,1,1,1,2</data></layer>
 <objectgroup><object id="1" class="never heard of it" x="4" y="4"/></objectgroup>
</map>
MAP

expect 1 'give the project a name' "$orrery" serve "$map" --listen 127.0.0.1:0 --ticks 1

mkdir looks
printf '[[pass]]\nkind = "bloom"\n[[pass]]\nshader = "wave.glsl"\nparameters = [{name = "by", value = [2]}]\n' >looks/chain.toml
printf 'uniform float by;\nvec4 effect(vec2 uv) { return source(uv * by); }\n' >looks/wave.glsl
expect 0 'no errors' "$orrery" check looks
sed -i s/source/sauce/ looks/wave.glsl
expect 1 'wave.glsl:2: .*sauce' "$orrery" check looks
mkdir looks/prefabs
printf 'Shading = "lost.toml"\nLight.shape = "lost.png"\n' >looks/prefabs/lamp.toml
expect 1 'lost.toml' "$orrery" check looks
expect 1 'lost.png' "$orrery" check looks
printf 'durration = 2\n[[particles]]\n' >looks/boom.toml
expect 1 'boom.toml:1: .*did you mean' "$orrery" check looks

# A project that passes can be played.
mkdir mapless
echo 'name = "Mapless"' >mapless/orrery.toml
expect 1 'holds no map' "$orrery" check mapless
cp "$map" "my gäme/tiles.png" mapless
expect 0 'no errors' "$orrery" check mapless
cp "$map" mapless/hall.tmx
expect 1 'holds 2 maps' "$orrery" check mapless
rm -r mapless

checksum='^tick 60 checksum [0-9a-f]{16}$'
expect 0 "$checksum" "$orrery" run "$map" --headless --bot --ticks 60
first=$(cat out)
expect 0 "$first" "$orrery" "my gäme" --headless --bot --ticks 060
expect 0 "$first" "$orrery" synctest "$map" --ticks 60
(cd "my gäme" && expect 0 "$first" "$orrery" --headless --bot --ticks 60)
expect 0 'no errors' "$orrery" check "$map"
expect 0 'no errors' "$orrery" check "my gäme"
mkdir "my gäme/prefabs" && touch "my gäme/prefabs/never heard of if.toml"
expect 0 'no errors' "$orrery" check "my gäme"
grep -q '^warning: .*did you mean never heard of if' err || fail "a near miss gave no warning"
expect 0 '^gpu: ' "$orrery" info
for command in '' run replay synctest check inspect diff slots render info; do
  expect 0 '^Example: orrery' "$orrery" $command --help
done

survives_saves_and_replays "$orrery" "$map"

# A map's bodies and joints run with no code, and drawing them changes the picture but not the game.
sed 's|<objectgroup>|&<object id="2" x="18" y="18" width="10" height="3"><properties><property name="Body.spin" type="float" value="2"/>\
  <property name="Joint.kind" value="revolute"/></properties></object>|' "$map" >"my gäme/mill.tmx"
turned=$("$orrery" "my gäme/mill.tmx" --headless --ticks 20 --screenshot plain.png)
expect 0 "$turned" "$orrery" "my gäme/mill.tmx" --headless --ticks 20 --screenshot shown.png --show-physics --save mill.save
! cmp -s plain.png shown.png || fail "--show-physics drew nothing"
expect 0 'JointState' "$orrery" inspect mill.save
rm "my gäme/mill.tmx"

# A save or a replay leads to its project: from beside it, from within it, and from the data folder.
expect 0 "$first" "$orrery" "$map" --headless --bot --ticks 60 --save room.save --record room.replay
expect 0 "$first" "$orrery" replay room.replay --headless
(cd "my gäme" && expect 0 "$first" "$orrery" --load ../room.save --headless --ticks 0)
mkdir far other && cp room.save room.replay far
(cd other && expect 1 'my gäme/room.tmx.*add the PATH' "$orrery" replay ../far/room.replay --headless)
(cd other && expect 0 "$first" "$orrery" replay ../far/room.replay "../$map" --headless)
(cd other && expect 0 'no errors' "$orrery" check ../far/room.save)
SDL_VIDEODRIVER=offscreen expect 0 '^tick 3 ' "$orrery" "$map" --ticks 3
(cd other && expect 0 '^tick 3 ' "$orrery" replay ../data/*/replays/*.replay --headless)
expect 0 '^autosave ' "$orrery" slots "$map"

# Projects keep apart, unless they are given one name.
cp "$map" "my gäme/tiles.png" other
cp -r "my gäme" far
expect 0 '^0 saves' "$orrery" slots other
expect 0 '^0 saves' "$orrery" slots "far/$map"
expect 1 'my gäme/room.tmx' "$orrery" other --load room.save --headless
expect 1 'leaves it alone' "$orrery" other --save room.save --headless
echo 'name = "my gäme/room.tmx"' >other/orrery.toml
expect 0 "$first" "$orrery" other --load room.save --headless --ticks 0

# The width and height in a PNG's header.
size_of() { od -An -j16 -N8 -tu4 --endian=big "$1" | xargs; }
"$orrery" render "$map" -o whole.png
"$orrery" render --area -8,0,20,10 "$map" --tiles-only --level room -o part.png
"$orrery" render "my gäme/tiles.png" --frame 1 -o sprite.png
[[ "$(size_of whole.png), $(size_of part.png), $(size_of sprite.png)" == "48 48, 20 10, 32 22" ]] || fail "wrong sizes"

expect 1 'did you mean room' "$orrery" render "$map" --level rom -o no.png
expect 1 'frame' "$orrery" render "my gäme/tiles.png" --frame 2 -o no.png
expect 1 'nowhere/no.png' "$orrery" render "$map" -o nowhere/no.png
expect 1 'absent.tmx' "$orrery" run absent.tmx --headless
head -c 200 "$map" >"my gäme/cut.tmx"
expect 1 'cut.tmx' "$orrery" run "my gäme/cut.tmx" --headless
expect 1 'cut.tmx' "$orrery" check "my gäme"
[[ ! -e no.png ]] || fail "a failed render left a file"

expect 2 'ends in .png' "$orrery" render "$map" -o "$map"
expect 2 'would replace' "$orrery" render sprite.png -o ./sprite.png
expect 2 'ticks' "$orrery" run "$map" --ticks -1
expect 2 'players' "$orrery" run "$map" --headless --players 17
expect 2 'area' "$orrery" render "$map" --area 0,0,0,5 -o no.png
expect 2 'did you mean render' "$orrery" rendr "$map" -o no.png
