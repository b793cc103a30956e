"""Sphinx's settings. scripts/docs runs Sphinx on the sources that write_sources.py writes."""

import re
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.domains.cpp import CPPDomain

ROOT = Path(__file__).resolve().parents[2]

project = "krng"
release = re.findall(r"  VERSION ([0-9.]+)", (ROOT / "CMakeLists.txt").read_text())[0]
extensions = ["breathe", "myst_parser", "sphinx.ext.autodoc"]

html_theme = "furo"
html_title = f"krng {release}"
html_static_path = ["static"]
html_css_files = ["krng.css"]
html_show_copyright = False
html_show_sourcelink = False
smartquotes = False  # it would turn the -- of an option into a dash
myst_heading_anchors = 6

cpp_id_attributes = ["KOKKOS_FUNCTION"]
breathe_domain_by_extension = {"hpp": "cpp"}
breathe_default_members = ("members", "undoc-members")

default_role = "literal"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
toc_object_entries_show_parents = "hide"

# The type stubs of the compiled module stand in for it, so that nothing has to be compiled.
core = sys.modules["krng._core"] = types.ModuleType("krng._core")
exec("from __future__ import annotations\n" + (ROOT / "python/krng/_core.pyi").read_text(),
     vars(core))
vars(core).update(version=release, laws=list, ufuncs={})
sys.path.insert(0, str(ROOT / "python"))


def names_to_search(domain: Any) -> Iterator[Any]:
    """Gives the search each C++ name once a page, and not each overload and each parameter."""
    seen = set()
    for item in CPPDomain.get_objects(domain):
        name, _, kind, page, *_ = item
        if not kind.endswith("Param") and (name, page) not in seen:
            seen.add((name, page))
            yield item


def setup(app: Any) -> None:
    app.add_domain(type("Cpp", (CPPDomain,), {"get_objects": names_to_search}), override=True)
    # Breathe reads a whole project for each entry, so a project for each header is much quicker.
    xml = Path(app.srcdir).parent / "xml"
    app.config.breathe_projects = {
        str(folder.relative_to(xml)): str(folder) for folder in xml.rglob("*.hpp")}
