"""Includes point one way: a folder includes its own headers and those of the folders before it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ["pirkit", "ir/support", "ir", "dialects", "analysis", "parser", "printer", "transforms"]
CLIENTS = ["tools", "examples", "bench"]  # These see the public headers alone.
PROVER = "analysis/proof/"


def layer_of(path):
    path = path.removeprefix("include/")
    return next((i for i, folder in enumerate(LIBRARY) if path.startswith(folder + "/")), 0)


wrong = []
for folder in ["include", *LIBRARY[2:], *CLIENTS]:
    for file in sorted((ROOT / folder).rglob("*.[ch]")):
        name = file.relative_to(ROOT).as_posix()
        for header in re.findall(r'#include ["<](.*)[">]', file.read_text()):
            if layer_of(header) > layer_of(name) or ".." in header:
                wrong.append(f"{name} must not include {header}")
            if name.startswith(PROVER) and re.match(f"(?!{PROVER})analysis/", header):
                wrong.append(f"{name} must judge by itself, without the rewriter's {header}")
sys.exit("\n".join(wrong) or 0)
