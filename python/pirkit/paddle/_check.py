"""Holds Paddle Inference against the plain executor, and narrows a fault down."""

from __future__ import annotations

import bisect
import dataclasses
import functools
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from .._context import Error
from .._module import Module
from .._native import lib
from .._reducing import Reducer
from ._child import Failure
from ._dumps import is_size, make_literal
from ._inputs import Inputs, all_weights, input_types
from ._passes import log_of, pipeline
from ._results import Reference
from ._runtimes import Arrays, Runs, Runtime

_NEEDED_PASS = "replace_fetch_with_shadow_output_pass"  # Without it there are no outputs.
_FEWEST_ELEMENTS = 32
_PATIENCE = 10  # A try may take this many times as long as the whole model, and a second.


@dataclass(frozen=True)
class Fault:
    """`kind` is "wrong", or that of a Failure. A wrong result shows first in `run`."""

    kind: str
    text: str
    run: int = 0

    def _mark(self) -> str:
        """The line of Paddle that raised an error; failing that, its words without any sizes."""
        places = re.findall(r"\(at \S+:\d+\)", self.text)
        return "" if self.kind == "wrong" else "".join(places) or re.sub(r"[\d.]", "", self.text)

    def is_like(self, first: Fault) -> bool:
        return (self.kind, self._mark()) == (first.kind, first._mark()) and self.run <= first.run


@dataclass(frozen=True)
class Case:
    """A model with what it is fed, and its right results."""

    module: Module
    reference: Reference

    @property
    def num_ops(self) -> int:
        return int(lib.pir_module_num_ops(self.module._handle))


def _too_few(feed: Arrays, earlier: Arrays) -> bool:
    """A wrong result on a few elements may show on no numbers but those."""
    sizes = ((feed[name].size, earlier[name].size) for name in feed.keys() & earlier.keys())
    return any(size < min(before, _FEWEST_ELEMENTS) for size, before in sizes)


class Triage:
    """Raises Failure if the plain executor cannot run the model."""

    def __init__(self, module: Module, deployed: Runtime, inputs: Inputs, rtol: float) -> None:
        self.deployed, self.inputs, self.rtol = deployed, inputs, rtol
        self.plain = Runtime("plain", deployed.device, deployed.seed, deployed.timeout)
        self.tries = 0
        types = input_types(module)
        inputs.check(types)
        self.weights = all_weights(module, inputs.seed)
        for name in module.parameters.keys() - module.weights.keys():
            module.weights[name] = self.weights[name]
        self._slowest = {"plain": 0.0, "inference": 0.0}  # of the runs that have ended
        self._is_hasty = False
        _, self.whole = inputs.first_taken(types, functools.partial(self._case, module))
        self.smallest = self.whole
        self.fault = self.smallest_fault = self._fault_of(self.whole, deployed)
        self.cure: Runtime | None = None

    def _run(self, runtime: Runtime, module: Module, weights: Arrays, feeds: Runs) -> Runs:
        """Many candidates loop for ever, so they are not given the whole timeout."""
        if self._is_hasty:
            limit = min(max(_PATIENCE * self._slowest[runtime.kind], 1), runtime.timeout)
            return dataclasses.replace(runtime, timeout=limit).run(module, weights, feeds)
        start = time.monotonic()
        results = runtime.run(module, weights, feeds)
        self._slowest[runtime.kind] = max(self._slowest[runtime.kind], time.monotonic() - start)
        return results

    def _case(self, module: Module, feeds: Runs) -> Case:
        weights = all_weights(module, self.inputs.seed)
        run = functools.partial(self._run, self.plain, module)
        return Case(module, Reference(run, weights, feeds, run(weights, feeds), self.rtol))

    def _fault_of(self, case: Case, runtime: Runtime) -> Fault | None:
        self.tries += 1
        try:
            got = self._run(runtime, case.module, case.reference.weights, case.reference.feeds)
        except Failure as failure:
            return Fault(failure.kind, str(failure))
        found = case.reference.difference(got)
        return Fault("wrong", str(found), found.run) if found else None

    # The passes to delete

    def _without(self, passes: list[str]) -> Runtime:
        return dataclasses.replace(self.deployed, deleted_passes=tuple(passes))

    def _active_passes(self) -> list[str]:
        """Deleting any other pass alone would change nothing."""
        log, _ = log_of(self.deployed, self.whole.module, self.weights)
        names = [step.name for step in log.steps()] + [log.unfinished_pass]
        return [name for name in dict.fromkeys(names) if name]

    def _fewest_passes(self) -> list[str]:
        """Halving finds the pass with which the pipeline first goes wrong; then the next one."""
        passes = [name for name in pipeline(self.deployed) if name != _NEEDED_PASS]

        @functools.cache
        def cures(*deleted: str) -> bool:
            return bool(deleted) and not self._fault_of(self.whole, self._without(list(deleted)))

        found: list[str] = []
        while cures(*passes) and not cures(*found):
            rest = [name for name in passes if name not in found]

            def fails_with(last: int, rest: list[str] = rest) -> bool:
                return not cures(*found, *rest[last + 1 :])

            found.append(rest[bisect.bisect_left(range(len(rest) - 1), True, key=fails_with)])
        for name in list(found):
            if cures(*(others := [other for other in found if other != name])):
                found = others
        if len(found) == 1:
            return found
        return next(([n] for n in self._active_passes() if n in passes and cures(n)), found)

    def find_cure(self) -> None:
        if passes := self._fewest_passes():
            self.cure = self._without(passes)
        elif self.deployed.onednn is not False and self.deployed.device == "cpu":
            without_onednn = dataclasses.replace(self.deployed, onednn=False)
            self.cure = None if self._fault_of(self.whole, without_onednn) else without_onednn

    # The reproducer

    def _keep_if_alike(self, module: Module, feeds: Runs) -> bool:
        """It must go wrong in the same way, and come right by the same cure."""
        assert self.fault
        if self.fault.kind == "wrong" and _too_few(feeds[0], self.smallest.reference.feeds[0]):
            return False
        try:
            case = self._case(module, feeds)
        except (Failure, Error):
            return False
        fault = self._fault_of(case, self.deployed)
        if not fault or not fault.is_like(self.fault):
            return False
        if self.cure and self._fault_of(case, self.cure):
            return False
        self.smallest, self.smallest_fault = case, fault
        return True

    def _feeds_for(self, candidate: Module, reducer: Reducer) -> Runs:
        """The values that flowed at its cuts, cropped to its sizes."""
        types, known = input_types(candidate), self.smallest.reference
        flowed: Runs = [{}] * len(known.feeds)
        if types.keys() - known.feeds[0].keys() and (feeder := reducer.feeder()).outputs:
            flowed = self._run(self.plain, feeder, known.weights, known.feeds)
        feeds = []
        for run, arrays in enumerate({**fed, **more} for fed, more in zip(known.feeds, flowed)):
            feed = {}
            for name, kind in types.items():
                array = arrays[name] if name in arrays else self.inputs.invent(name, kind, run)
                crop = (slice(None if size < 0 else size) for size in kind.shape[: array.ndim])
                feed[name] = array[(*crop, ...)]
            feeds.append(feed)
        return feeds

    def _pin_shapes(self, feeds: Runs) -> None:
        """Fixed sizes can shrink, and make a reproducer that fails on any input."""
        shapes = {name: array.shape for name, array in feeds[0].items()}
        pinned = self.smallest.module.clone()
        if all(feed[name].shape == shapes[name] for feed in feeds for name in shapes):
            with suppress(Error):
                pinned.set_shapes(shapes)
        if not self._keep_if_alike(pinned, feeds):
            self._keep_if_alike(self.smallest.module, feeds)

    def _freeze_sizes(self) -> None:
        """A cut may have made an input of a size, for which no other number would do."""
        module, feeds = self.smallest.module.clone(), self.smallest.reference.feeds
        frozen = [
            name
            for name, array in feeds[0].items()
            if name not in self.whole.module.inputs
            and is_size(array)
            and all(feed[name].tolist() == array.tolist() for feed in feeds)
        ]
        with suppress(Error):
            for name in frozen:
                make_literal(module.inputs[name], feeds[0][name])
            if frozen:
                kept = [{name: feed[name] for name in input_types(module)} for feed in feeds]
                self._keep_if_alike(module, kept)

    def reduce(self, on_progress: Callable[[], object]) -> None:
        assert self.fault
        self._is_hasty = True
        self._slowest["inference"] = self._slowest["inference"] or self.deployed.timeout
        self._pin_shapes(self.whole.reference.feeds[: max(self.fault.run + 1, 2)])
        reducer = Reducer(self.smallest.module)
        for number, candidate in enumerate(reducer):
            with suppress(Failure, Error):
                if not number or self._keep_if_alike(
                    candidate, self._feeds_for(candidate, reducer)
                ):
                    reducer.keep()
                    on_progress()
        self._freeze_sizes()
