"""Applies true.rules to random programs that have their left sides, with writes, views and regions
between the ops. Results must stay, the rules must prove most rewrites, and they must prove no
careless edit of one that changes results.

Usage: user_rules.py BIN FIRST COUNT
"""

import argparse
import collections
import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

import generator
import oracle
import random_programs
from generator import Type

from pirkit.paddle._child import Failure

RULES = Path(__file__).with_name("true.rules")
# The prover doubts a new op that reads a shared buffer, even if the op that it replaces did too.
LEAST_PROVED = 0.75


def negate(w, x, bias="-0.0"):
    return w.pure("scale", [x, w.full(-1)], f"bias:{bias},bias_after_scale:true")


def transpose(w, x):
    return w.hidden("transpose", [x], "perm:[1,0]", Type(x.type.shape[::-1]))


def top(w, x):
    shape = (x.type.shape[0], 1)
    attrs, types = "axis:1,largest:true,sorted:false", [Type(shape), Type(shape, "i64")]
    values, indices = w.emit("topk", [x, w.full(1, dtype="i32")], attrs, types)
    y = w.rng.choice([values, w.hidden("cast", [indices], "dtype:float32", Type(shape))])
    w.pure("subtract", [x, y])


def abs_and_back(w, x, t):
    w.pure("transpose", [w.hidden("abs", [t], "", t.type)], "perm:[1,0]", x.type)


def plain(name):
    return lambda w, x, *_: w.pure(name, [x])


# The first op of a left side, on x; and the second, which may read x and the first.
LEFT_SIDES = [
    (plain("relu"), lambda w, _, a: w.pure("relu", [a])),
    (negate, lambda w, _, a: negate(w, a)),
    (lambda w, x: negate(w, x, "0"), lambda w, _, a: negate(w, a, "0")),
    (negate, lambda w, _, a: w.pure("abs", [a])),
    (negate, lambda w, x, a: w.pure("add", [a, w.pick(x.type)])),
    (plain("assign"), lambda w, x, a: w.pure("add", [x, w.rng.choice([x, x, a])])),
    (transpose, abs_and_back),
    (plain("abs"), plain("square")),
    (plain("square"), plain("abs")),
    (plain("floor"), plain("ceil")),
    (plain("ceil"), plain("floor")),
    (plain("sin"), lambda w, x, _: top(w, x)),
]


def left_side(w, x):
    """Its second op is a step from then on, so that it may land in a later region."""
    first, second = w.rng.choice(LEFT_SIDES)
    a = first(w, x)
    pending.append((w.scopes[-1], second, x, a))
    if w.rng.random() < 0.25:
        generator.write(w, w.rng.choice([x, a]))
    if w.rng.random() < 0.6:
        finish(w, x)


def finish(w, _):
    for scope, second, x, a in pending[::-1]:
        if any(scope is s for s in w.scopes) and w.readable(x) and w.readable(a):
            second(w, x, a)
            if w.rng.random() < 0.15:
                generator.write(w, w.rng.choice([x, a]))
            return


pending = []
generator.STEPS |= {left_side: 30, finish: 8, generator.loop: 5, generator.share: 5}


def faults_of(tools, seed, folder, tally):
    opt, rng = tools / "pir-opt", random.Random(seed)

    def is_proved(target):
        done = oracle.tool(tools / "pir-diff", "--prove", f"--rules={RULES}", model, target)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"pir-diff ended with {done.returncode} on seed {seed}")
        return not done.returncode

    pending.clear()
    model = random_programs.write_text_model(argparse.Namespace(opt=opt), seed, folder)
    target = folder / "after.json"
    done = oracle.tool(opt, model, f"--rules={RULES}", "--remarks", "--no-weights", "-o", target)
    if done.returncode:
        yield done.stderr
        return
    fired = re.findall(r"(\S+) fired on", done.stderr)
    if not fired:
        return
    tally.update(rewritten=1, proved=int(is_proved(target)))
    try:
        original = random_programs.run_original(model, rng, tally, oracle.DEFAULT_RUNTIMES)
    except Failure:
        return
    tally.update(["run", *set(fired)])
    yield from original.differences(target)
    edits = random_programs.after_careless_edits(argparse.Namespace(opt=opt, edits=4), target, rng)
    for label, edited in edits:
        if is_proved(edited):
            tally["edits proved"] += 1
            yield from (f"{label} is proved: {what}" for what in original.differences(edited))


def main():
    tools, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    tally = collections.Counter(failed=0)
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory() as folder:
            if faults := list(faults_of(tools, seed, Path(folder), tally)):
                print(f"seed {seed}: {faults[0]}", flush=True)
                shutil.copytree(folder, Path("differences", f"rules{seed}"), dirs_exist_ok=True)
                tally["failed"] += 1
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    idle = set(re.findall(r"^rule (\S+)", RULES.read_text(), re.MULTILINE)) - set(tally)
    if idle:
        return f"never fired: {sorted(idle)}"
    if tally["proved"] < LEAST_PROVED * tally["rewritten"]:
        return "too few rewrites are proved"
    return int(bool(tally["failed"]))


if __name__ == "__main__":
    sys.exit(main())
