"""Every case, from the files *_laws.py, and the level at which one fails."""

import importlib
from pathlib import Path

from fit import FALSE_ALARM_BUDGET

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*_laws.py"))
    for case in importlib.import_module(path.stem).cases()
]
LEVEL = FALSE_ALARM_BUDGET / len(CASES)
