#!/usr/bin/env bash
# Builds the program in several ways. Each build must pass the goldens with each instruction set
# that it has, write the same results as the others, read a trace as they do, and verify all their replays.
# Usage: matrix.sh BUILD...     `./dev matrix` installs what they need.
set -euo pipefail
export TSAN_OPTIONS=halt_on_error=1
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
sanitize="-O0 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all"

# Debian's libraries for another architecture go into a folder, and not into the system, where their
# versions would have to match the native ones.
unpack_libraries() (
  mkdir -p "$2.debs/lists/partial" && cd "$2.debs"
  apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "Dir::State::Lists=$PWD/lists"
    -o "Dir::Cache=$PWD" -o Dir::State::Status=/dev/null -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update || true # Not every source has every architecture.
  "${apt[@]}" download libcereal-dev libcli11-dev libdtl-dev nlohmann-json3-dev rapidjson-dev libfmt-dev '^libfmt[0-9]+$' \
    libhwy-dev liblua5.4-dev liblua5.4-0 libnlopt-dev libnlopt0 libpugixml-dev '^libpugixml1' libtbb-dev libtbb12 libtbbmalloc2 '^libtbbbind' \
    libtomlplusplus-dev '^libtomlplusplus[0-9]' libxxhash-dev libxxhash0 libzstd-dev libzstd1 \
    libfccp-dev libsqlite3-dev libsqlite3-0 zlib1g-dev zlib1g
  for deb in *.deb; do dpkg-deb --extract "$deb" unpacked; done
  ln -s /usr/include/boost unpacked/usr/include/boost
  mv unpacked "$2"
)

# Sets `options` for CMake, and `runner`.
describe() {
  local compiler=g++ flags=-O2
  options=() runner=()
  unset PKG_CONFIG_SYSROOT_DIR PKG_CONFIG_LIBDIR
  case "$1" in
    gcc-O0) flags=-O0 ;;
    gcc-native) flags="-O3 -march=native" ;;
    gcc-sanitize) flags=$sanitize ;;
    clang-sanitize) compiler=clang++-16 flags=$sanitize ;;
    gcc-threads) flags="-O1 -g1 -fsanitize=thread" ;;
    clang-libc++)
      compiler=clang++-16 flags="-O2 -stdlib=libc++"
      options=(-DSKIRMISH_HEADER_ONLY=ON)
      ;;
    aarch64 | s390x | i686)
      compiler=$1-linux-gnu-g++
      local root=$PWD/build/matrix/$1/root machine=${1/i686/i386}
      # The x87's long registers would round otherwise. This build also tries the portable fallbacks.
      [ "$1" != i686 ] || flags="-O2 -msse2 -mfpmath=sse -DSKIRMISH_PORTABLE"
      flags+=" -isystem $root/usr/include/$machine-linux-gnu"
      [ -d "$root" ] || unpack_libraries "${machine/aarch64/arm64}" "$root"
      export PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib/$machine-linux-gnu/pkgconfig
      options=(-DCMAKE_SYSTEM_NAME=Linux "-DCMAKE_SYSTEM_PROCESSOR=$1" "-DCMAKE_PREFIX_PATH=$root/usr"
        "-DBOOST_MATH_INCLUDE=$root/usr/include" "-DHIGHWAY_INCLUDE=$root/usr/include")
      runner=("qemu-$machine" -L "/usr/$1-linux-gnu" -E "LD_LIBRARY_PATH=/usr/$1-linux-gnu/lib:$root/usr/lib/$machine-linux-gnu")
      ;;
    *) echo "unknown build $1" >&2 && exit 2 ;;
  esac
  options+=("-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_CXX_FLAGS=$flags")
}

skirmish() { "${runner[@]}" "build/matrix/$build/skirmish" "$@"; }

# All that runs on several threads: a batch's jobs, one run's ticks, and a replay's encoder.
try_threads() {
  local model
  skirmish run scenarios --seeds 1..4 --jobs 4 --out "build/matrix/$build/jobs" >/dev/null
  for model in automata bot hate lua pet tactics; do
    skirmish bench brawl --model "$model" --units 3000 --ticks 100 --threads 4 --record "build/matrix/$build/brawl.skr" >/dev/null
  done
}

for build in "$@"; do
  describe "$build"
  echo "== $build"
  cmake -S . -B "build/matrix/$build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
    -DSKIRMISH_TESTS=OFF -DSKIRMISH_BENCHMARKS=OFF "${options[@]}" >/dev/null
  cmake --build "build/matrix/$build" --target skirmish -- --quiet
  for vector in best scalar; do
    SKIRMISH_VECTOR=$vector skirmish check scenarios --golden scenarios/golden
  done
  if [ "$build" = gcc-threads ]; then try_threads; fi
  skirmish run scenarios --seed 4 --out "build/matrix/$build/out" >/dev/null
  skirmish import examples/game/trace.jsonl --out "build/matrix/$build/trace.skr" >/dev/null
  skirmish diff "build/matrix/$1/trace.skr" "build/matrix/$build/trace.skr" --strict >/dev/null
  for table in runs.csv metrics.csv summary.json; do
    cmp "build/matrix/$1/out/$table" "build/matrix/$build/out/$table"
  done
done

for build in "$@"; do
  describe "$build"
  for writer in "$@"; do
    for replay in "build/matrix/$writer"/out/replays/*/4.skr; do
      verdict=$(skirmish verify --strict "$replay") || { echo "$build, on $writer's: $verdict" && exit 1; }
    done
  done
  echo "$build verifies every build's replays"
done
