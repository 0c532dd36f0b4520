"""Steps past those that pir-diff holds are reported alike, and the page stays small."""

import os
import pty
import re
import subprocess
import time
from pathlib import Path

TENSOR = "tensor<4xf32>"


def program(names):
    lines = [f'(%0) = "pd_op.data" () {{name:"x%1"}} : () -> {TENSOR}']
    for i, name in enumerate(names):
        lines += [f'(%{i + 1}) = "pd_op.{name}" (%{i}) {{}} : ({TENSOR}) -> {TENSOR}']
    return ["{", *(f"    {line}" for line in lines), "}", ""]


def write_log(path, steps, size, prefix=""):
    """Each step takes away the first op, which renumbers all the others."""
    names = [("exp", "sin", "tanh")[i % 3] for i in range(size)]
    with open(path, "w") as log:
        for step in range(steps):
            for moment, first in (("before", step), ("after", step + 1)):
                title = f"IRPrinting on builtin.module {moment} step{step} pass"
                log.writelines(f"{prefix}{line}\n" for line in [title, *program(names[first:])])


def diff(*arguments):
    done = subprocess.run(["pir-diff", *arguments], stdout=subprocess.PIPE, text=True)
    assert done.returncode in (0, 1)
    return done.stdout


def shown_on_terminal(log):
    """The log comes late, so the job counts as long."""
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        ["pir-diff", "-", "--stat"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=terminal,
    ) as child:
        child.stdin.write(b"\n" * 200_000)  # More than a pipe holds, so it has started.
        child.stdin.flush()
        time.sleep(1.1)
        child.communicate(Path(log).read_bytes())
    return os.read(screen, 4096)


write_log("long.log", 30, 5000, "[worker] ")
whole = diff("long.log")
last = diff("long.log", "--pass=step29")
assert "step29: 1 removed (1 pd_op.tanh)" in whole
assert whole.endswith(last[last.index("=== step29") :])
assert diff("long.log", "--op=sin", "--json").count("pd_op.sin") >= 10

history = diff("long.log", "--trace=1:%30")
assert re.search(r"=== step29 \(dumps 59 and 60\)\n-.*pd_op.tanh", history), history

diff("long.log", "--html=long.html")
assert Path("long.html").stat().st_size < 1_000_000

write_log("short.log", 3, 5)
assert re.fullmatch(
    rb"(\rpir-diff: reading dump \d of 6\x1b\[K)+\r\x1b\[K", shown_on_terminal("short.log")
)
