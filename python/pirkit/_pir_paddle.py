"""The command line of pir-paddle. Paddle is imported only once that has been read."""

from __future__ import annotations

import argparse
import math
import os
import re
import signal
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from . import __version__
from ._context import Error, Warning

_TROUBLE = 2
_EXAMPLES = """\
examples:
  pir-paddle check model.json -o bug
  pir-paddle compare model.json fast.json --rtol=1e-4
  pir-paddle compare paddle.log
  pir-paddle opt test.pir --pass=conv2d_bn_fuse_pass
  pir-paddle run model.json --inputs=image.npz -o outputs.npz

exit status: 0 done, the same or right; 1 different, or a fault; 2 trouble"""


def _shape(text: str) -> tuple[str, list[int]]:
    if not (found := re.fullmatch(r"(.+)=[\[(]?((?:\d+ *[,x] *)*\d*)[\])]?", text)):
        raise argparse.ArgumentTypeError(f"it takes NAME=1,3,640,640, not {text!r}")
    return found[1], [int(size) for size in re.findall(r"\d+", found[2])]


def _number(kind: type, is_allowed: Callable[[float], bool], what: str) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if not (math.isfinite(number := kind(text)) and is_allowed(number)):
            raise argparse.ArgumentTypeError(f"it takes a number {what}, not {text!r}")
        return number

    read.__name__ = kind.__name__
    return read


def _device(text: str) -> str:
    if not re.fullmatch(r"cpu|(?!cpu)\w+(:\d+)?", text):
        raise argparse.ArgumentTypeError(f"it takes a device such as cpu or gpu:0, not {text!r}")
    return text


def _add_command(commands: Any, name: str, summary: str, program: str) -> Callable[..., object]:
    parser = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
    add: Callable[..., object] = parser.add_argument
    add("program", metavar=program)
    add("--weights", metavar="FILE", help="default: the .pdiparams beside it, or invented ones")
    add("--device", type=_device, default="cpu", help="such as gpu:0; default: cpu")
    add(
        "--onednn",
        action=argparse.BooleanOptionalAction,
        help="in Paddle Inference; without either, as Paddle chooses",
    )
    seed = _number(int, lambda number: 0 <= number < 2**32, "from 0, below 2^32")
    add("--seed", type=seed, default=0, metavar="N", help="of all that is invented or drawn")
    seconds = _number(float, lambda number: 0 < number < 1e6, "above 0, below a million")
    add("--timeout", type=seconds, default=60, metavar="SECONDS", help="for a try; default: 60")
    if name != "opt":
        many = {"action": "append", "default": []}
        add("--inputs", **many, type=Path, metavar="FILE.npz", help="arrays by name, for one run")
        add("--shape", **many, type=_shape, metavar="NAME=1,3,8,8", help="of an invented input")
    if name in ("run", "compare"):
        add(
            "--runtime",
            choices=("plain", "executor", "inference"),
            default="plain",
            help="the executor without its passes (the default), with them, or Paddle Inference",
        )
    return add


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pir-paddle",
        description="Runs PIR programs, and Paddle's own passes, in a child process of Paddle.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pir-paddle (pirkit) {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    output = {"dest": "output", "type": Path}
    rtol = {"type": _number(float, lambda number: number >= 0, "from 0"), "metavar": "SHARE"}

    add = _add_command(commands, "check", "find the pass that breaks a deployed model", "MODEL")
    add("-o", **output, metavar="DIR", help="reduce the model, and write a reproducer here")
    add("--rtol", **rtol, default=1e-3, help="of an output's largest element; default: 1e-3")
    add("--json", action="store_true", help="print the findings as an object")

    add = _add_command(commands, "compare", "run two programs, or each step of a log", "A|LOG")
    add("later", nargs="?", metavar="B")
    add("-o", **output, metavar="DIR", help="write the inputs of a counterexample here")
    add("--rtol", **rtol, help="of an output's largest element; default: 0, and 1e-4 for a log")

    add = _add_command(commands, "opt", "run passes of Paddle, and print the result", "PROGRAM")
    add("--pass", dest="passes", action="append", required=True, metavar="NAME,NAME")
    add("-o", **output, metavar="FILE", help="default: standard output")

    add = _add_command(commands, "run", "run a program, and show its outputs", "PROGRAM")
    add("-o", **output, metavar="FILE.npz", help="save them instead")
    return parser


def _run_command(options: argparse.Namespace) -> int:
    warnings.simplefilter("ignore")
    warnings.simplefilter("default", Warning)
    warnings.formatwarning = lambda message, *_, **__: f"{message}\n"
    os.environ["PYTHONWARNINGS"] = "ignore"  # for a child that imports Paddle again
    os.environ.setdefault("GLOG_minloglevel", "2")
    try:
        from .paddle import _child, _commands
    except ImportError as error:
        raise Error(f"{error}; to get Paddle, pip install 'pirkit[paddle]'") from None
    try:
        return int(getattr(_commands, options.command)(options))
    except _child.Failure as failure:
        raise Error(str(failure)) from None


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run_command(options)
    except BrokenPipeError:
        return 128 + signal.SIGPIPE
    except (Error, OSError, MemoryError) as error:
        print(error if "error: " in str(error) else f"pir-paddle: error: {error}", file=sys.stderr)
        return _TROUBLE
    except KeyboardInterrupt:
        print("pir-paddle: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
