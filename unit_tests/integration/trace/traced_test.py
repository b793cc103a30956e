"""Usage: traced_test.py TRACED_PROGRAM KRNG TOOL_LIBRARY"""

import fcntl
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

PROGRAM, KRNG, TOOL = map(os.path.abspath, sys.argv[1:])
FAULT = 'first difference: View "velocity" after kernel "collide", launch 7, in region "step"\n'
KEY = np.uint64(0x6A09E667F3BCC909)


def mix(values):
    x, half = values.astype(np.uint64), np.uint64(32)
    for turn in range(4):
        if turn > 0:
            x = x << half | x >> half
        x ^= (x & np.uint64(0xFFFFFFFF)) * np.uint64(0x9E3779BA)
    return x


def run(path, *ways, status=0, **variables):
    result = subprocess.run([PROGRAM, *ways], capture_output=True, text=True, errors="replace",
                            env={**os.environ, "KRNG_TRACE": path, **variables})
    assert status is None or result.returncode == status, result
    return result.stdout + result.stderr


class Traced(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def compare(self, status, *options):
        result = subprocess.run([KRNG, "compare", "a", "b", *options], capture_output=True,
                                encoding="utf-8")
        self.assertEqual(result.returncode, status, result)
        return result.stdout + result.stderr

    def report(self, status, *ways, **variables):
        run("a", "other", OMP_NUM_THREADS="1", **variables)
        run("b", *ways, OMP_NUM_THREADS="3", **variables)
        return self.compare(status)

    def test_without_the_variable_nothing_listens_or_is_written(self):
        self.assertIn("listening: 0", run(""))
        self.assertEqual(os.listdir(), [])
        self.assertIn("listening: 1", run("a"))

    def test_what_does_not_change_a_result_is_no_difference(self):
        for way in "plain", "junk", "mirror", "throws":
            report = self.report(0, way)
            self.assertIn("equal: the Views agree in all 9 launches", report)
            self.assertNotIn("order", report)
        self.assertIn('only B has kernel "idle", launch 3', self.report(0, "extra"))

    def test_another_order_is_told_apart_and_passed(self):
        for way in "left", "turned":
            self.assertIn('same values in another order: View "velocity"', self.report(0, way))
            self.assertIn(FAULT, self.report(1, way, "fault", "mirror", "junk"))
        self.assertIn('same values in another order: View "flags"', self.compare(1))

    def test_a_difference_outside_the_kernels_is_named(self):
        self.assertIn('first difference: View "noise" after kernel "krng::fill", launch 1\n',
                      self.report(1, "seed"))
        self.assertIn('difference: View "velocity" after "Kokkos::deep_copy", before launch 1\n',
                      self.report(1, "host", "mirror"))

    def test_labels_and_launches_can_be_chosen(self):
        for name, equal, different in (("only", "flags", "vel*"), ("skip", "velocity", "push"),
                                       ("launches", "2-6", "6-")):
            self.report(1, "fault")
            self.compare(0, "--" + name, equal)
            self.assertIn(FAULT, self.compare(1, "--" + name, different))
            variable = "KRNG_TRACE_" + name.upper()
            self.report(0, "fault", **{variable: equal})
            self.assertIn(FAULT, self.report(1, "fault", **{variable: different}))
        self.assertIn("no View in common", self.report(2, KRNG_TRACE_ONLY="misspelt"))

    def test_a_view_is_written_as_it_is_before_and_after_a_launch(self):
        expected = np.arange(3 * 20011.0).reshape(-1, 3) + 0.5
        for way, layout in ("other", ""), ("left", ", LayoutLeft"):
            run("a", way, KRNG_TRACE_DUMP="3:velocity", KRNG_TRACE_TYPE="double*[3]" + layout)
            np.testing.assert_array_equal(np.load("a.before.npy"), expected, strict=True)
            np.testing.assert_array_equal(np.load("a.npy"), expected + [0, 0, 1], strict=True)
        run("a", KRNG_TRACE_DUMP="9:histogram", KRNG_TRACE_TYPE="int", KRNG_TRACE_LAUNCHES="-2")
        self.assertEqual(np.load("a.before.npy").sum(), 4 * 20011)
        self.assertIn("no View has the label", run("a", KRNG_TRACE_DUMP="3:speed"))
        self.assertIn("after the last, 9", run("a", KRNG_TRACE_DUMP="10:velocity"))
        self.assertIn("not whole rows",
                      run("a", KRNG_TRACE_DUMP="3:velocity", KRNG_TRACE_TYPE="double*[7]"))

    def test_a_stored_trace_of_version_1_is_what_the_program_writes(self):
        Path("a").write_bytes((Path(__file__).parents[2] / "tools/cli/data/version1.trace")
                              .read_bytes())
        run("b")
        self.assertNotIn("order", self.compare(0))

    def test_the_digests_follow_their_definition(self):
        run("a", "other", KRNG_TRACE_DUMP="2:flags", KRNG_TRACE_TYPE="uint8_t",
            KRNG_TRACE_ONLY="flags", KRNG_TRACE_LAUNCHES="-2")
        data = np.load("a.npy")
        data = np.append(data, np.zeros(-data.size % 8, np.uint8))
        words, halves = data.view("<u8"), data.view("<u4")
        keys = np.arange(1, words.size + 1, dtype=np.uint64) * KEY
        expected = [mix(words ^ keys) - mix(keys), mix(halves), mix(data),
                    mix(words[words != 0] ^ KEY), mix(halves[halves != 0].astype(np.uint64) ^ KEY)]
        line = Path("a").read_text().splitlines()[-3]
        self.assertEqual(line.split()[1:], [f"{terms.sum():x}" for terms in expected])

    def test_a_crash_leaves_all_before_it(self):
        run("a")
        self.assertNotIn("finished", run("b", "other", "crash", status=None))
        report = self.compare(1)
        self.assertIn('B is cut off in kernel "collide", launch 7', report)
        self.assertIn("agree in the 6 launches before", report)

    def test_a_label_stays_text(self):
        run("a", "odd label")
        run("b", "odd label", "fault")
        self.assertIn(r'kernel "a \x20\x22b\x22\x0a\x1b[0m\x5c θ\xff", launch 7', self.compare(1))

    def test_each_rank_has_its_own_file(self):
        run("a", OMPI_COMM_WORLD_RANK="0", OMPI_COMM_WORLD_SIZE="2")
        run("a", PMI_RANK="1", PMI_SIZE="2")
        run("a", SLURM_PROCID="0", SLURM_NTASKS="1")
        self.assertEqual(sorted(os.listdir()), ["a", "a.0", "a.1"])

    def test_another_tool_sees_what_it_would_without_the_trace(self):
        alone = run("", KOKKOS_TOOLS_LIBS=TOOL)
        if "tool: push" not in alone:
            self.skipTest("this Kokkos cannot load tools")
        self.assertEqual(run("a", KOKKOS_TOOLS_LIBS=TOOL), alone)
        run("b", "fault")
        self.assertIn(FAULT, self.compare(1))

    def test_a_bad_setting_is_named_and_leaves_the_old_file(self):
        Path("a").write_text("old")
        for name, value in ("LAUNCHES", "9-3"), ("DUMP", "velocity"), ("TYPE", "double**"):
            variable = "KRNG_TRACE_" + name
            self.assertIn(variable + " must be", run("a", status=2, **{variable: value}))
        with open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            self.assertIn("another process is writing it", run("a", status=2))
        self.assertEqual(Path("a").read_text(), "old")
        self.assertIn("missing/a: No such file", run("missing/a", status=2))

    def test_a_later_failure_stops_the_trace_and_not_the_program(self):
        output = run("b", "replace")
        self.assertIn("another tool has replaced", output)
        self.assertIn("finished", output)
        run("a")
        self.assertIn("B is cut off", self.compare(1))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
