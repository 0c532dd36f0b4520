"""Paddle's own passes. Paddle Inference runs them, since only it can give them a place."""

from __future__ import annotations

import dataclasses
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

from .. import _builders as pd
from .._context import Error, Warning
from .._logs import Log
from .._module import Module
from ._child import Failure
from ._runtimes import Arrays, Runtime


def log_of(runtime: Runtime, module: Module, weights: Arrays) -> tuple[Log, Failure | None]:
    """What it prints while it loads the model, and why that failed."""
    failure = None
    with tempfile.NamedTemporaryFile() as file, warnings.catch_warnings():
        warnings.simplefilter("ignore", Warning)
        try:
            printing = dataclasses.replace(runtime, prints_passes=True)
            printing.run(module, weights, [], output=Path(file.name))
        except Failure as error:
            failure = error
        return Log(file.read(), "<Paddle's log>"), failure


def pipeline(runtime: Runtime) -> list[str]:
    """In their order. They are the same for every model, and a small one cannot stop them."""
    module = Module()
    with module.build():
        pd.fetch(-pd.data("x", [1]), "y")
    log, _ = log_of(runtime, module, {})
    return list(dict.fromkeys(dump.pass_name for dump in log if dump.pass_name))


def run_passes(runtime: Runtime, module: Module, weights: Arrays, names: Sequence[str]) -> Module:
    """The passes that Paddle always runs come after these, so their failure does not matter."""
    log, failure = log_of(dataclasses.replace(runtime, only_passes=tuple(names)), module, weights)
    if failure and not len(log):
        raise failure
    dumps = (dump for dump in log if dump.moment == "after" and dump.complete)
    for name in names:
        last = next(dumps, None)
        if last is None:
            raise Error(f"{name} did not finish: {failure or 'Paddle has skipped it'}")
    assert last
    result = last.parse()
    if any(not op.name for op in result.walk()):
        raise Error("a pass has made an op that Paddle does not know; it may need --onednn")
    return result
