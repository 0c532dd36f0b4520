"""Modules as Paddle's programs, and the reverse."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import paddle
from paddle.base import core

from .._builders import fetch
from .._context import Error
from .._module import Module, load
from ._inputs import fitted
from ._runtimes import execute, load_program, saved, set_tensors


def to_program(module: Module, *, scope: Any = None, place: Any = None) -> paddle.static.Program:
    """The module as a Program. Its weights go into `scope`, by default Paddle's global one.

    Only in a scope that is given do they replace other weights of the same names.
    """
    with saved(module) as path:
        program = load_program(path)
    if scope is None:
        scope = paddle.static.global_scope()
        for name, array in module.weights.items():
            held = _weight(name, scope)
            if held is not None and np.array(held).tobytes() != array.tobytes():
                raise Error(f"Paddle's global scope has another weight named {name}; give a scope")
    set_tensors(scope, module.weights, paddle.CPUPlace() if place is None else place)
    return program


def _fetch(module: Module, program: paddle.static.Program, outputs: Mapping[str, Any]) -> None:
    pairs = [
        pair
        for theirs, ours in zip(program.global_block().ops, module.body.ops, strict=True)
        for pair in zip(theirs.results(), ours.results, strict=True)
    ]
    with module.build():
        for name, wanted in outputs.items():
            value = next((ours for theirs, ours in pairs if theirs.is_same(wanted)), None)
            if value is None:
                raise Error(f"the output {name} is no result at the top level of the program")
            fetch(value, name)


def _weight(name: str, scope: Any) -> Any:
    variable = scope.find_var(name)
    return variable.get_tensor() if variable and variable.get_tensor()._is_initialized() else None


def from_program(
    program: paddle.static.Program,
    outputs: Mapping[str, Any] | None = None,
    *,
    scope: Any = None,
    weights: Mapping[str, npt.ArrayLike] | None = None,
) -> Module:
    """A Program as a module, with those of its values that `outputs` names as further outputs.

    `weights`, such as a layer's `state_dict()`, must have all. Without it, the module gets those
    that `scope` has.
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.json")
        core.serialize_pir_program(program, str(path))
        module = load(path)
    if outputs:
        _fetch(module, program, outputs)
    scope = paddle.static.global_scope() if scope is None else scope
    # A state_dict has keys of its own, but its tensors know their names in the program.
    given = {getattr(each, "name", key): each for key, each in (weights or {}).items()}
    given.update(weights or {})
    for name in module.parameters:
        if weights is not None and name not in given:
            raise Error(f"`weights` has nothing for the parameter {name}")
        if (weight := _weight(name, scope) if weights is None else given[name]) is not None:
            module.weights[name] = np.asarray(weight)
    return module


def _with_fetches(module: Module) -> Module:
    """The executor returns only what is fetched, in columns without a gap."""
    if not module.outputs:
        raise Error("the module has no output; pd.fetch makes one")
    columns = [op.attrs["col"] for op in module.body.ops if op.name == "pd_op.fetch"]
    if sorted(columns) == list(range(len(module.outputs))):
        return module
    copy = module.clone()
    copy.cut(outputs=list(module.outputs))
    return copy


def run(
    module: Module, feeds: Mapping[str, npt.ArrayLike] | None = None, *, place: Any = None
) -> dict[str, npt.NDArray[Any]]:
    """Runs the module once in Paddle's executor, by default on the CPU, and returns its outputs."""
    feeds = feeds or {}
    if set(feeds) != set(module.inputs):
        raise Error(f"the module's inputs are {list(module.inputs)}, but it is fed {list(feeds)}")
    if missing := [name for name in module.parameters if name not in module.weights]:
        raise Error(f"the parameter {missing[0]} has no weight")
    module = _with_fetches(module)
    feed = {name: fitted(name, feeds[name], value.type) for name, value in module.inputs.items()}
    with saved(module) as path:
        program = load_program(path)
    place = paddle.CPUPlace() if place is None else place
    return dict(execute(program, module.weights, [feed], place)[0])
