"""krng dump: its formats, and what it does to files. unit_tests/tools/model checks the values."""

import os
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
import program
from program import DATA


def fnv1a(data):
    digest = 0xCBF29CE484222325
    for byte in data:
        digest = (digest ^ byte) * 0x100000001B3 % 2**64
    return f"{digest:016x}"


class Formats(program.Test):
    def test_numpy_loads_the_same_values_from_both_formats(self):
        rows = self.output("list").split("\n\n")[1].splitlines()[1:]
        self.assertGreater(len(rows), 15)
        for name, type_name in (row.split()[:2] for row in rows):
            with self.subTest(name=name, type=type_name):
                for path in ("a.npy", "a.txt"):
                    self.krng("dump", name, "-t", type_name, "-n", 9, "-o", path)
                binary = np.load("a.npy")
                self.assertEqual(len(binary), 9)
                text = np.loadtxt("a.txt", binary.real.dtype)
                self.assertEqual(text.tobytes(), binary.tobytes())
                self.krng("compare", "a.txt", "a.npy")

    def test_types_and_shapes(self):
        for arguments, dtype, shape in [
            (["normal"], "f8", (1000,)),
            (["normal", "-t", "float", "-n", 0], "f4", (0,)),
            (["uniform", "-t", "complex_float", "-n", "2e1"], "c8", (20,)),
            (["uniform_int", "-t", "uint8", "-n", 5, "--route", "pool"], "u1", (5, 4)),
        ]:
            values = self.dump(*arguments)
            self.assertEqual((values.dtype, values.shape), (np.dtype(dtype), shape))

    def test_a_text_dump_of_version_1_still_reads(self):
        self.krng("dump", "uniform", "-t", "complex_float", "-s", 1, "-n", 3, "--route", "pool",
                  "-o", "now.npy")
        text = (DATA / "version1.dump").read_text()
        Path("windows").write_bytes(text.replace("\n", "\r\n\r\n").encode("utf-16"))
        for path in (DATA / "version1.dump", "windows"):
            self.assertIn("all 12 values", self.output("compare", path, "now.npy"))

    def test_long_dumps_are_whole_and_the_same_on_every_backend(self):
        for route, count in (("fill", 2**19 + 5), ("streams", 2**17 + 5), ("pool", 2**17 + 5)):
            arguments = ["normal", "-t", "float", "-p", "-3,2", "--route", route]
            end = self.dump(*arguments, "--first", count - 10, "-n", 10)
            wholes = [self.dump(*arguments, "-n", count, "-b", backend.lower())
                      for backend in self.listed("backends")]
            self.assertEqual(wholes[0][-10:].tobytes(), end.tobytes())
            self.assertEqual(len({whole.tobytes() for whole in wholes}), 1)

    def test_a_long_dump_takes_little_memory(self):
        arguments = ["dump", "uniform", "-f", "npy", "-n"]
        self.assertLess(self.peak_megabytes(*arguments, "25e6"),  # 200 MB
                        self.peak_megabytes(*arguments, 1) + 60)

    def test_the_values_behind_a_digest(self):
        lines = (DATA / "version1.fingerprint").read_text().splitlines()
        frozen = dict(line.split() for line in lines if "/" in line)
        keys = [key for key in frozen if key.startswith(("philox4x32", "normal<float>(0,1)"))]
        self.assertEqual(len(keys), 6)
        for key in keys:
            values = self.dump("--digest", key)
            self.assertEqual(fnv1a(values.astype(values.dtype.newbyteorder("<")).tobytes()),
                             frozen[key])


class Files(program.Test):
    WRITERS = [["dump", "normal"], ["fingerprint", "--only", "normal"]]

    def setUp(self):
        super().setUp()
        Path("old").write_text("precious")

    def check_nothing_is_lost(self):
        self.assertEqual(os.listdir(), ["old"])
        self.assertEqual(Path("old").read_text(), "precious")

    def test_bad_arguments_lose_nothing(self):
        for cause, arguments in [
            ("sigma", ["normal", "-p", "0,-1"]),
            ("sigma", ["normal", "-p", "0,nan", "-n", 0]),
            ("sigma is missing", ["normal", "-p", "0"]),
            ("mean must be a number; got 'x'", ["normal", "-p", "x,1"]),
            ("'gauss' is no distribution; choose from uniform,", ["gauss"]),
            ("name a distribution", []),
            ("choose from float, double", ["normal", "-t", "int32"]),
            ("'Abacus' is no backend", ["normal", "-b", "Abacus"]),
            ("below 2^63", ["normal", "--first", 2**63 - 5, "-n", 5]),
            ("too large", ["normal", "-n", 2**62]),
            ("no digest has the key", ["--digest", "normal"]),
            ("excludes", ["--digest", "philox4x32/pool", "-s", 1]),
        ]:
            with self.subTest(arguments):
                self.refuses(cause, "dump", *arguments, "-o", "old")
                self.check_nothing_is_lost()
        self.refuses("sigma", "dump", "normal", "-p", "0,-1")

    def test_a_failed_write_loses_nothing(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for writer in self.WRITERS:
            self.refuses("cannot write 'old': File too large", *writer, "-o", "old",
                         preexec_fn=limit_file_size)
            self.refuses("cannot write 'no/file': No such file", *writer, "-o", "no/file")
            self.refuses("cannot write '': No such file", *writer, "-o", "")
            self.refuses("Is a directory", *writer, "-o", ".")
            self.check_nothing_is_lost()

    def test_an_interrupted_dump_loses_nothing(self):
        with subprocess.Popen(program.command("dump", "normal", "-n", "1e9", "-o", "old")) as dump:
            while dump.poll() is None and len(os.listdir()) == 1:
                time.sleep(0.001)
            dump.terminate()
        self.assertEqual(dump.returncode, -signal.SIGTERM)
        self.check_nothing_is_lost()

    def test_the_ending_chooses_the_format_in_any_letter_case(self):
        self.refuses("cannot write .npz files; the formats are .npy and text",
                     "dump", "normal", "-o", "X.npz")
        self.check_nothing_is_lost()
        self.krng("dump", "normal", "-o", "X.NPY")
        self.assertEqual(np.load("X.NPY").tobytes(), self.dump("normal").tobytes())

    def test_an_integer_may_be_written_as_a_real(self):
        for text, value in [("9e15", 9 * 10**15), ("-1.5E+3", -1500), ("120e-1", 12), ("+7.0", 7),
                            ("9.007199254740993e15", 2**53 + 1)]:
            drawn = self.dump("uniform_int", "-t", "int64", f"--parameters={text},{text}", "-n", 1)
            self.assertEqual(drawn.tolist(), [value])
        self.refuses("n must be a whole number", "dump", "binomial", "-p", "25e-1,0.5")
        self.refuses("n is out of its type's range", "dump", "binomial", "-p", "1e2000000000,0.5")

    @unittest.skipUnless(os.geteuid() == 0, "only the superuser can give a file to any group")
    def test_the_group_stays(self):
        os.chown("old", -1, 5678)
        self.krng("dump", "normal", "-o", "old")
        self.assertEqual(os.stat("old").st_gid, 5678)

    def test_links_and_permissions_stay(self):
        os.chmod("old", 0o640)
        os.symlink("old", "link")
        self.krng("dump", "normal", "-o", "link")
        self.krng("dump", "normal", "-o", "new", umask=0o022)
        self.assertEqual(os.readlink("link"), "old")
        self.assertEqual(Path("old").read_text(), Path("new").read_text())
        self.assertEqual([os.stat(name).st_mode & 0o777 for name in ("old", "new")], [0o640, 0o644])

    def test_a_link_to_a_file_that_is_not_there_stays(self):
        os.symlink("new", "link")
        self.krng("dump", "normal", "-o", "link")
        self.assertEqual((os.readlink("link"), Path("new").is_file()), ("new", True))

    def test_a_named_pipe_is_written_and_not_replaced(self):
        os.mkfifo("pipe")
        self.krng("dump", "normal", "-o", "a.npy")
        with subprocess.Popen(program.command("dump", "normal", "-o", "pipe")):
            self.krng("compare", "pipe", "a.npy")
        self.assertTrue(Path("pipe").is_fifo())


if __name__ == "__main__":
    unittest.main()
