"""Says whether a changed model still gives the results of its original.

The original's results are those of its ops in order. The changed model must give them there, and in
every other runtime in which the original does. All NaNs are alike, and so are 0.0 and -0.0.
"""

import functools
import itertools
import json
import subprocess

import numpy as np
import runtimes
from runtimes import in_child

from pirkit.paddle._child import Failure
from pirkit.paddle._inputs import AWKWARD_FLOATS, invent_input
from pirkit.paddle._results import first_difference

NON_FINITE = [np.nan, np.inf, -np.inf, -0.0]
DEFAULT_RUNTIMES = (runtimes.executor, runtimes.predictor)
# Paddle's threads race in some programs, and some of its kernels leave results uninitialised.
# An original counts as right in a runtime if it is so this many times in a row.
REPEATS = 60
SHARING_OPS = {"pd_op.einsum", "pd_op.share_data", "pd_op.share_data_"}
DRAWING_OPS = {"pd_op.bernoulli", "pd_op.dropout", "pd_op.gaussian"}


def tool(*command, environment=None):
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, env=environment)


def save(opt, source, target, *flags, environment=None):
    weights = [] if source.with_suffix(".pdiparams").exists() else ["--no-weights"]
    done = tool(opt, source, *flags, *weights, "-o", target, environment=environment)
    if done.returncode:
        raise RuntimeError(f"{source} {' '.join(flags)}: {done.stderr}")
    return target


def make_input(name, shape, dtype, run):
    first = [] if "int" in dtype else [[-1.75, -0.0], AWKWARD_FLOATS, NON_FINITE][run]
    return invent_input(name, shape, dtype, 0, run, first)


def declared_inputs(model):
    """The name, shape and dtype of each."""
    body = json.loads(model.read_text())["program"]["regions"][0]["blocks"][0]
    for op in body["ops"]:
        if op["#"] == "1.data":
            attrs = {attr["N"]: attr["AT"]["D"] for attr in op["A"]}
            yield attrs["name"], op["O"][0]["TT"]["D"][1], attrs["dtype"]


def make_feeds(model, shapes=None, runs=3):
    """Ordinary numbers, then awkward ones, then non-finite ones. A dynamic size is 2 by default."""
    inputs = [
        (name, (shapes or {}).get(name, [2 if n < 0 else n for n in shape]), dtype)
        for name, shape, dtype in declared_inputs(model)
    ]
    return [{one[0]: make_input(*one, run) for one in inputs} for run in range(runs)]


def results_difference(wanted, got, tolerance):
    """An output counts as reaching 1 at least."""
    slack = [dict.fromkeys(outputs, tolerance) for outputs in wanted]
    found = first_difference(wanted, got, tolerance, slack)
    return found and str(found)


def difference(wanted, runtime, model, feeds, tolerance=0):
    try:
        return results_difference(wanted, in_child(runtime, model, feeds), tolerance)
    except Failure as error:
        return str(error)


def may_race(model):
    """Whether the results may depend on an order that Paddle's executor leaves open: that of two
    draws, or of two ops on two values that share a buffer."""
    program = runtimes.load_program(model)
    ops = list(runtimes.nested_ops(program.global_block()))

    def shares(op):
        values = op.operands_source() if op.name() == "cf.yield" else []
        owners = [value.get_defining_op() for value in values]
        return (
            op.name() in SHARING_OPS
            or (
                op.name() == "builtin.split"
                and op.operand_source(0).get_defining_op().name() == "builtin.combine"
            )
            or any(o and o.get_parent_block() != op.get_parent_block() for o in owners)
            or len({value.id for value in values}) < len(values)
        )

    draws = [op for op in ops if op.name() in DRAWING_OPS and not op.attrs().get("is_test")]
    return len(draws) > 1 or any(map(shares, ops))


def loses_element(model):
    """Whether it fetches an element of a vector that a region takes from outside. Paddle then gives
    an empty or a stale tensor, even in order."""
    program = runtimes.load_program(model)
    for op in runtimes.ops_named(program, "builtin.combine"):
        users = op.result(0).all_used_ops()
        readers = [reader for value in op.operands_source() for reader in value.all_used_ops()]
        if any(user.get_parent_block() != program.global_block() for user in users) and any(
            reader.name() == "pd_op.fetch" for reader in readers
        ):
            return True
    return False


def has_lost_rank(model, outputs):
    """On an empty input, Paddle may give a scalar of uninitialised memory in place of a tensor."""
    program = runtimes.load_program(model)
    fetches = runtimes.ops_named(program, "pd_op.fetch")
    ranks = {op.attrs()["name"]: len(op.result(0).shape) for op in fetches}
    return any(ranks.get(name) and not array.ndim for name, array in outputs.items())


class Original:
    """Raises Failure if the model does not run in the `reference` runtime."""

    def __init__(self, model, feeds, others=DEFAULT_RUNTIMES, reference=runtimes.in_order):
        self.model, self.feeds, self.runtimes = model, feeds, (reference, *others)
        self.results = in_child(reference, model, feeds)
        self.excused = []  # differences where Paddle does not define the original's results

    def is_right_in(self, runtime, tolerance):
        arguments = (self.results, runtime, self.model, self.feeds, tolerance)
        if any(difference(*arguments) for _ in range(REPEATS)):
            self.runtimes = tuple(other for other in self.runtimes if other is not runtime)
        return runtime in self.runtimes

    def suspects(self, changed, tolerance):
        """The runtimes that may differ. One process for all of them saves a third of the time."""

        def differs(runtime):
            try:
                return results_difference(self.results, runtime(changed, self.feeds), tolerance)
            except Exception:  # Paddle raises many unrelated types.
                return True

        try:
            found = in_child(lambda: [bool(differs(runtime)) for runtime in self.runtimes])
        except Failure:
            return self.runtimes
        return list(itertools.compress(self.runtimes, found))

    def is_race(self, runtime, changed, tolerance):
        """Whether the order of ops makes the changed model wrong, or the original right."""
        in_sequence = functools.partial(runtimes.in_sequence, runtime)

        def differs(model):
            return difference(self.results, in_sequence, model, self.feeds, tolerance)

        return (
            runtime in runtimes.MAY_REORDER
            and in_child(may_race, self.model)
            and (not differs(changed) or differs(self.model))
        )

    def differences(self, changed, tolerance=0):
        """`tolerance` is a share of an output's largest element."""
        for runtime in self.suspects(changed, tolerance):
            if not self.is_right_in(runtime, tolerance):
                continue
            tries = (
                difference(self.results, runtime, changed, self.feeds, tolerance)
                for _ in range(REPEATS)
            )
            if not (found := next(filter(None, tries), None)):
                continue
            if (
                self.is_race(runtime, changed, tolerance)
                or in_child(loses_element, self.model)
                or in_child(has_lost_rank, self.model, self.results[0])
            ):
                self.excused.append(f"{runtime.__name__}: {found}")
            else:
                yield f"{runtime.__name__}: {found}"
