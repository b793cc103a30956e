"""Joins a folder's C++ sources into one translation unit, for tools that only read them.

Parsing Kokkos costs more than most of krng's files do, so clang-tidy and the GPU compilers get it
once a folder; the folders of one file share a unit. Each file goes into a namespace of its own,
after the headers of them all.
"""

import json
import os
import re
import shlex
import subprocess
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
JOBS = int(os.environ.get("KRNG_JOBS") or os.cpu_count() or 1)

# Code that names a namespace, or specialises another's template, must stay at global scope.
_NEEDS_GLOBAL_SCOPE = re.compile(
    r'^(namespace \w|extern "C"|(template <.*>\s+)?(struct|class|void) \w+::|\S.* operator new)',
    re.M,
)


@dataclass(frozen=True)
class Source:
    """A source file, and the include folders and macros that CMake compiles it with."""

    path: Path
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Unit:
    """A file to hand to a tool, which holds or is the given sources."""

    path: Path
    sources: tuple[Source, ...]

    @property
    def flags(self) -> list[str]:
        return list(dict.fromkeys(flag for source in self.sources for flag in source.flags))

    @property
    def name(self) -> str:
        name = os.path.relpath(os.path.commonpath([s.path for s in self.sources]), ROOT)
        return name if len(self.sources) == 1 else f"{name}/ ({len(self.sources)} files)"


def read_sources(build: Path) -> dict[Path, list[Source]]:
    """Returns the project's sources in a build folder's compile_commands.json.

    A file has one Source for each instruction set that it is compiled for.
    """
    sources: dict[Path, list[Source]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"]).resolve()
        if not path.is_relative_to(ROOT) or path.is_relative_to(build.resolve()):
            continue
        words = iter(shlex.split(entry["command"]))
        flags = []
        for word in words:
            if word == "-isystem":
                flags.append(word + next(words))
            elif re.fullmatch(r"-[ID].*|-m[^=]*", word):  # the -m flags with a value are tuning
                flags.append(word)
        sources.setdefault(path, []).append(Source(path, tuple(flags)))
    return sources


def uses_kokkos(source: Source) -> bool:
    return "-DKOKKOS_DEPENDENCE" in source.flags


def _prologue(text: str) -> list[str]:
    """Returns a file's preprocessor directives, up to the end of its includes."""
    before_code = re.split(r"^namespace\b", text, maxsplit=1, flags=re.M)[0]
    directives = re.findall(r"^#(?:.*\\\n)*.*$", before_code, re.M)
    depth = end = 0
    pending = False
    for count, directive in enumerate(directives, start=1):
        depth += directive.startswith("#if") - directive.startswith("#endif")
        pending = pending or directive.startswith("#include")
        if pending and depth == 0:
            end, pending = count, False
    return directives[:end]


def _stands_alone(source: Source) -> bool:
    """Tells whether a file is compiled without Kokkos' annotations, or configures its headers."""
    return "-DKRNG_WITHOUT_KOKKOS" in source.flags or any(
        line.startswith("#define") for line in _prologue(source.path.read_text())
    )


def _write_unit(path: Path, sources: list[Source]) -> Unit:
    lines = [
        line if "\\" in line else f"{line}  // NOLINT"
        for source in sources
        for line in _prologue(source.path.read_text())
    ]
    for number, source in enumerate(sources):
        include = f'#include "{source.path}"  // NOLINT'
        if _NEEDS_GLOBAL_SCOPE.search(source.path.read_text()):
            lines += [f"#define main main_{number}", include, "#undef main"]
        else:
            lines += [f"namespace file_{number} {{", include, "}"]
    path.write_text("\n".join(lines) + "\n")
    return Unit(path, tuple(Source(s.path, (*s.flags, f"-I{s.path.parent}")) for s in sources))


def alone(source: Source) -> Unit:
    return Unit(source.path, (source,))


def join(sources: Iterable[Source], scratch: Path) -> list[Unit]:
    """Returns units that cover the sources, the largest first. Writes them into `scratch`."""
    units = []
    folders: dict[Path, list[Source]] = {}
    seen = set()
    for source in sorted(sources, key=lambda source: source.path):
        is_second_build = source.path in seen
        seen.add(source.path)
        if is_second_build or _stands_alone(source):
            units.append(alone(source))
        else:
            folders.setdefault(source.path.parent, []).append(source)
    groups = [members for members in folders.values() if len(members) > 1]
    groups += [[members[0] for members in folders.values() if len(members) == 1]]
    for number, members in enumerate(filter(None, groups)):
        if len(members) == 1:
            units.append(alone(members[0]))
        else:
            units.append(_write_unit(scratch / f"unit_{number}.cpp", members))
    return sorted(units, key=lambda unit: -len(unit.sources))


def run(command: list[str]) -> "subprocess.CompletedProcess[str]":
    """Runs a command, and collects all it prints in the result's stdout."""
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


def check_all(
    units: list[Unit], command: Callable[[Unit], list[str]], is_compile_error: Callable[[str], bool]
) -> bool:
    """Runs a tool on each unit, and prints a line for each. Returns whether it accepted all.

    A joined unit that does not compile is tried again file by file, since names may have clashed.
    """

    def check(unit: Unit) -> bool:
        start = time.monotonic()
        result = run(command(unit))
        if result.returncode == 0:
            print(f"ok      {unit.name} in {time.monotonic() - start:.0f} s", flush=True)
            return True
        if len(unit.sources) > 1 and is_compile_error(result.stdout):
            reason = next((line for line in result.stdout.splitlines() if "error" in line), "")
            print(f"split   {unit.name}: {reason}", flush=True)
            return all([check(alone(source)) for source in unit.sources])
        print(f"FAILED  {unit.name}\n{result.stdout}", flush=True)
        return False

    with ThreadPoolExecutor(JOBS) as pool:
        return all(list(pool.map(check, units)))
