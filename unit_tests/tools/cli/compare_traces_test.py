"""The rules by which `krng compare` judges two traces, on files that are written out here."""

import unittest
from pathlib import Path

from program import DATA, Test


def change(view, values, order=0, wrote=None):
    """`values` stands for what the View holds, and `wrote` for what has changed in it."""
    wrote = values if wrote is None else wrote
    return f"{view} {values + 256 * order:x} {values:x} {values:x} {wrote:x} {wrote:x}\n"


def write(path, *steps, memory="host", end="end\n"):
    """A step is a label and then its lines. The labels "" and "Kokkos::..." are no launches."""
    text = "krng trace 1\nbackend: Serial\nlaunches: 1-\n"
    text += f'view 1 {memory} 80 "x"\nview 2 {memory} 80 "y"\n'
    number = 0
    for label, *lines in steps:
        is_launch = label != "" and not label.startswith("Kokkos::")
        number += is_launch
        text += f'{f"launch {number}" if is_launch else "between"} "{label}" ""\n'
        text += "".join(lines) + "done\n"
    Path(path).write_text(text + end)


class CompareTraces(Test):
    def equal(self, *options):
        self.output("compare", "b", "a", *options)
        return self.output("compare", "a", "b", *options)

    def first(self, expected, *options):
        self.output("compare", "b", "a", *options, status=1)
        self.assertIn(f"first difference: View {expected}",
                      self.output("compare", "a", "b", *options, status=1))

    def test_a_kernel_is_judged_by_what_it_wrote_once_the_views_are_apart(self):
        for path, stale in ("a", 2), ("b", 3):
            write(path, ("fill", change(1, 1)), ("compact", change(1, stale)),
                  ("push", change(1, stale + 10, wrote=7)),
                  ("collide", change(1, stale + 20, wrote=stale)))
        self.first('"x" after kernel "compact", launch 2')
        self.first('"x" after kernel "collide", launch 4', "--skip", "compact")
        self.equal("--skip", "co*")
        self.assertIn("apart in a launch that is left out", self.equal("--launches", "3"))

    def test_the_same_new_values_in_other_places_of_equal_views_differ(self):
        for path, left in ("a", 2), ("b", 3):
            write(path, ("fill", change(1, 1)), ("kill", change(1, left, wrote=9)))
        self.first('"x" after kernel "kill", launch 2')

    def test_a_run_may_catch_up_between_kernels(self):
        write("a", ("add", change(1, 1)), ("add", change(1, 2)), ("use", change(2, 5)))
        write("b", ("add",), ("add",), ("Kokkos::sum", change(1, 2)), ("use", change(2, 5)))
        self.equal()
        self.equal("--launches", "-2")
        write("b", ("add",), ("add",), ("Kokkos::sum", change(1, 3)), ("use", change(2, 6)))
        self.first('"x" after kernel "add", launch 1; only A changed it')

    def test_a_difference_that_goes_away_still_counts(self):
        write("b", ("flag",), ("reset", change(1, 2)))
        write("a", ("flag", change(1, 1)), ("reset", change(1, 2)))
        self.first('"x" after kernel "flag", launch 1')
        write("a", ("flag", change(1, 1)), ("Kokkos::deep_copy", change(1, 0)),
              ("reset", change(1, 2)))
        self.first('"x" after kernel "flag", launch 1')

    def test_the_host_may_write_through_a_mirror(self):
        on_cpu = ("", change(1, 1)), ("other", change(2, 1)), ("use",), ("", change(1, 9))
        write("a", *on_cpu)
        write("b", on_cpu[1], ("Kokkos::deep_copy", change(1, 1)), ("use",), memory="device")
        self.equal()
        write("b", on_cpu[1], ("Kokkos::deep_copy", change(1, 2)), ("use",), memory="device")
        self.first('"x" after "Kokkos::deep_copy", before launch 2; only B changed it')

    def test_launches_are_matched_past_extra_ones_and_other_names(self):
        write("a", ("lambda#1", change(1, 1)), ("p", change(2, 1)), ("q",), ("p", change(2, 2)))
        write("b", ("nv_lambda", change(1, 1)), ("p", change(2, 1)), ("pack",), ("q",),
              ("p", change(2, 3)))
        self.first('"y" after kernel "p", launch 4; in B after kernel "p", launch 5')

    def test_kernels_without_labels_are_matched_by_their_functors_and_tags(self):
        def run(space, *extra):
            total = f"CombinedFunctorReducer<Heat, Policy<{space}>>"
            return [(total,), *extra, (f"Gas<{space}>/Move<{space}>", change(1, 1)),
                    (total, change(2, 1))]

        write("a", *run("OpenMP"))
        write("b", *run("Cuda", ("Gas<Cuda>/Sort",)))
        self.assertIn('only B has kernel "Gas<Cuda>/Sort", launch 2\nequal', self.equal())

    def test_a_view_that_one_run_resizes_is_still_compared(self):
        write("a", ("fill", change(1, 1)), ("push", change(1, 2)))
        grown = ("Kokkos::deep_copy", 'view 3 host 160 "x"\n', change(3, 1), "free 1\n")
        write("b", ("fill", change(1, 1)), grown, ("push", change(3, 2)))
        self.equal()
        write("b", ("fill", change(1, 1)), grown, ("push", change(3, 3)))
        self.first('"x" after kernel "push", launch 2')

    def test_a_file_that_is_cut_anywhere_is_never_equal_to_the_whole(self):
        whole = (DATA / "version1.trace").read_bytes()
        for size in range(whole.index(b"view"), len(whole) - 1, 13):
            Path("a").write_bytes(whole[:size])
            report = self.output("compare", "a", DATA / "version1.trace", status=1)
            self.assertIn("A is cut off", report)
            self.assertNotIn("first difference", report)

    def test_a_file_may_be_saved_by_an_editor(self):
        text = (DATA / "version1.trace").read_text()
        Path("a").write_text(text.replace("\n", " \r\n"), encoding="utf-16")
        self.assertIn("all 9 launches", self.output("compare", "a", DATA / "version1.trace"))

    def test_bad_files_are_named(self):
        write("a", ("fill", change(1, 1)))
        good = Path("a").read_text()
        for old, new, cause in (("trace 1", "trace 2", "use a newer krng"),
                                ("launch 1", "launch 2", "line 6: expected launch 1"),
                                ("\n1 1", "\n7 1", "line 7: that View is not allocated"),
                                ("end\n", "end\nend\n", "nothing after")):
            Path("b").write_text(good.replace(old, new))
            self.refuses(cause, "compare", "a", "b")
        self.refuses("only one of the files is a trace", "compare", "a", DATA / "table.csv")
        self.refuses("are for traces", "compare", *[DATA / "table.csv"] * 2, "--skip", "x")
        self.refuses("--launches must be", "compare", "a", "a", "--launches", "0")

    def test_memory_does_not_grow_with_the_launches(self):
        peaks = []
        for count in 1000, 1_000_000:
            with open("a", "w") as file:
                file.write("krng trace 1\nbackend: Serial\nlaunches: 1-\n")
                for n in range(1, count + 1):
                    file.write(f'view {n} host 8 "t{n}"\nlaunch {n} "k{n}" ""\n{n} 1 1 1 1 1\n'
                               f"done\nfree {n}\n")
                file.write("end\n")
            peaks.append(self.peak_megabytes("compare", "a", "a"))
        self.assertLess(peaks[1], peaks[0] + 4)


if __name__ == "__main__":
    unittest.main()
