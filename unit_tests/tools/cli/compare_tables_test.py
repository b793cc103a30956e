"""krng compare on tables of numbers, as numpy.savetxt and spreadsheets write them."""

import unittest
from pathlib import Path

import numpy as np
import program

VALUES = np.random.default_rng(1).normal(size=(5, 3))


def table(array, separator=",", heading="", mark=".", cell="{}"):
    rows = [separator.join(cell.format(str(x).replace(".", mark)) for x in np.atleast_1d(row))
            for row in array]
    return heading + "\n".join(rows) + "\n"


class CompareTables(program.Test):
    def with_array(self, array, text, status=0, encoding="utf-8"):
        np.save("a.npy", array)
        Path("b.csv").write_bytes(text.encode(encoding))
        self.krng("compare", "b.csv", "a.npy", status=status)
        return self.output("compare", "a.npy", "b.csv", status=status)

    def with_table(self, a, b, status):
        Path("a.csv").write_text(a)
        Path("b.csv").write_text(b)
        self.krng("compare", "b.csv", "a.csv", status=status)
        result = self.krng("compare", "a.csv", "b.csv", status=status)
        return (result.stdout + result.stderr).decode()

    def test_savetxt_of_every_type_and_shape(self):
        for name in ("?", "i1", "i4", "i8", "u2", "f4", "f8", "c8", "c16"):
            values = VALUES * 20 + (1e-7j * VALUES[::-1] if name[0] == "c" else 0)
            typed = (abs(values) if name[0] == "u" else values).astype(name)
            for array in (typed, typed[:, 0], typed[:1], np.asfortranarray(typed)):
                for options in ({}, {"delimiter": ",", "header": "x,y,z"},
                                {"delimiter": ";", "header": "x;y;z", "comments": ""}):
                    with self.subTest(name=name, shape=array.shape, **options):
                        np.save("a.npy", array)
                        np.savetxt("b.txt", array, **options)
                        self.assertIn(f"all {array.size} values are equal",
                                      self.output("compare", "a.npy", "b.txt"))

    def test_the_ways_in_which_a_table_is_saved(self):
        changed = VALUES.copy()
        changed[3, 1] = np.nextafter(changed[3, 1], 9)
        for form in [{}, {"separator": ", "}, {"separator": "\t"}, {"separator": ";"},
                     {"separator": ";", "mark": ","}, {"separator": "\t", "mark": ","},
                     {"cell": '"{}"'}, {"cell": '"{}"', "mark": ","},
                     {"heading": "x,y,z\n"}, {"heading": 'Results,,\n,,\n"x 1","y 1","z 1"\n'}]:
            with self.subTest(form):
                text = table(VALUES, **form)
                self.with_array(VALUES, text)
                self.with_array(VALUES, text.replace("\n", "\r\n").rstrip(), encoding="utf-16")
                self.assertIn("1 of 15 values differ, the first at index 10, by at most 1 ulp",
                              self.with_array(changed, text, status=1))
                self.with_table(table(VALUES), text, 0)
                self.with_table(table(changed), text, 1)

    def test_the_report_says_how_the_table_was_read(self):
        self.assertIn("B: float32 (2,), read from a table below the heading 'x'",
                      self.with_array(np.array([0.1, 2], "f4"), "x\n0.1\n2\n"))

    def test_shapes(self):
        self.with_array(VALUES[0], table(VALUES[:1]))
        self.with_array(VALUES[:4].reshape(2, 2, 3), table(VALUES[:4].reshape(2, 6)))
        self.with_array(np.arange(30000.0), table([np.arange(30000.0)]))
        self.assertIn("shapes differ", self.with_array(VALUES, table(VALUES.T), status=1))
        self.assertIn("shapes differ", self.with_table(table(VALUES), table(VALUES[1:]), 1))

    def test_the_other_file_settles_what_a_comma_means(self):
        self.with_array(np.array([0.5, 1.25]), "0,5\n1,25\n")
        self.with_array(np.array([[0, 5], [1, 25]]), "0,5\n1,25\n")
        self.with_table("0.5\n1.25\n", "0,5\n1,25\n", 0)
        self.assertIn("is ambiguous: its commas", self.with_table("0,5\n", "0,05\n", 2))

    def test_two_tables_lose_no_digits(self):
        self.with_table(f"{2**53}\n", f"{2**53 + 1}\n", 1)
        self.with_table(f"{2**64 - 1}\n", f"{2**64 - 2}\n", 1)
        self.with_table("0\n", "-0.0\n", 1)
        self.assertIn("more than 15 digits in line 1",
                      self.with_table(f"{2**53} 0.5\n", f"{2**53 + 1} 0.5\n", 2))
        self.assertIn("more than 15 digits in line 1",
                      self.with_table(f"+{2**53} 0.5\n", f"+{2**53 + 1} 0.5\n", 2))

    def test_what_is_unclear_is_named(self):
        np.save("a.npy", np.array([[1, 2], [3, 4]], "i1"))
        for cause, text in [
            ("line 2: expected 2 cells, as in the rows above; got '3;4;5'", "1;2\n3;4;5\n"),
            ("line 2: 'NA' is not a number", "1 2\n3 NA\n"),
            ("line 2: '#N/A' is not a number", "1;2\n#N/A;4\n"),
            ("line 2: a cell is empty", "1;2\n;4\n"),
            ("line 1: 'Run' is not a number; got 'Run 5'; if that line is a", "Run 5\n1 2\n3 4\n"),
            ("line 2: expected numbers of type int8", "1 2\n3 4.5\n"),
            ("line 2: expected numbers of type int8", "1 2\n3 260\n"),
            ("has a first column with no name", ",a,b\n0,1,2\n1,3,4\n"),
            ("has a first column with no name", ",0,1\n0,1,2\n1,3,4\n"),
            ("has one row too many", "0;1\n1;2\n3;4\n"),
        ]:
            with self.subTest(text):
                Path("bad").write_text(text)
                self.refuses(cause, "compare", "a.npy", "bad")
        self.refuses("must be a file and not a pipe", "compare", "a.npy", "-", input=b"1 2\n3 4\n")


if __name__ == "__main__":
    unittest.main()
