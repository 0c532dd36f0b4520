"""Runs random programs in Paddle before and after pirkit's passes, and compares the results.

Each program is run after -O and after a random order of passes. With --prove, it is instead paired
with what Paddle's passes and careless edits make of it, and whatever pir-diff proves must run the
same. The exit status is 1 if anything differs; the files of such a seed are kept.
"""

import argparse
import collections
import random
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import generator
import same_results as check

PASSES = [
    "remove_redundant_full_ops_pass",
    "cse",
    "identity_op_clean_pass",
    "replace_mul_to_identity",
    "dce",
    "constant_folding_pass",
    "simplify_shapes_pass",
    "remove_redundant_transpose_pass",
    "simplify_structure_pass",
    "infer_shapes_pass",
]
PADDLE_PASSES = [
    "common_subexpression_elimination_pass",
    "identity_op_clean_pass",
    "dead_code_elimination_pass",
]
OPTIONS = check.Options(ignore_zero_sign=True, non_finite=True, timeout=60)


def tool(*command):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True)


def save(opt, source, target, *flags):
    done = tool(opt, source, *flags, "--no-weights", "-o", target)
    if done.returncode:
        raise RuntimeError(f"{source} {' '.join(flags)}: {done.stderr}")
    return target


def after_our_passes(arguments, model, rng):
    order = ",".join(rng.choices(PASSES, k=rng.randrange(3, 12)))
    for name, flag in (("O", "-O"), ("order", f"--pass={order}")):
        yield flag, save(arguments.opt, model, model.with_name(f"{name}.json"), flag)


def after_paddles_passes(model):
    target = model.with_name("paddle.json")

    def work():
        program = check.load_program(model)
        manager = check.paddle.pir.PassManager()
        for name in PADDLE_PASSES:
            manager.add_pass(name, {})
        manager.run(program)
        check.core.serialize_pir_program(program, str(target))

    try:
        check.in_child(work, OPTIONS.timeout)
    except check.CouldNotRun:
        return
    yield "Paddle's passes", target


def edit_carelessly(lines, rng):
    """Drops, swaps or bypasses an op, or lets one operand stand for another."""
    at = rng.randrange(4, len(lines) - 1)
    names = re.findall(r"%v\d+", lines[at])
    kind = rng.randrange(4)
    if kind == 0:
        return lines[:at] + lines[at + 1 :]
    if kind == 1 or len(names) < 2:
        return [*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]]
    if kind == 2:
        rest = [re.sub(rf"{names[0]}\b", names[1], line) for line in lines[at + 1 :]]
        return lines[:at] + rest
    other = rng.choice(re.findall(r"%v\d+", "".join(lines[:at])))
    return [*lines[:at], re.sub(rf"{names[-1]}\b", other, lines[at]), *lines[at + 1 :]]


def proved_pairs(arguments, model, rng, tally):
    pairs = list(after_paddles_passes(model))
    lines = model.with_suffix(".pir").read_text().splitlines(keepends=True)
    for number in range(12):
        text = model.with_name(f"edit{number}.pir")
        text.write_text("".join(edit_carelessly(lines, rng)))
        target = text.with_suffix(".json")
        if tool(arguments.opt, text, "--no-weights", "-o", target).returncode == 0:
            pairs.append((text.name, target))
    for label, target in pairs:
        status = tool(arguments.prove, "--prove", model, target).returncode
        if status not in (0, 1):
            raise RuntimeError(f"pir-diff ended with {status} on {target}")
        tally["not proved" if status else "proved"] += 1
        if status == 0:
            yield label, target


def check_paddle_itself(text, runs):
    """Paddle may free an output too early when a branch reads a vector that holds it."""
    floats = re.findall(r'"pd_op.fetch".*name:"(\w+)".*xf32>$', text, re.MULTILINE)
    if any(output.name in floats and output.dtype != "float32" for run in runs for output in run):
        raise check.CouldNotRun("an output does not have its type")


def try_seed(arguments, seed, folder, tally):
    """Returns the differences found."""
    rng = random.Random(seed)
    options = replace(OPTIONS, predictor=seed % 10 == 9)
    text = folder / "before.pir"
    text.write_text(generator.generate(seed))
    model = save(arguments.opt, text, text.with_suffix(".json"))
    try:
        wanted = check.run_file(model, options)
        check_paddle_itself(text.read_text(), wanted)
    except check.CouldNotRun:
        tally["that Paddle cannot run"] += 1
        return []
    tally["run"] += 1
    if arguments.prove:
        changed = proved_pairs(arguments, model, rng, tally)
    else:
        changed = after_our_passes(arguments, model, rng)
    seen, faults = {model.read_bytes()}, []
    for label, target in changed:
        if target.read_bytes() in seen:
            continue
        seen.add(target.read_bytes())
        tally["compared"] += 1
        try:
            difference = check.first_difference(wanted, check.run_file(target, options), options)
        except check.CouldNotRun as error:
            difference = str(error)
        if difference:
            faults.append(f"seed {seed}, after {label}: {difference}")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opt", type=Path, help="the pir-opt to test")
    parser.add_argument("--prove", type=Path, metavar="PIR_DIFF", help="test this in its place")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--keep", type=Path, default=Path("differences"), metavar="FOLDER")
    parser.add_argument("--stop", action="store_true", help="at the first difference")
    arguments = parser.parse_args()

    tally = collections.Counter(different=0)
    for seed in range(arguments.first, arguments.first + arguments.count):
        with tempfile.TemporaryDirectory() as folder:
            if faults := try_seed(arguments, seed, Path(folder), tally):
                print(*faults, sep="\n", flush=True)
                shutil.copytree(folder, arguments.keep / str(seed), dirs_exist_ok=True)
                tally["different"] += 1
                if arguments.stop:
                    break
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    enough = tally["run"] >= 0.8 * arguments.count and tally["compared"] >= arguments.count / 2
    return 0 if enough and not tally["different"] else 1


if __name__ == "__main__":
    sys.exit(main())
