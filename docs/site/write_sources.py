"""Writes the site's sources for Sphinx: the Markdown pages, and a page for each public header.

Usage: write_sources.py BUILD

It reads BUILD/doxygen, and writes BUILD/source and BUILD/xml. Every page has the path that its
file has in the repository, so Sphinx's warnings are easy to trace.
"""

import os
import re
import shutil
import sys
from pathlib import Path

from public_xml import Library

SITE = Path(__file__).resolve().parent
ROOT = SITE.parents[1]

# The first alternative passes over code, in which "](" starts no link.
LINK = re.compile(r"(?s:```.*?```)|`[^`]*`|(?<=\]\()(?P<path>[^)#:\s]+)(?=[)#])")
LANGUAGES = {".cpp": "cpp", ".hpp": "cpp", ".py": "python", ".cmake": "cmake", "": "text"}
# The titles that cannot be made from a header's name.
TITLES = {
    "krng": "The main header", "mpi": "MPI", "compat": "The drop-in", "linalg": "Linear algebra",
    "simd": "SIMD paths", "kokkos_names": "Kokkos' names", "normal_half": "Normal, 16-bit",
    "normal_complex": "Normal, complex", "uniform_half": "Uniform, 16-bit",
    "uniform_complex": "Uniform, complex", "fill_points": "fill, with points", "draws": "draws",
    "log_weights": "log_weights", "per_element": "per_element",
}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def heading(title: str, underline: str = "=") -> str:
    return f"{title}\n{underline * len(title)}\n\n"


def title_of(stem: str, names: list[str]) -> str:
    """Returns the public name that a header is named after, or else its own name in words."""
    same = (name for name in names if name.lower().replace("_", "") == stem.replace("_", ""))
    title = next(same, stem.replace("_", " ").capitalize())
    return TITLES.get(stem, title)


def write_reference(build: Path) -> None:
    library = Library(build / "doxygen")
    include = build / "source/include"
    for header in library.headers:
        groups = library.write(header, build / "xml" / header)
        show = f".. doxygen{{}}:: {{}}\n   :project: {header}\n   :content-only:\n\n"
        names = [re.sub(r"^krng(::\w+)*::|(?<=<) | (?=>)", "", name) for name in groups]
        text = heading(title_of(Path(header).stem, names))
        text += f".. code-block:: cpp\n\n   #include <{header}>\n\n" + show.format("page", "file")
        for name, group in zip(names, groups.values()):
            text += (heading(name, "-") if len(groups) > 1 else "") + show.format("group", group)
        write((include / header).with_suffix(".rst"), text)

    # A folder's list of pages follows the page of the header that includes them all, if it has one.
    for folder in [path for path in (include / "krng").iterdir() if any(path.glob("*.rst"))]:
        page = folder.with_suffix(".rst")
        title = "" if page.exists() else heading(title_of(folder.name, []))
        write(page, f"{title}.. toctree::\n   :glob:\n   :titlesonly:\n\n   {folder.name}/*\n")


def place_on_site(path: Path, source: Path) -> Path:
    """Returns what stands for a file of the repository on the site, and makes it if need be."""
    original, page = ROOT / path, source / f"{path}.rst"
    if path == Path("README.md"):
        return source / "index.md"
    if path.suffix == ".hpp" and (source / path).with_suffix(".rst").exists():
        return (source / path).with_suffix(".rst")
    if path.suffix == ".md" or not original.exists():  # Sphinx reports a dead link
        return source / path
    if original.is_file() and path.suffix not in LANGUAGES:  # an image or a download
        page.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(original, source / path))
    if not page.exists():
        write(page, ":orphan:\n:nosearch:\n\n" + heading(str(path)))
        if original.is_dir():
            write(page, "".join(f"- ``{name}``\n" for name in sorted(os.listdir(original))))
        else:
            write(page, f".. literalinclude:: {os.path.relpath(original, page.parent)}\n"
                        f"   :language: {LANGUAGES[path.suffix]}\n")
    return page


def copy_page(page: Path, source: Path) -> None:
    copy = place_on_site(page.relative_to(ROOT), source)

    def redirect(link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        path = Path(os.path.relpath(page.parent / link["path"], ROOT))
        return os.path.relpath(place_on_site(path, source), copy.parent)

    write(copy, LINK.sub(redirect, page.read_text(encoding="utf-8")))


def main() -> None:
    build = Path(sys.argv[1])
    source = build / "source"
    write_reference(build)
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")):
        copy_page(page, source)
    write(source / "index.md", f"\n```{{eval-rst}}\n{(SITE / 'contents.rst').read_text()}```\n")
    shutil.copy(SITE / "python_reference.rst", source)


if __name__ == "__main__":
    main()
