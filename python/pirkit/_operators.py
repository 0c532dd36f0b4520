"""Python's operators on values. Each builds ops with the current builder."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from ._context import Error, current_builder

if TYPE_CHECKING:
    from ._building import Operand, Subscript
    from ._ir import Value


def _build(name: str, x: object, y: object) -> Value:
    return current_builder().binary(f"pd_op.{name}", x, y)


def _divide(x: object, y: object) -> Value:
    """Paddle's op would cut the quotient of integers short."""
    for operand in (x, y):
        if getattr(getattr(operand, "type", None), "dtype", "").startswith(("int", "uint")):
            raise Error(f"/ takes floats, not {operand!r}; cast it, or use //")
    return _build("divide", x, y)


class Operators:
    __slots__ = ()
    __array_ufunc__ = None  # so that a NumPy number on the left leaves the operator to us
    __iter__ = None  # which __getitem__ would otherwise stand in for, without end

    def __add__(self, other: Operand) -> Value:
        return _build("add", self, other)

    def __radd__(self, other: float) -> Value:
        return _build("add", other, self)

    def __sub__(self, other: Operand) -> Value:
        return _build("subtract", self, other)

    def __rsub__(self, other: float) -> Value:
        return _build("subtract", other, self)

    def __mul__(self, other: Operand) -> Value:
        return _build("multiply", self, other)

    def __rmul__(self, other: float) -> Value:
        return _build("multiply", other, self)

    def __truediv__(self, other: Operand) -> Value:
        return _divide(self, other)

    def __rtruediv__(self, other: float) -> Value:
        return _divide(other, self)

    def __floordiv__(self, other: Operand) -> Value:
        return _build("floor_divide", self, other)

    def __rfloordiv__(self, other: float) -> Value:
        return _build("floor_divide", other, self)

    def __mod__(self, other: Operand) -> Value:
        return _build("remainder", self, other)

    def __rmod__(self, other: float) -> Value:
        return _build("remainder", other, self)

    def __pow__(self, other: Operand) -> Value:
        if type(other) is int and other >= 0:  # the other op would round large integers
            with current_builder() as b:
                return b.first(b.add("pd_op.pow", (self,), {"y": other}, None))
        return _build("elementwise_pow", self, other)

    def __rpow__(self, other: float) -> Value:
        return _build("elementwise_pow", other, self)

    def __matmul__(self, other: Value) -> Value:
        return _build("matmul", self, other)

    def __neg__(self) -> Value:
        return _build("multiply", self, -1)

    def __abs__(self) -> Value:
        return current_builder().unary("pd_op.abs", self)

    def __lt__(self, other: Operand) -> Value:
        return _build("less_than", self, other)

    def __le__(self, other: Operand) -> Value:
        return _build("less_equal", self, other)

    def __gt__(self, other: Operand) -> Value:
        return _build("greater_than", self, other)

    def __ge__(self, other: Operand) -> Value:
        return _build("greater_equal", self, other)

    def __and__(self, other: Value) -> Value:
        return _build("bitwise_and", self, other)

    def __or__(self, other: Value) -> Value:
        return _build("bitwise_or", self, other)

    def __xor__(self, other: Value) -> Value:
        return _build("bitwise_xor", self, other)

    def __invert__(self) -> Value:
        return current_builder().unary("pd_op.bitwise_not", self)

    def __getitem__(self, key: Subscript | tuple[Subscript, ...]) -> Value:
        return current_builder().index(self, key if isinstance(key, tuple) else (key,))

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a value is neither true nor false until its program runs; "
            "use pd.if_ to branch on it, or `is not None` to see whether there is one"
        )
