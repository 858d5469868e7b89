"""python -m benchmarks [python] [commands] [sheet]: each figure beside its peer, as a Markdown table."""

import sys
import tempfile
from pathlib import Path

from benchmarks import commands, in_python, in_the_sheet

PARTS = {"python": in_python, "commands": commands, "sheet": in_the_sheet}

print("| What | xlgen | Against | Ratio |\n|---|---|---|---|")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name].measure(Path(folder))
