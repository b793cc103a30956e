#!/usr/bin/env python3
"""Write include/krng/engines/detail/jump_tables.hpp, the polynomials by which engines skip ahead.

They are computed from the recurrences alone. With --check, nothing is written and the exit status
says whether the header is what this program gives.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "include/krng/engines/detail/jump_tables.hpp"


def xorwow_step(x: list[int]) -> list[int]:
    t = x[0] ^ (x[0] >> 2)
    return x[1:] + [(x[4] ^ (x[4] << 4) ^ t ^ (t << 1)) % 2**32]


def xoshiro_step(s: list[int]) -> list[int]:
    a, b, c, d = s
    return [a ^ b ^ d, a ^ b ^ c, (a ^ c ^ (b << 17)) % 2**64,
            ((b ^ d) << 45 | (b ^ d) >> 19) % 2**64]


def characteristic(step: Callable[[list[int]], list[int]], words: int, width: int) -> int:
    """The polynomial over GF(2) of the first linear relation among successive states."""
    state = [1] + [0] * (words - 1)
    basis: dict[int, tuple[int, int]] = {}
    while True:
        vector = sum(word << (width * i) for i, word in enumerate(state))
        relation = 1 << len(basis)
        while vector.bit_length() in basis:
            other, other_relation = basis[vector.bit_length()]
            vector ^= other
            relation ^= other_relation
        if vector == 0:
            assert len(basis) == words * width, "the recurrence does not have full period"
            return relation
        basis[vector.bit_length()] = (vector, relation)
        state = step(state)


def binary_jumps(modulus: int, count: int) -> list[int]:
    """x^(2^k) modulo a polynomial over GF(2), for k below count."""
    jumps = [2]
    while len(jumps) < count:
        square = int("0".join(f"{jumps[-1]:b}"), 2)
        while square.bit_length() >= modulus.bit_length():
            square ^= modulus << (square.bit_length() - modulus.bit_length())
        jumps.append(square)
    return jumps


def modular_jump(cube: list[int], modulus: int, k: int) -> list[int]:
    """x^(2^k), where x^3 = cube[0] + cube[1] x + cube[2] x^2 and the integers are modular."""
    jump = [0, 1, 0]
    for _ in range(k):
        square = [sum(jump[i] * jump[n - i] for i in range(3) if 0 <= n - i < 3) for n in range(5)]
        for n in (4, 3):
            for i in range(3):
                square[n - 3 + i] += square[n] * cube[i]
        jump = [c % modulus for c in square[:3]]
    return jump


def words_of(polynomial: int, words: int, width: int) -> str:
    parts = (polynomial >> (width * i) & (2**width - 1) for i in range(words))
    return ", ".join(f"0x{part:0{width // 4}X}" for part in parts)


def constant(comment: str, name: str, width: int, words: str) -> str:
    kind = f"Kokkos::Array<std::uint{width}_t, {words.count(',') + 1}>"
    return f"/// {comment}\nKOKKOS_INLINE_FUNCTION {kind} {name}() {{\n  return {{{words}}};\n}}\n"


def header() -> str:
    xorwow = characteristic(xorwow_step, 5, 32)
    xoshiro = characteristic(xoshiro_step, 4, 64)
    xoshiro_jumps = binary_jumps(xoshiro, 193)
    rows = "".join(f"      {{{words_of(jump, 5, 32)}}},\n"
                   for jump in binary_jumps(xorwow, 67 + 64)[67:])
    first = modular_jump([-810728, 1403580, 0], 2**32 - 209, 76)
    second = modular_jump([-1370589, 0, 527612], 2**32 - 22853, 76)
    return "\n".join([
        "// Polynomials for skipping ahead, lowest term first. A power of x is taken modulo the\n"
        "// characteristic polynomial of its recurrence.\n"
        "// Written by scripts/make_jumps.py; do not edit.\n"
        "#ifndef KRNG_ENGINES_DETAIL_JUMP_TABLES_HPP\n"
        "#define KRNG_ENGINES_DETAIL_JUMP_TABLES_HPP\n",
        "#include <cstdint>\n#include <krng/base/detail/basics.hpp>\n",
        "namespace krng::detail {\n",
        constant("x^256.", "xoshiro_reduction", 64, words_of(xoshiro, 4, 64)),
        constant("x^(2^128).", "xoshiro_jump", 64, words_of(xoshiro_jumps[128], 4, 64)),
        constant("x^(2^192).", "xoshiro_long_jump", 64, words_of(xoshiro_jumps[192], 4, 64)),
        constant("x^(2^76), for the first component.", "mrg32k3a_first_jump", 32,
                 ", ".join(map(str, first))),
        constant("x^(2^76), for the second component.", "mrg32k3a_second_jump", 32,
                 ", ".join(map(str, second))),
        constant("x^160.", "xorwow_reduction", 32, words_of(xorwow, 5, 32)),
        "/// x^(2^(67 + k)), for k below 64.\n"
        "KOKKOS_INLINE_FUNCTION Kokkos::Array<std::uint32_t, 5> xorwow_jump(int k) {\n"
        f"  static constexpr std::uint32_t table[64][5] = {{\n{rows}  }};\n"
        "  return {table[k][0], table[k][1], table[k][2], table[k][3], table[k][4]};\n}\n",
        "}  // namespace krng::detail\n",
        "#endif\n",
    ])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    if not parser.parse_args().check:
        HEADER.write_text(header())
    elif HEADER.read_text() != header():
        sys.exit(f"{HEADER} is not what scripts/make_jumps.py writes")


if __name__ == "__main__":
    main()
