"""Calls Paddle in a child process, so that a crash or a hang costs only that call."""

from __future__ import annotations

import multiprocessing
import os
import re
import signal
import sys
import tempfile
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from paddle.base import core

Result = TypeVar("Result")
_LONGEST_MESSAGE = 500
_GRACE_SECONDS = 10


class Failure(Exception):
    """Paddle did not give a result. `kind` is "error", "crash" or "hang"."""

    def __init__(self, message: str, kind: str = "error") -> None:
        super().__init__(message)
        self.kind = kind


def summarise(error: BaseException | str) -> str:
    """Paddle's messages bury the cause under a C++ and a Python call stack."""
    text = re.split(r"Error Message Summary:\s*-*|\n\s*\w+Error: ", str(error))[-1]
    return " ".join(text.split())[:_LONGEST_MESSAGE] or type(error).__name__


def _serve(
    work: Callable[[], object], sender: Connection, output: Path, errors: Path, timeout: float
) -> None:
    """Its files go where the parent removes them, and it ends even if the parent is killed."""
    tempfile.tempdir = str(errors.parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(int(timeout) + _GRACE_SECONDS)
    for number, path in ((1, output), (2, errors)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), number)
    core.disable_signal_handler()
    try:
        sender.send((work(), None))
    except Exception as error:  # Paddle raises many unrelated types.
        sender.send((None, summarise(error)))


def _crash(status: int, errors: Path) -> Failure:
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    said = errors.read_text(errors="replace").partition("what():")[2]
    return Failure(f"Paddle crashed ({cause})" + (f": {summarise(said)}" if said else ""), "crash")


def in_child(
    work: Callable[[], Result], timeout: float, *, output: Path | None = None, forks: bool = True
) -> Result:
    """What it prints goes to the file `output`. A child that is not forked imports Paddle again."""
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    with tempfile.TemporaryDirectory() as folder, receiver:
        errors = Path(folder, "errors")
        errors.touch()
        arguments = work, sender, output or errors, errors, timeout
        child = context.Process(target=_serve, args=arguments)
        sys.stdout.flush()
        with sender:
            child.start()
        try:
            if not receiver.poll(timeout):
                raise Failure(f"Paddle is still running after {timeout:g} s", "hang")
            result: Result
            result, problem = receiver.recv()
        except EOFError:
            child.join()
            raise _crash(child.exitcode, errors) from None
        finally:
            child.kill()
            child.join()
    if problem is not None:
        raise Failure(problem)
    return result
