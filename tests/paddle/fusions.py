"""Holds the prover's verdicts on Paddle's fusions against their results.

Each random model goes through Paddle Inference or Python's pass manager. If pir-diff clears every
step of the log, the results must be those of the plain executor, unless a kernel is to blame.
"""

import argparse
import collections
import json
import os
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import fusion_patterns
import oracle
import runtimes
from runtimes import core, in_child, paddle

from pirkit.paddle._child import Failure
from pirkit.paddle._runtimes import Runtime

TOLERANCE = 5e-5
PREDICTORS = ("cpu", "onednn")
# Where fused kernels do not compute what their attributes say, and how that shows in a log.
FAULTY_KERNELS = {
    "only one operand is taken for channels-last": r'(?s)"ND?HWC".*fused_elementwise',
    "a loop's value is a convolution's residual": r'fused_conv2d" \([^)]*, %arg_\d+\)',
}


def export(seed, model):
    pipeline = fusion_patterns.export(seed, model)
    model.with_suffix(".pdiparams").unlink(missing_ok=True)
    return pipeline


def predict(model, feeds, pipeline, fuse=True):
    runtime = Runtime("inference", onednn=pipeline == "onednn", prints_passes=fuse)
    if not fuse:
        placement = ("onednn_placement_pass",) * (pipeline == "onednn")
        runtime = replace(runtime, only_passes=placement, deleted_passes=("inplace_pass",))
    return runtime.run_here(model, runtimes.weights_of(model), feeds)


def run_passes(model, feeds, pipeline):
    program, manager = runtimes.load_program(model), paddle.pir.PassManager(4)
    for name in pipeline.split():
        manager.add_pass(f"{name}_pass", {"enable_gpu_mixed": True})  # or group norms need float16
    manager.enable_ir_printing()
    manager.run(program)
    fused = model.with_stem("fused")
    core.serialize_pir_program(program, str(fused))
    return runtimes.in_order(fused, feeds)


class Trial:
    """One model in its pipeline. The outcome is agree, differ, crash or, for want of a kernel on
    the CPU, unrun."""

    def __init__(self, seed, folder):
        self.model, self.log = folder / "model.json", folder / "log"
        self.pipeline = in_child(export, seed, self.model)
        (feed,) = oracle.make_feeds(self.model, runs=1)
        # Large enough to reach the bounds of activations; twice, to show an overwritten weight.
        self.feeds = [{name: x * 3 if x.dtype.kind == "f" else x for name, x in feed.items()}] * 2
        try:
            self.wanted = in_child(runtimes.in_order, self.model, self.feeds)
        except Failure as error:
            self.compare(self.optimise, wanted=[])
            self.outcome, self.detail = "unrun", f"the original: {error}"
        else:
            self.outcome, self.detail = self.compare(self.optimise, self.wanted)

    def optimise(self):
        os.dup2(os.open(self.log, os.O_WRONLY | os.O_CREAT), sys.stdout.fileno())
        run = predict if self.pipeline in PREDICTORS else run_passes
        return run(self.model, self.feeds, self.pipeline)

    def compare(self, run, wanted):
        try:
            got = in_child(run)
        except Failure as error:
            missing = re.search(r"kernel.* is not registered", str(error))
            return "unrun" if missing else "crash", str(error)
        found = wanted and oracle.results_difference(wanted, got, TOLERANCE)
        return ("differ", found) if found else ("agree", "")

    def is_right_without_fusions(self):
        """On the same kernels, as far as can be. Writing in place counts as a fusion."""

        def run():
            return predict(self.model, self.feeds, self.pipeline, fuse=False)

        return self.pipeline not in PREDICTORS or self.compare(run, self.wanted)[0] == "agree"

    def is_kernel_to_blame(self):
        log = self.log.read_text()
        known = any(re.search(sign, log) for sign in FAULTY_KERNELS.values())
        return known or not self.is_right_without_fusions()

    def keep(self, prefix):
        kind = self.pipeline if self.pipeline in PREDICTORS else "pm"
        text = f"results: {self.outcome} {self.detail}\n{self.log.read_text()}"
        Path(f"{prefix}_{kind}_{self.outcome}.log").write_text(text)


def prove(pir_diff, log):
    done = oracle.tool(pir_diff, "--prove", "--json", log)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"pir-diff: status {done.returncode}: {done.stderr}")
    return json.loads(done.stdout)


def is_cleared(step):
    return step["proved"] or "proved_if" in step


def is_wrongly_cleared(trial, report):
    steps = report["steps"]
    if trial.outcome in ("agree", "unrun") or report["unfinished"]:
        return False
    trusts_kernels = any("kernels" in step.get("proved_if", ()) for step in steps)
    return all(map(is_cleared, steps)) and not (trusts_kernels and trial.is_kernel_to_blame())


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pir_diff")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=300, help="how many models")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the logs here")
    parser.add_argument(
        "--least-cleared",
        type=float,
        default=0,
        metavar="FRACTION",
        help="of the steps that changed a model whose results agree",
    )
    return parser.parse_args()


def main():
    options = parse_arguments()
    outcomes, changed, cleared = (collections.Counter() for _ in range(3))
    faults = []
    for seed in range(options.first, options.first + options.count):
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(seed, Path(folder))
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                trial.keep(options.keep / str(seed))
            report = prove(options.pir_diff, trial.log)
            if is_wrongly_cleared(trial, report):
                faults.append(f"seed {seed}: every step is cleared, but {trial.detail}")
        outcomes[trial.outcome] += 1
        for step in report["steps"] if trial.outcome == "agree" else ():
            if any(step[count] for count in ("removed", "added", "changed", "rewired")):
                changed[step["pass"]] += 1
                cleared[step["pass"]] += is_cleared(step)
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    print("changed cleared")
    for name in sorted(changed):
        print(f"{changed[name]:7} {cleared[name]:7} {name}")
    if not changed or cleared.total() < options.least_cleared * changed.total():
        faults.append(f"only {cleared.total()} of {changed.total()} steps are cleared")
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main())
