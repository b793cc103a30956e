"""krng check, krng fingerprint, and krng compare on fingerprints."""

import codecs
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

import program
from program import DATA, ROOT

STORED = DATA / "version1.fingerprint"
TEXT = STORED.read_text()
KEY = "normal<float>(0,1)/pool"
LINE = next(line for line in TEXT.splitlines(keepends=True) if line.startswith(KEY))
ALTERED = TEXT.replace(LINE, f"{KEY} 0123456789abcdef\n")


def digests(text):
    return dict(re.findall(r"^(\S+) ([0-9a-f]{16})$", text, re.M))


FROZEN = digests((ROOT / "tools/catalog/digests.txt").read_text())
if os.environ.get("KRNG_HAS_LINALG") != "1":
    FROZEN = {key: value for key, value in FROZEN.items() if not key.startswith("linalg/")}


class Check(program.Test):
    def rows(self, *arguments, status=0):
        """Returns the table's rows, and what follows it."""
        table, _, rest = self.output("check", *arguments, status=status).partition("\n\n")
        return [line.split() for line in table.splitlines()[1:]], rest

    def test_every_backend_and_simd_path_agrees(self):
        rows, _ = self.rows("--only", "normal", "--only", "philox4x32")
        count = sum(key.startswith(("normal<", "philox4x32/")) for key in FROZEN)
        self.assertEqual({tuple(row[2:]) for row in rows}, {(str(count), "0", "ok")})
        self.assertEqual({row[0] for row in rows}, set(self.listed("backends")))

        host = rows[-1][0]
        for path in ("portable", "avx2", "avx512"):
            taken = subprocess.run(
                program.command("fingerprint", "-b", host, "--only", "uniform_open"),
                env={**os.environ, "KRNG_SIMD": path}, capture_output=True, text=True, check=False)
            self.assertEqual([host, path] in [row[:2] for row in rows],
                             f"simd: {path}" in taken.stdout)

    def test_a_wrong_digest_fails(self):
        Path("altered").write_text(ALTERED)
        rows, rest = self.rows("--only", "normal", "--against", "altered", status=1)
        self.assertEqual({tuple(row[2:]) for row in rows}, {("12", "1", "FAILED")})
        self.assertEqual(rest.count(KEY), len(rows))

    def test_a_report_has_the_environment_and_every_difference(self):
        keys = [key for key in FROZEN if key.startswith("gamma<")]
        self.assertGreater(len(keys), 20, "more than the terminal is shown")
        lines = "".join(f"{key} 0123456789abcdef\n" for key in keys)
        Path("wrong").write_text(f"krng fingerprint 1\n{lines}end {len(keys)}\n")
        rows, _ = self.rows("--only", "gamma", "--against", "wrong", "--report", "bug", status=1)
        report = Path("bug").read_text()
        found = re.findall(r"^(gamma<\S+) +(\w+) +0123456789abcdef$", report, re.M)
        self.assertCountEqual(found, [(key, FROZEN[key]) for key in keys] * len(rows))
        for line in (r"krng: \d", r"kokkos: \d", r"compiler: \w", "flags: .*-Wall", "Host .*Space"):
            self.assertRegex(report, f"(?m)^{line}")
        if sys.platform == "linux":
            self.assertRegex(report, r"The processor:\nprocessor\s*: 0")

    def test_a_report_is_written_on_success_and_not_after_an_error(self):
        self.assertIn(self.output("check", "--only", "shuffle", "--report", "good"),
                      text := Path("good").read_text())
        self.refuses("no digest", "check", "--only=beta", "--against", STORED, "--report=good")
        self.assertEqual((os.listdir(), Path("good").read_text()), (["good"], text))
        self.refuses("missing/report", "check", "--report", "missing/report")

    def test_checking_nothing_is_an_error(self):
        self.refuses("no digest", "check", "--only", "exponential", "--against", STORED)
        self.refuses("'norm' is no distribution or engine", "check", "--only", "norm")
        self.refuses("is a dump", "check", "--against", DATA / "c_order.npy")
        self.refuses("not a fingerprint", "check", "--against", DATA / "table.csv")


class Fingerprint(program.Test):
    def test_it_has_every_frozen_digest_and_agrees_with_version_1(self):
        self.assertEqual(self.output("fingerprint", "-o", "new"), "")
        text = Path("new").read_text()
        self.assertEqual(digests(text), FROZEN)
        self.assertRegex(text, r"^krng fingerprint 1\nkrng: \d.*\nkokkos: \d.*\ncompiler: \w.*\n")
        self.assertIn(f"backend: {self.listed('backends')[0]}\n", text)
        report = self.output("compare", STORED, "new")
        self.assertIn(f"Only in B, not compared ({len(FROZEN) - 15})", report)
        self.assertIn("all 15 digests in common are equal", report)

    def compare(self, text, status):
        Path("other").write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.output("compare", STORED, "other", status=status)

    def test_a_difference_is_named(self):
        self.assertIn(f"Different (1):\n  {KEY}\ndifferent: 1 of 15", self.compare(ALTERED, 1))

    def test_another_release(self):
        other = TEXT.replace(LINE, "accelerator: new\nfuture<float>()/fill 0000000000000000\n")
        report = self.compare(other, 0)
        self.assertIn(f"Only in A, not compared (1):\n  {KEY}\n", report)
        self.assertIn("Only in B, not compared (1):\n  future", report)
        self.assertIn("all 14 digests", report)

    def test_editors_and_windows(self):
        for name, change in {
            "CRLF": lambda text: text.replace("\n", "\r\n"),
            "CR": lambda text: text.replace("\n", "\r"),
            "BOM": lambda text: "\ufeff" + text,
            "UTF-16LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
            "UTF-16BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
            "UTF-16 white space": lambda text: text.replace(" ", "\xa0\ufeff").encode("utf-16"),
            # The long comment is read in pieces, and some of them end inside a surrogate pair.
            "UTF-16 pairs": lambda text: ("#\U0001f3b2" * 5000 + "\n" + text).encode("utf-16"),
            "UTF-16 and an odd byte": lambda text: text.encode("utf-16") + b"\n",
            "Latin-1": lambda text: ("# Größe\n" + text).encode("latin-1"),
            "joined files": lambda text: "\ufeff# a note\n\ufeff" + text,
            "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
            "white space": lambda text: text.replace(" ", "\t\xa0 ").replace("\n", " \n  "),
            "no last line feed": str.rstrip,
            "Ctrl-Z": lambda text: text + "\x1a",
            "comments": lambda text: "# Größe\n" + text.replace("\n", "\n# a note\n"),
            "capital digits": lambda text: re.sub(" .{16}\n", lambda m: m[0].upper(), text),
        }.items():
            with self.subTest(name):
                self.assertIn("all 15 digests", self.compare(change(TEXT), 0))
                self.assertIn("1 of 15", self.compare(change(ALTERED), 1))

    def test_a_damaged_character_is_not_dropped(self):
        damaged = TEXT.replace(LINE, f"{KEY} 01234567\ud83c89abcdef\n")
        Path("bad").write_bytes(damaged.encode("utf-16", "surrogatepass"))
        self.refuses("bad: is not valid UTF-16", "compare", STORED, "bad")

    def test_bad_files(self):
        middle = TEXT.index(LINE)
        for cause, text in [
            ("is truncated after 'krng fing'", TEXT[:9]),
            ("is truncated in line", TEXT[:middle + len(LINE) - 3]),
            ("is truncated: it stops after 15 digests", TEXT[:TEXT.index("\nend ")]),
            ("is truncated in line", TEXT[:-2]),
            ("lines were lost or added", TEXT.replace(LINE, "")),
            ("expected each key once", TEXT.replace(LINE, LINE * 2)),
            ("16 hexadecimal digits", TEXT.replace(LINE, f"{KEY} 0123456789abcdeg\n")),
            ("a key in ASCII", TEXT.replace("-3", "\u22123")),
            ("goes on after its 'end' line", TEXT + ALTERED),
            ("has version 2 of the format", TEXT.replace("fingerprint 1", "fingerprint 2")),
            ("no entry in common", "krng fingerprint 1\nend 0\n"),
            ("it begins with '<html>'", "<html>\n" + TEXT),
        ]:
            with self.subTest(cause):
                Path("bad").write_bytes(text.encode())
                self.refuses(cause, "compare", STORED, "bad")


if __name__ == "__main__":
    unittest.main()
