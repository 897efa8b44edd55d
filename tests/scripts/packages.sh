#!/usr/bin/env bash
# Tries the packages as a user would, outside the checkout: the .deb, the tarball, the examples
# built against the installed library, and the sentry built from a git URL.
# Usage: packages.sh PACKAGES     The folder that `./dev package` fills.
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
packages=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

differs() {
  local status=0
  "$@" >said || status=$?
  [ "$status" -eq 1 ]
}

try_program() {
  rm -rf try && mkdir try
  "$1" init hate --out try/camp.toml
  "$1" run try/camp.toml --out try/a
  "$1" run try/camp.toml --out try/b --set types.raider.hp=100
  differs "$1" diff try/{a,b}/replays/camp/1.skr
  "$1" view try/{a,b}/replays/camp/1.skr --out try/view.html
  "$1" report try/a --out try/report.html
  grep -q 'Chart.js' try/report.html
} >/dev/null

try_sentry() {
  cmake -S sentry -B "$1" -G Ninja --log-level=WARNING "${@:2}"
  cmake --build "$1"
  "$1/sentry" run sentry/gate.toml --out "$1/a"
  "$1/sentry" check sentry/gate.toml --golden golden --update
  differs "$1/sentry" check sentry/gate.toml --golden golden --set types.sentry.ai.courage=5
  grep -q flee said
} >"$1.log" 2>&1

check_docs() {
  local page link
  for page in "$1"/{README.md,docs/*.md}; do
    grep -oP '(?<!\[|&)\]\(\K[^):#]+(?=[#)])' "$page" | while read -r link; do
      [ -e "${page%/*}/$link" ] || { echo "$page has a dead link: $link" && exit 1; }
    done || [ "${PIPESTATUS[1]}" -eq 0 ]
  done
  test -s "$1/licences/libtbb.txt"
  test -s "$1/slurm/batch.sbatch"
}

lintian --fail-on error --tag-display-limit 0 "$packages"/*.deb 2>/dev/null

# Only where that is possible and undoes nothing. The rest use it unpacked.
if [ "$(id -u)" -eq 0 ] && ! dpkg --status skirmish >/dev/null 2>&1; then
  trap 'dpkg --purge skirmish >/dev/null; rm -rf "$work"' EXIT
  apt-get install -y -qq -o APT::Sandbox::User=root "$packages"/*.deb >/dev/null
  try_program /usr/bin/skirmish
  ldconfig -p | grep libskirmish >/dev/null
  dpkg --purge skirmish >/dev/null
  trap 'rm -rf "$work"' EXIT
  echo "The .deb installs with apt."
else
  echo "Skipped installing the .deb, which needs root and no Skirmish installed."
fi

dpkg-deb --extract "$packages"/*.deb deb
try_program deb/usr/bin/skirmish
dpkg-deb --field "$packages"/*.deb Depends | grep -q libtbb
test -s deb/usr/share/skirmish/scenario.schema.json
bash -c 'source "$0"; COMP_WORDS=(skirmish run) COMP_CWORD=2; _skirmish skirmish --cov run; [ "$COMPREPLY" = --coverage ]' \
  deb/usr/share/bash-completion/completions/skirmish
zsh -fc 'compdef() :; compadd() { print -l -- "$@" }; source "$0"; words=(skirmish run --cov) CURRENT=3; _skirmish' \
  deb/usr/share/zsh/vendor-completions/_skirmish | grep -qx -- --coverage
man --warnings -l deb/usr/share/man/man1/skirmish.1.gz 2>man.errors | grep -- '--replay-seeds N' >/dev/null
test ! -s man.errors
check_docs deb/usr/share/doc/skirmish
examples=deb/usr/share/doc/skirmish/examples
deb/usr/bin/skirmish run $examples/lua/gate.toml --self-check >/dev/null
deb/usr/bin/skirmish import $examples/game/trace.jsonl --out trace.skr >/dev/null
cc -std=c99 -Wall -Wextra -Werror -Ideb/usr/include $examples/game/cellar.c -o cellar
deb/usr/bin/skirmish run $examples/game/cellar.toml --engine ./cellar >/dev/null
echo "The .deb works."

mkdir tarball && tar -xf "$packages"/*.tar.gz -C tarball --strip-components=1
try_program tarball/bin/skirmish
if ldd tarball/bin/skirmish | grep -vE "$work|vdso|ld-linux|lib(c|m|gcc_s|stdc\+\+)\.so"; then
  echo "The tarball needs the libraries above from the system." && exit 1
fi
check_docs tarball/share/doc/skirmish
echo "The tarball works."

trap 'cat ./*.log; rm -rf "$work"' EXIT
cp -r deb/usr/share/doc/skirmish/examples/sentry .
try_sentry installed "-DCMAKE_PREFIX_PATH=$work/deb/usr"
echo "The sentry builds from the installed package."

build_against_package() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING "-DCMAKE_PREFIX_PATH=$work/deb/usr"
  cmake --build "$2"
} >"$2.log" 2>&1

for example in pack archers embed; do
  build_against_package "deb/usr/share/doc/skirmish/examples/$example" "$example"
done
echo "The other examples build from it."

mkdir api && cp "$source/tests/support/api_program.cpp" api/embed.cpp
cp deb/usr/share/doc/skirmish/examples/embed/CMakeLists.txt api
build_against_package api api-build
api-build/embed >>api-build.log
echo "A program that makes every call of the API builds from it, and runs."

# Each block of the guide is a file, which its first line names, or the commands to run.
mkdir guide
awk '/^```sh/ { file = "commands.sh"; next }
  /^```[a-z]/ { getline; file = $2 }
  /^```$/ { file = "" }
  file { print > ("guide/" file) }' "$source/docs/own-model.md"
(cd guide && CMAKE_PREFIX_PATH=$work/deb/usr CMAKE_GENERATOR=Ninja bash -e commands.sh) >guide.log 2>&1
test -s guide/golden/pit.golden
echo "The guide's AI builds and runs."

# A repository of the files as they stand, whether they are committed or not.
git init -q -b main repository
git -C "$source" ls-files -z --cached --others --exclude-standard | tar -C "$source" --null --ignore-failed-read -T - -c | tar -C repository -x
git -C repository add -A
git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m "The sources"
try_sentry fetched "-DSKIRMISH_GIT=file://$work/repository"
rm ./*.log && trap 'rm -rf "$work"' EXIT
echo "The sentry builds from a git URL."
