"""Command lines that compile Kokkos code for a GPU on a machine with no GPU build of Kokkos.

A host-only Kokkos installs the headers of every backend. The macros below switch one on, with
the headers that backend_flag writes. The result compiles, but no library has the backend's compiled
part. As a program, this prints that flag.
"""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from units import ROOT

DEPS = Path(os.environ.get("KRNG_DEPS_DIR") or ROOT / ".deps")
ROCM = DEPS / "rocm"
# A row of toolchains.sh may choose another Kokkos, and names its compiler in CXX.
KOKKOS_HEADERS = DEPS / os.environ.get("KRNG_KOKKOS", "kokkos5") / "usr/include/kokkos"
CXX = os.environ.get("CXX", "c++").split()
CUDA_HOME = os.environ.get("CUDA_HOME", "/usr/local/cuda")
BUILDS = Path(os.environ.get("KRNG_BUILD_DIR") or ROOT / "build")


def backend_flag() -> str:
    """Extends Kokkos' three lists of backends by the one whose macro is defined."""
    folder = BUILDS / "gpu_backends"
    folder.mkdir(parents=True, exist_ok=True)
    for stage, part in ("Declare", "decl"), ("Fwd", "fwd"), ("Setup", "setup"):
        header = folder / f"KokkosCore_Config_{stage}Backend.hpp"
        text = f"#pragma once\n#include_next <{header.name}>\n"
        for backend in "Cuda" if stage == "Setup" else "CUDA", "HIP", "SYCL":
            text += (f"#ifdef KOKKOS_ENABLE_{backend.upper()}\n"
                     f"#include <{part}/Kokkos_{stage}_{backend}.hpp>\n#endif\n")
        if not header.exists() or header.read_text() != text:
            header.write_text(text)
    return f"-I{folder}"


_BACKENDS = backend_flag()


@dataclass(frozen=True)
class Compiler:
    """A compiler, and the flags that choose how far it goes."""

    command: list[str]
    front_end_only: list[str]
    to_assembly: list[str]


def cuda_tool(name: str) -> str:
    """Returns the path of a program of the CUDA toolkit."""
    return shutil.which(name) or os.path.join(CUDA_HOME, "bin", name)


def _define(*macros: str) -> list[str]:
    return [f"-D{macro}" for macro in macros]


def hip_flags(architecture: str, rocm: Path | None = ROCM) -> list[str]:
    """Returns what any Clang needs to read Kokkos code as HIP.

    The package's host backend is OpenMP, whose library Clang cannot use with HIP. So its pragmas
    are ignored, which is right on one thread.
    """
    return [
        *["-x", "hip", "-std=c++20", f"--offload-arch={architecture}", _BACKENDS],
        *([f"--rocm-path={rocm}/usr", "-isystem", f"{rocm}/usr/include"] if rocm else []),
        *_define("KOKKOS_ENABLE_HIP", "DESUL_ATOMICS_ENABLE_HIP", "KOKKOS_ARCH_AMD_GPU"),
        *_define(f"KOKKOS_ARCH_AMD_{architecture.upper()}", "_OPENMP=201511"),
    ]


def hipcc(architecture: str) -> list[str]:
    """Returns the command of the hipcc that scripts/setup has unpacked."""
    places = ["HIP_PLATFORM=amd", f"ROCM_PATH={ROCM}/usr", f"HIP_CLANG_PATH={ROCM}/llvm/bin"]
    return [
        *["env", *places, f"{ROCM}/usr/bin/hipcc", *hip_flags(architecture)],
        *[f"--rocm-device-lib-path={ROCM}/bitcode", "-Wno-unused-command-line-argument"],
    ]


_CUDA = [
    *[_BACKENDS, "-include", str(ROOT / "unit_tests/support/without_catch_pragmas.hpp")],
    *_define("KOKKOS_ENABLE_CUDA", "KOKKOS_ENABLE_CUDA_LAMBDA", "DESUL_ATOMICS_ENABLE_CUDA"),
    *_define("KOKKOS_ARCH_HOPPER", "KOKKOS_ARCH_HOPPER90"),
]
_CLANG_DEPTHS = ["-fsyntax-only"], ["-S", "--cuda-device-only"]

# The name of a compiler for a GPU ends in that of its backend.
COMPILERS = {
    "host": Compiler(CXX, ["-fsyntax-only"], ["-S"]),
    "clang_cuda": Compiler(
        [*CXX, "-x", "cuda", "-std=c++17", "--cuda-gpu-arch=sm_90", *_CUDA]
        + [f"--cuda-path={CUDA_HOME}", "-Wno-unknown-cuda-version"],
        *_CLANG_DEPTHS,
    ),
    "system_hip": Compiler(
        ["hipcc", *hip_flags("gfx90a", None), "-std=c++17", "-Wno-unused-command-line-argument"],
        *_CLANG_DEPTHS,
    ),
    "cuda": Compiler(
        command=[cuda_tool("nvcc"), "-x", "cu", "-std=c++20", "-arch=sm_90", "--extended-lambda"]
        + ["-Xcompiler", "-fopenmp", "-Werror", "cross-execution-space-call", *_CUDA]
        # Calls from host-device code to host code are mere warnings, and crash at run time.
        + ["-diag-error", "20011,20013,20014,20015"]
        # GCC says nothing of a loop that a constant makes unreachable, but nvcc warns every user.
        + ["-diag-error", "128"],
        front_end_only=["-ptx", "--fdevice-syntax-only"],
        to_assembly=["-ptx"],
    ),
    "hip": Compiler(
        command=[*hipcc("gfx90a"), "--cuda-device-only", "-DKRNG_PERF_ROCRAND"],
        front_end_only=["-fsyntax-only"],
        to_assembly=["-S"],
    ),
}


def portable_flags(flags: list[str]) -> list[str]:
    """Respells a host compiler's include and macro flags so that nvcc takes them too."""
    result = []
    for flag in flags:
        if flag.startswith("-isystem"):
            result += ["-isystem", flag.removeprefix("-isystem")]
        else:
            result.append(flag.replace(",", "\\,") if flag.startswith("-D") else flag)
    return result


if __name__ == "__main__":
    print(_BACKENDS)
