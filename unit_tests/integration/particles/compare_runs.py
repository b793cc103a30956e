"""Traces two builds of an example, and checks what `krng compare` says of them.

Usage: compare_runs.py KRNG PROGRAM OTHER_PROGRAM [VIEW KERNEL]

The last two are patterns for the first difference. Without them there must be none.
"""

import os
import re
import subprocess
import sys
import tempfile

KRNG, PROGRAM, OTHER, *FAULT = sys.argv[1:]

with tempfile.TemporaryDirectory() as folder:
    for program, trace, threads in (PROGRAM, "a", "3"), (OTHER, "b", "7"):
        # A fault may well make the program's own checks fail.
        subprocess.run([program], check=not FAULT, cwd=folder, stdout=subprocess.DEVNULL,
                       env={**os.environ, "KRNG_TRACE": trace, "OMP_NUM_THREADS": threads})
    result = subprocess.run([KRNG, "compare", "a", "b"], cwd=folder, stdout=subprocess.PIPE,
                            text=True)

print(result.stdout)
expected = 'first difference: View "{}" after kernel "{}"'.format(*FAULT) if FAULT else "equal: "
assert re.search("^" + expected, result.stdout, re.MULTILINE), "expected " + expected
assert result.returncode == (1 if FAULT else 0)
