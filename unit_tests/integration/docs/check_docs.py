"""Every C++ block in the docs is an excerpt of a compiled file, and every link leads somewhere.

So does every page that the code names, and the manual names each toolchain that is tried.
scripts/docs checks the links' #anchors.
"""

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


def missing_pages(header, text):
    for page in re.findall(r"\bdocs/[\w-]+\.md\b", text):
        if not (ROOT / page).exists():
            yield f"{header}: {page} does not exist"


def unlisted_toolchains(table, page):
    rows = re.findall(r"^(\w+)[ *]+\|", table, re.M)
    assert rows
    return [f"docs/verification.md does not name {row}" for row in rows if f"`{row}`" not in page]


def main():
    wrong = "<!-- from: examples/quickstart.cpp -->\n```cpp\nx;\n```\n```cpp\ny;\n```\n[z](none.md)"
    assert len(list(problems(ROOT / "README.md", wrong))) == 3
    assert len(list(missing_pages("a.hpp", "/// See docs/api.md and docs/none.md."))) == 1
    assert len(unlisted_toolchains("a * | x\nb | y", "`a`")) == 1

    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.md")]
    found = [problem for page in pages for problem in problems(page, page.read_text())]
    for folder in ("include", "src", "tools", "examples", "perf_tests"):
        for code in ROOT.glob(f"{folder}/**/*.?pp"):
            found += missing_pages(code, code.read_text())
    found += unlisted_toolchains((ROOT / "scripts/lib/toolchains.sh").read_text(),
                                 (ROOT / "docs/verification.md").read_text())
    print("\n".join(found) or f"{len(pages)} pages are in order")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
