"""Builds the calls of op_calls.txt as programs."""

from pathlib import Path

import numpy as np
from runtimes import paddle

HERE = Path(__file__).parent
DTYPES = {"f": "float32", "d": "float64", "i": "int64", "b": "bool", "c": "complex64"}
NAMES = {"P": paddle, "F": paddle.nn.functional, "C": paddle._C_ops, "CPU": paddle.CPUPlace()}


def each_call():
    for number, call in enumerate((HERE / "op_calls.txt").read_text().splitlines(), 1):
        if not call.startswith("#"):
            yield f"op_calls.txt:{number}", call


def table_rows():
    lines = (HERE / "../../dialects/ops.tsv").read_text().splitlines()
    header, *rows = (line.split("\t") for line in lines)
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def leaves(nest):
    if isinstance(nest, (list, tuple)):
        return [leaf for item in nest for leaf in leaves(item)]
    return [] if nest is None else [nest]


def build(call, size, edit_shape=list):
    """Adds the call to the current program, with N as `size`. Returns its inputs and results."""
    inputs = []

    def input_maker(dtype):
        def make(*shape):
            inputs.append(paddle.static.data(f"x{len(inputs)}", edit_shape(shape), dtype))
            return inputs[-1]

        return make

    names = {letter: input_maker(dtype) for letter, dtype in DTYPES.items()}
    results = leaves(eval(call, NAMES | names | {"N": size}))
    return inputs, results


def make_feed(inputs, dynamic_size=2):
    feed = {}
    for value in inputs:
        dtype = paddle.base.data_feeder.convert_dtype(value.dtype)
        shape = [dynamic_size if n < 0 else n for n in value.shape]
        data = np.random.default_rng(0).uniform(0.1, 0.9, shape)
        feed[value.name] = np.array(np.ceil(data) if dtype == "int64" else data, dtype)
    return feed
