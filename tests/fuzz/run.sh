#!/usr/bin/env bash
# Fuzzes each parser under ASan and UBSan. What it finds goes to build/fuzz/TARGET-*.
# Usage: run.sh [SECONDS [TARGET...]]     `./dev fuzz` installs what it needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=${1:-600}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(scenario mu-text mu-xml d2 animdata formula map replay records trace lua csv tiled)

cmake -S . -B build/fuzz -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++-16 \
  -DSKIRMISH_FUZZ=ON -DSKIRMISH_TESTS=OFF -DSKIRMISH_BENCHMARKS=OFF \
  "-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" >/dev/null
cmake --build build/fuzz --target skirmish_fuzz -- --quiet

as_one_file() { for file; do basename "${file%.*}" && cat "$file" && printf '\f'; done; }

corpus=build/fuzz/corpus
mkdir -p "$corpus"/{scenario,mu-text,mu-xml,d2,animdata,formula,map,replay,records,trace,lua,csv,tiled}
cp scenarios/*.toml scenarios/*/*.toml "$corpus/scenario"
as_one_file scenarios/automata/bog-witch/* >"$corpus/mu-xml/first"
as_one_file scenarios/pet/barrow/* >"$corpus/d2/first"
printf '%s\n0\n%s\nend\f' MonsterAIAutomata '1 "a" 0 0 2 5 100 * 50 0' MonsterAIElement '1 "a" 7 68 100 0 1 1 *' \
  MonsterAIUnit '1 "a" 0 1 * * 1 * * * * *' MonsterAIGroup '1,0,7,0,1,1,1,1,0,4,20,20,*,1' other '1 "a" 2 * 0 0 1 * * * *' >"$corpus/mu-text/first"
echo "(skill('A'.lvl) >= 2) ? min(ln12, 3) ^ 2 : -rand(1, par1) / 0" >"$corpus/formula/first"
printf 'type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n' >"$corpus/map/first"
printf '\0\1\1\0\1\4\0' >"$corpus/map/second"
{ printf '\1\0\0\0SKA1HTH\0\20\0\0\0' && head -c 1168 /dev/zero; } >"$corpus/animdata/first"
cp examples/game/trace.jsonl "$corpus/trace"
cp examples/lua/sentry.lua scenarios/lua/*.lua "$corpus/lua"
printf '%s\f' 'local A = require "m1" return { memory = { a = A:new(), f = false }, think = function(me, memory)
  local n = memory.a memory.f = memory.f or function() n[n] = me end memory.f() end }' \
  'local A = { require "m2" } function A:new() self.__index = self return setmetatable({}, self) end return A' \
  'return setmetatable({ ... }, { __mode = "k" })' >"$corpus/lua/modules"
cp tests/fuzz/samples/*.toml "$corpus/scenario"
cp tests/fuzz/samples/*.csv "$corpus/csv"
cp tests/fuzz/samples/*.tm? "$corpus/tiled"
cp tests/fixtures/v1/results/replays/still/1.skr "$corpus/replay"

# shellcheck disable=SC2016 # The inner shell expands these.
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I {} sh -c '
  SKIRMISH_FUZZ=$0 build/fuzz/tests/fuzz/skirmish_fuzz -max_total_time="$1" -timeout=60 -max_len=16384 \
    -artifact_prefix="build/fuzz/$0-" "build/fuzz/corpus/$0" >"build/fuzz/$0.log" 2>&1
  status=$?
  echo "$0: $(grep -aE "^Done|^SUMMARY" "build/fuzz/$0.log" | head -n 1)"
  exit $status' {} "$seconds"
