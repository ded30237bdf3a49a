# shellcheck shell=bash
# talk_test.sh ORRERY: `talk`, `strings` and `check` on Yarn scripts, alone and in a game.
orrery=$1
# shellcheck source=tests/app/expect.sh
source "$(dirname "$0")/expect.sh"

cat >inn.yarn <<'YARN'
title: Inn
---
Host: Tea or ale? #line:ask
-> Tea
    <<pour tea {1 + 1}>>
-> Ale <<if is_grown()>>
Host: Good night.
===
YARN
printf 'title: Inn\n---\n<<jump Inn>>\n===\n' >loop.yarn

# A script that is no game's is read alone, and may have any commands.
expect 0 '^<<pour tea 2>>$' "$orrery" talk inn.yarn <<<$'2\nx\n1'
grep -q '2. Ale (not available)' out || fail "the option was not marked"
expect 0 'Tea or ale' "$orrery" talk inn.yarn </dev/null
expect 1 'there is no node Ian; did you mean Inn' "$orrery" talk inn.yarn --node Ian
expect 1 'loop.yarn:.* steps in one tick' "$orrery" talk loop.yarn
expect 0 'no errors' "$orrery" check inn.yarn
grep -q 'warning: inn.yarn:5: there is no action pour' err || fail "the command was not warned of"

rm loop.yarn
echo 'name = "inn"' >orrery.toml
expect 1 '^inn.yarn:5: there is no action pour' "$orrery" check inn.yarn
expect 1 '^inn.yarn:6: there is no function is_grown' "$orrery" check

expect 2 'ends in .csv' "$orrery" strings -o inn.yarn
"$orrery" strings -o translations/de.csv
sed -i 's/Host: Tea or ale/Wirt: Tee oder Bier/' translations/de.csv
"$orrery" strings -o translations/de.csv
expect 0 '^Wirt: Tee oder Bier' "$orrery" talk inn.yarn --language de-CH </dev/null
expect 1 'the languages are en de' "$orrery" talk inn.yarn --language fr
echo 'not a table' >notes.csv
expect 1 'notes.csv:1: expected a row of headings' "$orrery" strings -o notes.csv
[[ $(cat notes.csv) == 'not a table' ]] || fail "another file was written over"
