"""The builder, and what it makes of Python's arguments."""

from __future__ import annotations

import functools
import numbers
import operator
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType, EllipsisType
from typing import TYPE_CHECKING, Any, TypeAlias

from ._attributes import named_attrs
from ._calls import Pointer, optional_from_c, to_c
from ._context import Error, active_builder, current_builder
from ._ir import Op, Value, handle_in, operand_in
from ._native import ffi, lib
from ._types import Type, type_to_c

if TYPE_CHECKING:
    from ._module import Module

Operand: TypeAlias = Value | float
Size: TypeAlias = Value | int
Subscript: TypeAlias = Size | slice | EllipsisType | None
Types: TypeAlias = Sequence[Type | str] | None

_name_to_c = functools.lru_cache(maxsize=4096)(to_c)


def is_number(given: object) -> bool:
    """A bool is not: `x == 0` gives one, where the user meant pd.equal."""
    return isinstance(given, numbers.Real) and not isinstance(given, bool)


class Builder:
    """`with builder:` holds one statement, which builds all of its ops or none."""

    def __init__(self, module: Module, handle: Pointer, rewriter: object = None) -> None:
        self.module = module
        self.context = module._context
        self.handle = handle
        self.rewriter = rewriter
        self.layer = ""
        # Python finds a line by a search through its function, so each call's is kept.
        self._places: dict[tuple[int, int], tuple[CodeType, bytes, int]] = {}

    @contextmanager
    def made_current(self) -> Iterator[None]:
        token = active_builder.set(self)
        try:
            yield
        finally:
            active_builder.reset(token)

    def __enter__(self) -> Builder:
        self.context._lock.acquire()
        if self.module._editor is not self.rewriter:
            self.context._lock.release()
            raise Error("while passes run, only the current rule or pass may build")
        if self.rewriter is None:
            caller = sys._getframe(2)
            while caller.f_back and caller.f_globals.get("__package__") == __package__:
                caller = caller.f_back
            call = id(caller.f_code), caller.f_lasti
            if call not in self._places:
                self._places[call] = caller.f_code, to_c(caller.f_code.co_filename), caller.f_lineno
            _, file, line = self._places[call]
            lib.pir_builder_set_location(self.handle, file, line or 0, 0)
        return self

    def __exit__(self, failure: type | None, *details: object) -> None:
        try:
            if failure or self.context._reported:
                lib.pir_builder_recover(self.handle)
                self.context._raise_reported()
        finally:
            self.context._lock.release()

    # Inside a statement. After a failure these pass NULL on, and the statement raises at its end.

    def value(self, given: object) -> Pointer:
        return handle_in(self.module, Value, given)

    def values(self, given: Sequence[object]) -> list[Pointer]:
        return [self.value(each) for each in given]

    def optional(self, given: Value | None) -> Pointer:
        return operand_in(self.module, given)

    def made(self, function: Any, *arguments: object) -> Value:
        return Value(self.module, function(self.handle, *arguments))

    def size(self, given: Any) -> tuple[int, Pointer]:
        """A pir_size."""
        if isinstance(given, Value):
            return 0, self.value(given)
        if isinstance(given, bool):
            raise TypeError("a size or an index cannot be a bool")
        return operator.index(given), ffi.NULL

    def beside(self, given: Any, other: object) -> Pointer:
        """A value, or a number that takes the element type of the value `other`."""
        if is_number(given) and isinstance(other, Value):
            return lib.pir_pd_number_like(self.handle, self.value(other), float(given))
        return self.value(given)

    def _slots(self, name: bytes) -> list[tuple[str, str]]:
        """The name and kind of each operand in the op's row."""
        row = lib.pir_context_op_def(self.context._handle, name)
        return re.findall(r"(\w+):(\w+)", row and optional_from_c(row.operands) or "")

    def _operands(self, name: bytes, given: Sequence[Any], attrs: dict[str, Any]) -> list[Pointer]:
        """Moves the number of a Scalar to `attrs`, where the library takes it from."""
        slots = [] if all(isinstance(each, Value) for each in given) else self._slots(name)
        handles = []
        for i, each in enumerate(given):
            slot, kind = slots[i] if i < len(slots) else ("", "")
            if each is None or isinstance(each, Value):
                handles.append(self.optional(each))
            elif kind == "Scalar":
                attrs[slot] = each
            elif kind == "IntArray":
                sizes = [self.size(size) for size in ([each] if is_number(each) else each)]
                handles.append(lib.pir_pd_size_list(self.handle, sizes, len(sizes)))
            elif isinstance(each, list | tuple):
                handles.append(lib.pir_pd_list(self.handle, self.values(each), len(each)))
            else:
                is_pair = [slot for slot, _ in slots] == ["x", "y"] and len(given) == 2
                handles.append(self.beside(each, given[1 - i] if is_pair else None))
        return handles

    def _subscript(self, key: object) -> dict[str, Any]:
        """A pir_subscript."""
        if key is None or key is ...:
            return {"kind": lib.PIR_SUBSCRIPT_ELLIPSIS if key else lib.PIR_SUBSCRIPT_NEW_AXIS}
        if not isinstance(key, slice):
            return {"kind": lib.PIR_SUBSCRIPT_AT, "start": ffi.new("pir_size *", self.size(key))}
        if key.step == 0:
            raise ValueError("slice step cannot be zero")
        bounds = {"start": key.start, "end": key.stop}
        return {"step": 1 if key.step is None else operator.index(key.step)} | {
            field: ffi.new("pir_size *", self.size(bound))
            for field, bound in bounds.items()
            if bound is not None
        }

    def add(
        self,
        name: str,
        operands: Sequence[Any],
        attrs: Mapping[str, object],
        result_types: Types,
    ) -> Pointer:
        """An attribute that is None is left out."""
        c_name = _name_to_c(name)
        given = {key: value for key, value in attrs.items() if value is not None}
        handles = self._operands(c_name, operands, given)
        named = named_attrs(self.context, given)
        types = [type_to_c(self.context, each) for each in result_types or ()]
        lists = handles, len(handles), named, len(named), types or ffi.NULL, len(types)
        return lib.glue_build(self.handle, c_name, *lists)

    # Statements

    def unary(self, name: str, x: Any, result_types: Types = None) -> Value:
        """This and `binary` are short ways to the ops without attributes, which are most."""
        with self:
            if result_types is None and type(x) is Value:
                return self.made(lib.pir_pd_unary, _name_to_c(name), x._handle)
            return self.first(self.add(name, (x,), {}, result_types))

    def binary(self, name: str, x: Any, y: Any, result_types: Types = None) -> Value:
        with self:
            if result_types is None and type(x) is Value and type(y) is Value:
                made = lib.pir_pd_binary(self.handle, _name_to_c(name), x._handle, y._handle)
                return Value(self.module, made)
            return self.first(self.add(name, (x, y), {}, result_types))

    def first(self, op: Pointer) -> Value:
        return Value(self.module, lib.pir_op_result(op, 0))

    def index(self, x: object, keys: tuple[object, ...]) -> Value:
        with self:
            subscripts = [self._subscript(key) for key in keys]
            return self.made(lib.pir_pd_index, self.value(x), subscripts, len(subscripts))


# What pirkit.pd is made of


def build(
    name: str,
    operands: Sequence[object],
    attrs: Mapping[str, object],
    result_types: Types,
) -> Op:
    with current_builder() as b:
        return Op(b.module, b.add(name, operands, attrs, result_types))


def result(op: Op, index: int) -> Value:
    return Value(op._module, lib.pir_op_result(op._handle, index))


def unpacked(vector: Value) -> list[Value]:
    return list(build("builtin.split", (vector,), {}, None).results) if vector.type.elements else []
