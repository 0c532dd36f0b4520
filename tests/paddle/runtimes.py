"""The ways in which people run a JSON model, as functions of its path and a list of feeds.

Paddle itself reads the weights, so that a fault in pirkit's reader cannot hide one in its writer.
"""

import functools
import os
import warnings

# Paddle reads these on import.
os.environ.update(FLAGS_use_onednn="0", GLOG_minloglevel="3", OMP_NUM_THREADS="1")
warnings.filterwarnings("ignore")

import numpy as np  # noqa: E402
import paddle  # noqa: E402
from paddle.base import core  # noqa: E402

from pirkit.paddle import _child  # noqa: E402
from pirkit.paddle._inputs import invent_weight  # noqa: E402
from pirkit.paddle._runtimes import (  # noqa: E402
    Runtime,
    any_place,
    flags_set,
    load_program,
    ops_named,
    set_tensors,
)

paddle.enable_static()

TIMEOUT = 30


def in_child(work, *arguments):
    return _child.in_child(functools.partial(work, *arguments), TIMEOUT)


def nested_ops(block):
    for op in block.ops:
        yield op
        for inner in op.blocks():
            yield from nested_ops(inner)


def dtype_name(value):
    return paddle.base.data_feeder.convert_dtype(value.dtype)


def weights_of(path):
    """Those beside the model, or else invented ones."""
    program = load_program(path)
    ops = ops_named(program, "builtin.parameter")
    values = {op.attrs()["parameter_name"]: op.result(0) for op in ops}
    weights = {name: invent_weight(name, v.shape, dtype_name(v), 0) for name, v in values.items()}
    if not path.with_suffix(".pdiparams").exists():
        return weights
    scope, place = core.Scope(), paddle.CPUPlace()
    set_tensors(scope, weights, place)
    names = sorted(name for name, value in values.items() if value.persistable)
    tensors = [scope.find_var(name).get_tensor() for name in names]
    core.load_combine_func(
        str(path.with_suffix(".pdiparams")), names, tensors, False, any_place(place)
    )
    return weights | dict(zip(names, map(np.array, tensors)))


def in_order(path, feeds):
    return Runtime("plain").run_here(path, weights_of(path), feeds)


def executor(path, feeds):
    return Runtime("executor").run_here(path, weights_of(path), feeds)


def predictor(path, feeds):
    """With its default passes. Those for oneDNN move rounding, and are left out."""
    return Runtime("inference", onednn=False).run_here(path, weights_of(path), feeds)


def in_sequence(runtime, path, feeds):
    """The runtime with its own passes, but without its freedom to reorder ops."""
    with flags_set({"FLAGS_new_executor_sequential_run": True}):
        return runtime(path, feeds)


# paddle.jit.load, for models that have their weights beside them


def load_layer(path):
    program = load_program(path)
    names = [op.attrs()["name"] for op in ops_named(program, "pd_op.fetch")]
    paddle.disable_static()
    paddle.seed(0)
    return paddle.jit.load(str(path.with_suffix(""))), names


def call_layer(layer, inputs):
    outputs = layer(*inputs)
    return outputs if isinstance(outputs, (list, tuple)) else [outputs]


def jit_load(path, feeds):
    layer, names = load_layer(path)
    layer.eval()
    with paddle.no_grad():
        runs = [call_layer(layer, map(paddle.to_tensor, feed.values())) for feed in feeds]
    return [{name: y.numpy() for name, y in zip(names, run, strict=True)} for run in runs]


def gradients_of(layer, feeds):
    """Gives, in place of the outputs, the gradient of their sum for each input that gets one.

    An infinity becomes a NaN, since the order of the gradient's parts can turn one into the other.
    """
    runs = []
    for feed in feeds:
        inputs = {
            name: paddle.to_tensor(values, stop_gradient=values.dtype.kind != "f")
            for name, values in feed.items()
        }
        outputs = call_layer(layer, inputs.values())
        sum(y.sum() for y in outputs if paddle.is_tensor(y) and y.is_floating_point()).backward()
        grads = {name: (x * 0 if x.grad is None else x.grad).numpy() for name, x in inputs.items()}
        runs.append({name: np.where(np.isinf(g), np.nan, g) for name, g in grads.items()})
    return runs


def gradients(path, feeds):
    layer, _ = load_layer(path)
    layer.train()
    return gradients_of(layer, feeds)


MAY_REORDER = (executor, jit_load, gradients)
