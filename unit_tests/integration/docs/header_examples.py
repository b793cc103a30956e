"""Writes a program that runs the examples in some headers' comments, so that none can go stale.

Usage: header_examples.py OUTPUT HEADER...

An example is a block between "/// ```cpp" and "/// ```". It becomes the body of a function, which
runs with Kokkos (and MPI, if a header needs it) started and with assert switched on.
"""

import re
import sys
from pathlib import Path

EXAMPLE = re.compile(r"^ */// ```cpp\n(.*?)^ */// ```$", re.M | re.S)

PROLOGUE = """#include <krng/krng.hpp>
{includes}
#include <algorithm>
#include <cstdio>
#include <random>
#include <string>
#include <vector>
#undef NDEBUG
#include <cassert>
"""

MAIN = """
int main() {{
#ifdef KRNG_MPI_HPP
  MPI_Init(nullptr, nullptr);
#endif
  {{
    const Kokkos::ScopeGuard kokkos;
    for (const auto example : {{{examples}}}) {{
      krng::seed(0);
      example();
    }}
  }}
#ifdef KRNG_MPI_HPP
  MPI_Finalize();
#endif
}}
"""


def bodies(header):
    text = header.read_text()
    for block in EXAMPLE.finditer(text):
        line = text.count("\n", 0, block.start(1)) + 1
        yield f'#line {line} "{header}"\n' + re.sub(r"(?m)^ */// ?", "", block[1])


def main():
    headers = [Path(name).resolve() for name in sys.argv[2:]]
    examples = [body for header in headers for body in bodies(header)]
    if not examples:
        sys.exit("these headers have no example")
    Path(sys.argv[1]).write_text(
        PROLOGUE.format(includes="\n".join(f'#include "{header}"' for header in headers))
        + "".join(f"void example_{i}() {{\n{body}}}\n" for i, body in enumerate(examples))
        + MAIN.format(examples=", ".join(f"example_{i}" for i in range(len(examples)))))


if __name__ == "__main__":
    main()
