"""Compiles the sources of a host build with another compiler. Called by scripts/portability."""

import argparse
import sys
import tempfile
from pathlib import Path

import units
from gpu_compilers import COMPILERS, portable_flags


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", choices=COMPILERS)
    parser.add_argument("build", type=Path, help="a configured build folder")
    parser.add_argument("files", type=Path, nargs="*",
                        help="files or folders; default: all that use Kokkos")
    parser.add_argument("--assemble", action="store_true", help="go on past the front end")
    parser.add_argument("--flags", help="in place of those that say how far to go")
    arguments = parser.parse_intermixed_args()

    compiler = COMPILERS[arguments.compiler]
    depth = compiler.to_assembly if arguments.assemble else compiler.front_end_only
    if arguments.flags:
        depth = arguments.flags.split()
    known = units.read_sources(arguments.build)
    if arguments.files:
        sources = []
        for file in arguments.files:
            inside = [path for path in known if path.is_relative_to(file.resolve())]
            if not inside:
                parser.error(f"{arguments.build} does not compile {file}")
            sources += [source for path in inside for source in known[path]]
    else:
        sources = [source for each in known.values() for source in each
                   if units.uses_kokkos(source)]
        if not sources:
            parser.error(f"{arguments.build} compiles nothing that uses Kokkos")

    with tempfile.TemporaryDirectory() as scratch:

        def command(unit: units.Unit) -> list[str]:
            output = f"{scratch}/{abs(hash(unit))}.out"
            flags = portable_flags(unit.flags)
            return [*compiler.command, *depth, *flags, str(unit.path), "-o", output]

        passed = units.check_all(units.join(sources, Path(scratch)), command, lambda _: True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
