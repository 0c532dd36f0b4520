"""Random arithmetic on sizes and constants gives the same results in Paddle after -O.

Usage: shape_arithmetic.py PIR_OPT COUNT
"""

import random
import sys
import tempfile
from pathlib import Path

import oracle
from runtimes import core, paddle

from pirkit.paddle._child import Failure

ARITHMETIC = [paddle.add, paddle.subtract, paddle.multiply, paddle.maximum, paddle.minimum]
COMPARISONS = [paddle.equal, paddle.not_equal, paddle.less_than, paddle.less_equal]
COMPARISONS += [paddle.greater_than, paddle.greater_equal]


def integer(number):
    return paddle.full([1], number, "int64")


def next_integer(rng, x, a, b):
    shape, axis = paddle.shape(x), rng.randrange(x.ndim)
    real = paddle.cast(a, "float32")
    return rng.choice(
        [
            lambda: shape[axis : axis + 1],
            lambda: paddle.gather(shape, integer(axis)),
            lambda: paddle.numel(x).reshape([1]),
            lambda: paddle.prod(shape, keepdim=True),
            lambda: integer(rng.choice([-3, -1, 0, 1, 2, 6, 2**31])),
            lambda: rng.choice(ARITHMETIC)(a, b),
            lambda: rng.choice(ARITHMETIC)(a, b),
            lambda: rng.choice([paddle.floor_divide, paddle.remainder])(
                a, integer(rng.choice([-2, 2, 3]))
            ),
            lambda: rng.choice(COMPARISONS)(a, b).cast("int64"),
            lambda: paddle.scale(
                a, rng.choice([1, 2, -1, 0.5]), rng.choice([0, 1]), rng.random() < 0.5
            ),
            lambda: a.cast(rng.choice(["int32", "bool", "uint8"])).cast("int64"),
            lambda: (real / paddle.full([1], 3.0) + real).clip(-99, 99).cast("int64"),
            lambda: paddle.concat([a, b])[-1:],
        ]
    )()


def next_tensor(rng, x):
    sizes = [paddle.shape(x)[axis] for axis in range(x.ndim)]
    return rng.choice(
        [
            lambda: x.reshape(rng.sample(sizes, x.ndim)),
            lambda: x.reshape([sizes[0], -1, sizes[-1]]),
            lambda: x.reshape([1, sizes[0] * sizes[1], -1]),
            lambda: x.flatten(1).unsqueeze(rng.randrange(3)),
            lambda: x.transpose(rng.sample(range(x.ndim), x.ndim)),
            lambda: paddle.concat([x, x], rng.randrange(x.ndim)),
            lambda: x[:, : rng.choice([1, 2, 100])],
            lambda: x + paddle.ones(sizes[1:]),
        ]
    )()


def write_program(seed, path):
    rng, program = random.Random(seed), paddle.static.Program()
    with paddle.static.program_guard(program):
        tensors = [paddle.static.data("x", [-1, rng.choice([-1, 4]), 6])]
        integers = [integer(2)]
        for _ in range(4):
            tensors.append(next_tensor(rng, rng.choice(tensors)))
        for _ in range(16):
            integers.append(next_integer(rng, rng.choice(tensors), *rng.choices(integers, k=2)))
        for column, value in enumerate([paddle.concat(integers), paddle.exp(tensors[-1])]):
            paddle._pir_ops.fetch(value, f"y{column}", column).persistable = True
    core.serialize_pir_program(program, str(path))
    return tensors[0].shape[1]


def faults(opt, seed, folder):
    before = Path(folder, "before.json")
    rows = write_program(seed, before)
    after = oracle.save(opt, before, before.with_name("after.json"), "-O")
    for shape in ([1, 1, 6], [3, 4, 6], [0, 4, 6], [2, 0, 6]):
        feeds = oracle.make_feeds(before, {"x": [shape[0], max(rows, shape[1]), 6]}, runs=1)
        try:
            original = oracle.Original(before, feeds)
        except Failure:
            if 0 in shape:
                continue
            raise
        yield from (f"seed {seed}, x={shape}: {what}" for what in original.differences(after))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = [f for seed in range(int(sys.argv[2])) for f in faults(sys.argv[1], seed, scratch)]
    sys.exit("\n".join(found) or 0)
