"""Holds type inference to Paddle, for each call in op_calls.txt.

The types are inferred from the inputs alone. Each must fit the tensor that Paddle computes, and say
at least as much as the type that Paddle records, where that fits too.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import calls
import numpy as np
from runtimes import paddle

SPELLINGS = {"f32": "float32", "f64": "float64", "i32": "int32", "i64": "int64", "u8": "uint8"}
SPELLINGS |= {"b": "bool", "c64": "complex64", "c128": "complex128"}
# Not every CPU runs their ops. tests/unit/builders.c has the types that Paddle records.
FUSED_RULES = {"attention", "conv_add_act", "gemm_epilogue", "skip_layer_norm"}
# These need a GPU, and tests/lit/shapes/accelerated.pir has them.
FUSED_RULES |= {
    "flash_attention",
    "rotary",
    "quantise_weight",
    "dequantise_weight",
    "quantised_linear",
}


def fetched_types(text):
    for found in re.findall(r'"pd_op.fetch".* -> tensor<(.*)>', text):
        *dims, dtype = found.split("x")
        yield SPELLINGS[dtype], [int(n) for n in dims]


def fits(tensor_type, array):
    dtype, dims = tensor_type
    sizes = zip(dims, array.shape, strict=False)
    return dtype == array.dtype and len(dims) == array.ndim and all(n in (-1, m) for n, m in sizes)


def faults_of(opt, call, size, model, ops_seen):
    program, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(program, startup):
        inputs, results = calls.build(call, size)
        makers = [result.get_defining_op().name() for result in results]
        executor = paddle.static.Executor(paddle.CPUPlace())
        executor.run(startup)
        tensors = executor.run(program, calls.make_feed(inputs), results, return_numpy=False)
        arrays = list(map(np.array, tensors))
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
    rows = calls.table_rows()
    ours = [row for name, row in rows.items() if name.startswith("pd_op.")]
    rules = {row["infer"] for row in ours if row["operands"] != "x:array"}
    return rules - {rows[name]["infer"] for name in ops_seen} - {"-"} - FUSED_RULES


def main():
    failed, ops_seen = False, set()
    with tempfile.TemporaryDirectory() as folder:
        for place, call in calls.each_call():
            for size in (2, -1):
                for fault in faults_of(sys.argv[1], call, size, Path(folder, "m.json"), ops_seen):
                    print(f"{place}: {fault}", flush=True)
                    failed = True
    untested = untested_rules(ops_seen)
    print(f"{len(ops_seen)} ops; rules without a call: {sorted(untested)}")
    return int(failed or bool(untested))


if __name__ == "__main__":
    sys.exit(main())
