"""Test each sampler against its law."""

import argparse
import re
import sys

from draws import Draws
from fit import p_value
from suite import CASES, LEVEL


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of krng_draws")
    parser.add_argument("--only", default="", help="a regular expression for the cases' labels")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every sample's size")
    parser.add_argument("--seed", type=int, default=0, help="for other samples")
    options = parser.parse_args()

    cases = [case for case in CASES if re.search(options.only, case.label)]
    failures = 0
    with Draws(options.program) as draws:
        listed = {sampler.partition("<")[0] for sampler in draws.samplers()}
        for name in sorted(listed - {case.name for case in CASES}):
            failures += 1
            print(f"{name}: FAILED it is in the catalog, but has no law here")
        for case in cases:
            try:
                p = p_value(case.sample(draws, options.scale, options.seed), case.law)
                verdict = f"{'ok' if p >= LEVEL else 'FAILED'} p = {p:.2g}"
            except (RuntimeError, ValueError) as error:
                verdict = f"FAILED {error}"
            failures += not verdict.startswith("ok")
            print(f"{case.label}: {verdict}")
    print(f"{failures} of {len(cases)} cases failed at the level {LEVEL:.2g}")
    return 1 if failures or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
