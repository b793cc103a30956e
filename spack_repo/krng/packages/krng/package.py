"""krng's recipe for Spack 1.0 or later. docs/building.md says how to use it."""

from pathlib import Path

from spack.package import conflicts, depends_on, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage
from spack_repo.builtin.build_systems.rocm import ROCmPackage


class Krng(CMakePackage, CudaPackage, ROCmPackage):  # type: ignore[misc]
    """Random numbers for Kokkos that depend on the seed and the work item alone."""

    # The source is the clone that holds this recipe.
    git = Path(__file__).resolve().parents[4].as_uri()
    version("main", branch="main")

    variant("shared", default=True, description="Build shared libraries")
    variant("simd", default=True, description="Build the kernels for the CPU's vector instructions")
    variant("tools", default=True, description="Build the krng program")
    variant("linalg", default=False, description="Provide Kokkos Kernels for krng::linalg")

    depends_on("cxx", type="build")
    depends_on("cmake@3.21:", type="build")
    depends_on("kokkos@4.5:5")
    depends_on("kokkos-kernels", when="+linalg")
    depends_on("cli11@2", type="build", when="+tools")
    depends_on("iconv", when="+tools")

    # Each backend is a variant, as in Kokkos' recipe. Kokkos may have more than are asked for here.
    for backend in "serial", "openmp", "threads", "sycl":
        variant(backend, default=backend == "serial", description=f"Use Kokkos' {backend} backend")
    for backend in "serial", "openmp", "threads", "sycl", "cuda", "rocm":
        depends_on(f"kokkos+{backend}", when=f"+{backend}")
    for architecture in CudaPackage.cuda_arch_values:
        depends_on(f"kokkos cuda_arch={architecture}", when=f"+cuda cuda_arch={architecture}")
    for target in ROCmPackage.amdgpu_targets:
        depends_on(f"kokkos amdgpu_target={target}", when=f"+rocm amdgpu_target={target}")

    # cmake/supported.cmake has the whole range, and refuses the rest as the build starts.
    conflicts("%gcc@:8.4")
    conflicts("%llvm@:13")
    conflicts("%nvhpc", msg="krng needs GCC or a compiler that is based on Clang")
    conflicts("platform=windows")
    conflicts("^kokkos+openmptarget", msg="krng runs on a device only with CUDA, HIP or SYCL")

    def cmake_args(self) -> "list[str]":
        arguments = [
            self.define_from_variant("BUILD_SHARED_LIBS", "shared"),
            self.define_from_variant("KRNG_ENABLE_SIMD", "simd"),
            self.define_from_variant("KRNG_BUILD_TOOLS", "tools"),
        ]
        for part in "TESTS", "EXAMPLES", "BENCHMARKS", "PYTHON":
            arguments.append(self.define(f"KRNG_BUILD_{part}", False))
        # With the variant cmake_lang, CMake calls the GPU's compiler itself.
        if self.spec.satisfies("^kokkos+rocm~cmake_lang"):
            arguments.append(self.define("CMAKE_CXX_COMPILER", self.spec["hip"].hipcc))
        elif self.spec.satisfies("^kokkos+wrapper"):
            arguments.append(self.define("CMAKE_CXX_COMPILER", self["kokkos"].kokkos_cxx))
        return arguments
