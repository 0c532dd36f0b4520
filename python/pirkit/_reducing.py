"""Shrinks a program while it keeps a fault."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ._calls import Pointer, own
from ._context import Error
from ._module import Module, adopt
from ._native import ffi, lib


class Reducer:
    """Iterating gives candidates, the whole program first. Call `keep` if one has the fault."""

    def __init__(self, module: Module) -> None:
        self._whole = whole = module.clone()
        self._context = whole._context
        handle = self._context._call(lib.pir_reducer_create, whole._handle)
        self._handle = own(handle, lib.pir_reducer_destroy, whole._handle)
        self._is_kept = False

    def _adopt(self, handle: Pointer) -> Module:
        return adopt(self._context, handle, *self._whole._lenders)

    def __iter__(self) -> Iterator[Module]:
        made = ffi.new("pir_module **")
        while self._context._call(lib.pir_reducer_next, self._handle, made) and made[0]:
            self._is_kept = False
            yield self._adopt(made[0])
            self._context._call(lib.pir_reducer_judge, self._handle, self._is_kept)

    def keep(self) -> None:
        self._is_kept = True

    def feeder(self) -> Module:
        """Computes the candidate's new inputs from those of the last one that was kept."""
        return self._adopt(self._context._call(lib.pir_reducer_feeder, self._handle))


def reduce(module: Module, has_fault: Callable[[Module], object]) -> Module:
    """The smallest program, of those that pir-reduce would try, for which `has_fault` is true."""
    reducer, best = Reducer(module), None
    for candidate in reducer:
        if has_fault(candidate.clone()):
            reducer.keep()
            best = candidate
    if best is None:
        raise Error("the whole program does not have the fault")
    return best
