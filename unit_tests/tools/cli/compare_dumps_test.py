"""krng compare on arrays that NumPy wrote."""

import gzip
import itertools
import struct
import unittest
from pathlib import Path

import numpy as np
import program
from program import DATA

TYPES = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"]


def save(path, array, order="C", byte_order="<", version=(1, 0)):
    with open(path, "wb") as file:
        stored = np.array(array, array.dtype.newbyteorder(byte_order), order=order)
        np.lib.format.write_array(file, stored, version)


def npy(header, data=b""):
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data


def header(descr="'<f8'", fortran_order="False", shape="(2,)"):
    return f"{{'descr': {descr}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n"


class Compare(program.Test):
    def report(self, a, b, status=1):
        save("a.npy", a)
        save("b.npy", b, "F", ">")
        return self.output("compare", "a.npy", "b.npy", status=status)

    def test_how_a_file_is_stored_makes_no_difference(self):
        array = np.random.default_rng(1).normal(size=(3, 1, 4, 5))
        save("a.npy", array)
        for form in itertools.product("CF", "<>", [(1, 0), (2, 0), (3, 0)]):
            with self.subTest(form):
                save("b.npy", array, *form)
                self.assertIn("all 60 values are equal", self.output("compare", "b.npy", "a.npy"))

    def test_every_type(self):
        for name in TYPES:
            a = (np.arange(12).reshape(3, 4) - 6).astype(name)
            b = a.copy()
            if a.dtype.kind in "fc":
                b.real[1, 2] = np.nextafter(a.real.dtype.type(0), a.real.dtype.type(-1))
            else:
                b[1, 2] = 1
            with self.subTest(name):
                self.assertIn(f"A: {a.dtype.name} (3, 4)", self.report(a, a, status=0))
                self.assertIn("1 of 12 values differ, the first at index 6, by at most 1 ulp",
                              self.report(a, b))

    def test_the_report_shows_the_first_values(self):
        for name in ("f2", "f4", "f8"):
            self.assertIn("At (1,), A has 1.5 and B has -inf",
                          self.report(np.array([0, 1.5], name), np.array([0, -np.inf], name)))

    def test_bits_are_compared(self):
        nan = np.array([np.nan, 0.0])
        self.report(nan, nan, status=0)
        self.assertIn("by at most 0 ulp; 1 with a NaN", self.report(nan, np.array([1, -0.0])))

    def test_no_axes_and_no_elements(self):
        self.assertIn("At (), A has 3 and B has 5", self.report(np.array(3), np.array(5)))
        self.assertIn("all 0 values", self.report(np.ones((2, 0)), np.ones((2, 0)), status=0))

    def test_other_types_and_shapes_are_different(self):
        self.assertIn("types differ", self.report(np.ones(2, "f4"), np.ones(2, "f8")))
        self.assertIn("shapes differ", self.report(np.ones((2, 3)), np.ones((3, 2))))

    def test_arrays_of_many_tiles(self):
        random = np.random.default_rng(2)
        for shape in [(1100, 1300), (3, 600001), (600001, 3), (90, 7, 5, 401)]:
            a = random.integers(-100, 100, shape, "i2")
            b = a.copy()
            where = random.choice(a.size, 50, replace=False)
            b.flat[where] += np.arange(1, 51, dtype="i2")
            expected = (f"50 of {a.size} values differ, the first at index {where.min()}, "
                        "by at most 50 ulp")
            for orders in ("CC", "CF", "FC", "FF"):
                with self.subTest(shape=shape, orders=orders):
                    save("a.npy", a, orders[0])
                    save("b.npy", b, orders[1])
                    report = self.output("compare", "a.npy", "b.npy", status=1)
                    self.assertIn(expected, report)
                    self.assertIn(f"A has {a.flat[where.min()]} and", report)

    def test_large_files_take_little_memory(self):
        for name, shape, fortran_order in [("tiny", (2, 2), False), ("c", (5000, 5000), False),
                                           ("fortran", (5000, 5000), True)]:
            np.lib.format.open_memmap(name, "w+", "f8", shape, fortran_order)  # sparse, 200 MB
        base = self.peak_megabytes("compare", "tiny", "tiny")
        self.assertLess(self.peak_megabytes("compare", "c", "c"), base + 40)
        self.assertLess(self.peak_megabytes("compare", "c", "fortran"), base + 40)

    def test_pipes(self):
        whole, other = (DATA / "c_order.npy").read_bytes(), DATA / "fortran_order.npy"
        self.krng("compare", "-", other, input=whole)
        self.krng("compare", other, "-", input=whole)
        self.refuses("is truncated", "compare", "-", other, input=whole[:-1])
        self.refuses("goes on after", "compare", "-", other, input=whole + b"\0")
        self.refuses("only one", "compare", "-", "-", input=whole)

    def test_headers_of_other_writers(self):
        save("a.npy", np.zeros((1, 2)))
        for text in ['{"shape":(1,2),"fortran_order":False,"descr":"<f8"}',
                     header(shape="(1L, 2L)")]:
            Path("b.npy").write_bytes(npy(text, bytes(16)))
            self.krng("compare", "a.npy", "b.npy")

    def test_bad_files(self):
        good = npy(header(), bytes(16))
        Path("good").write_bytes(good)
        dump = b"# krng dump 1 float64 (2,)\n"
        for cause, contents in [
            ("is empty", b""),
            ("is truncated after", good[:4]),
            ("is truncated in its .npy header", good[:30]),
            ("is truncated: float64 (2,) needs 16 bytes of data, and there are 15", good[:-1]),
            ("goes on after its 16 bytes", good + good),
            ("has .npy version 4.0", b"\x93NUMPY\4\0" + good[8:]),
            ("has a bad .npy header: it claims to be 4294967295", b"\x93NUMPY\2\0\xff\xff\xff\xff"),
            ("is truncated: float64 (1000000000000000,)", npy(header(shape=f"({10**15},)"))),
            ("has a bad .npy header: the shape", npy(header(shape=f"({2**32}, {2**32})"))),
            ("has a bad .npy header: expected a shape", npy(header(shape="(-1,)"))),
            ("has a bad .npy header: expected a shape", npy(header(shape=f"({2**64},)"))),
            ("has a bad .npy header: expected True or False", npy(header(fortran_order="0"))),
            ("has a bad .npy header: it needs", npy("{}")),
            ("has a bad .npy header: it needs", npy(header(shape="(2,), 'step': 2"), bytes(16))),
            ("has a bad .npy header: expected '{' and '}'", npy(header() + "0", bytes(16))),
            ("holds elements of type '|O'", npy(header("'|O'"))),
            ("holds elements of type '<f16'", npy(header("'<f16'"))),
            ("holds a structured array", npy(header("[('x', '<f8')]"))),
            ("is compressed with gzip", gzip.compress(good)),
            ("is a zip or .npz archive", b"PK\3\4" + good),
            ("is not a fingerprint, a .npy file, a text dump or a table: it begins with '\\x1b'",
             b"\33"),
            ("is not a fingerprint, a dump or a table: line 1 has more than", bytes(2**24 + 1)),
            ("is truncated: it has 1 of 2 values", dump + b"0\n"),
            ("is truncated: its last line", dump + b"0\n0"),
            ("line 3: expected numbers of type float64; got '0,5'", dump + b"0\n0,5\n# end\n"),
            ("line 4: more values", dump + b"0\n0\n0\n# end\n"),
            ("has version 2", b"# krng dump 2\n"),
        ]:
            with self.subTest(cause):
                Path("bad").write_bytes(contents)
                self.refuses(f"bad: {cause}", "compare", "good", "bad")
        self.refuses("missing: cannot be opened: No such file", "compare", "good", "missing")
        self.refuses(".: cannot be read: Is a directory", "compare", ".", "good")
        self.refuses("the second a fingerprint", "compare", "good", DATA / "version1.fingerprint")


if __name__ == "__main__":
    unittest.main()
