"""Runs two programs on the same inputs, and finds where they part."""

from __future__ import annotations

import dataclasses
import functools
import re
from contextlib import suppress
from dataclasses import dataclass, field

from .._context import Error
from .._module import Module
from ._child import Failure
from ._dumps import fitted_to, runnable
from ._inputs import Inputs, all_weights, input_types, weight_name, weight_types
from ._pairing import (
    constants_alone,
    from_weights_alone,
    name_in,
    paired_uses,
    probe_name,
    value_of,
    with_probes,
)
from ._results import Reference, array_difference, first_difference
from ._runtimes import Array, Arrays, Runs, Runtime

_ROUNDING = 1e-4


@dataclass(frozen=True)
class Verdict:
    """`kind` is "same", "different" or "skipped"."""

    kind: str
    text: str
    feeds: Runs = ()  # of a counterexample, up to the run that shows it
    first_value: str = ""


@dataclass(frozen=True)
class _Side:
    original: Module
    module: Module  # that can run
    weights: Arrays


@dataclass
class Comparer:
    """`constants` keeps what the steps of a log fold, for the steps after them."""

    runtime: Runtime
    inputs: Inputs
    rtol: float
    constants: dict[str, Array] = field(default_factory=dict)

    def _run(self, module: Module, weights: Arrays, feeds: Runs) -> Runs:
        return self.runtime.run(fitted_to(module, weights, feeds[0]), weights, feeds)

    def _run_plainly(self, module: Module, weights: Arrays, feeds: Runs) -> Arrays:
        return dataclasses.replace(self.runtime, kind="plain").run(module, weights, feeds)[-1]

    def _first_value(self, a: _Side, b: _Side, feeds: Runs) -> str:
        earlier, later = (fitted_to(side.module, side.weights, feeds[0]) for side in (a, b))
        free = from_weights_alone(later)
        order = {value: i for i, op in enumerate(later.body.ops) for value in op.results}
        pairs = [
            (first, second)
            for first, second in paired_uses(earlier, later)
            if not (first.op.block.parent or second.op.block.parent or value_of(second) in free)
        ]
        pairs.sort(key=lambda pair: order[value_of(pair[1])])
        wanted = self._run_plainly(with_probes(earlier, [p[0] for p in pairs]), a.weights, feeds)
        got = self._run_plainly(with_probes(later, [p[1] for p in pairs]), b.weights, feeds)
        for name, (first, second) in zip(map(probe_name, range(len(pairs))), pairs):
            if found := array_difference(wanted[name], got[name], self.rtol):
                names = name_in(b.original, value_of(second)), name_in(a.original, value_of(first))
                return f"that of {names[0]}, against {names[1]}. It {found[0]}"
        return ""

    def _fold(self, a: _Side, after: Module, names: set[str]) -> Arrays:
        """A log does not show a folded constant. It should hold what its readers read before."""
        uses = {}
        for first, second in paired_uses(a.original, after):
            if (op := value_of(second).op) and (name := weight_name(op)) in names:
                uses[str(name)] = first
        if not uses:
            return {}
        alone = runnable(constants_alone(a.original, list(uses.values())))
        if input_types(alone):
            return {}
        outputs = self._run_plainly(fitted_to(alone, a.weights, {}), a.weights, [{}])
        return {name: outputs[probe_name(number)] for number, name in enumerate(uses)}

    def _sides(self, before: Module, after: Module) -> tuple[_Side, _Side, str]:
        """Each lends the other its weights. The last is what a verdict takes on trust."""
        earlier, later = runnable(before), runnable(after)
        fed, also_fed = input_types(earlier), input_types(later)
        for name in fed.keys() & also_fed.keys():
            ours, theirs = fed[name], also_fed[name]
            if (ours.dtype, len(ours.shape)) != (theirs.dtype, len(theirs.shape)):
                raise Error(f"the input {name} is a {ours} in one, and a {theirs} in the other")
        old, types = weight_types(earlier), weight_types(later)
        lent = {
            name: array for name, array in later.weights.items() if old.get(name) == types[name]
        }
        a = _Side(before, earlier, all_weights(earlier, self.inputs.seed, self.constants | lent))
        new = {name for name in types.keys() - later.weights.keys() if old.get(name) != types[name]}
        constants = {name for name in new if name.startswith("constant_folding@")}
        folded = self._fold(a, after, constants) if constants else {}
        self.constants.update(folded)
        if unknown := {name for name in new - folded.keys() if _is_read(later, name)}:
            raise Error(f"the contents of the new weight {min(unknown)} are not at hand")
        b = _Side(after, later, all_weights(later, self.inputs.seed, {**a.weights, **folded}))
        return a, b, ", if each new constant holds what it replaces" * bool(folded)

    def _judge(self, a: _Side, b: _Side, trust: str) -> Verdict:
        run = functools.partial(self._run, a.module)
        types = input_types(a.module, b.module)
        feeds, wanted = self.inputs.first_taken(types, functools.partial(run, a.weights))
        try:
            got = self._run(b.module, b.weights, feeds)
        except Failure as failure:
            if lacking := re.search(r"The kernel `(\w+)` is not registered", str(failure)):
                return Verdict("skipped", f"this Paddle has no kernel for {lacking[1]}")
            return Verdict("different", f"only the later program fails: {failure}", feeds)
        # Paddle Inference keeps an unused parameter by making it an output.
        kept = a.weights.keys() - wanted[0].keys()
        got = [{name: outputs[name] for name in outputs if name not in kept} for outputs in got]
        found = Reference(run, a.weights, feeds, wanted, self.rtol).difference(got)
        if not found:
            how = "up to rounding" if first_difference(wanted, got, 0) else "in every element"
            return Verdict("same", f"in {len(feeds)} runs, {how}{trust}")
        text, first_value, feeds = str(found), "", feeds[: found.run + 1]
        if self.rtol < found.share < _ROUNDING:
            text += (
                f". That is {found.share:.1g} of its largest, and --rtol={_ROUNDING:g} would pass"
            )
        with suppress(Failure, Error):
            first_value = self._first_value(a, b, feeds)
        return Verdict("different", text, feeds, first_value)

    def compare(self, before: Module, after: Module) -> Verdict:
        if not before.outputs:
            return Verdict("skipped", "the earlier program has no output")
        try:
            return self._judge(*self._sides(before, after))
        except Failure as failure:
            return Verdict("skipped", f"the earlier program does not run: {failure}")
        except Error as error:
            return Verdict("skipped", str(error))


def _is_read(module: Module, name: str) -> bool:
    return any(weight_name(op) == name and op.result.uses for op in module.body.ops)
