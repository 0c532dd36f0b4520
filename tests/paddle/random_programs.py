"""Runs random programs in Paddle before and after pirkit's passes, and compares the results.

Each program is run after -O, after a random order of passes, and with its shapes fixed. With
--prove, it is also paired with what Paddle's passes and careless edits make of it, and whatever
pir-diff proves must run the same. With --unguarded, that holds for -O without each of its guards.
The exit status is 1 if anything differs; the files of such a seed are kept.
"""

import argparse
import collections
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

import exports
import generator
import oracle
import runtimes
from runtimes import in_child

from pirkit.paddle._child import Failure

PASSES = [
    "remove_redundant_full_ops_pass",
    "cse",
    "identity_op_clean_pass",
    "replace_mul_to_identity",
    "dce",
    "constant_folding_pass",
    "tensor_folding_pass",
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
# As unguarded.c takes them.
GUARDS = [
    "WRITTEN", "WRITTEN_BETWEEN", "SIZES", "ZERO_SIGN", "LOOP_OPERAND", "KEEPS_LOOP_OPERAND",
    "TWO_NAMES", "RENAMES_INPUT", "GRADIENT", "REGION_GRADIENT", "SHARED", "YIELDS_OUTER",
    "YIELDS_TWICE", "LAST_READER", "PADDLE_MERGES", "PADDLE_FOLDS", "PADDLE_DROPS",
    "KEEPS_BACKWARD", "SAVED",
]  # fmt: skip
# A merge changes the order in which the parts of a gradient are added.
GRADIENT_TOLERANCE = 1e-3

# Originals


def write_text_model(arguments, seed, folder):
    text = folder / "text.pir"
    text.write_text(generator.generate(seed))
    return oracle.save(arguments.opt, text, folder / "before.json")


def write_exported_model(seed, folder):
    source = folder / "before.py"
    source.write_text(exports.generate(seed))
    in_child(exports.export, source)
    return source.with_suffix(".json")


def pick_shapes(model, rng, sizes):
    """The inputs agree on each dynamic size, or broadcast along it."""
    chosen = [
        rng.choice(sizes),
        rng.choice(sizes),
        4 if 0 not in sizes else rng.choice([4, 4, 0, 1]),
    ]
    return {
        name: [
            n if n >= 0 else m if rng.random() < 0.9 or m == 4 else 1 for n, m in zip(dims, chosen)
        ]
        for name, dims, _ in oracle.declared_inputs(model)
    }


def run_original(model, rng, tally, others):
    """Tries sizes of 0 and 1 first, which a program may refuse."""
    try:
        shapes = pick_shapes(model, rng, [0, 1, 2, 3])
        original = oracle.Original(model, oracle.make_feeds(model, shapes), others)
        tally["on an empty input"] += any(0 in shape for shape in shapes.values())
        return original
    except Failure:
        shapes = pick_shapes(model, rng, [2])
        return oracle.Original(model, oracle.make_feeds(model, shapes), others)


def eager_gradients(model, feeds):
    return runtimes.gradients_of(exports.load(model.with_suffix(".py"))[0], feeds)


def run_backward(model, rng, tally):
    """Paddle loses some gradients in a saved model, so the layer itself has the last word."""
    feeds = oracle.make_feeds(model, pick_shapes(model, rng, [2]), runs=1)
    try:
        original = oracle.Original(model, feeds, (), runtimes.gradients)
    except Failure:
        return None
    if oracle.difference(original.results, eager_gradients, model, feeds, GRADIENT_TOLERANCE):
        return None
    tally["with gradients"] += 1
    return original


# Changes


def after_our_passes(arguments, model, rng):
    order = ",".join(rng.choices(PASSES, k=rng.randrange(3, 12)))
    for name, flag in (("O", "-O"), ("order", f"--pass={order}")):
        yield flag, oracle.save(arguments.opt, model, model.with_name(f"{name}.json"), flag)


def after_fixing_shapes(arguments, original, tally):
    """Yields the model with its dynamic inputs fixed at the sizes that it is fed, if it has any."""
    model, feed = original.model, original.feeds[0]
    flags = [
        f"--set-shape={name}={','.join(map(str, feed[name].shape))}"
        for name, dims, _ in oracle.declared_inputs(model)
        if -1 in dims
    ]
    if not flags or arguments.unguarded or not all(array.size for array in feed.values()):
        return
    try:
        target = oracle.save(arguments.opt, model, model.with_name("fixed.json"), *flags, "-O")
    except RuntimeError as error:
        # A region that this feed does not enter need not fit its sizes.
        if (
            "cannot take" not in str(error)
            or "cf.yield" not in oracle.tool(arguments.opt, model).stdout
        ):
            raise
        tally["whose regions do not fit their fixed shapes"] += 1
        return
    tally["with fixed shapes"] += 1
    yield f"{' '.join(flags)} -O", target


def after_unguarded_passes(arguments, model):
    """Yields what -O makes without each guard, where that guard mattered."""
    guarded = oracle.save(arguments.opt, model, model.with_name("O.json"), "-O").read_bytes()
    for number, guard in enumerate(GUARDS):
        target = model.with_name(f"unguarded{number}.json")
        oracle.save(arguments.opt, model, target, "-O", environment={"UNGUARDED": guard})
        if target.read_bytes() != guarded:
            yield f"-O without the guard '{guard}'", target


def after_paddles_passes(model):
    def work():
        program = runtimes.load_program(model)
        manager = runtimes.paddle.pir.PassManager()
        for name in PADDLE_PASSES:
            manager.add_pass(name, {})
        manager.run(program)
        runtimes.core.serialize_pir_program(program, str(model.with_name("paddle.json")))

    try:
        in_child(work)
    except Failure:
        return
    yield "Paddle's passes", model.with_name("paddle.json")


def edit_carelessly(lines, rng):
    """Drops, swaps or bypasses an op, or lets one operand stand for another."""
    at = rng.randrange(3, len(lines) - 2)
    names = re.findall(r"%\w+", lines[at])
    kind = rng.randrange(4)
    if kind == 0:
        return lines[:at] + lines[at + 1 :]
    if kind == 1 or len(names) < 2:
        return [*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]]
    if kind == 2:
        rest = [re.sub(rf"{names[0]}\b", names[1], line) for line in lines[at + 1 :]]
        return lines[:at] + rest
    other = rng.choice(re.findall(r"%\w+", "".join(lines[:at])))
    return [*lines[:at], re.sub(rf"{names[-1]}\b", other, lines[at]), *lines[at + 1 :]]


def after_careless_edits(arguments, model, rng):
    lines = oracle.tool(arguments.opt, model).stdout.splitlines(keepends=True)
    for number in range(arguments.edits):
        text = model.with_name(f"edit{number}.pir")
        text.write_text("".join(edit_carelessly(lines, rng)))
        target = text.with_suffix(".json")
        if oracle.tool(arguments.opt, text, "--no-weights", "-o", target).returncode == 0:
            yield text.name, target


def is_proved(arguments, model, target, tally, kind):
    status = oracle.tool(arguments.prove, "--prove", model, target).returncode
    if status not in (0, 1):
        raise RuntimeError(f"pir-diff ended with {status} on {target}")
    tally[f"of {kind} {'not proved' if status else 'proved'}"] += 1
    return status == 0


def with_weights_of(arguments, model, target):
    """Whether the model's weights fit the changed program too, which then gets a copy."""
    weights = model.with_suffix(".pdiparams")
    flags = [f"--weights={weights}", "-o", target]
    return not weights.exists() or oracle.tool(arguments.opt, target, *flags).returncode == 0


def changed_models(arguments, model, rng, tally):
    if arguments.unguarded:
        for label, target in after_unguarded_passes(arguments, model):
            if not arguments.prove or is_proved(arguments, model, target, tally, "unguarded"):
                yield label, target
        return
    for label, target in after_our_passes(arguments, model, rng):
        is_doubted = arguments.prove and not is_proved(arguments, model, target, tally, "ours")
        yield f"{label}, not proved" if is_doubted else label, target
    if arguments.prove:
        others = [*after_paddles_passes(model), *after_careless_edits(arguments, model, rng)]
        for label, target in others:
            fits = with_weights_of(arguments, model, target)
            if fits and is_proved(arguments, model, target, tally, "others'"):
                yield label, target


def try_seed(arguments, seed, folder, tally):
    """Yields the differences found."""
    rng = random.Random(seed)
    try:
        if arguments.exported:
            model = write_exported_model(seed, folder)
            original = run_original(
                model, rng, tally, (*oracle.DEFAULT_RUNTIMES, runtimes.jit_load)
            )
        else:
            model = write_text_model(arguments, seed, folder)
            original = run_original(model, rng, tally, oracle.DEFAULT_RUNTIMES)
    except Failure:
        tally["that Paddle cannot run"] += 1
        return
    tally["run"] += 1
    backward = run_backward(model, rng, tally) if arguments.exported and seed % 2 else None
    seen = {model.read_bytes()}
    for label, target in changed_models(arguments, model, rng, tally):
        if target.read_bytes() not in seen:
            seen.add(target.read_bytes())
            tally["compared"] += 1
            found = list(original.differences(target))
            found += backward.differences(target, GRADIENT_TOLERANCE) if backward else []
            yield from (f"seed {seed}, after {label}: {what}" for what in found[:1])
    for label, target in after_fixing_shapes(arguments, original, tally):
        found = list(original.differences(target))
        yield from (f"seed {seed}, after {label}: {what}" for what in found[:1])
    if original.excused:
        tally["whose own results are not defined"] += 1
        print(f"note: seed {seed} is excused: {original.excused[0]}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("opt", type=Path, help="the pir-opt to test")
    add("--exported", action="store_true", help="layers from jit.save, in place of text")
    add("--prove", type=Path, metavar="PIR_DIFF", help="test this too")
    add(
        "--unguarded", action="store_true", help="OPT is unguarded-opt: take out each guard in turn"
    )
    add("--edits", type=int, default=8, help="careless edits of each program, for --prove")
    add("--first", type=int, default=0, help="the first seed")
    add("--count", type=int, default=300)
    add("--keep", type=Path, default=Path("differences"), metavar="FOLDER")
    add("--stop", action="store_true", help="at the first difference")
    arguments = parser.parse_args()

    tally = collections.Counter(different=0)
    for seed in range(arguments.first, arguments.first + arguments.count):
        with tempfile.TemporaryDirectory() as folder:
            if faults := list(try_seed(arguments, seed, Path(folder), tally)):
                print(*faults, sep="\n", flush=True)
                shutil.copytree(folder, arguments.keep / str(seed), dirs_exist_ok=True)
                tally["different"] += 1
                if arguments.stop:
                    break
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    enough = tally["run"] >= 0.7 * arguments.count and tally["compared"] >= arguments.count / 10
    return 0 if enough and not tally["different"] else 1


if __name__ == "__main__":
    sys.exit(main())
