"""Gives each part of a file weights, runs -Ofast on it, and checks the ops that are left.

It leaves N.json and N.fast.json behind, for tests/paddle to compare their numbers.
"""

import math
import random
import re
import struct
import subprocess
import sys
from pathlib import Path


def write_weights(path, text):
    rng = random.Random(0)
    with open(path, "wb") as weights:
        for _, shape in sorted(re.findall(r'parameter_name:"(\w+)".*tensor<(.*)xf32>', text)):
            dims = [int(n) for n in shape.split("x")]
            header = b"\x08\x05" + b"".join(bytes([0x10, n]) for n in dims)
            weights.write(bytes(16) + struct.pack("<i", len(header)) + header)
            weights.write(
                b"".join(struct.pack("<f", rng.uniform(0.5, 2)) for _ in range(math.prod(dims)))
            )


def pir_opt(*arguments):
    return subprocess.check_output(["pir-opt", *arguments], text=True)


wrong = []
for number, part in enumerate(Path(sys.argv[1]).read_text().split("// -----")):
    Path(f"{number}.pir").write_text(part)
    write_weights(f"{number}.pdiparams", part)
    pir_opt(f"{number}.pir", "-o", f"{number}.json")
    pir_opt(f"{number}.json", "-Ofast", "-o", f"{number}.fast.json")
    left = re.findall(r'"pd_op\.(?!data|fetch)(\w+)"', pir_opt(f"{number}.fast.json"))
    if left != re.search("// LEAVES: (.*)", part)[1].split():
        wrong.append(f"part {number} leaves {' '.join(left)}")
sys.exit("\n".join(wrong) or 0)
