"""What a rule or a pass in Python is given. Its guards are those of every other rule."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy.typing as npt

from ._attributes import named_attrs
from ._building import Builder
from ._calls import Pointer, kept_string, to_c
from ._context import Error
from ._ir import Op, Value, handle_in, operand_in
from ._native import ffi, lib
from ._types import DType, Type, stored
from ._weights import view_of, weight_to_c

if TYPE_CHECKING:
    from ._module import Module
    from ._passes import Rule, Run

Replacement: TypeAlias = Value | Sequence[Value | None] | Op | bool | None


class _Rewriting:
    def __init__(self, module: Module, handle: Pointer) -> None:
        self._module = module
        self._handle = handle
        self._outcome = lib.PIR_NO_MATCH

    def _run(self, function: Callable[..., Any], subject: object) -> Any:
        builder = Builder(self._module, lib.pir_rewriter_builder(self._handle), self)
        with self._module._edited_by(self), builder.made_current():
            return function(self, subject)

    def _ask(self, function: Callable[..., Any], *arguments: object) -> Any:
        with self._module._lock:
            if self._module._editor is not self:
                raise Error("a rewriter serves only during its own call, and until its change")
            return self._module._context._ask(function, self._handle, *arguments)

    def _change(self, function: Callable[..., Any], *arguments: object) -> bool:
        def noting_outcome(*given: object) -> None:
            self._outcome = function(*given)
            if self._has_ended():
                self._module._editor = ENDED

        self._ask(noting_outcome, *arguments)
        return bool(self._outcome == lib.PIR_REWRITTEN)

    def _has_ended(self) -> bool:
        return bool(self._outcome == lib.PIR_FAILED)

    def _value(self, value: Value | None) -> Pointer:
        return operand_in(self._module, value)

    def type(self, value: Value | None) -> Type | None:
        """As derived from the inputs, or None. Paddle records some sizes wrongly."""
        handle = self._ask(lib.pir_rewriter_type, self._value(value))
        return Type(self._module._context, handle) if handle else None

    def splat(self, value: Value | None) -> float | None:
        """The one number in every element of a constant, or None."""
        number = ffi.new("double *")
        return number[0] if self._ask(lib.pir_rewriter_splat, self._value(value), number) else None

    def ints(self, value: Value | None) -> list[int] | None:
        """The elements of a short constant of integers, or None."""
        items, count = ffi.new("int64_t[]", lib.PIR_MAX_INTS), ffi.new("size_t *")
        is_known = self._ask(lib.pir_rewriter_ints, self._value(value), items, len(items), count)
        return list(items[0 : count[0]]) if is_known else None

    def weight(self, value: Value | None) -> npt.NDArray[Any] | None:
        """Of a parameter that nothing writes, or None."""
        with self._module._lock:
            weight = self._ask(lib.pir_rewriter_weight, self._value(value))
            return view_of(self._module, weight) if weight else None


# In Module._editor, where nothing may change the module.
ENDED = object()


class Rewriter(_Rewriting):
    """For a rule, on one op. Each change returns whether the guards let it be made."""

    def __init__(self, module: Module, handle: Pointer, op: Pointer) -> None:
        super().__init__(module, handle)
        self._op = op

    def _has_ended(self) -> bool:
        return bool(self._outcome != lib.PIR_NO_MATCH)

    def producer(self, value: Value | None, name: str | None = None) -> Op | None:
        """The op that computed `value`, if it has that name and nothing has written it since."""
        handle = self._ask(lib.pir_rewriter_producer, self._value(value), kept_string(name))
        return Op(self._module, handle) if handle else None

    def look_through(self, producer: Op | None, index: int) -> Value | None:
        """An operand of an earlier op, if the current op could safely read it."""
        earlier = ffi.NULL if producer is None else handle_in(self._module, Op, producer)
        handle = self._ask(lib.pir_rewriter_look_through, earlier, index)
        return Value(self._module, handle) if handle else None

    def add_weight(
        self, like: Value, suffix: str, array: npt.ArrayLike, dtype: DType | None = None
    ) -> Value:
        """A new parameter, named after the parameter `like`."""
        weight, dtype = stored(array, dtype)
        made = weight_to_c(self._module, weight, dtype)
        handle = self._ask(lib.pir_rewriter_add_weight, self._value(like), to_c(suffix), *made)
        if not handle:
            raise Error(f"no weight can be made like {like!r}")
        return Value(self._module, handle)

    def decline(self, reason: str) -> None:
        """Gives the reason for a remark. Write `return rewriter.decline(...)`."""
        self._ask(lib.pir_rewriter_decline, b"%s", ffi.new("char[]", to_c(reason)))

    def replace(self, value: Value | Sequence[Value | None] | Op) -> bool:
        """Replaces the op's first result, or each result, as returning the same would."""
        if isinstance(value, Value):
            return self._change(lib.pir_rewriter_replace, self._op, self._value(value))
        if isinstance(value, Op):
            other = handle_in(self._module, Op, value)
            return self._change(lib.pir_rewriter_replace_with_op, self._op, other)
        return self.replace_ops([Op(self._module, self._op)], value)

    def replace_ops(self, ops: Sequence[Op], values: Sequence[Value | None]) -> bool:
        """Replaces the op and others of its block, with a value for each result of each in turn."""
        handles = [handle_in(self._module, Op, op) for op in ops]
        given = [self._value(value) for value in values]
        if len(given) != (count := sum(map(lib.pir_op_num_results, handles))):
            raise Error(f"{count} results cannot be replaced by {len(given)} values")
        return self._change(lib.pir_rewriter_replace_ops, handles, len(handles), given)

    def modify(
        self,
        *,
        name: str | None = None,
        operands: Sequence[Value | None] | None = None,
        attrs: Mapping[str, object] | None = None,
    ) -> bool:
        """Changes the op in place. An attribute that is None is removed."""
        named = named_attrs(self._module._context, attrs or {})
        array = ffi.new("pir_named_attr[]", named)
        change = {"name": kept_string(name), "attrs": array, "num_attrs": len(named)}
        if operands is not None:
            change["operands"] = ffi.new("pir_value *[]", [self._value(each) for each in operands])
            if len(change["operands"]) != (count := lib.pir_op_num_operands(self._op)):
                raise Error(f"the op must keep its {count} operands")
        return self._change(lib.pir_rewriter_modify, self._op, [change])

    def erase(self) -> bool:
        return self._change(lib.pir_rewriter_erase, self._op)

    def _apply(self, function: Callable[[Rewriter, Op], Replacement]) -> int:
        def with_replacement(_: Rewriter, op: Op) -> None:
            replacement = function(self, op)
            if not isinstance(replacement, bool | None):
                self.replace(replacement)

        self._run(with_replacement, Op(self._module, self._op))
        return int(self._outcome)


class PassRewriter(_Rewriting):
    """For a pass, which may also edit its module directly, with no guard but the verifier."""

    def __init__(self, run: Run, handle: Pointer) -> None:
        super().__init__(run.module, handle)
        self._current_run = run

    def apply(self, *rules: Rule) -> bool:
        """Tries the rules on every op, and returns whether one fired."""
        return self._drive(lib.pir_rewriter_apply, self._current_run.rules_to_c(rules), len(rules))

    def erase_dead(self) -> bool:
        """Erases the ops that no output or effect needs."""
        return self._drive(lib.pir_rewriter_erase_dead, lib.PIR_OUTPUTS_AND_EFFECTS)

    def _drive(self, function: Callable[..., int], *arguments: object) -> bool:
        def closed_to_hooks(*given: object) -> int:
            with self._module._edited_by(ENDED):
                return function(*given)

        return self._change(closed_to_hooks, *arguments)
