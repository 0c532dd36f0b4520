"""Runs pir-opt --rules on each case of a file, and compares. Usage: cases.py [--update] FILE

| LINE     of the program for the cases that follow
> LINE     of a file of rules. What pir-opt says and changes follows it, indented
# WORDS    a comment
"""

import difflib
import itertools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

RESULTS = re.compile(r'^ *\(([^()]*)\) = "[^"]*"(?: \[id:(\d+)\])?', re.MULTILINE)
VALUE = re.compile(r"%\w+")


def pir_opt(program: str, rules: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "p").write_text(program)
        Path(folder, "r").write_text(rules)
        command = ["pir-opt", "p", "--rules=r", "--remarks", "--print-ids"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def named_lines(printed: str, names: dict[str, str]) -> list[str]:
    """Values get the names that the program gave them, which `names` has by the id of their op."""
    renamed: dict[str, str] = {}
    new = (f"%new{n}" for n in itertools.count(1))
    for results, op in RESULTS.findall(printed):
        old = VALUE.findall(names[op]) if op in names else new
        renamed.update(zip(VALUE.findall(results), old, strict=False))
    printed = VALUE.sub(lambda value: renamed.get(value[0], value[0]), printed)
    return [line.strip() for line in re.sub(r" \[id:\d+\]| : \(.*\)", "", printed).splitlines()]


def changes(program: str, printed: str) -> list[str]:
    plain = pir_opt(program, "").stdout
    pairs = zip(RESULTS.findall(plain), RESULTS.findall(program), strict=True)
    names = {op: results for (_, op), (results, _) in pairs}
    before, after = named_lines(plain, names), named_lines(printed, names)
    kept = {line.split(" = ")[0] for line in after}
    gone = [line.split(" = ")[0] for line in before if line.split(" = ")[0] not in kept]
    return ["- " + " ".join(gone)] * bool(gone) + [f"+ {x}" for x in after if x not in before]


def outcome(program: str, rules: str) -> list[str]:
    run = pir_opt(program, rules)
    assert run.returncode in ((1, 2) if ": error: " in run.stderr else (0,)), run
    lines = []
    for line in run.stderr.splitlines():
        if error := re.match(r"r:(\d+):(\d+): error: (.*)", line):
            row = "" if int(error[1]) == rules.count("\n") else f"line {error[1]}: "
            lines.append(f"{'^':>{error[2]}} {row}{error[3]}")
        elif re.match(r"[pr]:\d", line):
            lines.append(re.sub(r"^p:(\d+):\d+: remark: r:|^r:\d+:\d+: ", r"\1", line))
    return lines if run.returncode else lines + changes(program, run.stdout)


def main() -> None:
    path = Path(sys.argv[-1])
    wanted = path.read_text().splitlines()
    found: list[str] = []
    program = ""
    for mark, group in itertools.groupby(wanted, lambda line: line[:1]):
        lines = list(group)
        text = "".join(line[2:] + "\n" for line in lines)
        program = text if mark == "|" else program
        if mark != " ":
            found += lines
        if mark == ">":
            found += ["  " + line for line in outcome(program, text) or ["nothing"]]
    if "--update" in sys.argv:
        path.write_text("\n".join(found) + "\n")
    elif found != wanted:
        sys.exit("\n".join(difflib.unified_diff(wanted, found, "wanted", "found", lineterm="")))


if __name__ == "__main__":
    main()
