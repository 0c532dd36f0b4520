"""Includes point one way: a folder includes its own headers and those of the folders before it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = [
    "pirkit",
    "support",
    "ir",
    "dialects",
    "parser",
    "printer",
    "models",
    "analysis",
    "transforms",
    "compare",
]
# These see the public headers alone, and their own.
CLIENTS = ["tools", "examples", "bench", "transforms/passes"]
# Only this file calls the operating system.
SYSTEM = "support/system"
SYSTEM_HEADERS = r"(sys/.*|dirent|dlfcn|fcntl|ftw|locale|pthread|signal|spawn|unistd)\.h"
PADDLE_NAMES = (
    r"pd_op|pd_dist|builtin\.|\bcf\.|struct_name|parameter_name|stop_gradient|persistable"
    r'|"op_name"|is_inplace'
)


def layer_of(path):
    folder = path.removeprefix("include/").split("/")[0]
    return LIBRARY.index(folder) if folder in LIBRARY else 0


def may_include(name, header):
    client = next((folder for folder in CLIENTS if name.startswith(folder + "/")), None)
    if client == "tools" and header == SYSTEM + ".h":
        return True
    if client:
        return layer_of(header) == 0 or header.startswith(client + "/")
    # The prover judges by itself, so that a fault in a guard does not become a proof.
    if name.startswith("compare/") and header.startswith(("analysis/", "transforms/")):
        return False
    return layer_of(header) <= layer_of(name)


wrong = []
for folder in ["include", *LIBRARY[1:], *CLIENTS[:-1]]:
    for file in sorted((ROOT / folder).rglob("*.[ch]")):
        name, text = file.relative_to(ROOT).as_posix(), file.read_text()
        for header in re.findall(r'#include ["<](.*)[">]', text):
            if ".." in header or not may_include(name, header):
                wrong.append(f"{name} must not include {header}")
            if re.fullmatch(SYSTEM_HEADERS, header) and name != SYSTEM + ".c":
                wrong.append(f"{name} must leave {header} to {SYSTEM}.c")
        if folder in ("support", "ir") and (found := re.search(PADDLE_NAMES, text)):
            wrong.append(f"{name} knows no dialect, so it must not say {found[0]}")
sys.exit("\n".join(wrong) or 0)
