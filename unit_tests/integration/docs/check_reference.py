"""Every public name has a comment and is in docs/api.md, and each class and function has an entry.

Usage: check_reference.py XML

scripts/docs runs it on the XML of the public headers, which docs/site/public_xml.py describes. An
entry is a comment with Requirements, Cost, Failure and an example. One entry serves all overloads
of a name, and also the other names of its header that it mentions in backticks or in its example.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[3]

PARTS = {
    "Requirements": ".//simplesect[title='Requirements']",
    "Cost": ".//simplesect[title='Cost']",
    "Failure": ".//simplesect[title='Failure']",
    "an example": ".//programlisting",
}


def comment_of(declaration):
    comment = ElementTree.Element("comment")
    comment.extend(declaration.findall("briefdescription/*"))
    comment.extend(declaration.findall("detaileddescription/*"))
    return comment


def lacking(comment):
    return [part for part, path in PARTS.items() if comment.find(path) is None]


def mentioned(comment):
    code = [*comment.iter("computeroutput"), *comment.iter("programlisting")]
    return set(re.findall(r"\w+", " ".join(text for part in code for text in part.itertext())))


def needs_entry(declaration):
    is_template = declaration.find("templateparamlist") is not None
    return is_template or declaration.get("kind") in ("class", "struct", "function")


def read_header(folder):
    """Returns a header's own comment, and its declarations with their names."""
    def load(name):
        return ElementTree.parse(folder / f"{name}.xml").find("compounddef")

    declarations = []
    for group in (load(file.stem) for file in sorted(folder.glob("name*.xml"))):
        classes = [load(inner.get("refid")) for inner in group.iter("innerclass")]
        name = group.findtext("title").split("<")[0]
        declarations += [(name, each) for each in (*classes, *group.iter("memberdef"))]
    return comment_of(load("file")), declarations


def problems(headers, index):
    places, comments, full_names = defaultdict(list), defaultdict(list), set()
    for header, (about, declarations) in headers.items():
        if len(about) == 0:
            yield f"include/{header}: the header has no @file comment"
        everything = [about, *(comment_of(each) for _, each in declarations)]
        entries = [comment for comment in everything if not lacking(comment)]
        for name, declaration in declarations:
            places[name].append(header)
            comments[name].append(comment_of(declaration))
            comments[name] += [each for each in entries if name.split("::")[-1] in mentioned(each)]
            if needs_entry(declaration):
                full_names.add(name)

    for name, its_headers in places.items():
        where = f"include/{its_headers[0]}: {name}"
        missing = min(map(lacking, comments[name]), key=len)
        if not any(len(comment) for comment in comments[name]):
            yield f"{where} has no comment"
        elif name in full_names and missing:
            yield f"{where} lacks {', '.join(missing)}"
        rows = [row for row in index.splitlines() if any(f"/{h})" in row for h in its_headers)]
        if not re.search(rf"`(\w+::)*{name.split('::')[-1]}\b", "\n".join(rows)):
            yield f"{where} is not in docs/api.md, on a line that links to its header"


def check_the_check():
    def function(comment):
        return ElementTree.fromstring(
            f"<memberdef kind='function'><detaileddescription>{comment}</detaileddescription>"
            "</memberdef>")

    no_example = "".join(f"<simplesect><title>{title}</title></simplesect>"
                         for title in ("Requirements", "Cost", "Failure"))
    full = function(no_example + "<programlisting>shares()</programlisting>")
    declarations = [("full", full), ("full", function("")), ("shares", function("")),
                    ("bare", function("")), ("short", function(no_example)), ("unlisted", full)]
    found = problems({"a.hpp": (comment_of(function("")), declarations)},
                     "[`full`](../a.hpp), `shares`, `bare`, `short`\n[`unlisted`](../b.hpp)")
    assert [problem.split(": ")[1] for problem in found] == [
        "the header has no @file comment", "bare has no comment", "short lacks an example",
        "unlisted is not in docs/api.md, on a line that links to its header"]


def main():
    check_the_check()
    xml = Path(sys.argv[1])
    headers = {str(path.relative_to(xml)): read_header(path) for path in sorted(xml.rglob("*.hpp"))}
    if not any(declarations for _, declarations in headers.values()):
        sys.exit(f"{xml} describes no public name")
    found = list(problems(headers, (ROOT / "docs/api.md").read_text()))
    print("\n".join(found) or f"the entries of {len(headers)} headers are in order")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
