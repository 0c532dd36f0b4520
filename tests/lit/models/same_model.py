"""Fails unless two models are the same, but for the order of attributes and NaN's spelling."""

import json
import sys
from pathlib import Path


def settle(node):
    for key in ("A", "OA"):
        if all(isinstance(item, dict) for item in node.get(key, [0])):
            node[key].sort(key=lambda attribute: attribute["N"])
    if "VD" in node:
        node["VD"] = node["VD"].upper()
    return node


def meaning(path):
    return json.loads(
        Path(path).read_bytes(), object_hook=settle, parse_float=lambda x: float(x).hex()
    )


if meaning(sys.argv[1]) != meaning(sys.argv[2]):
    sys.exit(f"{sys.argv[2]} differs from {sys.argv[1]}")
