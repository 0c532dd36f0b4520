"""Proves the two programs in each part of a file, and holds the verdict to the part's VERDICT."""

import re
import subprocess
import sys
from pathlib import Path

wrong = []
for number, part in enumerate(Path(sys.argv[1]).read_text().split("// -----")):
    for side, other in (("before", "after"), ("after", "before")):
        lines = [line for line in part.splitlines() if not line.endswith(f"// {other}")]
        Path(f"{number}.{side}.pir").write_text("\n".join(lines) + "\n")
    command = ["pir-diff", "--prove", f"{number}.before.pir", f"{number}.after.pir"]
    done = subprocess.run(command, capture_output=True, text=True)
    wanted = re.search("// VERDICT: (.*)", part)[1]
    if done.returncode != (wanted != "proved") or not re.search(wanted, done.stdout):
        wrong.append(f"part {number}: wanted '{wanted}', got {done.stdout or done.stderr}")
sys.exit("".join(wrong) or 0)
