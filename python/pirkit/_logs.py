"""Logs of Paddle's passes, and their dumps."""

from __future__ import annotations

import pathlib
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

from ._calls import Path, Pointer, from_c, optional_from_c, own, path_to_c, to_c
from ._context import Warning, current_context
from ._diffs import Diff, framed, report
from ._module import Module, adopt, open_source
from ._native import ffi, lib

_MOMENTS = (None, "before", "after")


@dataclass(frozen=True)
class Dump:
    """One program in a log. `moment` is "before" or "after" its pass, if its title says so."""

    title: str
    line: int
    pass_name: str | None = field(repr=False)
    moment: str | None = field(repr=False)
    complete: bool = field(repr=False)
    _log: Log = field(repr=False)
    _index: int = field(repr=False)

    def parse(self, *, weights: Path | None = None) -> Module:
        """`weights` names a file that fits its parameters. It must not change in place later."""
        context = self._log._context
        module = adopt(context, context._call(lib.pir_log_parse, self._log._handle, self._index))
        if weights is not None:
            context._call(lib.pir_module_load_weights, module._handle, path_to_c(weights))
        return module


class Log:
    """The dumps in a raw log: `log[0]`, `log[-1]` or `log["after:PASS"]`."""

    def __init__(self, text: str | bytes, name: str = "<string>", *, excerpt: bool = False) -> None:
        self.name = name
        self._context = context = current_context()
        source = open_source(context, to_c(name), text, excerpt)
        handle = context._call(lib.pir_log_read, source)
        self._handle = own(handle, lib.pir_log_destroy, source, context)

    @staticmethod
    def load(path: Path, *, excerpt: bool = False) -> Log:
        """The file is read whole, so Paddle may then write it anew."""
        return Log(pathlib.Path(path).read_bytes(), str(path), excerpt=excerpt)

    def __len__(self) -> int:
        return int(lib.pir_log_num_dumps(self._handle))

    def __getitem__(self, key: int | str) -> Dump:
        index = ffi.new("size_t *", 0 if isinstance(key, str) else range(len(self))[key])
        if isinstance(key, str):
            self._context._call(lib.pir_log_find_dump, self._handle, to_c(key), index)
        dump = lib.pir_log_dump(self._handle, index[0])
        about = optional_from_c(getattr(dump, "pass")), _MOMENTS[dump.moment], dump.complete
        return Dump(from_c(dump.title), dump.line, *about, self, index[0])

    def __iter__(self) -> Iterator[Dump]:
        return (self[i] for i in range(len(self)))

    @property
    def unfinished_pass(self) -> str | None:
        """The pass that the log ends in, as after a crash."""
        return optional_from_c(lib.pir_log_unfinished_pass(self._handle))

    def _pairs(self) -> Iterator[tuple[str, int, int]]:
        earlier = ffi.new("size_t *")
        for i, dump in enumerate(self):
            if not dump.complete:
                message = f"{self.name}:{dump.line}: this dump is cut short, and is left out"
                warnings.warn(message, Warning, stacklevel=3)
            if lib.pir_log_gap_before(self._handle, i, earlier):
                yield f"between {self[earlier[0]].pass_name} and {dump.pass_name}", earlier[0], i
            if step := lib.pir_log_step_to(self._handle, i):
                yield _name_of(step), lib.pir_log_step_from(self._handle, i), i

    def steps(self) -> Iterator[Diff]:
        """Each pass that changed the program, and each change between two passes."""
        for name, first, last in self._pairs():
            if not self._context._ask(lib.pir_log_same_dumps, self._handle, first, last):
                step = Diff(self[first].parse(), self[last].parse(), name)
                step._dumps = (first + 1, last + 1)
                if step:
                    yield step

    def html(self, *, prove: bool = False) -> str:
        """The page of `pir-diff --html`, for those steps."""
        return report(self._context, self.name, list(self.steps()), lib.PIR_REPORT_HTML, prove)

    def __repr__(self) -> str:
        return f"<Log {self.name} of {len(self)} dumps>"

    def _repr_html_(self) -> str:
        return framed(self.html())


def _name_of(dump: Pointer) -> str:
    return optional_from_c(getattr(dump, "pass")) or from_c(dump.title) or "(no title)"
