#!/usr/bin/env bash
# Builds Skirmish's libraries for Windows from Debian's source packages, into build/windows/root.
# Usage: libraries.sh NAME...     Each is built once, but "headers" are linked anew.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$here/../../build/windows
mkdir -p "$work"/{root/usr/{include,lib/pkgconfig},sources/apt/{lists/partial,parts}}
root=$(cd "$work/root/usr" && pwd)
cd "$work/sources"

# The system's own list of sources is left as it is.
source_apt() {
  apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/apt/parts" \
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Unpacks the package's source as its makers released it. Further tarballs, such as SQLite's orig-www, stay packed.
fetch() {
  if [ ! -e apt/updated ]; then
    # shellcheck disable=SC2016 # These are apt's variables.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Label: Debian' 'Component: main' |
      sort -u >apt/parts/source.list
    source_apt update && touch apt/updated
  fi
  source_apt source --download-only --tar-only --only-source "$1"
  rm -rf "$1" && mkdir "$1"
  tar -xf "$1"_*.orig.tar.[gxb]z* -C "$1" --strip-components=1
}

# For -fno-ipa-ra, see CMakeLists.txt.
with_cmake() {
  cmake -S "$1" -B "$1/built" -G Ninja --log-level=ERROR -Wno-dev --toolchain "$here/toolchain.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG -w -fno-ipa-ra" -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_INSTALL_PREFIX="$root" "${@:2}"
  cmake --build "$1/built" --target install
}

# Adds C files to a library.
with_cc() (
  mkdir -p "$1.objects" && cd "$1.objects"
  printf '%s\0' "${@:2}" | xargs -0 -n 4 -P "$(nproc)" x86_64-w64-mingw32-gcc-posix -O2 -D__USE_MINGW_ANSI_STDIO=1 -c
  x86_64-w64-mingw32-ar rcs "$root/lib/lib$1.a" ./*.o
)

describe() { printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s\nLibs: %s\n' "$1" "$1" "$2" "$root/include" "$3" >"$root/lib/pkgconfig/$1.pc"; }

build() {
  [ "$1" = headers ] || fetch "$1"
  case "$1" in
    headers)
      for folder in boost CLI dtl hwy libfccp nlohmann rapidjson toml++; do ln -sfn "/usr/include/$folder" "$root/include/$folder"; done
      mkdir -p "$root/share/cmake"
      cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$root/share/cmake"
      describe tomlplusplus 3 ""
      ;;
    libcereal) with_cmake libcereal -DJUST_INSTALL_CEREAL=ON ;;
    fmtlib) with_cmake fmtlib -DFMT_{DOC,TEST}=OFF ;;
    googletest) with_cmake googletest ;;
    libzstd) with_cmake libzstd/build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF ;;
    lua5.4)
      rm lua5.4/src/lua{,c}.c
      with_cc lua "$PWD"/lua5.4/src/*.c
      cp lua5.4/src/{lua.h,lua.hpp,luaconf.h,lualib.h,lauxlib.h} "$root/include"
      describe lua5.4 5.4 "-L$root/lib -llua"
      ;;
    nlopt)
      with_cmake nlopt -DNLOPT_{CXX,GUILE,MATLAB,OCTAVE,PYTHON,SWIG}=OFF
      # Three solvers that Skirmish doesn't use are under the LGPL, and stay out of a static program.
      x86_64-w64-mingw32-ar d "$root/lib/libnlopt.a" {plis,plip,pnet,mssubs,pssubs}.c.obj
      printf 'int luksan_%s(void) { return -2; }\n' plis plip pnet >nlopt/refusals.c
      with_cc nlopt "$PWD/nlopt/refusals.c"
      describe nlopt 2 "-L$root/lib -lnlopt"
      ;;
    onetbb) with_cmake onetbb -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON ;;
    pugixml) with_cmake pugixml ;;
    sqlite3)
      # The source is in many files, which its own makefile joins with Tcl.
      make -C sqlite3 -f Makefile.linux-gcc TOP=. sqlite3.c
      sed -i '1i #define SQLITE_ENABLE_MATH_FUNCTIONS 1\n#define SQLITE_OMIT_LOAD_EXTENSION 1' sqlite3/sqlite3.c
      with_cc sqlite3 "$PWD/sqlite3/sqlite3.c"
      cp sqlite3/sqlite3.h "$root/include"
      describe sqlite3 "$(cat sqlite3/VERSION)" "-L$root/lib -lsqlite3"
      ;;
    xxhash)
      with_cc xxhash "$PWD/xxhash/xxhash.c"
      cp xxhash/xxhash.h "$root/include"
      describe libxxhash 0.8 "-L$root/lib -lxxhash"
      ;;
    zlib)
      with_cc z "$PWD"/zlib/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c
      cp zlib/{zconf,zlib}.h "$root/include"
      describe zlib 1.2 "-L$root/lib -lz"
      ;;
  esac
}

for name in "$@"; do
  [ ! -e "$name.built" ] || [ "$name" = headers ] || continue
  echo "Building $name for Windows; the log is build/windows/sources/$name.log"
  build "$name" >"$name.log" 2>&1
  touch "$name.built"
done
