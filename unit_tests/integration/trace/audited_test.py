"""Usage: audited_test.py AUDITED_PROGRAM KRNG TOOL_LIBRARY"""

import os
import re
import subprocess
import sys
import tempfile
import unittest

PROGRAM, _, TOOL = sys.argv[1:]


def run(*arguments, **variables):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=True,
                          env={**os.environ, "OMP_NUM_THREADS": "3", **variables})


def reports(*arguments, **variables):
    return re.findall("krng audit: (.*)", run(*arguments, **variables).stderr)


class Audited(unittest.TestCase):
    def check(self, case, second, first, **variables):
        with self.subTest(case):
            (report,) = reports(case, "0", **variables)
            self.assertRegex(report, rf"^{second}, (before )?launch \d, repeats random numbers of "
                                     rf"{first}, (before )?launch \d$")
            self.assertEqual(reports(case, "1", **variables), [])

    def test_each_mistake_is_reported_once_with_both_launches(self):
        for case in "loop", "particle", "id", "engine", "many":
            self.check(case, 'kernel "second"', 'kernel "first"')
        for case in "fill", "shuffle":
            self.check(case, f'kernel "krng::{case}"', f'kernel "krng::{case}"')
        self.check("graph", "a graph", "a graph")

    def test_shared_draws_are_no_repeats(self):
        self.assertEqual(reports(), [])

    def test_it_works_beside_a_trace_or_a_tool(self):
        with tempfile.NamedTemporaryFile() as trace:
            self.check("particle", 'kernel "second"', 'kernel "first"', KRNG_TRACE=trace.name)
        self.check("particle", 'kernel "second"', '.*first.*', KOKKOS_TOOLS_LIBS=TOOL)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
