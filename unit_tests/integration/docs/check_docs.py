"""Every C++ block in the docs is an excerpt of a compiled file, and every link leads somewhere."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def lines_of(text):
    return "\n" + "\n".join(line.strip() for line in text.splitlines() if line.strip()) + "\n"


def problems(page, text):
    for block in re.finditer(r"(?:<!-- from: (\S+) -->\s*)?```(?:cpp|c\+\+)\n(.*?)```", text, re.S):
        line = text.count("\n", 0, block.start()) + 1
        source = ROOT / (block[1] or "")
        if not source.is_file():
            yield f"{page}:{line}: the block does not name the file that it is from"
        elif lines_of(block[2]) not in lines_of(source.read_text()):
            yield f"{page}:{line}: the block is not in {block[1]}"
    prose = re.sub(r"(?s:```.*?```)|`[^`\n]*`", "", text)
    for link in re.findall(r"\]\(([^)#:\s]+)(?:#[^)]*)?\)", prose):
        if not (page.parent / link).exists():
            yield f"{page}: {link} does not exist"


def main():
    wrong = "<!-- from: examples/quickstart.cpp -->\n```cpp\nx;\n```\n```cpp\ny;\n```\n[z](none.md)"
    assert len(list(problems(ROOT / "README.md", wrong))) == 3

    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")]
    found = [problem for page in pages for problem in problems(page, page.read_text())]
    print("\n".join(found) or f"{len(pages)} pages are in order")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
