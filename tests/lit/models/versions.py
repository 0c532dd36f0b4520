"""Builds the ops of the table in a model of each version, and prints the attributes that are
written differently. Usage: versions.py OPS.TSV"""

import csv
import json
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

TENSOR = "tensor<2xf32>"
TYPES = {"tensor": TENSOR, "Scalar": TENSOR, "IntArray": TENSOR, "vector": f"vec[{TENSOR}]"}
VALUES = {"bool": "false", "i32": "-1", "i64": "-1", "f32": "1", "f64": "1", "str": '""'}
VALUES |= {"IntArray": "[1]", "DataType": "float32", "Place": "Place(cpu)"}
VALUES |= {f"{kind}[]": f"[{value}]" for kind, value in VALUES.items()}


def cells(cell):
    return [re.split("[:<=?~]", word)[:2] for word in cell.split() if word != "-"]


def line_of(row, number):
    operands = [TYPES[kind] for _, kind in cells(row["operands"])]
    results = [TYPES[kind] for _, kind in cells(row["results"])]
    attrs = ",".join(f"{name}:{VALUES[kind]}" for name, kind in cells(row["attributes"]))
    defined = ", ".join(f"%r{number}_{i}" for i in range(len(results)))
    used = ", ".join("%x" if kind == TENSOR else "%list" for kind in operands)
    signature = f"({', '.join(operands)}) -> {', '.join(results)}"
    return f'({defined}) = "{row["name"]}" ({used}) {{{attrs}}} : {signature}\n'


def program():
    yield f'(%x) = "custom_op.x" () {{}} : () -> {TENSOR}\n'
    yield f'(%list) = "builtin.combine" (%x) {{}} : ({TENSOR}) -> vec[{TENSOR}]\n'
    with open(sys.argv[1]) as table:
        for number, row in enumerate(csv.DictReader(table, delimiter="\t")):
            try:
                if row["name"].startswith("pd_op.") and row["attributes"] != "-":
                    yield line_of(row, number)
            except KeyError:
                continue  # It has sparse tensors, tensor arrays or Scalars of any kind.


def kinds_in(version, newest):
    Path("in.json").write_text(newest.replace('"version":4', f'"version":{version}'))
    subprocess.run(["rebuild_ops", "in.json", "out.json"], check=True)
    ops = json.loads(Path("out.json").read_text())["program"]["regions"][0]["blocks"][0]["ops"]
    return {
        f"{op['#'][2:]} {attr['N']}": json.dumps(attr["AT"]).rpartition(".a_")[2].split('"')[0]
        for op in ops
        for attr in op["A"]
    }


newest = subprocess.check_output(["pir-opt", "--emit=json"], input="".join(program()), text=True)
kinds = [kinds_in(version, newest) for version in (1, 2, 3, 4)]
for version, (older, newer) in enumerate(pairwise(kinds), 1):
    print(version, "->", version + 1)
    for attr, kind in newer.items():
        if older.get(attr) != kind:
            print(f"{attr}: {older.get(attr, 'absent')} -> {kind}")
