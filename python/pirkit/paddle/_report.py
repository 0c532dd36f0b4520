"""Writes a reproducer, and a report for a bug tracker."""

from __future__ import annotations

import platform
import re
import string
from pathlib import Path

import paddle

from ._check import Fault, Triage
from ._inputs import write_feeds, write_file
from ._runtimes import PLAIN_FLAGS, Runtime

_HEADLINES = {
    "wrong": "gives a wrong result",
    "error": "cannot run the model",
    "crash": "crashes",
    "hang": "hangs",
}
_MOST_LINES = 40  # of the program, in a report


def headline(fault: Fault) -> str:
    return f"Paddle Inference {_HEADLINES[fault.kind]}"


def _config_lines(runtime: Runtime) -> list[str]:
    calls = runtime.config_calls()
    return [f"config.{method}({', '.join(map(repr, arguments))})" for method, arguments in calls]


def workaround(triage: Triage) -> list[str]:
    usual = _config_lines(triage.deployed)
    return [line for line in _config_lines(triage.cure or triage.deployed) if line not in usual]


def _script(triage: Triage, input_files: list[str]) -> str:
    runtime = triage.deployed
    lines = _config_lines(runtime) + [f"# {line}  # cures it" for line in workaround(triage)]
    values = {
        "input_files": input_files,
        "output_names": list(triage.smallest.module.outputs),
        "plain_flags": PLAIN_FLAGS,
        "device": runtime.device,
        "seed": runtime.seed,
        "timeout": runtime.timeout,
        "rtol": triage.rtol,
    }
    return string.Template(Path(__file__).with_name("repro.py.in").read_text()).substitute(
        {name: ascii(value) for name, value in values.items()},
        config_lines="".join(f"    {line}\n" for line in lines).rstrip("\n"),
    )


def _fenced(text: str, language: str = "") -> str:
    fence = "`" * (1 + max(map(len, ["``", *re.findall("`+", text)])))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _report(triage: Triage) -> str:
    assert triage.smallest_fault
    lines = str(triage.smallest.module).splitlines()
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = ["    ..."]
    settings, cure = _config_lines(triage.deployed), workaround(triage)
    parts = [
        f"# {headline(triage.smallest_fault)}",
        f"Paddle {paddle.__version__} (commit {paddle.version.commit[:10]}), Python "
        f"{platform.python_version()}, {platform.system()} on {platform.machine()}. The config has "
        + ("these settings:" if settings else "its defaults."),
        settings and _fenced("\n".join(settings), "python"),
        f"The executor runs this program, which is what is left of a model of "
        f"{triage.whole.num_ops} ops:",
        _fenced("\n".join(lines)),
        "In Paddle Inference:",
        _fenced(triage.smallest_fault.text),
        "Both it and the whole model come right with:"
        if cure
        else "Deleting passes does not help.",
        cure and _fenced("\n".join(cure), "python"),
        "To see it, run `python repro.py` from the attached folder. It needs only Paddle.",
    ]
    return "\n\n".join(part for part in parts if isinstance(part, str)) + "\n"


def write_reproducer(triage: Triage, folder: Path) -> None:
    input_files = write_feeds(folder, triage.smallest.reference.feeds)
    triage.smallest.module.save(folder / "model.json")
    write_file(folder / "repro.py", _script(triage, input_files).encode())
    write_file(folder / "report.md", _report(triage).encode(errors="backslashreplace"))
