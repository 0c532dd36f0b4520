"""The ways to run a JSON model in Paddle.

All feeds go through one instance of the model, so that what a run leaves behind shows.
"""

from __future__ import annotations

import functools
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import paddle
from paddle import inference
from paddle.base import core

from .._module import Module
from ._child import Failure, Result, in_child

Array: TypeAlias = npt.NDArray[Any]
Arrays: TypeAlias = Mapping[str, Array]
Runs: TypeAlias = Sequence[Arrays]

# What a program means: its ops in their order, with Paddle's own rewriting off.
PLAIN_FLAGS = {
    "FLAGS_pir_apply_inplace_pass": False,
    "FLAGS_new_executor_sequential_run": True,
    "FLAGS_use_onednn": False,
}
_GPU_POOL_MB = 256
# Paddle hands out child scopes as if Python owned them; dropping one frees it a second time.
_borrowed_scopes: list[Any] = []


def load_program(path: Path) -> Any:
    program = paddle.static.Program()
    core.deserialize_pir_program(str(path), program)
    return program


def ops_named(program: Any, *names: str) -> list[Any]:
    return [op for op in program.global_block().ops if op.name() in names]


def set_tensors(scope: Any, arrays: Arrays, place: Any) -> None:
    for name, array in arrays.items():
        scope.var(name).get_tensor().set(np.require(array, requirements=("C", "A")), place)


def any_place(place: Any) -> Any:
    general = core.Place()
    general.set_place(place)
    return general


@contextmanager
def flags_set(flags: Mapping[str, object]) -> Iterator[None]:
    usual = paddle.get_flags(list(flags))
    paddle.set_flags(flags)
    try:
        yield
    finally:
        paddle.set_flags(usual)


@contextmanager
def saved(module: Module) -> Iterator[Path]:
    """As a JSON model, without its weights."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.json")
        module.save(path, weights=False)
        yield path


# The executor


def _array_of(name: str, tensor: Any) -> Array:
    """An empty result has no memory either, but it has its own dtype."""
    if tensor is None or not (
        tensor._is_initialized() or (0 in tensor.shape() and np.array(tensor).dtype != np.float64)
    ):
        raise Failure(f"the run left no value in the output {name}")
    return np.array(tensor)


def _shadow_output(scope: Any, name: str) -> Any:
    children = scope._kids()
    _borrowed_scopes.extend(children)
    variable = children[0].find_var(name)
    return variable and variable.get_tensor()


def _fed(program: Any, feed: Arrays) -> Arrays:
    names = {op.attrs()["name"] for op in ops_named(program, "pd_op.data", "pd_op.feed")}
    return {name: array for name, array in feed.items() if name in names}


def execute(program: Any, weights: Arrays, feeds: Runs, place: Any) -> Runs:
    fetches = sorted(ops_named(program, "pd_op.fetch"), key=lambda op: op.attrs()["col"])
    shadows = [op.attrs()["output_name"] for op in ops_named(program, "builtin.shadow_output")]
    scope, job = core.Scope(), core.Job("default")
    set_tensors(scope, weights, place)
    job.set_skip_gc_vars(set(shadows))  # paddle.static.Executor would free them before it returns
    plan = core.Plan([job], {"default": program})
    executor = core.StandaloneExecutor(any_place(place), plan, scope)
    runs = []
    for feed in map(functools.partial(_fed, program), feeds):
        set_tensors(scope, feed, place)
        fetched = executor.run(list(feed), False)._move_to_list()
        if len(fetched) != len(fetches):
            raise Failure(f"{len(fetches)} fetch ops gave {len(fetched)} results")
        tensors = {op.attrs()["name"]: tensor for op, tensor in zip(fetches, fetched)}
        tensors |= {name: _shadow_output(scope, name) for name in shadows}
        runs.append({name: _array_of(name, tensor) for name, tensor in tensors.items()})
    return runs


# Paddle Inference


def _write_weights(program: Any, weights: Arrays, folder: str) -> str:
    ops = [op for op in ops_named(program, "builtin.parameter") if op.result(0).persistable]
    names = sorted({op.attrs()["parameter_name"] for op in ops})
    if not names:
        return ""
    scope, path = core.Scope(), str(Path(folder, "model.pdiparams"))
    set_tensors(scope, {name: weights[name] for name in names}, paddle.CPUPlace())
    tensors = [scope.find_var(name).get_tensor() for name in names]
    core.save_combine_func(tensors, names, path, True, False, False)
    return path


def _predict(predictor: Any, feed: Arrays) -> Arrays:
    for name in predictor.get_input_names():
        handle = predictor.get_input_handle(name)
        handle.reshape(feed[name].shape)
        handle.copy_from_cpu(np.require(feed[name], requirements=("C", "A")))
    predictor.run()
    names = predictor.get_output_names()
    return {name: np.array(predictor.get_output_handle(name).copy_to_cpu()) for name in names}


@dataclass(frozen=True)
class Runtime:
    """`kind` is "plain", "executor" or "inference". The last five fields are for the last."""

    kind: str = "plain"
    device: str = "cpu"
    seed: int = 0
    timeout: float = 60
    onednn: bool | None = None  # None leaves it to Paddle
    deleted_passes: tuple[str, ...] = ()
    only_passes: tuple[str, ...] | None = None  # in place of its fusions
    prints_passes: bool = False

    def config_calls(self) -> list[tuple[str, tuple[object, ...]]]:
        """The methods to call on an inference.Config, with their arguments."""
        device, _, number = self.device.partition(":")
        calls: list[tuple[str, tuple[object, ...]]] = []
        if device == "gpu":
            calls.append(("enable_use_gpu", (_GPU_POOL_MB, int(number or 0))))
        elif device == "xpu":
            calls += [("enable_xpu", ()), ("set_xpu_device_id", (int(number or 0),))]
        elif device != "cpu":
            calls.append(("enable_custom_device", (device, int(number or 0))))
        if self.onednn is not None:
            calls.append(("enable_onednn" if self.onednn else "disable_onednn", ()))
        if self.only_passes is not None:
            calls.append(("enable_custom_passes", (list(self.only_passes), True)))
            calls.append(("set_optimization_level", (4,)))  # or it would skip some of them
        if self.prints_passes:
            calls.append(("switch_ir_debug", (True,)))
        return calls + [("delete_pass", (name,)) for name in self.deleted_passes]

    def _predictor(self, path: Path, weights: Arrays) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            config = inference.Config(
                str(path), _write_weights(load_program(path), weights, folder)
            )
            config.disable_glog_info()
            for method, arguments in self.config_calls():
                getattr(config, method)(*arguments)
            return inference.create_predictor(config)

    def run_here(self, path: Path, weights: Arrays, feeds: Runs) -> Runs:
        """In this process. A feed may have arrays that the model does not take."""
        paddle.seed(self.seed)
        if self.kind == "inference":
            predictor = self._predictor(path, weights)
            return [_predict(predictor, feed) for feed in feeds]
        with flags_set(PLAIN_FLAGS if self.kind == "plain" else {}):
            return execute(load_program(path), weights, feeds, paddle.set_device(self.device))

    def call(self, work: Callable[[], Result], output: Path | None = None) -> Result:
        """In a child. The driver of an accelerator does not survive a fork."""
        return in_child(work, self.timeout, output=output, forks=self.device == "cpu")

    def run(self, module: Module, weights: Arrays, feeds: Runs, output: Path | None = None) -> Runs:
        with saved(module) as path:
            return self.call(functools.partial(self.run_here, path, dict(weights), feeds), output)
