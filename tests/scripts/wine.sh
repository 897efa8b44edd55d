#!/usr/bin/env bash
# Tries the Windows zip as a user would, in a fresh Wine prefix, and holds it to the Linux program.
# Usage: wine.sh LINUX_PROGRAM ZIP [UNIT_TESTS]     `./dev wine` builds them.
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
linux=$(realpath "$1") zip=$(realpath "$2") unit_tests=${3:+$(realpath "$3")}
work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# That server is this prefix's own.
trap 'wineserver -k; wineserver -w; rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO." >&2' ERR
mkdir "$WINEPREFIX" && wineserver -p && wine wineboot --init 2>/dev/null

home="내 게임 тест"
unzip -q "$zip" -d "$WINEPREFIX/drive_c/$home"
cd "$WINEPREFIX/drive_c/$home"/skirmish-*
exe=$PWD/skirmish.exe here="C:\\$home\\${PWD##*/}"
windows() { wine "$exe" "$@"; }

exits() {
  local status=0
  "${@:2}" >said 2>&1 || status=$?
  [ "$status" -eq "$1" ] || { cat said && return 1; }
}

# Both programs must print the same bytes, and exit alike.
alike() { diff <("$linux" "$@" 2>&1; echo $?) <(windows "$@" 2>&1; echo $?); }

same_tables() { for table in runs.csv metrics.csv summary.json; do cmp {"$1","$2"}/$table; done; }

if x86_64-w64-mingw32-objdump -p "$exe" | grep 'DLL Name' | grep -viE ' (kernel32|msvcrt|shell32|advapi32|user32)\.dll'; then
  echo "The program needs the libraries above." && exit 1
fi
test -s licences/libtbb.txt

windows run 'scenarios\automata\bog-witch.toml' --out 'out\before' >said
windows run scenarios/automata/bog-witch.toml --out "$here\\out\\after" \
  --set mu.automata.1.state.2.priority.0.TransitionValue=70 >said
exits 1 windows diff out/{before,after}/replays/bog-witch/1.skr
grep -q 'behaviour differs from tick 770' said
alike diff out/{before,after}/replays/bog-witch/1.skr
alike explain out/after/replays/bog-witch/1.skr --tick 770 --unit 'coven#0'
windows view out/{before,after}/replays/bog-witch/1.skr --out out/both.html >said
echo "The README's example gives what it does on Linux."

cp -r "$source/scenarios/golden" scenarios
for vector in best scalar; do SKIRMISH_VECTOR=$vector windows check scenarios --golden scenarios/golden; done
windows run scenarios --seeds 1..3 --out 'out\결과' >said
"$linux" run scenarios --seeds 1..3 --out out/linux >said
same_tables out/결과 out/linux
diff -r out/{결과,linux}/resolved
for replay in out/결과/replays/*/2.skr; do
  "$linux" verify --strict "$replay" >said
  windows verify --strict "${replay/결과/linux}" >said
done
alike compare out/결과 out/linux --json
echo "The tables are the same, and each verifies the other's replays."

for kind in mu-servers d2-mods; do
  [ -d "$source/../shared/data/$kind" ] || { echo "Skipped, as there is no ../shared/data: $kind" && continue; }
  cp -r "$source/../shared/data/$kind" .
  for folder in "$kind"/*/; do alike lint "$folder"; done
  echo "Lint says the same of $(find "$kind" -mindepth 1 -maxdepth 1 -type d | wc -l) real $kind."
done

x86_64-w64-mingw32-gcc-posix -std=c99 -Iinclude examples/game/cellar.c -o 'my game.exe'
cc -std=c99 -Iinclude examples/game/cellar.c -o cellar
windows run examples/game/cellar.toml --engine "\"$here\\my game.exe\"" --seeds 1..6 --out out/game >said
"$linux" run examples/game/cellar.toml --engine ./cellar --seeds 1..6 --out out/game-linux >said
same_tables out/game out/game-linux
windows run examples/game/cellar.toml --engine "\"$here\\my game.exe\"" --seeds 1..6 --keep-alive --out out/alive >said
same_tables out/alive out/game-linux
windows verify out/game-linux/replays --engine "\"$here\\my game.exe\"" --keep-alive >said
sed 's/dice = (uint64_t)seed/dice += (uint64_t)seed/' examples/game/cellar.c |
  x86_64-w64-mingw32-gcc-posix -std=c99 -Iinclude -x c - -o leaky.exe
exits 2 windows run examples/game/cellar.toml --engine leaky.exe --keep-alive --jobs 1
grep -q 'State leaks' said
exits 2 windows run examples/game/cellar.toml --engine 'echo no luck 1>&2 & exit 7' --seed 1
grep -q 'exited with 7' said && grep -q 'no luck' said
windows import - --out out/piped.skr <examples/game/trace.jsonl >said
"$linux" import examples/game/trace.jsonl --out out/read.skr >said
windows diff out/{piped,read}.skr >said
echo "A game's own engine runs, also kept alive, and a pipe changes nothing."

windows run 'scenarios\h*\?a*.toml' --replays none --out out/wild >said
"$linux" run scenarios/h*/?a*.toml --replays none --out out/tame >said
same_tables out/wild out/tame
exits 2 windows run scenarios/script/duel.toml --set name=con --out out/con
grep -q 'keeps the name "con"' said
windows init hate --out "it's here.toml" | grep -qF "skirmish run 'it''s here.toml'"
echo "Wildcards, names and quotes are as Windows has them."

batch=(run scenarios/bot/cloister.toml --seeds 1..1500 --replays none --jobs 1)
begin_batch() {
  local lines=0
  [ ! -e out/cut/.incomplete/runs.ledger ] || lines=$(wc -l <out/cut/.incomplete/runs.ledger)
  set -m # Or it would ignore Ctrl-C.
  wine "$exe" "${batch[@]}" --out out/cut --resume >cut.log 2>&1 &
  set +m
  until [ "$(wc -l 2>/dev/null <out/cut/.incomplete/runs.ledger || echo 0)" -gt $((lines + 50)) ]; do
    kill -0 $! && sleep 0.05
  done 2>/dev/null
}
begin_batch
exits 3 windows run scenarios/script/duel.toml --out out/cut
grep -q 'being written by another process' said
kill -KILL $! && exits 137 wait $!
begin_batch
kill -INT $! && exits 130 wait $!
grep -q interrupted cut.log
windows "${batch[@]}" --out out/cut --resume >said
"$linux" "${batch[@]}" --out out/whole >said
same_tables out/cut out/whole
echo "A folder in use is refused, and a batch goes on after a kill and after Ctrl-C."

# They name the sources without a drive, and take paths from there to the temporary folder.
cd "$source" && mkdir "$work/tmp"
[ -z "$unit_tests" ] || wine cmd /c set "TMP=Z:$work/tmp&" "Z:${unit_tests//\//\\}" --gtest_brief=1
