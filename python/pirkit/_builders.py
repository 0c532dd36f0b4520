"""The functions of pirkit.pd that are not one row of the op table each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import numpy.typing as npt

from ._building import Operand, Size, Types, build, is_number
from ._calls import kept_string, to_c
from ._context import Error, current_builder
from ._ir import Op, Value
from ._native import ffi, lib
from ._types import DType, dims_of, dtype_to_c, stored


def op(
    name: str,
    /,
    *operands: object,
    result_types: Types = None,
    **attrs: object,
) -> Op:
    """Any op that has a row, by its whole name, such as "builtin.slice" or "my.clamp"."""
    return build(name, operands, attrs, result_types)


def data(name: str, shape: Sequence[int | None], dtype: DType = "float32") -> Value:
    """An input. -1 or None is a size that may vary."""
    with current_builder() as b:
        dims = dims_of(shape)
        return b.made(lib.pir_pd_data, to_c(name), dtype_to_c(dtype), dims, len(dims))


def parameter(name: str, array: npt.ArrayLike, dtype: DType | None = None) -> Value:
    """A parameter, with a copy of `array` for its weight.

    `dtype` is for the bits of a bfloat16 or a float8 in an array of unsigned integers.
    """
    weight, dtype = stored(array, dtype)
    with current_builder() as b:
        layout = dtype_to_c(dtype), weight.shape, weight.ndim
        return b.made(
            lib.pir_pd_parameter, to_c(name), *layout, ffi.cast("void *", weight.ctypes.data)
        )


def fetch(x: Value, name: str) -> None:
    """Makes `x` the next output."""
    with current_builder() as b:
        lib.pir_pd_fetch(b.handle, b.value(x), to_c(name))


def full(shape: Sequence[Size], value: float, dtype: DType = "float32") -> Value:
    """A tensor with `value` in every element."""
    with current_builder() as b:
        sizes = [b.size(size) for size in shape]
        return b.made(lib.pir_pd_full_by, dtype_to_c(dtype), sizes, len(sizes), value)


def sizes(x: Value) -> tuple[Size, ...]:
    """`x`'s shape: an int for each size that its type has, and a value for each other."""
    with current_builder() as b:
        handle = b.value(x)
        found = [lib.pir_pd_size(b.handle, handle, axis) for axis in range(len(x.type.shape))]
        return tuple(Value(b.module, size.value) if size.value else size.number for size in found)


def arange(start: Size, end: Size | None = None, step: Size = 1) -> Value:
    """The int64s of Python's `range`."""
    with current_builder() as b:
        bounds = (0, start) if end is None else (start, end)
        return b.made(lib.pir_pd_arange, *map(b.size, (*bounds, step)))


def where(condition: Value, x: Operand, y: Operand) -> Value:
    """Broadcasts its operands, which Paddle's op does not. One of `x` and `y` may be a number."""
    with current_builder() as b:
        return b.made(lib.pir_pd_where, b.value(condition), b.beside(x, y), b.beside(y, x))


def _for_each_axis(x: Value, given: Any, what: str) -> list[Any]:
    rank = len(x.type.shape) - 2
    items = [given] * rank if is_number(given) or isinstance(given, Value) else list(given)
    if not 1 <= rank <= 3:
        raise Error(f"a batch of images has one to three spatial axes, unlike {x.type}")
    if len(items) != rank:
        raise Error(f"the {what} is a number, or one for each of {rank} axes, not {given!r}")
    return items


def convolution(
    x: Value,
    filter: Value,
    bias: Value | None = None,
    *,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int | tuple[int, int]] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    channels_last: bool = False,
    transposed: bool = False,
    output_padding: int | Sequence[int] = 0,
) -> Value:
    """Over one to three axes. The padding of an axis may be a pair: before and after."""
    with current_builder() as b:
        operands = b.value(x), b.value(filter), b.optional(bias)
        strides = _for_each_axis(x, stride, "stride")
        dilations = _for_each_axis(x, dilation, "dilation")
        if min(groups, *strides, *dilations) < 1:
            raise Error("a convolution's strides, dilations and groups are 1 or more")
        paddings = [(n, n) if is_number(n) else n for n in _for_each_axis(x, padding, "padding")]
        options = {
            "strides": strides,
            "paddings": [(before, after) for before, after in paddings],
            "dilations": dilations,
            "groups": groups,
            "channels_last": channels_last,
            "transposed": transposed,
            "output_padding": _for_each_axis(x, output_padding, "padding"),
        }
        return b.made(lib.pir_pd_convolution, *operands, [options])


def interpolate(
    x: Value,
    *,
    size: Size | Sequence[Size] | None = None,
    scale: float | Sequence[float] | None = None,
    mode: Literal["nearest", "linear", "cubic"] = "nearest",
    align_corners: bool = False,
) -> Value:
    """Resizes the axes after the batch and the channels, to a size or by a scale."""
    with current_builder() as b:
        handle = b.value(x)
        options = {"mode": kept_string(mode), "align_corners": align_corners}
        if size is not None:
            wanted = [b.size(each) for each in _for_each_axis(x, size, "size")]
            options["sizes"] = ffi.new("pir_size[]", wanted)
        if scale is not None:
            options["scales"] = ffi.new("double[]", _for_each_axis(x, scale, "scale"))
        return b.made(lib.pir_pd_interpolate, handle, [options])


@contextmanager
def scope(name: str) -> Iterator[None]:
    """Ops that are built inside get a struct_name such as "/outer/name/"."""
    builder = current_builder()

    def set_layer(layer: str) -> None:
        with builder:
            lib.pir_builder_set_layer(builder.handle, to_c(layer) if layer else ffi.NULL)
        builder.layer = layer

    outer = builder.layer
    set_layer(f"{outer or '/'}{name}/")
    try:
        yield
    finally:
        set_layer(outer)
