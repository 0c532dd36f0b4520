"""The context, through which every call that can fail goes, and its errors."""

from __future__ import annotations

import sys
import threading
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _calls
from ._calls import Pointer, from_c, optional_from_c
from ._native import ffi, lib

if TYPE_CHECKING:
    from ._building import Builder


class Location(NamedTuple):
    """What is not known is None or 0."""

    file: str | None
    line: int
    column: int

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)


def location_from_c(location: Pointer) -> Location:
    return Location(optional_from_c(location.file), location.line, location.column)


class Diagnostic(NamedTuple):
    severity: str
    location: Location
    message: str
    excerpt: str | None

    def __str__(self) -> str:
        line = ": ".join(filter(None, (str(self.location), self.severity, self.message)))
        return f"{line}\n{self.excerpt}".rstrip() if self.excerpt else line


class Error(Exception):
    """The library refused something."""

    __module__ = "pirkit"

    def __init__(self, message: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics


class Warning(UserWarning):
    """The library has a doubt, such as about a dump that is cut short."""

    __module__ = "pirkit"


@_calls.callback()
def on_diagnostic(diagnostic: Pointer, reported: Pointer) -> None:
    ffi.from_handle(reported).append(
        Diagnostic(
            from_c(lib.pir_severity_name(diagnostic.severity)),
            location_from_c(diagnostic.location),
            from_c(diagnostic.message),
            optional_from_c(diagnostic.excerpt),
        )
    )


@_calls.callback(on_error=False)
def on_write(data: Pointer, size: int, pieces: Pointer) -> bool:
    ffi.from_handle(pieces).append(ffi.unpack(data, size))
    return True


def _depth_in_package() -> int:
    depth = 1
    while sys._getframe(depth).f_globals.get("__package__") == __package__:
        depth += 1
    return depth


class Context:
    """Holds types, attributes and the rows of your own ops, and serves one thread at a time.

    Modules, logs and rules belong to one default context, unless they are made inside
    `with Context():`. Give each thread its own to work in parallel.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._reported: list[Diagnostic] = []
        self._room_for_values = ffi.new("pir_value *[]", lib.PIR_MAX_OPERANDS)
        user = ffi.new_handle(self._reported)
        handle = lib.pir_context_create()
        if not handle:
            raise MemoryError
        self._handle = _calls.own(handle, lib.pir_context_destroy, user)
        lib.pir_context_set_diag_handler(handle, lib.on_diagnostic, user)

    def __enter__(self) -> Context:
        _entered.set((*_entered.get(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        _entered.set(_entered.get()[:-1])

    def _raise_reported(self) -> None:
        exception = _calls.take_exception()
        reported = tuple(self._reported)
        self._reported.clear()
        if exception:
            raise exception
        message = "\n".join(map(str, reported))
        if any(diagnostic.severity == "error" for diagnostic in reported):
            raise Error(message, reported)
        if reported:
            warnings.warn(message, Warning, stacklevel=_depth_in_package())

    def _ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Calls a function that may report an error."""
        with self._lock:
            answer = function(*arguments)
            self._raise_reported()
        return answer

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """The same for one that returns NULL or false only when it fails."""
        answer = self._ask(function, *arguments)
        if not answer:
            raise Error(f"{function.__name__} failed")
        return answer

    def _make(self, function: Callable[..., Any], *arguments: object) -> Pointer:
        """The same for one that takes the context first."""
        return self._call(function, self._handle, *arguments)

    def _text(self, function: Callable[..., Any], *arguments: object) -> str:
        """The same for one that ends in a pir_write_fn."""
        pieces: list[bytes] = []
        self._call(function, *arguments, lib.on_write, ffi.new_handle(pieces))
        return _calls.decode(b"".join(pieces))

    def _must_be(self, other: Context, what: str) -> None:
        if other is not self:
            raise Error(f"{what} belong to different contexts")


_default = Context()
_entered: ContextVar[tuple[Context, ...]] = ContextVar("contexts", default=())
active_builder: ContextVar[Builder | None] = ContextVar("builder", default=None)


def current_context() -> Context:
    return (_default, *_entered.get())[-1]


def current_builder() -> Builder:
    builder = active_builder.get()
    if builder is None:
        raise Error("ops are built inside `with module.build():`, a rule or a pass")
    return builder


def register_op(
    name: str,
    *,
    operands: str = "",
    attributes: str = "",
    results: str = "",
    writes: str = "",
    views: str = "",
    effect: str = "",
    zero_sign: str = "",
    traits: str = "",
    infer: str = "",
) -> None:
    """Adds a row to the op table, before the first op of that name is read or built."""
    cells = (name, operands, attributes, results, writes, views, effect, zero_sign, traits, infer)
    kept = [_calls.kept_string(cell or None) for cell in cells]
    current_context()._make(lib.pir_context_register_op, ffi.new("pir_op_def *", kept))
