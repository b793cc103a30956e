# shellcheck shell=bash disable=SC2154  # the folders come from common.sh and scripts/portability
# The toolchains that scripts/portability tries, and the checks that it makes with each.
#
# To add a toolchain, add a row here and name it in the table of docs/building.md. The columns:
#
#   name      the stage of scripts/portability. CI runs those that have a star.
#   Kokkos    one of Debian's, as scripts/setup names it; or "headers" for those of Kokkos 4.5 with
#             no library, where no package has one that the toolchain can link
#   checks    the functions check_* below, each with an argument after a colon if it takes one
#   packages  components of scripts/setup
#   compiler  its command
#   settings  arguments for CMake, and environment variables. RUN is the emulator of the programs.

toolchains() {
  local all='program sources samplers strict' cross='program tests:checkpoint samplers'
  local gxx=conda:gxx_impl_linux-64 conda_gxx=x86_64-conda-linux-gnu-g++ zig=conda:zig=0.15.2
  local lto=-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON system
  system="--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"
  cat <<END
gcc8 *      | kokkos4         | program          | $gxx=8.5.0      | $conda_gxx |
gcc16 *     | kokkos5         | program          | $gxx=16.2.0     | $conda_gxx | -DCMAKE_CXX_STANDARD=23
gcc10       | kokkos5         | $all             | $gxx=10.4.0     | $conda_gxx |
clang14     | kokkos4         | $all             | apt:clang-14    | clang++-14 |
clang23     | kokkos4         | $all             | conda:clangxx=23.1.3 | clang++-23 | -DCMAKE_CXX_STANDARD=20
libc++19    | headers         | sources samplers kernels | apt:libc++-19-dev,libc++abi-19-dev | clang++-19 -stdlib=libc++ |
musl        | headers         | sources samplers kernels | $zig | zig c++ -target x86_64-linux-musl | LDFLAGS=
macos       | headers         | sources library  | $zig | zig c++ -target aarch64-macos | LDFLAGS= -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 -DIconv_IS_BUILT_IN=ON
aarch64     | kokkos5:arm64   | $cross strict    | apt:g++-aarch64-linux-gnu,qemu-user | aarch64-linux-gnu-g++ | RUN=qemu-aarch64
s390x       | kokkos5:s390x   | $cross strict    | apt:g++-s390x-linux-gnu,qemu-user | s390x-linux-gnu-g++ | RUN=qemu-s390x
END
}

configure() {
  local arguments=(-DKRNG_WARNINGS_AS_ERRORS=ON -DKRNG_BUILD_{BENCHMARKS,PYTHON}"=OFF"
    -DCMAKE_REQUIRE_FIND_PACKAGE_{Catch2,CLI11}"=ON" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
    -DCMAKE_DISABLE_FIND_PACKAGE_{MPI,KokkosKernels}"=ON" "-DCMAKE_CROSSCOMPILING_EMULATOR=$RUN")
  scripts/configure "$kokkos" "$folder" "${arguments[@]}" "${cmake_arguments[@]}"
}

# All digests on every backend and SIMD path, and the files of the program that x86 wrote.
check_program() {
  local krng=("$RUN" "$folder/bin/krng") data=unit_tests/tools/cli/data
  build "$folder" krng_cli
  "${krng[@]}" check
  "${krng[@]}" fingerprint --output "$folder/fingerprint"
  "${krng[@]}" compare "$folder/fingerprint" "$data/version1.fingerprint" | head -n 1
  for format in txt npy; do
    "${krng[@]}" dump --digest 'uniform<complex_float>(0,1)/pool' --output "$folder/dump.$format"
  done
  "${krng[@]}" compare "$folder"/dump.{txt,npy}
  "${krng[@]}" compare "$data"/{c,fortran}_order.npy
}

# The unit tests of one folder.
check_tests() {
  build "$folder" "krng_test_$1"
  run_tests "$folder" "^$1[.]"
}

# Every source file that uses Kokkos passes the compiler's front end.
check_sources() {
  local flags
  flags=$(grep -m 1 'unit_tests/main.cpp",$' "$folder/compile_commands.json" |
    grep -oE ' -(std=|fopenmp)[^ ]*' | tr -d '\n')
  python3 scripts/lib/compile_with.py host "$folder" "--flags=-fsyntax-only$flags"
}

# The digests of the inline code under the compiler's loosest flags. It needs no Kokkos library.
check_samplers() {
  local flag=-static
  if [[ $RUN == env ]]; then flag=-march=native; fi
  build "$folder" krng_core
  compare_samplers "$folder/src/libkrng.a" "$RUN" "$CXX -O3 -ffast-math $flag"
}

# The digests from the default SIMD kernels, which needs no Kokkos library either.
check_kernels() {
  local result
  build "$folder" krng_core
  $CXX -std=c++17 "${includes[@]}" "$checks/kernel_digests.cpp" tools/catalog/entry.cpp \
    "$folder/src/libkrng.a" -o "$folder/kernel_digests"
  result=$("$RUN" "$folder/kernel_digests" tools/catalog/digests.txt) || die "$result"
  echo "ok      the SIMD kernels: $result"
}

# Plain arithmetic is exact with krng::strict, and is not without it.
check_strict() {
  build "$folder" krng_strict_{with,without}
  run_tests "$folder" '^strict[.]'
}

# The tests with MPI.
check_mpi() {
  build "$folder" krng_test_{mpi,all_reduce} krng_example_moving_in
  run_tests "$folder" '^mpi[.]|moving_in'
}

# An application builds against the installed package, after it has been moved.
check_package() {
  build "$folder" krng_cli
  run_tests "$folder" '^consumers[.]package'
}

check_library() { build "$folder" krng_core; }

# run_toolchain NAME
run_toolchain() {
  local name kokkos list packages settings word prefix folder=$work/$1 cmake_arguments=()
  IFS='|' read -r name kokkos list packages CXX settings < <(toolchains | grep "^$1 ")
  read -r kokkos <<<"$kokkos"
  read -r CXX <<<"$CXX"
  export CXX CMAKE_PREFIX_PATH= KRNG_KOKKOS=$kokkos RUN=env LDFLAGS=-fuse-ld=bfd
  for word in $settings; do
    if [[ $word == -* ]]; then cmake_arguments+=("$word"); else export "${word?}"; fi
  done
  for word in $kokkos $packages; do
    CXX='' scripts/setup "$word"
    prefix=$(prefix_of "$word")
    if [[ -d $prefix/conda-meta ]]; then PATH+=:$prefix/bin CMAKE_PREFIX_PATH+=:$prefix; fi
  done
  quietly configure
  for word in ${CHECKS:-$list}; do "check_${word%%:*}" "${word#*:}"; done
}
