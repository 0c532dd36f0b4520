"""What a typed builder accepts, Paddle runs with its defaults, and gives the inferred type.

Usage: typed_builders.py BUILDER SEED COUNT, where BUILDER is typed_builders.c, compiled. Each typed
builder is called COUNT times, and each op that pir_pd_unary or pir_pd_binary can build a fifth as
often.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import calls
import numpy as np
import runtimes
from runtimes import core, paddle

from pirkit.paddle._child import Failure, summarise

PARTS_OF_OTHERS = {"build", "unary", "binary", "fetch"}
PARTS_OF_OTHERS |= {"else", "end_if", "carried", "end_while"}
# tests/python/in_paddle holds these against NumPy and Paddle's own functions.
FROM_PYTHON = {"arange", "convolution", "expand", "full_by", "index", "interpolate", "number_like"}
FROM_PYTHON |= {"size", "size_list"}
# These have conditions of their own on sizes or elements, which no builder checks.
PARTICULAR = {"add_position_encoding", "cholesky", "cross", "fill_diagonal_tensor", "inverse"}
PARTICULAR |= {"nms", "roll", "self_dp_attention", "weight_quantize"}
# The caller promises that a dynamic size suits the op. For all others, 2 does.
DYNAMIC_SIZES = {"reshape": 1, "reshape_by": 1, "squeeze": 1}
BATCH = 200


def typed_builders():
    header = (calls.HERE / "../../include/pirkit/pd.h").read_text()
    return sorted(set(re.findall(r"pir_pd_(\w+)\(", header)) - PARTS_OF_OTHERS - FROM_PYTHON)


def plain_ops():
    """Those that a model can hold, that take x, or x and y, and have a default for all else."""
    for name, row in calls.table_rows().items():
        settings = f"{row['operands']} {row['attributes']}".split()
        needed = [word.split(":")[0] for word in settings if not re.search("[=?]|^-", word)]
        is_plain = needed in (["x"], ["x", "y"]) and row["operands"].startswith("x:tensor")
        if (
            is_plain
            and name.startswith("pd_op.")
            and row["infer"] != "-"
            and row["effect"] == "pure"
            and name[6:] not in PARTICULAR
        ):
            yield name


def fault_of(path, builder):
    program = runtimes.load_program(path)
    scope, arrays, tensors = core.Scope(), [], {}
    for op in runtimes.ops_named(program, "pd_op.data", "builtin.parameter"):
        name = op.attrs().get("name") or op.attrs()["parameter_name"]
        shape = [DYNAMIC_SIZES.get(builder, 2) if n < 0 else n for n in op.result(0).shape]
        bits = np.random.default_rng(len(arrays)).integers(0, 2, shape)
        is_index = builder == "gather" and name == "x1"
        arrays.append(bits if builder == "where" else np.full(shape, int(not is_index)))
        with paddle.base.dygraph.guard(paddle.CPUPlace()):
            plain = paddle.to_tensor(np.asarray(arrays[-1], "float32"))
            tensors[name] = plain.cast(op.result(0).dtype)
        scope.var(name).get_tensor()._share_data_with(tensors[name].get_tensor())
    inferred = runtimes.ops_named(program, "pd_op.fetch")[0].result(0)
    dtype, dims = inferred.dtype, inferred.shape
    plan = core.Plan([core.Job("default")], {"default": program})
    runner = core.StandaloneExecutor(runtimes.any_place(paddle.CPUPlace()), plan, scope)
    (y,) = runner.run([name for name in tensors if name != "w"], False)._move_to_list()
    fits = len(dims) == len(y.shape()) and all(n in (-1, m) for n, m in zip(dims, y.shape()))
    computed = paddle.pir.core.vartype_to_datatype.get(y._dtype(), y._dtype())
    if not fits or (computed != dtype and 0 not in y.shape()):
        return f"inferred {dtype} {dims}, computed {computed} {y.shape()}"
    if builder == "where" and not np.array_equal(np.array(y) != 0, np.where(*arrays)):
        return "it picks the wrong elements"
    return None


def faults_of(folder, cases):
    faults = []
    for case in cases:
        number, builder, *_ = case.split()
        try:
            fault = fault_of(Path(folder, f"{number}.json"), builder)
        except Exception as error:  # Paddle raises many unrelated types.
            fault = summarise(error)
        faults += [f"{case}: {fault}"] if fault else []
    return faults


def faults_or_crashes(folder, cases):
    try:
        return runtimes.in_child(faults_of, folder, cases)
    except Failure as error:
        if len(cases) == 1:
            return [f"{cases[0]}: {error}"]
    half = len(cases) // 2
    return faults_or_crashes(folder, cases[:half]) + faults_or_crashes(folder, cases[half:])


def check(builder, seed, count, names):
    """Returns the faults, and the names of the builders that accepted a call."""
    with tempfile.TemporaryDirectory() as folder:
        command = [builder, folder, seed, str(count), *names]
        cases = subprocess.check_output(command, text=True).splitlines()
        print(f"{len(cases)} of {count * len(names)} calls of {len(names)} builders were accepted")
        batches = (cases[i : i + BATCH] for i in range(0, len(cases), BATCH))
        faults = [fault for batch in batches for fault in faults_or_crashes(folder, batch)]
    return faults, {case.split()[1] for case in cases}


def main():
    builder, seed, count = sys.argv[1], sys.argv[2], int(sys.argv[3])
    faults, accepting = check(builder, seed, count, typed_builders())
    faults += [f"pir_pd_{name} accepts nothing" for name in set(typed_builders()) - accepting]
    faults += check(builder, seed, count // 5, list(plain_ops()))[0]
    print(*faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
