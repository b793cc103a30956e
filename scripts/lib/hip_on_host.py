"""Rewrites the optimised LLVM IR of HIP's device side so that it compiles for x86-64.

Nothing that computes is changed. Each AMD intrinsic becomes a call of a function of the model, in
unit_tests/integration/portability/hip_model. Address spaces can stay, since x86 ignores them.
"""

import re

_FUNCTION = re.compile(r"^define [^\n]*?@([\w.$]+)\(.*?^\}\n", re.M | re.S)
_REFERENCE = re.compile(r"@([\w.$]+)")
# krng's abort, Kokkos' and HIP's.
_ABORT = re.compile(r"_ZN4krng6detail3hip6Target5abort|_ZN6Kokkos4Impl9hip_abort|__assert_fail")

_REWRITES = [
    (r"^target (datalayout|triple) = .*\n", ""),
    (r"^@llvm\.compiler\.used = .*\n", ""),
    (r"\bamdgpu_kernel ", ""),
    (r"\bbyref\([^()]*\) ", ""),
    (r' "target-cpu"="\w+" "target-features"="[^"]*"', ' "target-features"="+fma"'),
    (r"\bexternally_initialized constant\b", "global"),
    (r"\b(protected|hidden) ", ""),
    (r"@_ZN6Kokkos2shE\b", "@amdgcn_shared_memory"),
    # The register barriers.
    (r'\b(float|double) asm "", "=[vs],0"', r'\1 asm "", "=x,0"'),
    (r'\b(i32|i64) asm "", "=[vs],0"', r'\1 asm "", "=r,0"'),
]


def _reachable(functions: dict[str, str], roots: list[str]) -> set[str]:
    found, pending = set(roots), list(roots)
    while pending:
        callees = (set(_REFERENCE.findall(functions[pending.pop()])) & functions.keys()) - found
        found |= callees
        pending += callees
    return found


def for_x86(ir: str) -> str:
    """Returns the module with every kernel but Kokkos' reductions, which the model cannot run."""
    functions = {match[1]: match[0] for match in _FUNCTION.finditer(ir)}
    heads = {name: text.partition("\n")[0] for name, text in functions.items()}
    for name in filter(_ABORT.match, functions):
        functions[name] = heads[name] + "\n  call void @amdgcn_abort()\n  unreachable\n}\n"
    kernels = [name for name, head in heads.items() if " amdgpu_kernel " in head]
    kept = _reachable(functions, [name for name in kernels if "ParallelReduce" not in name])
    ir = _FUNCTION.sub(lambda match: functions[match[1]] if match[1] in kept else "", ir)

    # Only an intrinsic may have an argument that must be a constant.
    ir = re.sub(r"(?m)^declare .*@llvm\.amdgcn\..*", lambda m: m[0].replace(" immarg", ""), ir)
    ir = re.sub(r"@llvm\.(amdgcn\.[\w.]+)", lambda match: "@" + match[1].replace(".", "_"), ir)
    for pattern, replacement in _REWRITES:
        ir = re.sub(pattern, replacement, ir, flags=re.M)
    return ir + "declare void @amdgcn_abort()\n"
