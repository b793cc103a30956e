"""Cuts Doxygen's XML down to what a user can call, in a form that Breathe can show by name.

Each public header gets a folder of XML. There the header's own comment is the Doxygen page "file",
and each public name, with all its overloads, is a Doxygen group.
"""

import copy
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

INTERNAL_HEADER = re.compile(r"/(detail|base)/")
# Members that are public only so that other parts of krng can use them.
INTERNAL_MEMBER = re.compile(r"\w*impl_.*|block_distribution")
INTERNAL_ARGUMENT = re.compile(r"detail::(SlotsOwn|LookAhead)\b")
# A template parameter that only steers overload resolution, or holds an intermediate type.
INTERNAL_PARAMETER = re.compile(r"enable_if|\bIf[A-Z]|decltype|decay_t|RealFor")
# With a user's engine or number, these two aliases are their first argument.
PLAIN_ALIAS = re.compile(r"detail::(?:Drawn|Parameter)< (\w+)[^>]*>")
PAGE = re.compile(r"\b(docs/[\w-]+)\.md\b")
DESCRIPTIONS = ("briefdescription", "detaileddescription")


def text_of(element: Element, path: str) -> str:
    return "".join(text for found in element.findall(path) for text in found.itertext())


def place_of(element: Element) -> tuple[str, int]:
    """Returns the header and the line of a declaration."""
    location = element.findall("location")[0]
    return location.attrib["file"], int(location.get("line", 0))


def is_shown(member: Element) -> bool:
    kind, arguments = text_of(member, "type"), text_of(member, "argsstring")
    is_deduction_guide = ") ->" in arguments and "auto" not in kind
    return (member.get("prot") == "public" and not is_deduction_guide
            and not re.fullmatch("(friend )?(class|struct)", kind)
            and not INTERNAL_MEMBER.fullmatch(text_of(member, "name"))
            and not INTERNAL_ARGUMENT.search(arguments))


def tidy_signature(declaration: Element) -> None:
    declaration.set("inline", "no")
    for parameters in declaration.findall("templateparamlist"):
        parameters[:] = [p for p in parameters if not INTERNAL_PARAMETER.search(text_of(p, "."))]
        if len(parameters) == 0 and declaration.tag == "memberdef":
            declaration.remove(parameters)
    # A value that names something private, or that a macro builds, would tell a reader nothing.
    for value in declaration.findall("initializer"):
        if re.search(r"detail::|[#?]", text_of(value, ".")):
            declaration.remove(value)
    # Doxygen takes a macro that is defined inside an enumeration for one of its values.
    for value in declaration.findall("enumvalue"):
        if text_of(value, "name").startswith("KRNG_"):
            declaration.remove(value)
    for part in declaration.iter():
        if part.tag in ("compoundname", "type", "argsstring", "initializer", "defval"):
            text = PLAIN_ALIAS.sub(r"\1", text_of(part, ".")).replace("detail::", "")
            part.clear()
            part.text = text


def tidy_comments(compound: Element) -> None:
    # Breathe would put an example above the Requirements, which Doxygen keeps in one paragraph.
    for description in compound.iter("detaileddescription"):
        for paragraph in description.findall("para[simplesect]"):
            for example in reversed(paragraph.findall("programlisting")):
                paragraph.remove(example)
                description.insert(list(description).index(paragraph) + 1, own := Element("para"))
                own.append(example)
    # Doxygen links every word that is a class's name, such as the verb in "Draws one value".
    for word in compound.findall(".//para/ref"):
        if re.fullmatch("[A-Z][a-z]+", word.text or ""):
            word.set("refid", "")


def bare_name(compound: Element) -> str:
    """Returns a class's name without its scope or its template arguments."""
    return text_of(compound, "compoundname").split("<")[0].split("::")[-1]


def new_compound(kind: str, name: str, title: str) -> Element:
    compound = Element("compounddef", id=name, kind=kind)
    SubElement(compound, "compoundname").text = name
    SubElement(compound, "title").text = title
    return compound


class Library:
    def __init__(self, folder: Path) -> None:
        self.compounds = {file.stem: compound for file in sorted(folder.glob("*.xml"))
                          for compound in ElementTree.parse(file).findall("compounddef")}
        self.headers = {place_of(file)[0]: file for file in self.compounds.values()
                        if file.get("kind") == "file"
                        and not INTERNAL_HEADER.search(place_of(file)[0])}
        self.namespaces = [c for c in self.compounds.values() if c.get("kind") == "namespace"
                           and re.fullmatch(r"krng(::(?!detail)\w+)?", text_of(c, "compoundname"))]

    def flatten(self, compound: Element) -> tuple[list[Element], list[Element]]:
        """Returns the bases and the members of a class, with each internal base merged into it."""
        members = sorted(filter(is_shown, compound.iter("memberdef")), key=place_of)
        own_names = {text_of(member, "name") for member in members}
        bases = []
        for base in compound.findall("basecompoundref[@prot='public']"):
            if not text_of(base, ".").startswith(("krng::detail::", "detail::")):
                bases.append(base)
                continue
            parent = self.compounds[base.attrib["refid"]]
            its_bases, its_members = self.flatten(parent)
            bases += its_bases
            for member in copy.deepcopy(its_members):
                name = member.findall("name")[0]
                if name.text == bare_name(parent):
                    name.text = bare_name(compound)
                if name.text not in own_names:
                    member.set("id", f"{compound.get('id')}_{member.get('id')}")
                    # The base's template parameters would mean nothing in this class.
                    for value in member.findall("initializer"):
                        member.remove(value)
                    if member.get("kind") == "typedef":
                        member.findall("type")[0].clear()
                        member.findall("definition")[0].text = "typedef"
                    members.append(member)
        return bases, members

    def public_classes(self, refid: str) -> Iterator[Element]:
        """Gives the public part of a class, and then that of each class nested in it."""
        compound = self.compounds[refid]
        bases, members = copy.deepcopy(self.flatten(compound))
        result = Element(compound.tag, compound.attrib)
        for path in ("compoundname", "templateparamlist", "innerclass[@prot='public']", "location",
                     *DESCRIPTIONS):
            result.extend(compound.findall(path))
        result.extend(bases)
        SubElement(result, "sectiondef", kind="public-func").extend(members)
        for declaration in (result, *members):
            tidy_signature(declaration)
        yield result
        for inner in result.findall("innerclass"):
            yield from self.public_classes(inner.attrib["refid"])

    def declarations(self, header: str) -> list[tuple[str, Element]]:
        """Returns what a header declares in the public namespaces, in order, with full names."""
        found = []
        for namespace in self.namespaces:
            for inner in namespace.findall("innerclass"):
                compound = self.compounds[inner.attrib["refid"]]
                found.append((text_of(compound, "compoundname"), compound))
            for member in filter(is_shown, namespace.iter("memberdef")):
                name = f"{text_of(namespace, 'compoundname')}::{text_of(member, 'name')}"
                found.append((name, member))
        return sorted((pair for pair in found if place_of(pair[1])[0] == header),
                      key=lambda pair: (place_of(pair[1]), pair[0]))

    def write(self, header: str, folder: Path) -> dict[str, str]:
        """Writes a header's XML, and returns the name of the group of each public name."""
        about = new_compound("page", "file", header)
        about.extend(part for tag in DESCRIPTIONS for part in self.headers[header].findall(tag))
        groups: dict[str, Element] = {}
        classes: list[Element] = []
        for name, declaration in self.declarations(header):
            group = groups.setdefault(name, new_compound("group", f"name{len(groups)}", name))
            if declaration.tag == "compounddef":
                refid = declaration.attrib["id"]
                SubElement(group, "innerclass", refid=refid, prot="public").text = name
                classes += self.public_classes(refid)
            else:
                member = copy.deepcopy(declaration)
                member.findall("name")[0].text = name
                tidy_signature(member)
                SubElement(group, "sectiondef", kind="func").append(member)

        folder.mkdir(parents=True)
        index = Element("doxygenindex")
        for each in (about, *groups.values()):
            entry = SubElement(index, "compound", refid=each.attrib["id"], kind=each.attrib["kind"])
            SubElement(entry, "name").text = each.get("id")
        ElementTree.ElementTree(index).write(folder / "index.xml")
        link_to_page = rf'<ulink url="{"../" * (header.count("/") + 1)}\1.html">\g<0></ulink>'
        for compound in (about, *groups.values(), *classes):
            tidy_comments(compound)
            text = PAGE.sub(link_to_page, ElementTree.tostring(compound, "unicode"))
            (folder / f"{compound.get('id')}.xml").write_text(f"<doxygen>{text}</doxygen>", "utf-8")
        return {name: group.attrib["id"] for name, group in groups.items()}
