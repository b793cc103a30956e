"""Every public name has a comment and is in the index, and each class and function has an entry.

Usage: check_reference.py XML

scripts/docs runs it on the XML of the public headers, which docs/site/public_xml.py describes. An
entry is a comment with Requirements, Cost, Failure and an example. Entries can be shared:
- One entry serves all overloads of a name.
- A name whose comment has none of the four parts shares the entry of another name in its header, if
  the comment of either mentions the other. The header's @file comment can be that entry too.
- A name needs no example if the @file comment mentions it and has the words "share the example".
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


def bare(name):
    return name.split("::")[-1]


def comment_of(declaration):
    comment = ElementTree.Element("comment")
    comment.extend(declaration.findall("briefdescription/*"))
    comment.extend(declaration.findall("detaileddescription/*"))
    return comment


def lacking(comment):
    return [part for part, path in PARTS.items() if comment.find(path) is None]


def mentioned(comment):
    code = [part for part in comment.iter() if part.tag in ("computeroutput", "ref", "codeline")]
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


def gaps_in_header(about, declarations):
    """Returns the parts that each name's entry lacks, once entries have been shared."""
    gaps, mentions = {"@file": lacking(about)}, defaultdict(set, {"@file": mentioned(about)})
    shares_example = "share the example" in " ".join("".join(about.itertext()).split())
    for name, declaration in declarations:
        comment = comment_of(declaration)
        gaps[name] = min(gaps.get(name, list(PARTS)), lacking(comment), key=len)
        mentions[name] |= mentioned(comment)
        if shares_example and gaps[name] == ["an example"] and bare(name) in mentions["@file"]:
            gaps[name] = []
    full = [name for name in gaps if not gaps[name]]
    for giver in full:  # the list grows, since a shared entry can be shared again
        for name in gaps.keys() - {"@file"}:
            is_linked = bare(name) in mentions[giver] or bare(giver) in mentions[name]
            if is_linked and len(gaps[name]) == len(PARTS):
                gaps[name] = []
                full.append(name)
    return gaps


def problems(headers, index):
    uses = defaultdict(list)
    for header, (about, declarations) in headers.items():
        if len(about) == 0 and not any(len(comment_of(each)) for _, each in declarations):
            yield f"include/{header}: the header has no comment"
        gaps = gaps_in_header(about, declarations)
        for name, declaration in declarations:
            uses[name].append((header, declaration, gaps[name]))

    for name, its_uses in uses.items():
        its_headers, declarations, gaps = zip(*its_uses)
        where = f"include/{its_headers[0]}: {name}"
        if all(gaps) and not any(len(comment_of(each)) for each in declarations):
            yield f"{where} has no comment"
        elif all(gaps) and any(map(needs_entry, declarations)):
            yield f"{where} lacks {', '.join(min(gaps, key=len))}"
        items = re.split(r"\n(?! )", index)
        rows = [row for row in items if any(f"/{h})" in row for h in its_headers)]
        if not re.search(rf"`(\w+::)*{bare(name)}[`<({{]", "\n".join(rows)):
            yield f"{where} is not in the index, in an item that links to its header"


def check_the_check():
    def function(comment):
        return ElementTree.fromstring(
            f"<memberdef kind='function'><detaileddescription>{comment}</detaileddescription>"
            "</memberdef>")

    no_example = "".join(f"<simplesect><title>{title}</title></simplesect>"
                         for title in ("Requirements", "Cost", "Failure"))
    full = function(no_example + "<programlisting><codeline>a(b())</codeline></programlisting>")
    nothing = function("")
    declarations = [("full", full), ("full", nothing), ("a", nothing), ("b", function(no_example)),
                    ("c", function("<ref>a</ref>")), ("d", nothing), ("e", function("<para/>")),
                    ("f", full)]
    headers = {"x.hpp": (comment_of(nothing), declarations), "y.hpp": (comment_of(nothing), [])}
    index = "[`full`](../x.hpp), `a`, `b`, `c`, `d`, `e`\n[`f`](../y.hpp)"
    assert [problem.split(": ")[1] for problem in problems(headers, index)] == [
        "the header has no comment", "b lacks an example", "d has no comment",
        "e lacks Requirements, Cost, Failure, an example",
        "f is not in the index, in an item that links to its header"]


def main():
    check_the_check()
    xml = Path(sys.argv[1])
    headers = {str(path.relative_to(xml)): read_header(path) for path in sorted(xml.rglob("*.hpp"))}
    if not any(declarations for _, declarations in headers.values()):
        sys.exit(f"{xml} describes no public name")
    index = "".join((ROOT / f"docs/{page}.md").read_text() for page in ("api", "distributions"))
    found = list(problems(headers, index))
    print("\n".join(found) or f"the entries of {len(headers)} headers are in order")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
