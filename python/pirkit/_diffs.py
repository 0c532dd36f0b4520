"""What differs between two programs, as data, as text and as a page."""

from __future__ import annotations

import html
from collections.abc import Sequence
from typing import NamedTuple

from ._calls import Pointer, kept_string, own
from ._context import Context, Error
from ._ir import Op
from ._module import Module
from ._native import ffi, lib
from ._passes import Rules
from ._proofs import Proof, context_of, prove, prove_in_c

_KINDS = ("unchanged", "removed", "added", "changed", "rewired")


class Change(NamedTuple):
    """`kind` is "removed", "added", "changed" or "rewired". An op that moved is the first two."""

    kind: str
    before: Op | None
    after: Op | None
    details: str


class Diff:
    """Between the ops of two modules as they are now: true if they differ, and `str` shows how.

    Only a proof compares their weights.
    """

    def __init__(self, before: Module, after: Module, name: str = "diff") -> None:
        self._context = context_of(before, after)
        self.before, self.after, self.name = before, after, name
        self._revisions = before._revision(), after._revision()
        self._dumps = (0, 0)

    def _check(self) -> None:
        if self._revisions != (self.before._revision(), self.after._revision()):
            raise Error("a module has changed since this diff was made; compare clones")

    def _to_c(self) -> Pointer:
        """It holds while the caller has the lock."""
        self._check()
        handle = self._context._call(lib.pir_diff_create, self.before._handle, self.after._handle)
        return own(handle, lib.pir_diff_destroy, self.before._handle, self.after._handle)

    @property
    def changes(self) -> list[Change]:
        with self._context._lock:
            diff, count = self._to_c(), ffi.new("size_t *")
            entries = lib.pir_diff_changes(diff, count)
            return [self._change(diff, entries + i) for i in range(count[0]) if entries[i].kind]

    def _pairs(self) -> list[tuple[Op, Op]]:
        """Each op that is in both modules, changed or not."""
        with self._context._lock:
            diff, count = self._to_c(), ffi.new("size_t *")
            entries = lib.pir_diff_changes(diff, count)
            pairs = [(entries[i].before, entries[i].after) for i in range(count[0])]
        return [(Op(self.before, a), Op(self.after, b)) for a, b in dict.fromkeys(pairs) if a and b]

    def _change(self, diff: Pointer, entry: Pointer) -> Change:
        return Change(
            _KINDS[entry.kind],
            Op(self.before, entry.before) if entry.before else None,
            Op(self.after, entry.after) if entry.after else None,
            self._context._text(lib.pir_diff_describe, diff, entry).rstrip(),
        )

    def prove(self, rules: Sequence[Rules] = ()) -> Proof:
        self._check()
        return prove(self.before, self.after, rules)

    def html(self, *, prove: bool = False) -> str:
        """The page of `pir-diff --html`."""
        return report(self._context, self.name, [self], lib.PIR_REPORT_HTML, prove)

    def __bool__(self) -> bool:
        with self._context._lock:
            return not lib.pir_diff_is_empty(self._to_c())

    def __str__(self) -> str:
        return report(self._context, self.name, [self], lib.PIR_REPORT_FULL, False)

    def __repr__(self) -> str:
        return f"<Diff {self.name}>"

    def _repr_html_(self) -> str:
        return framed(self.html())


def report(context: Context, title: str, steps: Sequence[Diff], form: int, proves: bool) -> str:
    with context._lock:
        fields = [
            {
                "pass": kept_string(step.name),
                "diff": step._to_c(),
                "proof": prove_in_c(step.before, step.after) if proves else ffi.NULL,
                "dumps": step._dumps,
            }
            for step in steps
        ]
        whole = (kept_string(title), ffi.new("pir_report_step[]", fields), len(fields))
        return context._text(lib.pir_write_report, context._handle, [whole], form)


def framed(page: str) -> str:
    """A page has its own script and styles, which must not meet the notebook's."""
    style = "width: 100%; height: 40em; border: 0"
    return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
