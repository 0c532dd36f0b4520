"""Runs a JSON model in Paddle, in each of the ways that people run one.

Every runtime takes the model's path and a list of feeds, and returns the outputs for each feed.
All feeds go through one instance of the model, so that state left behind by a run shows.
"""

import multiprocessing
import os
import re
import sys
import tempfile
import warnings
import zlib

# Paddle reads these on import.
os.environ.update(FLAGS_use_onednn="0", GLOG_minloglevel="3", OMP_NUM_THREADS="1")
warnings.filterwarnings("ignore")

import numpy as np  # noqa: E402
import paddle  # noqa: E402
from paddle import inference  # noqa: E402
from paddle.base import core  # noqa: E402

paddle.enable_static()

TIMEOUT = 30
IN_ORDER = {"FLAGS_pir_apply_inplace_pass": False, "FLAGS_new_executor_sequential_run": True}
# Paddle hands out child scopes as if Python owned them; dropping one frees it a second time.
BORROWED_SCOPES = []


class CouldNotRun(Exception):
    """Paddle refused a program, crashed on it or did not finish."""


def summarise(error):
    """Paddle's messages bury the cause under a C++ and a Python call stack."""
    text = re.split(r"Error Message Summary:\s*-*|\n\s*\w+Error: ", str(error))[-1]
    return " ".join(text.split())[:300] or type(error).__name__


def in_child(work, *arguments):
    """Calls `work` in a fork, so that a crash or an endless loop costs only this one call."""

    def report(sender):
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        core.disable_signal_handler()
        try:
            sender.send((work(*arguments), None))
        except Exception as error:  # Paddle raises many unrelated types.
            sender.send((None, summarise(error)))

    sys.stdout.flush()
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=report, args=(sender,))
    child.start()
    sender.close()
    try:
        if not receiver.poll(TIMEOUT):
            raise CouldNotRun(f"still running after {TIMEOUT} s")
        result, problem = receiver.recv()
    except EOFError:
        child.join()
        raise CouldNotRun(f"Paddle crashed (status {child.exitcode})") from None
    finally:
        child.kill()
        child.join()
        receiver.close()
    if problem is not None:
        raise CouldNotRun(problem)
    return result


# Programs and weights


def load_program(path):
    program = paddle.static.Program()
    core.deserialize_pir_program(str(path), program)
    return program


def ops_named(program, *names):
    return [op for op in program.global_block().ops if op.name() in names]


def nested_ops(block):
    for op in block.ops:
        yield op
        for inner in op.blocks():
            yield from nested_ops(inner)


def dtype_name(value):
    return paddle.base.data_feeder.convert_dtype(value.dtype)


def cpu_place():
    place = core.Place()
    place.set_place(paddle.CPUPlace())
    return place


def invent_weight(name, value):
    """Vectors are positive, as variances must be."""
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    low = 0.25 if len(value.shape) < 2 else -0.75
    return np.asarray(rng.uniform(low, 0.75, value.shape), dtype_name(value))


def load_weights(path, program):
    """Returns a scope that holds them, and their names in the order of a .pdiparams file."""
    ops = ops_named(program, "builtin.parameter")
    values = {op.attrs()["parameter_name"]: op.result(0) for op in ops}
    scope = core.Scope()
    for name, value in values.items():
        scope.var(name).get_tensor().set(invent_weight(name, value), paddle.CPUPlace())
    names = sorted(name for name, value in values.items() if value.persistable)
    if path.with_suffix(".pdiparams").exists():
        tensors = [scope.find_var(name).get_tensor() for name in names]
        weights = str(path.with_suffix(".pdiparams"))
        core.load_combine_func(weights, names, tensors, False, cpu_place())
    return scope, names


# The executor


def array_of(tensor):
    """An empty result has no memory either, but it has its own dtype."""
    if tensor._is_initialized():
        return np.array(tensor)
    if 0 not in tensor.shape() or np.array(tensor).dtype == np.float64:
        raise CouldNotRun("an output was never set")
    return np.array(tensor)


def read_shadow_output(scope, name):
    children = scope._kids()
    BORROWED_SCOPES.extend(children)
    variable = children[0].find_var(name)
    if variable is None:
        raise CouldNotRun(f"the run left no value under the output name {name}")
    return array_of(variable.get_tensor())


def executor(path, feeds):
    program = load_program(path)
    scope, _ = load_weights(path, program)
    fetches = sorted(ops_named(program, "pd_op.fetch"), key=lambda op: op.attrs()["col"])
    shadows = [op.attrs()["output_name"] for op in ops_named(program, "builtin.shadow_output")]
    # paddle.static.Executor would free the shadow outputs before it returns.
    job = core.Job("default")
    job.set_skip_gc_vars(set(shadows))
    paddle.seed(0)
    runner = core.StandaloneExecutor(cpu_place(), core.Plan([job], {"default": program}), scope)
    runs = []
    for feed in feeds:
        for name, values in feed.items():
            scope.var(name).get_tensor().set(values, paddle.CPUPlace())
        tensors = runner.run(list(feed), False)._move_to_list()
        outputs = {op.attrs()["name"]: array_of(t) for op, t in zip(fetches, tensors, strict=True)}
        runs.append(outputs | {name: read_shadow_output(scope, name) for name in shadows})
    return runs


def with_flags(flags, runtime, path, feeds):
    defaults = paddle.get_flags(list(flags))
    paddle.set_flags(flags)
    try:
        return runtime(path, feeds)
    finally:
        paddle.set_flags(defaults)


def in_order(path, feeds):
    """What a program means: its ops in their order, with Paddle's own rewriting off."""
    return with_flags(IN_ORDER, executor, path, feeds)


def in_sequence(runtime, path, feeds):
    """The runtime with its own passes, but without its freedom to reorder ops."""
    return with_flags({"FLAGS_new_executor_sequential_run": True}, runtime, path, feeds)


# Paddle Inference


def predictor(path, feeds):
    """With its default passes. Those for oneDNN move rounding, and are left out."""
    scope, names = load_weights(path, load_program(path))
    with tempfile.TemporaryDirectory() as folder:
        weights = os.path.join(folder, "weights.pdiparams") if names else ""
        if names:
            tensors = [scope.find_var(name).get_tensor() for name in names]
            core.save_combine_func(tensors, names, weights, True, False, False)
        config = inference.Config(str(path), weights)
        config.disable_onednn()
        config.disable_glog_info()
        paddle.seed(0)
        model = inference.create_predictor(config)
    runs = []
    for feed in feeds:
        for name, values in feed.items():
            model.get_input_handle(name).reshape(values.shape)
            model.get_input_handle(name).copy_from_cpu(values)
        model.run()
        handles = {name: model.get_output_handle(name) for name in model.get_output_names()}
        runs.append({name: np.array(handle.copy_to_cpu()) for name, handle in handles.items()})
    return runs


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
    """Gives, in place of the outputs, the gradient of their sum for each input that gets one."""
    runs = []
    for feed in feeds:
        inputs = {
            name: paddle.to_tensor(values, stop_gradient=values.dtype.kind != "f")
            for name, values in feed.items()
        }
        outputs = call_layer(layer, inputs.values())
        sum(y.sum() for y in outputs if paddle.is_tensor(y) and y.is_floating_point()).backward()
        runs.append(
            {name: (x * 0 if x.grad is None else x.grad).numpy() for name, x in inputs.items()}
        )
    return runs


def gradients(path, feeds):
    layer, _ = load_layer(path)
    layer.train()
    return gradients_of(layer, feeds)


MAY_REORDER = (executor, jit_load, gradients)
