"""Finds the ops whose result shares an operand's buffer, and holds the table's `views` to that.

Each call of op_calls.txt is run twice, the second time with its inputs overwritten afterwards. A
result that changes shares a buffer.
"""

import sys

import calls
import numpy as np
from runtimes import in_child, paddle

from pirkit.paddle._runtimes import PLAIN_FLAGS


def run(call, overwrite):
    """Returns the results, each with the ops that lead to it."""
    program, startup = paddle.static.Program(), paddle.static.Program()
    paddle.set_flags(PLAIN_FLAGS)
    paddle.seed(0)
    with paddle.static.program_guard(program, startup):
        inputs, results = calls.build(call, 2)
        feed = calls.make_feed(inputs)
        for value in inputs if overwrite else ():
            paddle.assign(paddle.zeros_like(value), output=value)
        executor = paddle.static.Executor(paddle.CPUPlace())
        executor.run(startup)
        arrays = list(map(np.array, executor.run(program, feed, results, return_numpy=False)))
    return [(array, maker(result)) for array, result in zip(arrays, results, strict=True)]


def maker(value):
    op = value.get_defining_op()
    return maker(op.operand_source(0)) if op.name() == "builtin.split" else op.name()


def main():
    rows, sharers = calls.table_rows(), set()
    for _, call in calls.each_call():
        pairs = zip(in_child(run, call, False), in_child(run, call, True), strict=True)
        for (kept, name), (written, _) in pairs:
            is_repeatable = rows[name]["effect"] != "uninitialised" and name != "pd_op.data"
            if is_repeatable and not np.array_equal(kept, written, equal_nan=True):
                sharers.add(name)
    print("these share a buffer:", *sorted(sharers))
    missed = [name for name in sharers if rows[name]["views"] == rows[name]["writes"] == "-"]
    return f"the table misses {missed}" if missed or "pd_op.einsum" not in sharers else 0


if __name__ == "__main__":
    sys.exit(main())
