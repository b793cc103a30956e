"""Checks the GPU code of every sampler. Called by scripts/portability.

Contraction and fast-math flags must not add, remove or replace a floating-point instruction, and
no kernel may spill. With CUDA, a Kokkos kernel with one draw must fit a budget of registers.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import assembly
from assembly import Arithmetic, Resources
from gpu_compilers import COMPILERS, KOKKOS_HEADERS, cuda_tool
from units import JOBS, ROOT, run

FOLDER = ROOT / "unit_tests/integration/portability"
ONE_DRAW_REGISTERS = 32  # so that two blocks of 1024 threads fit a multiprocessor

NVCC_FLAGS = {"strict": "--fmad=false", "contraction": "--fmad=true", "fast": "--use_fast_math"}
CLANG_FLAGS = {
    "strict": "-ffp-contract=off",
    "contraction": "-ffp-contract=fast",
    "fast": "-ffast-math",
}


def output_of(command: list[str]) -> str:
    result = run(command)
    if result.returncode != 0:
        sys.exit(f"{' '.join(command)}\n{result.stdout}")
    return result.stdout


def readable(name: str) -> str:
    text = output_of(["c++filt", "--no-params", name]).strip()
    return text.replace("krng::", "")


def assemble(backend: str, source: str, flags: str, output: Path) -> Path:
    compiler = COMPILERS[backend]
    includes = [f"-I{ROOT / 'include'}", f"-I{ROOT / 'tools'}", "-isystem", str(KOKKOS_HEADERS)]
    options = [*compiler.to_assembly, "-O3", "-DNDEBUG", *flags.split(), *includes]
    output_of([*compiler.command, *options, str(FOLDER / source), "-o", str(output)])
    return output


def arithmetic_of(backend: str, path: Path) -> dict[str, Arithmetic]:
    read = assembly.ptx_arithmetic if backend.endswith("cuda") else assembly.amd_arithmetic
    return read(path.read_text())


def resources_of(backend: str, path: Path) -> dict[str, Resources]:
    if backend.endswith("hip"):
        return assembly.amd_resources(path.read_text())
    ptxas = [cuda_tool("ptxas"), "-v", "-arch=sm_90", str(path), "-o", f"{path}.cubin"]
    return assembly.ptxas_resources(output_of(ptxas))


def changes(strict: dict[str, Arithmetic], loose: dict[str, Arithmetic]) -> dict[str, str]:
    """Describes how each function whose arithmetic differs does so."""
    result = {}
    for name in strict.keys() | loose.keys():
        before, after = strict.get(name, Arithmetic()), loose.get(name, Arithmetic())
        if before != after:
            result[name] = f"loses {dict(before - after)}, gains {dict(after - before)}"
    return result


def judge(what: str, objections: dict[str, str], planted: list[str]) -> bool:
    """Passes if the objections are to the naive kernels alone, and to each of `planted`."""
    faults = [
        f"{readable(name)}: {text}"
        for name, text in objections.items()
        if not name.startswith("naive_")
    ]
    faults += [f"the check missed {name}" for name in planted if name not in objections]
    print(f"{'FAILED' if faults else 'ok':8}{what}")
    for fault in sorted(faults):
        print(f"          {fault}")
    return not faults


def check_samplers(backend: str, scratch: Path, arithmetic_only: bool) -> bool:
    flags = NVCC_FLAGS if backend == "cuda" else CLANG_FLAGS

    def build(mode: str) -> Path:
        return assemble(backend, "sampler_kernels.cu", flags[mode], scratch / f"{mode}.s")

    with ThreadPoolExecutor(JOBS) as pool:
        files = dict(zip(flags, pool.map(build, flags)))
    strict = arithmetic_of(backend, files["strict"])
    kernels = resources_of(backend, files["contraction"])
    samplers = [name for name in kernels if "sampler" in name]
    if not samplers or not set(samplers) <= strict.keys():
        sys.exit("cannot find the samplers in the assembly")

    passed = True
    for mode, planted in [
        ("contraction", ["naive_contraction"]),
        ("fast", ["naive_contraction", "naive_division"]),
    ]:
        what = f"{len(samplers)} samplers keep their arithmetic under {flags[mode]}"
        passed &= judge(what, changes(strict, arithmetic_of(backend, files[mode])), planted)
    if arithmetic_only:
        return passed
    spills = {name: str(used) for name, used in kernels.items() if used.spilled}
    most = max(kernels[name].registers for name in samplers)
    return judge(f"none spills; the most registers: {most}", spills, ["naive_spill"]) and passed


def check_one_draw(scratch: Path) -> bool:
    path = assemble("cuda", "one_draw_kernels.cpp", "--fmad=true", scratch / "draw.ptx")
    kernels = {n: used for n, used in resources_of("cuda", path).items() if "one_draw" in n}
    if not kernels:
        sys.exit("cannot find the kernels with one draw in the assembly")
    excess = {
        name: str(used)
        for name, used in kernels.items()
        if used.registers > ONE_DRAW_REGISTERS or used.local_bytes
    }
    counts = [used.registers for used in kernels.values()]
    what = f"{len(kernels)} kernels with one draw use {min(counts)} to {max(counts)} registers"
    return judge(f"{what} (limit {ONE_DRAW_REGISTERS}) and no local memory", excess, [])


def check_strict(backend: str, scratch: Path) -> bool:
    """Reads PTX or LLVM's IR, which mark each operation that may be fused or approximate."""
    is_hip = backend.endswith("hip")
    settings = ["-DCOMPILER=Clang"]
    if backend == "cuda":
        settings = ["-DCOMPILER=GNU", "-DDEVICE=nvcc"]
    strict = output_of(["cmake", *settings, "-P", str(ROOT / "scripts/lib/strict_flags.cmake")])
    if backend == "cuda":  # as nvcc_wrapper would
        strict = strict.replace("-ffp-contract", "-Xcompiler=-ffp-contract")

    def loose(flags: str) -> list[str]:
        flags += " -emit-llvm" if is_hip else ""
        text = assemble(backend, "strict_kernels.cu", flags, scratch / "strict.s").read_text()
        read = assembly.llvm_loose_operations if is_hip else assembly.ptx_loose_operations
        return read(text)

    usual = loose("")
    objections = loose(strict)
    if backend == "cuda":  # which no macro lets krng::strict refuse
        objections += loose(f"--use_fast_math {strict}")
    found = {"plain_formula": ", ".join(objections)} if objections else {}
    if usual:
        found["naive_flags"] = ""
    what = f"plain arithmetic is exact with krng::strict, which mends {len(usual)} operations"
    return judge(what, found, ["naive_flags"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend", choices=COMPILERS)
    parser.add_argument("--keep", type=Path, help="a folder to leave the assembly in")
    parser.add_argument("--arithmetic-only", action="store_true", help="ignore the registers")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = arguments.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        passed = check_samplers(arguments.backend, scratch, arguments.arithmetic_only)
        # ROCm 5 expands a square root before the IR, where the check takes it for an approximation.
        if arguments.backend != "system_hip":
            passed &= check_strict(arguments.backend, scratch)
        if arguments.backend == "cuda" and not arguments.arithmetic_only:
            passed &= check_one_draw(scratch)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
