"""What each command of pir-paddle does. Each returns its exit status."""

from __future__ import annotations

import json
import sys
import tempfile
import time
from argparse import Namespace
from pathlib import Path

import numpy as np

from .._calls import path_to_c
from .._context import Error, current_context
from .._logs import Log
from .._module import Module, load
from .._native import ffi, lib
from ._check import Triage
from ._child import Failure
from ._compare import Comparer, Verdict
from ._dumps import fitted_to, runnable
from ._inputs import Inputs, all_weights, input_types, read_arrays, write_arrays, write_feeds
from ._passes import run_passes
from ._report import headline, workaround, write_reproducer
from ._results import describe, first_difference, numbers_of
from ._runtimes import Arrays, Runs, Runtime

_ADVICE = "--shape or --inputs can give it inputs that it takes"


def _load(path: str, options: Namespace) -> Module:
    if path == "-":
        return load("/dev/stdin", weights=options.weights or False)
    return load(path, weights=options.weights or True)


def _note_invented(module: Module) -> None:
    if count := len(module.parameters.keys() - module.weights.keys()):
        print(f"note: {count} of its weights are not at hand, and are invented", file=sys.stderr)


def _runtime(options: Namespace, kind: str) -> Runtime:
    return Runtime(kind, options.device, options.seed, options.timeout, options.onednn)


def _inputs(options: Namespace) -> Inputs:
    return Inputs(options.seed, dict(options.shape), list(map(read_arrays, options.inputs)))


def _spare(output: Path, options: Namespace) -> None:
    """Refuses an output that would replace an input."""
    weights = path_to_c(options.weights) if options.weights else ffi.NULL
    for given in (options.program, *getattr(options, "inputs", ())):
        current_context()._make(lib.pir_output_spares, path_to_c(output), path_to_c(given), weights)


def _prepare_folder(options: Namespace, *names: str) -> None:
    """Only an earlier reproducer may be replaced, and none of it that is being read."""
    folder = options.output
    if not folder:
        return
    for path in (*folder.glob("inputs_*.npz"), *(folder / name for name in names)):
        if path.suffix != ".pdiparams":
            _spare(path, options)
        if path.name in names and path.exists() and not (folder / "repro.py").exists():
            raise Error(f"{path}: error: this would be replaced; give another folder")
    folder.mkdir(parents=True, exist_ok=True)


def _show(arrays: Arrays, indent: str = "") -> None:
    for name, array in arrays.items():
        numbers = np.array2string(numbers_of(array).ravel(), 1000, threshold=12, edgeitems=5)
        print(f"{indent}{name}: {describe(array)} {numbers}")


def run(options: Namespace) -> int:
    module, inputs = _load(options.program, options), _inputs(options)
    if options.output:
        _spare(options.output, options)
    if len(inputs.given) > 1:
        raise Error("run takes one file of inputs")
    if not lib.pir_module_format_version(module._handle):
        module = runnable(module)
    if not module.outputs:
        raise Error(f"{options.program}: error: the program has no output")
    types, weights = input_types(module), all_weights(module, options.seed)
    inputs.check(types)
    _note_invented(module)
    with tempfile.NamedTemporaryFile("r", errors="replace") as printed:

        def run_twice(feeds: Runs) -> Runs:
            runtime, fitted = (
                _runtime(options, options.runtime),
                fitted_to(module, weights, feeds[0]),
            )
            return runtime.run(fitted, weights, [feeds[0]] * 2, Path(printed.name))

        _, (first, second) = inputs.first_taken(types, run_twice, awkward=False)
        sys.stdout.write(printed.read())
    if found := first_difference([first], [second], 0):
        print(
            f"note: in a second run on the same inputs, {found.name} {found.how}", file=sys.stderr
        )
    if options.output:
        write_arrays(options.output, first)
    else:
        _show(first)
    return 0


def opt(options: Namespace) -> int:
    module = _load(options.program, options)
    if options.output:
        _spare(options.output, options)
    names = [name for names in options.passes for name in names.split(",")]
    weights = all_weights(module, options.seed)
    result = run_passes(_runtime(options, "inference"), module, weights, names)
    if options.output:
        result.save(options.output, weights=False)
    else:
        sys.stdout.write(str(result))
    return 0


def _tell(verdict: Verdict, label: str, folder: Path | None) -> None:
    print(f"{label}{verdict.kind}: {verdict.text}")
    if verdict.first_value:
        print(f"  The first value to differ is {verdict.first_value}")
    if verdict.feeds and verdict.feeds[-1]:
        print(f"  The inputs of run {len(verdict.feeds)}:")
        _show(verdict.feeds[-1], "    ")
    if verdict.feeds and folder:
        names = write_feeds(folder, verdict.feeds)
        print(f"  They are in {folder / names[-1]}")
    sys.stdout.flush()


def _compare_steps(options: Namespace, comparer: Comparer) -> int:
    log, kinds = Log.load(options.program), []
    if len(log) < 2:
        raise Error(f"{options.program}: error: it is no log of passes; give a second program")
    if options.weights:
        comparer.constants |= log[0].parse(weights=options.weights).weights
    for step in log.steps():
        verdict = comparer.compare(step.before, step.after)
        _tell(verdict, f"{step.name}: ", None if "different" in kinds else options.output)
        kinds.append(verdict.kind)
    if log.unfinished_pass:
        print(f"{log.unfinished_pass}: different: the log ends in it")
        kinds.append("different")
    print(", ".join(f"{kinds.count(kind)} {kind}" for kind in ("same", "different", "skipped")))
    return 1 if "different" in kinds else 2 if kinds and "same" not in kinds else 0


def compare(options: Namespace) -> int:
    usual = 0 if options.later else 1e-4
    rtol = usual if options.rtol is None else options.rtol
    comparer = Comparer(_runtime(options, options.runtime), _inputs(options), rtol)
    _prepare_folder(options)
    if not options.later:
        return _compare_steps(options, comparer)
    before, after = _load(options.program, options), load(options.later)
    comparer.inputs.check(input_types(runnable(before), runnable(after)))
    verdict = comparer.compare(before, after)
    if verdict.kind == "skipped":
        raise Error(f"they cannot be compared: {verdict.text}")
    _tell(verdict, "", options.output)
    return int(verdict.kind == "different")


def _narrow_down(triage: Triage, folder: Path | None, say: bool) -> None:
    assert triage.fault
    stream = sys.stdout if say else sys.stderr
    print(f"{headline(triage.fault)}: {triage.fault.text}", file=stream, flush=True)
    triage.find_cure()
    cure = [f"    {line}" for line in workaround(triage)]
    opening = "It comes right with:" if cure else "Deleting passes does not help."
    print(opening, *cure, sep="\n", file=stream, flush=True)
    if not folder:
        return

    def show_progress() -> None:
        if sys.stderr.isatty():
            print(
                f"\r\033[Ktry {triage.tries}: {triage.smallest.num_ops} ops\r",
                end="",
                file=sys.stderr,
            )

    try:
        triage.reduce(show_progress)
    finally:  # Ctrl-C keeps the smallest so far.
        write_reproducer(triage, folder)
        size = f"{triage.smallest.num_ops} of its {triage.whole.num_ops} ops"
        print(f"{size} show it: see {folder / 'report.md'}", file=stream)


def check(options: Namespace) -> int:
    start, module = time.monotonic(), _load(options.program, options)
    _prepare_folder(options, "model.json", "model.pdiparams", "report.md")
    if not module.outputs or any(op.name == "builtin.shadow_output" for op in module.body.ops):
        raise Error(
            f"{options.program}: error: Paddle Inference needs outputs that are all fetch ops; "
            "pir-opt --outputs makes them"
        )
    _note_invented(module)
    try:
        triage = Triage(module, _runtime(options, "inference"), _inputs(options), options.rtol)
    except Failure as failure:
        raise Error(f"the plain executor cannot run it either: {failure}\n{_ADVICE}") from None
    if triage.fault:
        _narrow_down(triage, options.output, not options.json)
    if options.json:
        found = {
            "verdict": triage.fault.kind if triage.fault else "right",
            "message": triage.fault and triage.fault.text,
            "passes": triage.cure.deleted_passes if triage.cure else (),
            "workaround": workaround(triage),
            "ops": triage.whole.num_ops,
            "reproducer_ops": triage.smallest.num_ops if triage.fault and options.output else None,
            "tries": triage.tries,
            "seconds": round(time.monotonic() - start, 1),
        }
        print(json.dumps(found))
    elif not triage.fault:
        print(f"Paddle Inference is right, in {len(triage.whole.reference.feeds)} runs")
    return int(triage.fault is not None)
