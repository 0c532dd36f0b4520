#!/usr/bin/env python3
"""Times pirkit beside its peers. Every figure is CPU time, the least of several runs.

The peers are mlir-opt ($MLIR_OPT; Debian: mlir-22-tools) and Paddle ($PADDLE_PYTHON).
A part whose peer is missing is skipped. The programs are made once, in BUILD/bench.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

sys.dont_write_bytecode = True

import awkward  # noqa: E402
import repeat_networks  # noqa: E402

HERE = Path(__file__).resolve().parent
MLIR_OPT = os.environ.get("MLIR_OPT", "/usr/lib/llvm-22/bin/mlir-opt")
MLIR_FLAGS = ["--allow-unregistered-dialect", "--cse", "--mlir-disable-threading", "--mlir-timing"]
PADDLE = os.environ.get("PADDLE_PYTHON")
CLEAN_UP = ["--pass=identity_op_clean_pass,cse,dce", "--timing"]
# Each phase as pir-opt, mlir-opt and time_paddle.py name it.
PHASES = [
    ("read", "Parser", "load"),
    ("identity_op_clean_pass", "", "identity"),
    ("common_subexpression_elimination_pass", "CSE", "cse"),
    ("dead_code_elimination_pass", "", "dce"),
    ("write", "Output", "save"),
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    errors: str

    def phase(self, name: str) -> float:
        found = re.search(rf"^ *([\d.]+) .* {name}\w*$", self.errors, re.MULTILINE)
        return float(found[1]) if found and name else 0


def measure(*command: object, runs: int = 3) -> Cost:
    costs = []
    for _ in range(runs):
        with tempfile.TemporaryFile("w+") as errors:
            child = subprocess.Popen(
                [str(word) for word in command], stdout=subprocess.DEVNULL, stderr=errors
            )
            _, status, usage = os.wait4(child.pid, 0)
            errors.seek(0)
            costs.append(
                Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, errors.read())
            )
        differs = str(command[0]).endswith("pir-diff") and os.waitstatus_to_exitcode(status) == 1
        if status and not differs:
            sys.exit(f"{command} failed:\n{costs[-1].errors[:2000]}")
    return min(costs)


def output(*command: object) -> str:
    return subprocess.check_output(
        [str(word) for word in command], text=True, stderr=subprocess.DEVNULL
    )


def row(label: str, *cells: str) -> None:
    print(f"  {label:40}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def compare(label: str, ours: float, theirs: float) -> None:
    row(label, f"{ours:.3f}", *([f"{theirs:.3f}", f"{theirs / ours:.1f}x"] if theirs else []))


@dataclass
class Bench:
    tools: Path
    files: Path
    ops: int
    broken: Path

    def generated(self, ops: int) -> Path:
        stem = self.files / f"layers{ops}"
        if not stem.with_suffix(".done").exists():
            output(sys.executable, HERE / "make_program.py", ops, stem)
            stem.with_suffix(".done").touch()
        return stem

    def exported(self, name: str) -> Path:
        if not (self.files / "encoder.pdiparams").exists():
            output(PADDLE, HERE / "paddle_networks.py", "export", self.files)
        return self.files / f"{name}.json"

    def beside_mlir(self, stem: Path) -> None:
        ours = measure(self.tools / "pir-opt", f"{stem}.pir", *CLEAN_UP)
        theirs = measure(MLIR_OPT, f"{stem}.mlir", *MLIR_FLAGS, runs=2)
        row("", "pir-opt", "mlir-opt", "ratio")
        for phase, their_phase, _ in PHASES:
            compare(phase, ours.phase(phase), theirs.phase(their_phase))
        compare("whole process", ours.seconds, theirs.seconds)
        compare("peak MB", ours.megabytes, theirs.megabytes)
        compare("the floor: wc -l", measure("wc", "-l", f"{stem}.pir").seconds, 0)


def text(bench: Bench) -> None:
    """generated layers as text, beside mlir-opt"""
    bench.beside_mlir(bench.generated(bench.ops))


def networks(bench: Bench) -> None:
    """ResNet-50, MobileNetV3 and a Transformer encoder, repeated, beside mlir-opt"""
    names = ["resnet50", "mobilenet", "encoder"]
    printed = [output(bench.tools / "pir-opt", bench.exported(name)) for name in names]
    repeat_networks.write(printed, bench.ops // 2, bench.files / "networks")
    bench.beside_mlir(bench.files / "networks")


def model(bench: Bench) -> None:
    """a tenth of the generated layers as a JSON model, beside Paddle"""
    path = f"{bench.generated(bench.ops // 10)}.json"
    ours = measure(bench.tools / "pir-opt", path, *CLEAN_UP, "--emit=json", "--no-weights")
    lines = output(PADDLE, HERE / "time_paddle.py", path).splitlines()
    theirs = {line.split()[0]: float(line.split()[1]) for line in lines}
    row("", "pir-opt", "Paddle", "ratio")
    for phase, _, their_phase in PHASES:
        compare(phase, ours.phase(phase), theirs[their_phase])
    compare("in all", ours.seconds, sum(theirs[their_phase] for *_, their_phase in PHASES))


def load(bench: Bench) -> None:
    """the time that Paddle Inference takes to load ResNet-50"""
    before, after = bench.exported("resnet50"), bench.files / "folded.json"
    output(bench.tools / "pir-opt", before, "-Ofast", "-o", after)
    row("", "-Ofast", "as exported", "ratio")
    command = (PADDLE, HERE / "paddle_networks.py", "load")
    compare(
        "seconds",
        *(
            min(float(output(*command, path.with_suffix("")).split()[-1]) for _ in range(2))
            for path in (after, before)
        ),
    )


def start(bench: Bench) -> None:
    """start-up on a program of twenty ops, beside mlir-opt"""
    stem = bench.generated(18)
    ours = measure(bench.tools / "pir-opt", f"{stem}.pir", "-O", runs=20)
    theirs = measure(MLIR_OPT, f"{stem}.mlir", *MLIR_FLAGS, runs=20)
    row("", "pir-opt", "mlir-opt", "ratio")
    compare("milliseconds", 1000 * ours.seconds, 1000 * theirs.seconds)


def builder(bench: Bench) -> None:
    """the typed builders"""
    cost = measure(bench.tools / "bench_library", "build", bench.ops)
    compare("million ops a second", bench.ops / cost.seconds / 1e6, 0)


def python(bench: Bench) -> None:
    """the Python package on a tenth of the ops, beside each peer that $PADDLE_PYTHON has"""
    os.environ["PYTHONPATH"] = str(bench.tools.parent / "python")
    least: dict[str, dict[str, float]] = {}
    for api in ("pirkit", "paddle", "xdsl", "onnx_ir"):
        if subprocess.run([str(PADDLE), "-Bc", f"import {api}"], capture_output=True).returncode:
            print(f"  skipped: {api} cannot be imported")
            continue
        command = (PADDLE, "-B", HERE / "time_python.py", api, bench.ops // 10)
        for line in "".join(output(*command) for _ in range(3)).splitlines():
            phase, seconds = line.split()
            times = least.setdefault(phase, {})
            times[api] = min(float(seconds), times.get(api, float("inf")))
    for api in list(least.get("build", ()))[1:]:
        row("", next(iter(least["build"])), api, "ratio")
        for phase, times in least.items():
            compare(phase, next(iter(times.values())), times[api])


def log(bench: Bench) -> None:
    """pir-diff on a log of 43 passes, beside parsing its dumps"""
    path = bench.files / "passes.log"
    lines = Path(f"{bench.generated(900)}.pir").read_text()
    with open(path, "w") as dumps:
        for number in range(43):
            # Two passes in five change something.
            changed = lines.replace("pd_op.tanh", "pd_op.relu", 2) if number % 5 < 2 else lines
            for moment, program in (("before", lines), ("after", changed)):
                title = f"IRPrinting on builtin.module {moment} step{number} pass"
                dumps.write(f"===---===\n{title}\n===---===\n{program}\n")
            lines = changed
    parsing = measure(bench.tools / "bench_library", "parse", path)
    row(f"{path.stat().st_size / 1e6:.0f} MB", "pir-diff", "parsing", "ratio")
    for flag in ("--stat", "--prove", f"--html={bench.files / 'passes.html'}"):
        compare(
            flag.split("=")[0],
            measure(bench.tools / "pir-diff", path, flag).seconds,
            parsing.seconds,
        )


def triage(bench: Bench) -> None:
    """pir-paddle check, from the model of --broken to its reproducer"""
    command = [
        bench.tools / "pir-paddle",
        "check",
        bench.broken,
        "-o",
        bench.files / "bug",
        "--json",
    ]
    start = time.monotonic()
    found = json.loads(
        subprocess.run([str(word) for word in command], stdout=subprocess.PIPE).stdout
    )
    row("", "seconds", "tries", "ops", "left")
    counts = (str(found[key]) for key in ("tries", "ops", "reproducer_ops"))
    row(", ".join(found["passes"]), f"{time.monotonic() - start:.1f}", *counts)


def growth(bench: Bench) -> None:
    """the cost of ten times the ops: the worst over the awkward shapes of program"""
    opt, diff = bench.tools / "pir-opt", bench.tools / "pir-diff"
    passes = re.findall(r"^\w+", output(opt, "--list-passes"), re.MULTILINE)
    worst: dict[str, tuple[float, float, str]] = {}
    for shape in awkward.SHAPES:
        costs = []
        for size in (bench.ops // 100, bench.ops // 10):
            before, after = bench.files / "awkward.pir", bench.files / "awkward_after.pir"
            before.write_text(awkward.program(shape, size))
            output(opt, before, "-O", "-o", after)
            jobs = {name: [opt, before, f"--pass={name}"] for name in passes}
            jobs |= {
                f"pir-diff {flag}": [diff, before, after, flag] for flag in ("--stat", "--prove")
            }
            costs.append({name: measure(*job, runs=2).seconds for name, job in jobs.items()})
        for name, seconds in costs[1].items():
            worst[name] = max(
                worst.get(name, (0, 0, "")), (seconds / costs[0][name], seconds, shape)
            )
    for name, (ratio, seconds, shape) in worst.items():
        row(name, f"{seconds:.3f}", f"{ratio:.1f}x", f"  {shape}")


PARTS = {
    part.__name__: part
    for part in (text, networks, model, load, start, builder, python, log, triage, growth)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}; default: all")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--ops", type=int, default=1_000_000)
    broken = HERE.parent / "tests/data/models/cnn_batch_norm.json"
    parser.add_argument(
        "--broken", type=Path, default=broken, help="a model that Paddle gets wrong"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")

    build = arguments.build.resolve()
    bench = Bench(build / "bin", build / "bench", arguments.ops, arguments.broken)
    for name in arguments.parts or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}")
        if name in ("text", "networks", "start") and not Path(MLIR_OPT).exists():
            print("  skipped: set MLIR_OPT")
        elif name in ("networks", "model", "load", "python", "triage") and not PADDLE:
            print("  skipped: set PADDLE_PYTHON")
        else:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
