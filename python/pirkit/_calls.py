"""What crosses the border to C: strings, ownership, and exceptions in callbacks."""

import os
import threading
import weakref
from collections.abc import Callable
from types import TracebackType
from typing import Any, TypeAlias, TypeVar

from ._native import ffi, lib

Pointer: TypeAlias = Any
Path: TypeAlias = str | os.PathLike[str]
Function = TypeVar("Function", bound=Callable[..., object])


def to_c(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError(f"{text!r} holds a NUL")
    return text.encode(errors="surrogateescape")


def path_to_c(path: Path) -> bytes:
    """To the library, "-" would be a standard stream."""
    text = os.fspath(path)
    return to_c("./-" if text == "-" else text)


def kept_string(text: str | None) -> Pointer:
    """For a field of a struct, which does not keep it alive."""
    return ffi.NULL if text is None else ffi.new("char[]", to_c(text))


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def from_c(text: Pointer) -> str:
    return decode(ffi.string(text))


def optional_from_c(text: Pointer) -> str | None:
    return from_c(text) if text else None


class Interned(dict[Pointer, str]):
    """Strings that last as long as their context, each decoded once."""

    def __missing__(self, text: Pointer) -> str:
        return self.setdefault(text, from_c(text))


def take_string(text: Pointer) -> str:
    """For a string that the caller must free."""
    with ffi.gc(text, lib.free):
        return from_c(text)


def own(pointer: Pointer, destroy: Callable[[Pointer], None], *needed: object) -> Pointer:
    """Destroys what `pointer` points to when nothing refers to it, and keeps `needed` until then.

    ffi.gc would not do: in a cycle it finalises in any order.
    """
    twin = ffi.cast(ffi.typeof(pointer), pointer)
    weakref.finalize(pointer, lambda _: destroy(twin), needed).atexit = False
    return pointer


class _Pending(threading.local):
    exception: BaseException | None = None


_pending = _Pending()


def _keep(kind: type, exception: BaseException, traceback: TracebackType | None) -> None:
    _pending.exception = _pending.exception or exception.with_traceback(traceback)


def callback(on_error: object = None) -> Callable[[Function], Function]:
    """Defines an `extern "Python"` function. An exception in it waits for `take_exception`."""
    return ffi.def_extern(error=on_error, onerror=_keep)  # type: ignore[no-any-return]


def take_exception() -> BaseException | None:
    exception, _pending.exception = _pending.exception, None
    return exception
