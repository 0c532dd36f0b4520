"""Holds the fused ops that any CPU runs to `pure`: the same results twice, no operand written,
and no buffer shared. Each is written as text with only the attributes that differ, so this also
runs the defaults that a saved model gets. Usage: fused_ops.py PIR-OPT
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import calls
import numpy as np
import runtimes

from pirkit.paddle._child import Failure

# The op, its operands, its attributes and its results. "-" is absent, "[...]" a vector,
# and "~" marks a sequence of rows. The results that the kernel leaves unset start with "?".
ADD_RELU = 'functor_list:["relu","elementwise_add"]'
CALLS = [
    ("fc", "2x4 4x8 8", "", "2x8"),
    *((f"fused_elementwise_{op}", "2x4 2x4", "", "2x4") for op in ("add", "sub", "mul", "div")),
    *(
        call
        for op in ("fused_elemwise_activation", "fused_elemwise_add_activation")
        for call in [
            (op, "2x4 2x4", ADD_RELU, "2x4 -"),
            (f"{op}_grad", "2x4 2x4 2x4 2x4 2x4", ADD_RELU, "2x4 2x4"),
        ]
    ),
    ("fused_softmax_mask", "1x2x8x32 1x1x8x32", "", "1x2x8x32"),
    ("fused_softmax_mask_grad", "1x2x8x32 1x2x8x32", "", "1x2x8x32"),
    ("fusion_gru", "~3x4 1x2 4x6 2x6 1x6", "", "?1x2 3x6 ?3x6 ?3x2 3x2"),
    ("fusion_lstm", "~3x4 4x8 2x8 1x14 1x2 1x2", "", "3x2 3x2 3x8 ?3x8 ?3x2 ?3x2 ?1x2 ?1x2 ?2x2"),
    ("fusion_repeated_fc_relu", "2x4 [4x8,8x3] [1x8,1x3]", "", "[2x8] 2x3"),
    ("fusion_squared_mat_sub", "2x4 4x3", "", "2x4 4x3 2x3 2x3"),
]


def type_of(shape):
    if shape.startswith("["):
        return f"vec[{','.join(map(type_of, shape[1:-1].split(',')))}]"
    return "<<NULL TYPE>>" if shape == "-" else f"tensor<{shape.lstrip('?')}xf32>"


class Program:
    """Values are pairs of a name and a shape."""

    def __init__(self):
        self.lines, self.feed, self.copies, self.num_outputs = [], {}, [], 0

    def add(self, name, operands, attrs, shapes):
        results = [(f"%v{len(self.lines)}_{i}", shape) for i, shape in enumerate(shapes)]
        defined, used = (", ".join(value for value, _ in side) for side in (results, operands))
        taken, given = (", ".join(type_of(s) for _, s in side) for side in (operands, results))
        self.lines.append(f'({defined}) = "{name}" ({used}) {{{attrs}}} : ({taken}) -> {given}\n')
        return results

    def operand(self, shape):
        if shape.startswith("["):
            parts = [self.operand(part) for part in shape[1:-1].split(",")]
            return self.add("builtin.combine", parts, "", [shape])[0]
        if shape.startswith("~"):
            return self.sequence(shape[1:])
        name = f"x{len(self.feed)}"
        rng = np.random.default_rng(len(self.feed))
        self.feed[name] = rng.uniform(0.5, 1.5, [int(n) for n in shape.split("x")]).astype("f")
        data = self.add("pd_op.data", [], f'name:"{name}"', [shape])
        self.copies += self.add("pd_op.assign", data, "", [shape])
        return self.copies[-1]

    def sequence(self, shape):
        """im2sequence gives each row of an image, and the offsets that recurrent kernels read."""
        image = self.operand(f"1x1x{shape}")
        window = f"kernels:[1,{shape.split('x')[1]}]"
        rows = self.add("pd_op.im2sequence", [image, ("<<NULL VALUE>>", "-")], window, [shape])
        self.copies[-1] = rows[0]
        return rows[0]

    def fetch(self, value, name):
        self.add("pd_op.fetch", [value], f'name:"{name}",col:{self.num_outputs}', [value[1]])
        self.num_outputs += 1


def run(opt, path, call, overwrite):
    """Returns the outputs of two runs, and what was fed."""
    name, operands, attrs, shapes = call
    program = Program()
    operands = [program.operand(shape) for shape in operands.split()]
    results = program.add(f"pd_op.{name}", operands, attrs, shapes.split())
    for fed, copy in zip(program.feed, program.copies, strict=True):
        program.fetch(copy, f"kept_{fed}")
    for copy in program.copies if overwrite else ():
        program.add("pd_op.exp_", [copy], "", [copy[1]])
    for i, result in enumerate(results):
        if re.fullmatch(r"\d.*x\d+", result[1]):
            program.fetch(result, f"y{i}")
    subprocess.run([opt, "-o", path], input="".join(program.lines), text=True, check=True)
    return runtimes.in_child(runtimes.in_order, path, [program.feed] * 2), program.feed


def faults_of(opt, path, call):
    (first, second), feed = run(opt, path, call, False)
    (written, _), _ = run(opt, path, call, True)
    if calls.table_rows()[f"pd_op.{call[0]}"]["effect"] != "pure":
        yield "the table does not call it pure"
    if not all(np.array_equal(first[f"kept_{x}"].ravel(), feed[x].ravel()) for x in feed):
        yield "it writes an operand"
    for name in (name for name in first if name.startswith("y")):
        if type_of("x".join(map(str, first[name].shape))) != type_of(
            call[3].split()[int(name[1:])]
        ):
            yield f"{name} has the shape {first[name].shape}"
        if not np.array_equal(first[name], second[name]):
            yield f"{name} differs between runs"
        if not np.array_equal(first[name], written[name]):
            yield f"{name} shares an operand's buffer"


def main():
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        for call in CALLS:
            print(call[0], flush=True)
            path = Path(folder, "m.json")
            try:
                faults += [f"{call[0]}: {fault}" for fault in faults_of(sys.argv[1], path, call)]
            except Failure as error:
                faults.append(f"{call[0]}: {error}")
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main())
