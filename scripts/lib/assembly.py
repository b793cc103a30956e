"""Reads kernels' floating-point instructions and resources from PTX and AMD's assembly."""

import re
from collections import Counter
from dataclasses import dataclass

Arithmetic = Counter[str]


@dataclass(frozen=True)
class Resources:
    registers: int
    spilled: int  # bytes with CUDA, vector registers with HIP
    local_bytes: int


_PTX_FUNCTION = re.compile(
    r"^(?:\.\w+ )*\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)[^{;]*\{$(.*?)^\}", re.M | re.S
)
_PTX_OPERATION = re.compile(
    r"\b(?:add|sub|mul|fma|mad|div|rcp|sqrt|rsqrt|sin|cos|tanh|lg2|ex2)(?:\.\w+)*\.f(?:32|64)\b"
)
# nvcc 12 leaves this to ptxas under --use_fast_math. There is nothing to fuse it with.
_PTX_CONSTANT_DIFFERENCE = re.compile(r"mov\.f64\s+(%\w+), 0d\w+;\s+sub\.f64\s+%\w+, \1, 0d\w+;")


def ptx_arithmetic(text: str) -> dict[str, Arithmetic]:
    """Counts each function's rounding instructions.

    The rounding modifier is part of the name: without one, ptxas may still fuse the operation.
    Flushing to zero is not, since subnormal parameters are outside krng's promise.
    """
    text = _PTX_CONSTANT_DIFFERENCE.sub("", text)
    return {
        name: Counter(word.replace(".ftz", "") for word in _PTX_OPERATION.findall(body))
        for name, body in _PTX_FUNCTION.findall(text)
    }


def ptx_loose_operations(text: str) -> list[str]:
    """Returns the operations that need not round once, to nearest."""
    exact = re.compile(r"(add|sub|mul|div|rcp|sqrt)\.rn\.f\d+")
    return [word for word in _PTX_OPERATION.findall(text) if not exact.fullmatch(word)]


def llvm_loose_operations(text: str) -> list[str]:
    """Returns the marks of the operations in LLVM's IR that need not round once, to nearest."""
    marks = r"contract|afn|arcp|reassoc|fast|llvm\.fmuladd|llvm\.amdgcn\.(?:sqrt|rsq|rcp)|!fpmath"
    return re.findall(rf"^ +%\S+ = .*[ @]({marks})\b", text, re.M)


def ptxas_resources(report: str) -> dict[str, Resources]:
    """Reads the kernels from the output of `ptxas -v`."""
    pattern = (
        r"Compiling entry function '(\S+)'.*?(\d+) bytes stack frame, (\d+) bytes spill stores"
        r".*?Used (\d+) registers"
    )
    return {
        name: Resources(int(registers), int(spilled), int(stack))
        for name, stack, spilled, registers in re.findall(pattern, report, re.S)
    }


_AMD_FUNCTION = re.compile(r"^(\w+):\s*; @\1$(.*?)^\.Lfunc_end", re.M | re.S)
_AMD_OPERATION = re.compile(
    r"^\s*v_(pk_)?(add|sub|subrev|mul|fma|fmac|fmaak|fmamk|mad|mac|madak|madmk"
    r"|div_scale|div_fmas|div_fixup|rcp|sqrt|rsq|sin|cos|log|exp)_(f32|f64)",
    re.M,
)
# Encodings of one operation, among which the register allocator chooses.
_AMD_SYNONYMS = {
    **dict.fromkeys(["sub", "subrev"], "add"),
    **dict.fromkeys(["fmac", "fmaak", "fmamk"], "fma"),
    **dict.fromkeys(["mac", "madak", "madmk"], "mad"),
}


def amd_arithmetic(text: str) -> dict[str, Arithmetic]:
    """Counts each function's rounding operations; a packed instruction is two."""
    functions = {}
    for name, body in _AMD_FUNCTION.findall(text):
        counts: Arithmetic = Counter()
        for packed, operation, width in _AMD_OPERATION.findall(body):
            counts[f"{_AMD_SYNONYMS.get(operation, operation)}.{width}"] += 2 if packed else 1
        functions[name] = counts
    return functions


def amd_wide_storers(text: str) -> set[str]:
    """Returns the functions that store 16 bytes a thread to global memory."""
    store = re.compile(r"^\s*(global|flat)_store_(dwordx4|b128)", re.M)
    return {name for name, body in _AMD_FUNCTION.findall(text) if store.search(body)}


def amd_scratch_users(text: str) -> set[str]:
    """Returns the functions that touch scratch memory, or that call one that does."""
    access = re.compile(r"^\s*(scratch|buffer)_(load|store)|src_private_base", re.M)
    bodies = dict(_AMD_FUNCTION.findall(text))
    callees = {name: set(re.findall(r"(\w+)@\w*rel32@lo", body)) for name, body in bodies.items()}
    users = {name for name, body in bodies.items() if access.search(body)}
    while callers := {name for name in bodies.keys() - users if callees[name] & users}:
        users |= callers
    return users


def amd_resources(text: str) -> dict[str, Resources]:
    """Reads the kernels from the metadata at the end of the assembly.

    The compiler sometimes reserves a spill slot and then finds that it needs none. Scratch memory
    that no instruction touches is not counted.
    """
    users = amd_scratch_users(text)
    pattern = (
        r"^    \.name: +(\S+)\n +\.private_segment_fixed_size: (\d+)"
        r".*?\.vgpr_count: +(\d+)\n +\.vgpr_spill_count: (\d+)"
    )
    return {
        name: Resources(int(registers), int(spilled), int(stack) if name in users else 0)
        for name, stack, registers, spilled in re.findall(pattern, text, re.M | re.S)
    }
