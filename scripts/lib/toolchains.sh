# shellcheck shell=bash disable=SC2154  # the folders come from common.sh and scripts/portability
# The toolchains that scripts/portability tries, and the checks that it makes with each.
#
# To add a toolchain, add a row here and name it in the table of docs/verification.md. The columns:
#
#   name      the stage of scripts/portability. CI makes the first check of the rows with a star.
#   Kokkos    one of Debian's, as scripts/setup names it; or "headers" for those of Kokkos 4.5 with
#             no library, where no package has one that the toolchain can link
#   checks    the functions check_* below, each with an argument after a colon if it takes one
#   packages  components of scripts/setup
#   compiler  its command
#   settings  arguments for CMake, and environment variables. RUN is the emulator of the programs.

toolchains() {
  local all='program sources samplers strict' unlinked='sources library samplers'
  local some='sources:tools/cli sources:examples/tour.cpp library'
  local cross='program stored samplers strict' qemu=apt:qemu-user,g++ gxx=conda:gxx_impl_linux-64
  local g=x86_64-conda-linux-gnu-g++ zig=conda:zig=0.15.2 llvm=conda:clangxx=23.1.3,libcxx-devel
  local cuda=conda:cuda-nvcc-impl,cuda-nvcc-tools,cuda-cudart-dev,cuda-version
  local gcc_in=--gcc-install-dir=/usr/lib/gcc/x86_64-linux-gnu simd=-DKRNG_ENABLE_SIMD
  local lto="-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON $simd=OFF" system=-DCMAKE_SYSTEM_NAME
  local mpich='-DCMAKE_DISABLE_FIND_PACKAGE_MPI=OFF -DMPI_EXECUTABLE_SUFFIX=.mpich'
  local apple="$system=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64 -DIconv_IS_BUILT_IN=ON"
  # GNU's linker here is too old for the relocations in Debian's Catch2 for RISC-V. lld knows them,
  # but must overlook the exception tables that GCC 12 leaves for discarded functions.
  local lld='LDFLAGS="-B/usr/lib/llvm-19/bin -fuse-ld=lld -Wl,--noinhibit-exec,-w"'
  cat <<END
gcc8 *       | kokkos4         | $all | $gxx=8.5.0 | $g |
gcc10        | kokkos5         | program samplers strict | $gxx=10.4.0 | $g | $simd=OFF
gcc16 *      | kokkos5         | sources:tools/catalog/list $all | $gxx=16.2.0 | $g | -DCMAKE_CXX_STANDARD=23
clang14      | kokkos4         | $all | apt:clang-14 | clang++-14 |
clang23      | kokkos4         | $all | $llvm | clang++-23 | -DCMAKE_CXX_STANDARD=20
libcxx14     | headers         | $unlinked | apt:clang-14,libc++-14-dev,libc++abi-14-dev | clang++-14 -stdlib=libc++ | $simd=OFF
libcxx22     | headers         | $unlinked | $llvm | clang++-23 -stdlib=libc++ | $simd=OFF
icpx2022     | kokkos4         | library samplers strict | conda:dpcpp_linux-64=2022.0.1 | icpx | $simd=OFF
icpx2025     | kokkos4         | program samplers strict | sycl | icpx $gcc_in/12 |
static_lto   | kokkos5         | program package | apt:mold | g++ | $lto LDFLAGS=-fuse-ld=mold
shared_lto   | kokkos4         | program package | apt:lld-19,llvm-19 | clang++-19 | $lto LDFLAGS=-fuse-ld=lld-19 -DBUILD_SHARED_LIBS=ON
mpich        | kokkos5         | mpi | apt:mpich,libmpich-dev | g++ | $mpich $simd=OFF
musl         | headers         | $some samplers | $zig | zig c++ -target x86_64-linux-musl | LDFLAGS= $simd=OFF
macos        | headers         | $some | $zig | zig c++ -target aarch64-macos | LDFLAGS= $apple
mingw        | headers         | refusal:POSIX | apt:g++-mingw-w64-x86-64-posix | x86_64-w64-mingw32-g++ | $system=Windows
aarch64      | kokkos5:arm64   | $cross | $qemu-aarch64-linux-gnu | aarch64-linux-gnu-g++ | RUN=qemu-aarch64
ppc64le      | kokkos5:ppc64el | $cross | $qemu-powerpc64le-linux-gnu | powerpc64le-linux-gnu-g++ | RUN=qemu-ppc64le
riscv64      | kokkos5:riscv64 | $cross | $qemu-riscv64-linux-gnu,lld-19 | riscv64-linux-gnu-g++ | RUN=qemu-riscv64 $lld
s390x        | kokkos5:s390x   | $cross | $qemu-s390x-linux-gnu | s390x-linux-gnu-g++ | RUN=qemu-s390x
nvcc12       | kokkos4         | gpu:cuda | $cuda=12.0 | g++ |
clang16_cuda | kokkos4         | gpu:clang_cuda | $cuda=12.2,libcurand-dev apt:clang-16,g++-11 | clang++-16 $gcc_in/11 |
clang23_cuda | kokkos4         | gpu:clang_cuda | $cuda=12.9,libcurand-dev $llvm | clang++-23 |
rocm5        | kokkos4         | gpu:system_hip | apt:hipcc | g++ |
END
}

configure() {
  local arguments=(-DKRNG_WARNINGS_AS_ERRORS=ON -DKRNG_BUILD_{BENCHMARKS,PYTHON}"=OFF"
    -DCMAKE_REQUIRE_FIND_PACKAGE_{Catch2,CLI11}"=ON" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF
    -DCMAKE_DISABLE_FIND_PACKAGE_{MPI,KokkosKernels}"=ON" "-DKRNG_TEST_FILTER=${filter:-}"
    "-DCMAKE_CROSSCOMPILING_EMULATOR=$RUN")
  if [[ $kokkos == headers ]]; then arguments+=(-DKRNG_BUILD_TESTS=OFF); fi
  scripts/configure "$kokkos" "$folder" "${arguments[@]}" "${cmake_arguments[@]}"
}

# All digests on every backend and SIMD path, and the files of the program that x86 wrote.
check_program() {
  local krng=("$RUN" "$folder/bin/krng") data=unit_tests/tools/cli/data
  build "$folder" krng_cli
  "${krng[@]}" check
  "${krng[@]}" fingerprint --output "$folder/fingerprint"
  "${krng[@]}" compare "$folder/fingerprint" "$data/version1.fingerprint" >"$folder/report"
  tail -n 1 "$folder/report"
  for format in txt npy; do
    "${krng[@]}" dump --digest 'uniform<complex_float>(0,1)/pool' --output "$folder/dump.$format"
  done
  "${krng[@]}" compare "$folder"/dump.{txt,npy}
  "${krng[@]}" compare "$data"/{c,fortran}_order.npy
}

# The tests that depend on the byte order: the checkpoints, of which x86 wrote some, and `digest`.
check_stored() {
  filter='checkpoint/(source|pool|resize|tally|drop_in)_|digest_test' quietly configure
  build "$folder" krng_test_{checkpoint,algorithms}
  run_tests "$folder" '^checkpoint[.]|^algorithms[.]digest'
}

# check_sources [PATH]: every source that uses Kokkos, or those at the path, passes the front end.
check_sources() {
  local flags depth=-fsyntax-only
  if [[ $CXX == zig* ]]; then depth='-c -O0 -g0 -fno-sanitize=all'; fi # it must have an output
  flags=$(grep -m 1 'catalog/entry.cpp",$' "$folder/compile_commands.json" |
    grep -oE ' -(std=|fopenmp)[^ ]*' | tr -d '\n')
  python3 scripts/lib/compile_with.py host "$folder" "--flags=$depth$flags" ${1:+"$1"}
}

# The digests of the inline code under the compiler's loosest flags. It needs no Kokkos library.
check_samplers() {
  local flag=-static
  if [[ $RUN == env ]]; then flag=-march=native; fi
  build "$folder" krng_core
  compare_samplers "$folder/src/libkrng.a" "$RUN" "$CXX -O3 -ffast-math $flag"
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

# The sources that need no Kokkos compile.
check_library() { build "$folder" krng_{core,cli_formats,cli_host}; }

# check_gpu COMPILER: one of gpu_compilers.py compiles the library's fills and the tour of its calls,
# and no flag changes the samplers' arithmetic.
check_gpu() {
  python3 scripts/lib/compile_with.py "$1" "$folder" --flags='-c -O1' src/gpu_fills/first.cpp &
  python3 scripts/lib/compile_with.py "$1" "$folder" --assemble examples/tour.cpp
  wait $!
  python3 scripts/lib/check_assembly.py "$1" --arithmetic-only
}

# check_refusal TEXT: both CMake and the headers refuse the toolchain, with the text.
check_refusal() {
  [[ $(configure 2>&1) == *"krng needs"*"$1"* ]] || die "CMake did not refuse it"
  [[ $($CXX -E -std=c++17 "${includes[@]}" include/krng/math.hpp 2>&1) == *"error \"krng needs"*"$1"* ]] ||
    die "the headers did not refuse it"
  echo 'ok      CMake and the headers refuse it'
}

# run_toolchain NAME [CHECK]
run_toolchain() {
  local kokkos list packages settings word prefix check argument folder=$work/$1 cmake_arguments=()
  IFS='|' read -r _ kokkos list packages CXX settings < <(toolchains | grep "^$1 ")
  read -r kokkos <<<"$kokkos"
  read -r CXX <<<"$CXX"
  export CXX CMAKE_PREFIX_PATH='' KRNG_KOKKOS=$kokkos RUN=env LDFLAGS=-fuse-ld=bfd
  eval "settings=($settings)"
  for word in "${settings[@]}"; do
    if [[ $word == -* ]]; then cmake_arguments+=("$word"); else export "${word?}"; fi
  done
  for word in $kokkos $packages; do
    CXX='' scripts/setup "$word"
    prefix=$(prefix_of "$word")
    if [[ -d $prefix/conda-meta ]]; then PATH+=:$prefix/bin CMAKE_PREFIX_PATH+=:$prefix; fi
    if [[ -x $prefix/bin/nvcc ]]; then
      export PATH=$prefix/bin:$PATH CUDA_HOME=$prefix/targets/x86_64-linux
    fi
  done
  [[ $list == *refusal* ]] || quietly configure
  for word in ${2:-$list}; do
    IFS=: read -r check argument <<<"$word"
    "check_$check" "$argument"
  done
}
