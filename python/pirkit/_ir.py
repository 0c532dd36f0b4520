"""Ops, values and blocks. Each is a handle that keeps its module alive.

Another thread may be running passes, so whatever reads more than one word takes the lock.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ._attributes import attr_from_c, attr_to_c
from ._calls import Pointer, from_c, take_string, to_c
from ._context import Error, Location, location_from_c
from ._native import ffi, lib
from ._operators import Operators
from ._types import Type, type_to_c

if TYPE_CHECKING:
    from ._module import Module

Part = TypeVar("Part", bound="Handle")
_EFFECTS = {
    code: name.removeprefix("PIR_EFFECT_").lower()
    for code, name in ffi.typeof("pir_effect").elements.items()
}


class Handle:
    __slots__ = ("_handle", "_module")

    def __init__(self, module: Module, handle: Pointer) -> None:
        self._module = module
        self._handle = handle

    @property
    def module(self) -> Module:
        return self._module

    @property
    def erased(self) -> bool:
        """Whether an edit or a pass has taken it out of the program. Using it then is an error."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._handle == other._handle

    def __hash__(self) -> int:
        return hash(self._handle)

    def _live(self) -> Pointer:
        if self.erased:
            raise Error(f"{self!r} is no longer in its module")
        return self._handle

    def _related(self, kind: type[Part], getter: Callable[[Pointer], Pointer]) -> Part | None:
        with self._module._lock:
            handle = getter(self._live())
        return kind(self._module, handle) if handle else None


def handle_in(module: Module, kind: type[Handle], given: object) -> Pointer:
    """Of an argument, which must be a `kind` that is in `module`."""
    if not isinstance(given, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(given).__name__}")
    if given._module is not module:
        raise Error(f"{given!r} belongs to another module")
    return given._live()


def operand_in(module: Module, value: Value | None) -> Pointer:
    return ffi.NULL if value is None else handle_in(module, Value, value)


def list_ops(module: Module, block: Pointer, nested: bool) -> Iterator[Op]:
    with module._lock:
        count = module._context._ask(lib.glue_list_ops, block, nested, ffi.NULL)
        handles = ffi.new("pir_op *[]", count)
        lib.glue_list_ops(block, nested, handles)
    return map(Op, repeat(module), handles)


class Use(NamedTuple):
    op: Op
    position: int


class Value(Handle, Operators):
    """A result of an op, or an argument of a block. `==` says whether two are the same value."""

    __slots__ = ()

    @property
    def erased(self) -> bool:
        with self._module._lock:
            return bool(lib.pir_value_is_erased(self._handle))

    @property
    def type(self) -> Type:
        """As the program records it."""
        return Type(self._module._context, lib.pir_value_type(self._handle))

    @type.setter
    def type(self, new: Type | str) -> None:
        made = type_to_c(self._module._context, new)
        self._module._edit(lib.pir_value_set_type, self._live(), made)

    @property
    def name(self) -> str:
        """Such as "%3", as the module prints now. It takes time in proportion to the module."""
        return take_string(self._module._context._call(lib.pir_value_to_string, self._live()))

    @property
    def op(self) -> Op | None:
        """The op that defines it; None for an argument of a block."""
        return self._related(Op, lib.pir_value_op)

    @property
    def uses(self) -> list[Use]:
        """In no particular order."""
        found = []
        with self._module._lock:
            use = lib.pir_value_first_use(self._live())
            while use:
                found.append(Use(Op(self._module, lib.pir_use_op(use)), lib.pir_use_position(use)))
                use = lib.pir_use_next(use)
        return found

    def replace_all_uses(self, replacement: Value) -> None:
        """With no guard. A rule would also keep the program's results."""
        other = handle_in(self._module, Value, replacement)
        self._module._edit(lib.pir_value_replace_all_uses, self._live(), other)

    def __repr__(self) -> str:
        with self._module._lock:
            source = "" if self.erased else f" of {self.op.name}" if self.op else " argument"
            return f"<Value {self.type}{source}{', erased' * self.erased}>"


class Attributes(MutableMapping[str, Any]):
    """An op's attributes by name. A list is a copy: assign it back to change it."""

    def __init__(self, op: Op) -> None:
        self._op = op
        self._context = op._module._context

    def _find(self, name: str) -> Pointer:
        return self._context._ask(lib.pir_op_attr, self._op._handle, to_c(name))

    def __getitem__(self, name: str) -> Any:
        if not (handle := self._find(name)):
            raise KeyError(name)
        return attr_from_c(self._context, handle)

    def __setitem__(self, name: str, value: object) -> None:
        made = attr_to_c(self._context, value, self._find(name))
        self._op._module._edit(lib.pir_op_set_attr, self._op._live(), to_c(name), made)

    def __delitem__(self, name: str) -> None:
        if not self._find(name):
            raise KeyError(name)
        self._op._module._edit(lib.pir_op_remove_attr, self._op._live(), to_c(name))

    def __iter__(self) -> Iterator[str]:
        with self._context._lock:
            entries = [lib.pir_op_attr_at(self._op._handle, i) for i in range(len(self))]
        return (from_c(entry.name) for entry in entries)

    def __len__(self) -> int:
        return int(self._context._ask(lib.pir_op_num_attrs, self._op._handle))

    def __repr__(self) -> str:
        return repr(dict(self))


class Op(Handle):
    """Its name, location and attributes can still be read once it is erased."""

    __slots__ = ()

    @property
    def erased(self) -> bool:
        return bool(lib.pir_op_is_erased(self._handle))

    @property
    def name(self) -> str:
        return self._module._names[lib.pir_op_name(self._handle)]

    @property
    def location(self) -> Location:
        """Its place in the file that it was read from, or the line of Python that built it."""
        return location_from_c(self._module._context._ask(lib.pir_op_location, self._handle))

    @property
    def attrs(self) -> Attributes:
        return Attributes(self)

    @property
    def effect(self) -> str:
        """Such as "pure", "inplace" or "random"."""
        return str(_EFFECTS[self._module._context._ask(lib.pir_op_effect, self._live())])

    @property
    def operands(self) -> tuple[Any, ...]:
        """Each is a Value, or None if it is absent."""
        return self._values(lib.glue_list_operands)

    @operands.setter
    def operands(self, values: Sequence[Value | None]) -> None:
        handles = [operand_in(self._module, value) for value in values]
        self._module._edit(lib.pir_op_set_operands, self._live(), handles, len(handles))

    def set_operand(self, index: int, value: Value | None) -> None:
        handle = operand_in(self._module, value)
        self._module._edit(lib.pir_op_set_operand, self._live(), index, handle)

    @property
    def results(self) -> tuple[Value, ...]:
        return self._values(lib.glue_list_results)

    def _values(self, lister: Callable[[Pointer, Pointer], int]) -> tuple[Any, ...]:
        module = self._module
        room = module._context._room_for_values
        with module._lock:
            handles = ffi.unpack(room, lister(self._handle, room))
        if not handles:
            self._live()
        values: list[Value | None] = []
        for handle in handles:
            values.append(Value(module, handle) if handle else None)
        return tuple(values)

    @property
    def result(self) -> Value:
        """The first."""
        if not (handle := lib.pir_op_result(self._live(), 0)):
            raise Error(f"{self.name} has no result")
        return Value(self._module, handle)

    @property
    def block(self) -> Block:
        """The one that holds it."""
        with self._module._lock:
            return Block(self._module, lib.pir_op_block(self._live()))

    @property
    def blocks(self) -> tuple[Block, ...]:
        """Those inside it, region after region."""
        found = []
        with self._module._lock:
            for i in range(lib.pir_op_num_regions(self._live())):
                block = lib.pir_region_first_block(lib.pir_op_region(self._handle, i))
                while block:
                    found.append(Block(self._module, block))
                    block = lib.pir_block_next(block)
        return tuple(found)

    def move_before(self, other: Op) -> None:
        before = handle_in(self._module, Op, other)
        self._module._edit(lib.pir_op_move, self._live(), other.block._handle, before)

    def erase(self) -> None:
        """Refuses if a result is used."""
        self._module._edit(lib.pir_op_erase, self._live())

    def __str__(self) -> str:
        """As the module prints it. This takes time in proportion to the module."""
        with self._module._lock:
            if self.erased:
                return repr(self)
            return self._module._context._text(lib.pir_op_print, self._handle, ffi.NULL).rstrip()

    def __repr__(self) -> str:
        with self._module._lock:
            types = [] if self.erased else [str(value.type) for value in self.results[:3]]
            more = ", ..." * (lib.pir_op_num_results(self._handle) > 3 and not self.erased)
            results = f" -> {', '.join(types)}{more}" if types else ""
            return f"<Op {self.name}{results}{', erased' * self.erased}>"


class Block(Handle):
    __slots__ = ()

    @property
    def erased(self) -> bool:
        with self._module._lock:
            return bool(lib.pir_block_is_erased(self._handle))

    @property
    def ops(self) -> list[Op]:
        return list(list_ops(self._module, self._live(), nested=False))

    def walk(self) -> Iterator[Op]:
        """Each op that it has now, and after each the ops inside that."""
        return list_ops(self._module, self._live(), nested=True)

    @property
    def args(self) -> tuple[Value, ...]:
        with self._module._lock:
            places = range(lib.pir_block_num_args(self._live()))
            return tuple(Value(self._module, lib.pir_block_arg(self._handle, i)) for i in places)

    @property
    def parent(self) -> Op | None:
        """The op that holds it; None for a module's body."""
        return self._related(Op, lib.pir_block_parent)

    def __repr__(self) -> str:
        with self._module._lock:
            if self.erased:
                return "<Block, erased>"
            return f"<Block of {self.parent.name if self.parent else 'the module'}>"
