"""Tries rules in Paddle's executor and in Paddle Inference, on programs made from their left sides.

Results must agree bit for bit, but for the sign of a zero if a rule is marked so. Without RULES it
tries the built-in rules, and then those of wrong.rules, each of which must be found wrong.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import oracle
import small_pairs

HERE = Path(__file__).resolve().parent
BUILTIN = sorted((HERE.parents[1] / "transforms/rules").glob("*.rules"))
# In each runtime, this share of the programs that were asked for must agree on some elements.
LEAST_SHARE = 0.1


def instances(arguments, rules, folder):
    """Yields each rule's line and name, whether it keeps the sign of a zero, and its programs."""
    done = oracle.tool(arguments.instances, folder, arguments.seed, arguments.count, rules)
    if done.returncode:
        sys.exit(f"{rules}: {done.stderr.strip()}")
    for row in done.stdout.splitlines():
        line, name, keeps_zero_sign, count = row.split()
        stems = [f"{folder}/{line}-{n}" for n in range(int(count))]
        pairs = [(Path(f"{stem}.json"), Path(f"{stem}-after.json")) for stem in stems]
        yield line, name, keeps_zero_sign == "1", pairs


def try_rule(arguments, pairs, keeps_zero_sign):
    """Returns a verdict, the counts behind it, and the differences."""
    cases = small_pairs.runnable_cases(pairs, np.random.default_rng(arguments.seed))
    verdict, counts = "holds", f"fired on {len(pairs)}"
    for runtime in oracle.DEFAULT_RUNTIMES:
        same, faults = small_pairs.compare(runtime, cases, keeps_zero_sign)
        if faults:
            faults = list({case.before: (case, words) for case, words in faults}.values())
            return "is wrong", f"{counts}, {len(faults)} differ in the {runtime.__name__}", faults
        num_same = len({case.before for case in same if any(y.size for y in case.wanted.values())})
        counts += f", {num_same} agree in the {runtime.__name__}"
        if num_same < LEAST_SHARE * arguments.count:
            verdict = "ran too seldom"
    return verdict, counts, []


def keep(folder, case, words):
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(case.after, folder)
    shapes = [list(x.shape) for x in case.feed.values()]
    print(f"    {shutil.copy(case.before, folder)}: on inputs of {shapes}, {words}")


def try_file(arguments, rules, expected):
    """Yields whether each rule gets the expected verdict."""
    with tempfile.TemporaryDirectory() as folder:
        for line, name, keeps_zero_sign, pairs in instances(arguments, rules, folder):
            verdict, counts, faults = try_rule(arguments, pairs, keeps_zero_sign)
            is_ok = verdict == expected
            print(f"{'ok' if is_ok else 'FAILED'}: {rules.name}:{line}: {name} {verdict}: {counts}")
            for fault in [] if is_ok else faults[:3]:
                keep(arguments.keep / rules.stem, *fault)
            yield is_ok


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("instances", type=Path, help="rule_instances.c, compiled")
    add("rules", type=Path, nargs="*", metavar="RULES")
    add("--seed", type=int, default=1)
    add("--count", type=int, default=70, help="programs for each rule")
    add("--keep", type=Path, default=Path("differences"), metavar="FOLDER")
    arguments = parser.parse_args()
    oks = [ok for rules in arguments.rules or BUILTIN for ok in try_file(arguments, rules, "holds")]
    if not oks:
        return "found no rules"
    if not arguments.rules:
        oks += try_file(arguments, HERE / "wrong.rules", "is wrong")
    return int(not all(oks))


if __name__ == "__main__":
    sys.exit(main())
