#!/usr/bin/env python3
"""Print PyTorch's rates on the GPU for krng_perf --peers, or nothing if there is none."""

import importlib.util
import statistics
import time
from collections.abc import Callable

ELEMENTS = 1 << 26
PERMUTED = 1 << 24
WEIGHTS = 1 << 20


def rate(launch: Callable[[], object], fence: Callable[[], None], values: int = ELEMENTS) -> float:
    """From the median of 11 batches, after one to warm up."""
    seconds = []
    for _ in range(12):
        start = time.perf_counter()
        for _ in range(4):
            launch()
        fence()
        seconds.append((time.perf_counter() - start) / 4)
    return values / statistics.median(seconds[1:])


def main() -> None:
    if importlib.util.find_spec("torch") is None:
        return
    import torch

    if not torch.cuda.is_available():
        return
    shapes = torch.full((ELEMENTS,), 2.5, device="cuda")
    means = torch.full((ELEMENTS,), 30.0, device="cuda")
    name = f"PyTorch {torch.__version__.split('+')[0]}"
    print("GPU: gamma(2.5) float, shape per element", name,
          rate(lambda: torch._standard_gamma(shapes), torch.cuda.synchronize), sep="\t")
    doubles = shapes.double()
    print("GPU: gamma(2.5) double", name,
          rate(lambda: torch._standard_gamma(doubles), torch.cuda.synchronize), sep="\t")
    print("GPU: Poisson(30), mean per element", name,
          rate(lambda: torch.poisson(means), torch.cuda.synchronize), sep="\t")
    for dtype in ("int64", "int32"):
        out = torch.empty(PERMUTED, dtype=getattr(torch, dtype), device="cuda")
        print("GPU: permutation of 2^24", f"{name} {dtype}",
              rate(lambda: torch.randperm(PERMUTED, out=out), torch.cuda.synchronize, PERMUTED),
              sep="\t")
    weights = torch.rand(WEIGHTS, device="cuda")
    for work, count, replaces in (("resample 2^20", WEIGHTS, True),
                                  ("weighted sample of 2^10 from 2^20", 1 << 10, False),
                                  ("weighted sample of 2^19 from 2^20", 1 << 19, False)):
        print(f"GPU: {work}", name, rate(lambda: torch.multinomial(weights, count, replaces),
                                         torch.cuda.synchronize, WEIGHTS), sep="\t")


if __name__ == "__main__":
    main()
