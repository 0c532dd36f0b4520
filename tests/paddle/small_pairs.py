"""Compares many pairs of small models in Paddle, bit for bit, on extreme inputs of every dtype.

All NaNs are alike. Unlike oracle.py, it sees the sign of a zero, and its runs share processes.
"""

import itertools
import pickle
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import oracle
import runtimes

from pirkit.paddle._child import Failure, summarise

SPECIAL_FLOATS = oracle.AWKWARD_FLOATS + oracle.NON_FINITE + 4 * [-0.0]
RUNS_PER_PROCESS = 100


@dataclass
class Case:
    before: Path
    after: Path
    feed: dict
    wanted: dict


# Inputs


def any_floats(rng, shape):
    is_special = rng.random(shape) < 0.6
    return np.where(is_special, rng.choice(SPECIAL_FLOATS, shape), rng.standard_normal(shape))


def any_array(rng, shape, dtype):
    if dtype == "bool":
        return np.asarray(rng.random(shape) < 0.5)
    if "int" in dtype:
        limits = np.iinfo(dtype)
        wide = rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)
        return np.where(rng.random(shape) < 0.5, wide, rng.integers(0, 3, shape, dtype))
    values = any_floats(rng, shape)
    if dtype == "bfloat16":
        return np.asarray(values.astype("float32").view("uint32") >> 16, "uint16")
    values = values.astype(dtype)
    if "complex" in dtype:
        values.imag = any_floats(rng, shape)
    return values


def make_feeds(model, rng):
    """Dynamic sizes agree at first. Then each input has its own, so that they broadcast."""
    inputs = list(oracle.declared_inputs(model))
    is_dynamic = any(-1 in shape for _, shape, _ in inputs)
    for sizes in ([3], [1, 3], [0, 1, 1, 2]) if is_dynamic else ([3], [3]):
        feed = {}
        for name, shape, dtype in inputs:
            size = rng.choice(sizes)
            feed[name] = any_array(rng, [size if n < 0 else n for n in shape], dtype)
        yield feed


# Runs


def zero_signs(model):
    """Paddle takes the attributes 0.0 and -0.0 for one, which has the sign that its process met
    first. So a model with both has no sure results, and the two signs need processes apart."""
    return set(re.findall(r'"D":(-?)0\.0\b', model.read_text()))


def has_negative_zero(job):
    return "-" in zero_signs(job[0])


def run_all(runtime, jobs):
    """The outputs of each (model, feed), or why there are none. A crash costs only its own job."""

    def work(batch, log):
        for model, feed in batch:
            try:
                outcome = runtime(model, [feed])[0]
            except Exception as error:  # Paddle raises many unrelated types.
                outcome = summarise(error)
            log.write(pickle.dumps(outcome))

    outcomes = []
    while waiting := jobs[len(outcomes) :][:RUNS_PER_PROCESS]:
        batch = list(next(itertools.groupby(waiting, has_negative_zero))[1])
        with tempfile.TemporaryFile(buffering=0) as log:
            crash = []
            try:
                runtimes.in_child(work, batch, log)
            except Failure as error:
                crash = [str(error)]
            end = log.tell()
            log.seek(0)
            while log.tell() < end:
                outcomes.append(pickle.load(log))
            outcomes += crash
    return outcomes


def runnable_cases(pairs, rng):
    """A case for each feed on which Paddle's executor runs the first model of a pair."""
    pairs = sorted((pair for pair in pairs if len(zero_signs(pair[0])) < 2), key=has_negative_zero)
    drawn = [(before, after, feed) for before, after in pairs for feed in make_feeds(before, rng)]
    outcomes = run_all(runtimes.executor, [(before, feed) for before, _, feed in drawn])
    return [Case(*one, y) for one, y in zip(drawn, outcomes, strict=True) if isinstance(y, dict)]


# Results


def as_reals(array):
    if array.dtype == "uint16":  # bfloat16
        return (array.ravel().astype("uint32") << 16).view("float32")
    return array.ravel().view(array.real.dtype)


def array_difference(a, b, keeps_zero_sign):
    if (a.dtype, a.shape) == (b.dtype, b.shape):
        a, b = as_reals(a), as_reals(b)
    if found := oracle.results_difference([{"it": a}], [{"it": b}], 0):
        return found
    is_flipped = keeps_zero_sign and np.any((a == 0) & (np.signbit(a) != np.signbit(b)))
    return "a zero has the other sign" if is_flipped else None


def compare(runtime, cases, keeps_zero_sign):
    """Returns the cases that agree, and (case, words) for those that differ. One whose first model
    goes wrong in this runtime too is in neither."""

    def difference(wanted, got):
        if isinstance(got, str):
            return got
        found = (array_difference(wanted[name], got[name], keeps_zero_sign) for name in wanted)
        return next(filter(None, found), None)

    def differences(cases, models):
        outcomes = run_all(runtime, [(model, c.feed) for c, model in zip(cases, models)])
        return [difference(c.wanted, got) for c, got in zip(cases, outcomes, strict=True)]

    found = differences(cases, [case.after for case in cases])
    suspects = [(case, words) for case, words in zip(cases, found) if words]
    excuses = differences([c for c, _ in suspects], [c.before for c, _ in suspects])
    return (
        [case for case, words in zip(cases, found) if not words],
        [suspect for suspect, excuse in zip(suspects, excuses) if not excuse],
    )
