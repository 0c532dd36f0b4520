"""Holds the sizes that -O folds and merges to Paddle, on inputs with sizes of 0 and 1.

Each dimension of each input of the calls in op_calls.txt is made dynamic in turn, and the program
fetches every size of every tensor. Usage: small_sizes.py PIR_OPT
"""

import ast
import sys
import tempfile
from pathlib import Path

import calls
import oracle
import runtimes
from runtimes import in_child, paddle

from pirkit.paddle._child import Failure

SIZES = (0, 1)


def single_calls(line):
    """One op that refuses an empty input must not hide the others."""
    tree = ast.parse(line, mode="eval").body
    for call in tree.elts if isinstance(tree, ast.Tuple) else [tree]:
        if not isinstance(call, ast.ListComp) or len(call.generators) > 1:
            yield ast.unparse(call)
            continue
        element, (loop,) = ast.unparse(call.elt), call.generators
        target, items = ast.unparse(loop.target), ast.unparse(loop.iter)
        for at in range(len(eval(items, dict(calls.NAMES)))):
            yield f"[{element} for {target} in ({items})[{at}:{at + 1}]]"


def write_model(call, axis, path):
    """Returns the feeds. `axis` counts from the end, and is dynamic wherever it has one size."""
    program, chosen = paddle.static.Program(), []

    def loosen(shape):
        chosen.extend(shape[-axis:][:1] if len(shape) >= axis else [])
        at = len(shape) - axis
        return [-1 if i == at and n == chosen[0] else n for i, n in enumerate(shape)]

    with paddle.static.program_guard(program, paddle.static.Program()):
        inputs, results = calls.build(call, 2, loosen)
        shapes = [paddle.shape(value) for value in inputs + results]
        sizes = [s[i : i + 1] for s in shapes for i in range(s.shape[0])]
        paddle._pir_ops.fetch(paddle.concat(sizes), "sizes", 0)
    runtimes.core.serialize_pir_program(program, str(path))
    return [calls.make_feed(inputs, size) for size in SIZES] if chosen else []


def sizes_in(model, feed):
    return runtimes.in_order(model, [feed])[0]["sizes"].tolist()


def compare(opt, call, folder, tally):
    before = Path(folder, "before.json")
    for axis in range(1, 6):
        try:
            feeds = in_child(write_model, call, axis, before)
        except Failure:
            continue
        if not feeds:
            return
        after = oracle.save(opt, before, before.with_name("after.json"), "-O")
        for size, feed in zip(SIZES, feeds, strict=True):
            try:
                wanted = in_child(sizes_in, before, feed)
            except Failure:
                continue
            tally.append(call)
            if (got := in_child(sizes_in, after, feed)) != wanted:
                yield f"{call}, axis {-axis} of size {size}: {got[-12:]}, not {wanted[-12:]}"


def main():
    faults, tally = 0, []
    with tempfile.TemporaryDirectory() as folder:
        for place, line in calls.each_call():
            for call in single_calls(line):
                for fault in compare(sys.argv[1], call, folder, tally):
                    print(f"{place}: {fault}", flush=True)
                    faults += 1
    print(f"{len(tally)} runs compared, {faults} differ")
    return int(faults > 0 or len(tally) < 500)


if __name__ == "__main__":
    sys.exit(main())
