"""Holds type inference to Paddle, for each call in op_calls.txt.

The types are inferred from the inputs alone. Each must fit the tensor that Paddle computes, and say
at least as much as the type that Paddle records, where that fits too.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import paddle

HERE = Path(__file__).parent
DTYPES = {"f": "float32", "d": "float64", "i": "int64", "b": "bool", "c": "complex64"}
SPELLINGS = {"f32": "float32", "f64": "float64", "i32": "int32", "i64": "int64", "u8": "uint8"}
SPELLINGS |= {"b": "bool", "c64": "complex64", "c128": "complex128"}


def leaves(nest):
    if isinstance(nest, (list, tuple)):
        return [leaf for item in nest for leaf in leaves(item)]
    return [] if nest is None else [nest]


def build(call, size, feeds):
    def input_maker(dtype):
        def make(*shape):
            name = f"x{len(feeds)}"
            data = np.random.default_rng(0).uniform(0.1, 0.9, [2 if n < 0 else n for n in shape])
            feeds[name] = np.array(np.ceil(data) if dtype == "int64" else data, dtype)
            return paddle.static.data(name, list(shape), dtype)

        return make

    names = {letter: input_maker(dtype) for letter, dtype in DTYPES.items()}
    names |= {"P": paddle, "F": paddle.nn.functional, "C": paddle._C_ops, "N": size}
    return leaves(eval(call, names | {"CPU": paddle.CPUPlace()}))


def fetched_types(text):
    for found in re.findall(r'"pd_op.fetch".* -> tensor<(.*)>', text):
        *dims, dtype = found.split("x")
        yield SPELLINGS[dtype], [int(n) for n in dims]


def fits(tensor_type, array):
    dtype, dims = tensor_type
    sizes = zip(dims, array.shape, strict=False)
    return dtype == array.dtype and len(dims) == array.ndim and all(n in (-1, m) for n, m in sizes)


def faults_of(opt, call, size, model, ops_seen):
    program, startup, feeds = paddle.static.Program(), paddle.static.Program(), {}
    with paddle.static.program_guard(program, startup):
        results = build(call, size, feeds)
        makers = [result.get_defining_op().name() for result in results]
        executor = paddle.static.Executor(paddle.CPUPlace())
        executor.run(startup)
        arrays = executor.run(program, feeds, results)
        for column, result in enumerate(results):
            paddle._pir_ops.fetch(result, f"y{column}", column)
    ops_seen.update(op.name() for op in program.global_block().ops)
    paddle.base.core.serialize_pir_program(program, str(model))
    command = [opt, model, "--pass=infer_shapes_pass{afresh=1}"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        yield done.stderr
        return
    types = zip(fetched_types(done.stdout), fetched_types(str(program)), strict=True)
    for column, ((ours, theirs), array) in enumerate(zip(types, arrays, strict=True)):
        vague = fits(theirs, array) and ours[1].count(-1) > theirs[1].count(-1)
        if vague or not fits(ours, array):
            yield (
                f"result {column} of {makers[column]}, N={size}: inferred {ours}, "
                f"recorded {theirs}, computed {array.dtype} {array.shape}"
            )


def untested_rules(ops_seen):
    rows = [line.split("\t") for line in (HERE / "../../dialects/ops.tsv").read_text().splitlines()]
    rules = {row[-1] for row in rows if row[0].startswith("pd_op.") and row[1] != "x:array"}
    return rules - {row[-1] for row in rows if row[0] in ops_seen} - {"-"}


def main():
    paddle.enable_static()
    failed, ops_seen = False, set()
    with tempfile.TemporaryDirectory() as folder:
        for number, call in enumerate((HERE / "op_calls.txt").read_text().splitlines(), 1):
            for size in () if call.startswith("#") else (2, -1):
                for fault in faults_of(sys.argv[1], call, size, Path(folder, "m.json"), ops_seen):
                    print(f"op_calls.txt:{number}: {fault}", flush=True)
                    failed = True
    untested = untested_rules(ops_seen)
    print(f"{len(ops_seen)} ops; rules without a call: {sorted(untested)}")
    return int(failed or bool(untested))


if __name__ == "__main__":
    sys.exit(main())
