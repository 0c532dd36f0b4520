"""Whether two runs gave the same results. All NaNs are alike, and so are 0.0 and -0.0."""

from __future__ import annotations

import functools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ._child import Failure
from ._inputs import generator_for, stored_as
from ._runtimes import Array, Arrays, Runs

_NUDGE = 2.0**-17  # of each number: some dozen layers' worth of a float's rounding
_NUDGES = ((0, 1), (0, -1), (1, 1), (1, -1))  # a seed and a direction
_MARGIN = 4
_HUGE = 1e4


@dataclass(frozen=True)
class Difference:
    run: int  # from 0
    name: str
    how: str
    share: float = np.inf  # the largest error, over the largest element

    def __str__(self) -> str:
        return f"in run {self.run + 1}, {self.name} {self.how}"


def numbers_of(array: Array) -> Array:
    """Paddle has no uint16, so that holds the bits of a bfloat16."""
    if array.dtype != np.uint16:
        return array
    return np.asarray(array.astype(np.uint32) << 16, np.uint32).view(np.float32)


def describe(array: Array) -> str:
    return f"{'bfloat16' if array.dtype == np.uint16 else array.dtype}{list(array.shape)}"


def _distance(a: Array, b: Array) -> Array:
    """Infinite where only one is a NaN."""
    wide = np.complex128 if a.dtype.kind == "c" else np.longdouble
    with np.errstate(all="ignore"):
        apart = np.nan_to_num(np.abs(a.astype(wide) - b.astype(wide)), nan=np.inf, posinf=np.inf)
    return np.where((a == b) | ((a != a) & (b != b)), 0, apart)


def array_difference(
    wanted: Array, got: Array, rtol: float, slack: Array | float = 0
) -> tuple[str, float] | None:
    """`rtol` is a share of the largest element."""
    if describe(wanted) != describe(got):
        return f"is a {describe(got)}, not a {describe(wanted)}", np.inf
    a, b = numbers_of(wanted), numbers_of(got)
    if np.array_equal(a, b):
        return None
    apart, is_real = _distance(a, b), a.dtype.kind in "fc"
    peak = float(np.abs(a[np.isfinite(a)].astype(np.complex128)).max(initial=0))
    is_wrong = apart > rtol * peak * is_real + slack
    if not is_wrong.any():
        return None
    worst = np.unravel_index(np.argmax(np.where(is_wrong, apart, -1)), a.shape)
    place = f" at {list(map(int, worst))}" if worst else ""
    how = (
        f"differs in {np.count_nonzero(is_wrong)} of {a.size} elements, by up to "
        f"{float(apart[worst]):.3g}: it has {b[worst]!s}{place}, not {a[worst]!s}"
    )
    return how, float(apart[worst]) / peak if peak and is_real else np.inf


def first_difference(
    wanted: Runs, got: Runs, rtol: float, slack: Runs | None = None
) -> Difference | None:
    for run, (outputs, others) in enumerate(zip(wanted, got, strict=True)):
        for name in {**outputs, **others}:
            if name not in outputs or name not in others:
                return Difference(run, name, "is missing" if name in outputs else "is a new output")
            allowed = slack[run][name] if slack else 0
            if np.shape(allowed) == () and allowed == np.inf:
                continue
            if found := array_difference(outputs[name], others[name], rtol, allowed):
                return Difference(run, name, *found)
    return None


def _nudged(arrays: Arrays, seed: int, direction: int) -> Arrays:
    nudged = dict(arrays)
    for name, array in arrays.items():
        numbers, is_bfloat = numbers_of(array), array.dtype == np.uint16
        if numbers.dtype.kind == "f":
            step = 2.0**-6 if is_bfloat else max(_NUDGE, 2 * float(np.finfo(array.dtype).eps))
            noise = generator_for(name, seed).uniform(-step, step, array.shape)
            moved = np.asarray(numbers * (1 + direction * noise))
            nudged[name] = stored_as(moved, "bfloat16" if is_bfloat else array.dtype.name)
    return nudged


def _overflows(feed: Arrays, outputs: Arrays) -> dict[str, Array]:
    """On huge inputs, a fusion need not overflow where the plain ops do."""
    is_huge = any(np.any(np.abs(numbers_of(array)) > _HUGE) for array in feed.values())
    return {
        name: np.where(is_huge & ~np.isfinite(numbers_of(array)), np.inf, 0)
        for name, array in outputs.items()
    }


@dataclass
class Reference:
    """The right results, and how far rounding may take a program from them.

    Beyond `rtol`, an element may move as far as it does when the inputs and weights are nudged. So
    a saturated softmax or a close argmax raises no alarm. An `rtol` of 0 allows nothing.
    """

    run: Callable[[Arrays, Runs], Runs]
    weights: Arrays
    feeds: Runs
    results: Runs
    rtol: float

    @functools.cached_property
    def _slack(self) -> Runs:
        slack = list(map(_overflows, self.feeds, self.results))
        for nudge in _NUDGES:
            with suppress(Failure):
                feeds = [_nudged(feed, *nudge) for feed in self.feeds]
                moved = self.run(_nudged(self.weights, *nudge), feeds)
                for allowed, outputs, others in zip(slack, self.results, moved):
                    for name, wanted in outputs.items():
                        allowed[name] = _widened(allowed[name], wanted, others[name])
        return slack

    def difference(self, got: Runs) -> Difference | None:
        found = first_difference(self.results, got, self.rtol)
        if not found or not self.rtol:
            return found
        return first_difference(self.results, got, self.rtol, self._slack)


def _widened(slack: Array, wanted: Array, moved: Array) -> Array:
    """One infinity stands for an output whose very shape moves."""
    if wanted.shape != moved.shape or (slack.shape == () and slack == np.inf):
        return np.array(np.inf)
    apart = _distance(numbers_of(wanted), numbers_of(moved))
    if numbers_of(wanted).dtype.kind not in "fc":
        apart = np.where(apart > 0, np.inf, 0)
    return np.asarray(np.maximum(slack, _MARGIN * apart))
