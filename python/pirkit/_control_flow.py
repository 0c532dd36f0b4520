"""`if` and `while`, built with `with`. An exception inside one takes the whole op away."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from ._building import Builder
from ._calls import Pointer
from ._context import Error, current_builder
from ._ir import Op, Value
from ._native import ffi, lib
from ._types import Type, type_to_c

Built = TypeVar("Built", bound="_Regions")


class _Regions:
    def __init__(self, builder: Builder, handle: Pointer) -> None:
        self._builder = builder
        self._op = Op(builder.module, handle)
        self._copies: list[Op] = []  # which were built for its operands
        self._yielded: tuple[Value, ...] | None = None
        self._is_open = self._is_done = False

    @property
    def results(self) -> tuple[Value, ...]:
        if not self._is_done:
            raise Error(f"{self._op.name} has no results until its last region has ended")
        return self._op.results

    def _yield(self, values: tuple[Value, ...]) -> None:
        if not self._is_open or self._yielded is not None:
            raise Error(f"each region of {self._op.name} has one yield_, inside its `with`")
        with self._builder as b:
            b.values(values)
        self._yielded = values

    @contextmanager
    def _region(self: Built, index: int, end: Callable[[list[Pointer]], None]) -> Iterator[Built]:
        with self._builder as b:
            lib.pir_builder_insert_at_end(b.handle, self._op.blocks[index]._handle)
        self._is_open, self._yielded = True, None
        try:
            yield self
            with b:
                self._op._live()
                end(b.values(self._yielded or ()))
        except BaseException:
            self._discard()
            raise
        finally:
            self._is_open = False

    def _leave(self) -> None:
        lib.pir_builder_insert_after(self._builder.handle, self._op._handle)

    def _discard(self) -> None:
        with self._builder:
            if not self._op.erased:
                self._leave()
                for op in (self._op, *self._copies):
                    if not op.erased:
                        lib.pir_op_erase(op._handle)

    def _must_number(self, values: list[Pointer], count: int) -> None:
        if len(values) != count:
            raise Error(f"this region of {self._op.name} must yield {count}, not {len(values)}")


class If(_Regions):
    """What pd.if_ gives."""

    _next_after_first: Op | None = None

    def _next(self) -> Op | None:
        return self._op._related(Op, lib.pir_op_next)

    def yield_(self, *values: Value) -> None:
        """Says what this branch gives."""
        self._yield(values)

    def else_(self) -> AbstractContextManager[If]:
        """The second branch, which every `if` has."""
        if self._is_open or self._is_done or self._next() != self._next_after_first:
            raise Error("else_ comes once, right after the `with` of the first branch")
        return self._region(1, self._end_second)

    def _end_first(self, values: list[Pointer]) -> None:
        b = self._builder
        untyped = lib.pir_type_null(b.context._handle)
        for i in range(len(values)):
            widened = b.context._call(lib.pir_op_insert_result, self._op._handle, i, untyped)
            self._op = Op(b.module, widened)
        lib.pir_pd_else(b.handle, self._op._handle, values)
        self._leave()
        self._next_after_first = self._next()

    def _end_second(self, values: list[Pointer]) -> None:
        self._must_number(values, len(self._op.results))
        lib.pir_pd_end_if(self._builder.handle, self._op._handle, values)
        self._is_done = True


class While(_Regions):
    """What pd.while_ gives."""

    @property
    def carried(self) -> tuple[Value, ...]:
        """The values inside the body."""
        return self._op.blocks[0].args

    def yield_(self, condition: Value, *values: Value) -> None:
        """Says whether the loop goes on, and with what."""
        self._yield((condition, *values))

    def _end(self, values: list[Pointer]) -> None:
        self._must_number(values, 1 + len(self._op.results))
        lib.pir_pd_end_while(self._builder.handle, self._op._handle, values[0], values[1:])
        self._is_done = True


def if_(condition: Value) -> AbstractContextManager[If]:
    """`with pd.if_(c) as branch:` builds the first branch, `with branch.else_():` the second."""
    with current_builder() as b:
        branch = If(b, lib.pir_pd_if(b.handle, b.value(condition), 0))
        branch._leave()
    return branch._region(0, branch._end_first)


def while_(
    condition: Value, *values: Value, types: Sequence[Type | str | None] | None = None
) -> AbstractContextManager[While]:
    """A loop that carries `values`. One whose shape changes needs a type with those sizes -1."""
    with current_builder() as b:
        given = [None] * len(values) if types is None else list(types)
        if len(given) != len(values):
            raise Error(f"a loop that carries {len(values)} values cannot take {len(given)} types")
        wanted = [ffi.NULL if each is None else type_to_c(b.context, each) for each in given]
        carried = b.values(values)
        loop = While(b, lib.pir_pd_while(b.handle, b.value(condition), carried, wanted, len(given)))
        loop._leave()
    loop._copies = [each.op for each in loop._op.operands if each.type.kind == "tensor"]
    return loop._region(0, loop._end)
