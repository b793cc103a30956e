"""Checks the kernels that Kokkos launches for krng on an AMD GPU. Called by scripts/portability.

The catalog is compiled for HIP once, as far as optimised LLVM IR. From there it goes on to AMD's
assembly, whose resources are checked, and to x86-64, where it is run on a model of the GPU.

The assembly is made with the launch bounds that Kokkos gives each kernel. Only the kernel that
holds all the quantiles is given a bound, of 256 threads. The check requires the following:

- No kernel spills a vector register or uses scratch memory, which is the GPU's slow stack. Two
  harmless cases are allowed. A kernel may keep scalar registers in the lanes of a vector register,
  which touches no memory. And for a few kernels on gfx942 and gfx1100, the compiler reserves up to
  48 bytes of scratch memory that no instruction reads or writes.
- A contiguous fill of 32- or 64-bit values stores 16 bytes at once.
- On gfx90a, a kernel that draws one double normal takes at most 84 vector registers, so that six
  wavefronts fit a SIMD unit.
"""

import argparse
import re
import shlex
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import assembly
import hip_on_host
from check_assembly import FOLDER, judge, output_of
from gpu_compilers import DEPS, KOKKOS_HEADERS, ROCM, hipcc
from units import JOBS, ROOT, run

CLANG = f"{ROCM}/llvm/bin/clang"
CODE_GENERATION_ONLY = ["-Xclang", "-disable-llvm-passes", "-Wno-override-module"]
CATALOG = ROOT / "tools/catalog"
MODEL = FOLDER / "hip_model"

ONE_NORMAL_REGISTERS = 84  # on gfx90a, so that six wavefronts fit a SIMD unit
# In mangled names: a contiguous fill of float, double, or integers of 32 or 64 bits.
WIDE_FILL = re.compile(r"ContiguousFillI[fdijlm]")


class Variant:
    """The catalog, compiled for one architecture with some flags, in a scratch folder."""

    def __init__(self, architecture: str, flags: list[str], build: Path, scratch: Path) -> None:
        self.architecture, self.build, self.scratch = architecture, build, scratch
        self.name = " ".join([architecture, *flags])
        folders = [ROOT / "include", ROOT / "tools", build / "tools/catalog"]
        self.hipcc = [*hipcc(architecture), *flags, *(f"-I{folder}" for folder in folders)]
        self.hipcc += ["-isystem", str(KOKKOS_HEADERS), "-fuse-cuid=none", "-DNDEBUG"]
        self.hipcc += ["-DKRNG_CATALOG_DEFAULT_SPACE_ONLY", "-DKRNG_CATALOG_HAS_LINALG=0"]
        self.sections = sorted(set(CATALOG.glob("list/*.cpp")) - {CATALOG / "list/linalg.cpp"})

    def compile(self, sources: list[Path], flags: list[str], output: Path) -> Path:
        unit = output.with_suffix(".cpp")
        unit.write_text("".join(f'#include "{source}"\n' for source in sources))
        output_of([*self.hipcc, *flags, str(unit), "-o", str(output)])
        return output

    def device_ir(self) -> Path:
        sources = [*self.sections, FOLDER / "one_draw_kernels.cpp", FOLDER / "naive_kernels.cu"]
        flags = ["--cuda-device-only", "-S", "-emit-llvm"]
        return self.compile(sources, flags, self.scratch / "device.ll")

    def host_program(self) -> Path:
        """Builds the host's side, which is not optimised, and links it with the model."""
        sources = [*self.sections, CATALOG / "catalog.cpp", CATALOG / "entry.cpp"]
        sources += [MODEL / "kokkos_library.cpp", MODEL / "main.cpp"]
        host = self.compile(sources, ["--cuda-host-only", "-O0", "-c"], self.scratch / "host.o")
        toolchain = re.findall(r'FLAGS_INIT "(.*)"', (DEPS / "kokkos5.cmake").read_text())
        program = self.scratch / "digests"
        output_of([
            *["g++", "-std=c++17", "-O2", "-D__HIP_PLATFORM_AMD__", f"-isystem{ROCM}/usr/include"],
            *map(str, [MODEL / "instructions.cpp", MODEL / "runtime.cpp", host]),
            str(self.build / "src/libkrng.a"),
            *map(str, DEPS.glob("kokkos5/usr/lib/*/*core.so")),
            *[*shlex.split(toolchain[0]), "-fopenmp", "-rdynamic", "-o", str(program)],
        ])
        return program

    def device_library(self, ir: str, name: str) -> Path:
        path = self.scratch / name
        path.with_suffix(".ll").write_text(hip_on_host.for_x86(ir))
        flags = [*CODE_GENERATION_ONLY, "-O1", "-fPIC", "-c"]
        output_of([CLANG, *flags, f"{path}.ll", "-o", f"{path}.o"])
        output_of(["g++", "-shared", "-Wl,-Bsymbolic", f"{path}.o", "-o", f"{path}.so"])
        return path.with_suffix(".so")

    def check_assembly(self, ir: Path) -> bool:
        target = ["--target=amdgcn-amd-amdhsa", f"-mcpu={self.architecture}", "-nogpulib", "-O3"]
        text = output_of([CLANG, *CODE_GENERATION_ONLY, *target, "-S", str(ir), "-o", "-"])
        kernels = assembly.amd_resources(text)
        ours = {n: used for n, used in kernels.items() if re.search("krng|one_draw|^naive_", n)}
        normals = {n: used.registers for n, used in ours.items() if re.search("6NormalEd", n)}
        fills = set(filter(WIDE_FILL.search, ours))
        if not (normals and fills):
            sys.exit("cannot find the fills and the kernels with one normal in the assembly")

        in_memory = {n: str(used) for n, used in ours.items() if used.spilled or used.local_bytes}
        what = f"{self.name}: none of {len(ours)} kernels spills or uses scratch memory"
        passed = judge(what, in_memory, ["naive_spill", "naive_array"])
        narrow = (fills | {"naive_contraction"}) - assembly.amd_wide_storers(text)
        what = f"{self.name}: {len(fills)} contiguous fills store 16 bytes at once"
        passed &= judge(what, dict.fromkeys(narrow, "does not"), ["naive_contraction"])
        if self.architecture == "gfx90a":
            what = f"{self.name}: one double normal takes up to {max(normals.values())} registers"
            normals["naive_spill"] = ours["naive_spill"].registers
            excess = {n: str(count) for n, count in normals.items() if count > ONE_NORMAL_REGISTERS}
            passed &= judge(f"{what} (limit {ONE_NORMAL_REGISTERS})", excess, ["naive_spill"])
        return passed

    def check_digests(self, ir: str, program: Path) -> bool:
        def expect(what: str, library: Path, errors: list[str], status: int, words: str) -> bool:
            result = run([str(program), str(CATALOG / "digests.txt"), str(library), *errors])
            passed = result.returncode == status and words in result.stdout
            report = result.stdout.splitlines()[-1] if passed else f"\n{result.stdout}"
            print(f"{'ok' if passed else 'FAILED':8}{self.name}, {what}: {report}", flush=True)
            return passed

        library = self.device_library(ir, "x86")
        results = [
            expect(f"errors {direction}", library, [direction, "0"], 0, " 0 not")
            for direction in ["down", "up", "mixed"]
        ]
        # The check must be able to fail.
        worse = expect("a worse model", library, ["down", "14"], 1, "differs: normal<double>")
        unknown = self.device_library(UNKNOWN_INTRINSIC, "unknown")
        lacking = expect("an intrinsic that it lacks", unknown, ["up", "0"], 2, "amdgcn_s_sleep")
        return all([*results, worse, lacking])


UNKNOWN_INTRINSIC = """
declare void @llvm.amdgcn.s.sleep(i32 immarg)
define amdgpu_kernel void @kernel() {
  call void @llvm.amdgcn.s.sleep(i32 1)
  ret void
}
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with krng for Debian's Kokkos 5")
    parser.add_argument("--keep", type=Path, help="a folder to leave the IR and the programs in")
    parser.add_argument("architecture", help="such as gfx90a")
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="for hipcc")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor(JOBS) as pool:
        scratch = arguments.keep or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        variant = Variant(arguments.architecture, arguments.flags, arguments.build, scratch)
        program = pool.submit(variant.host_program)
        ir = variant.device_ir()
        resources = pool.submit(variant.check_assembly, ir)
        passed = variant.check_digests(ir.read_text(), program.result())
        return 0 if resources.result() and passed else 1


if __name__ == "__main__":
    sys.exit(main())
