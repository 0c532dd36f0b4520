"""Types, and the element types of tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ._calls import Pointer, from_c, to_c
from ._context import Context, Error, current_context
from ._native import lib

DType: TypeAlias = str | np.dtype[Any] | type[np.generic]

_DTYPES = {
    from_c(lib.pir_dtype_name(code)): code
    for code in range(lib.PIR_BOOL, lib.PIR_C128 + 1)
    if code != lib.PIR_INDEX
}
_KINDS = ("null", "scalar", "tensor", "vector", "opaque")


def dtype_name(dtype: DType) -> str:
    if dtype is None:
        raise TypeError("an element type cannot be None")
    return dtype if isinstance(dtype, str) else np.dtype(dtype).name


def dtype_to_c(dtype: DType) -> int:
    name = dtype_name(dtype)
    if name not in _DTYPES:
        raise Error(f"Paddle has no element type {name}; it has {', '.join(_DTYPES)}")
    return _DTYPES[name]


def storage_of(dtype: str) -> np.dtype[Any]:
    """NumPy has no bfloat16 or float8, so their bits are held as unsigned integers."""
    if dtype.startswith(("bfloat", "float8")):
        return np.dtype(f"<u{lib.pir_dtype_size(dtype_to_c(dtype))}")
    return np.dtype(dtype).newbyteorder("<")


def dims_of(shape: Sequence[int | None]) -> list[int]:
    return [lib.PIR_DYNAMIC if size is None else size for size in shape]


class Type:
    """The type of a value. `Type.tensor` and `Type.parse` make one."""

    __slots__ = ("_context", "_handle")

    def __init__(self, context: Context, handle: Pointer) -> None:
        self._context = context
        self._handle = handle

    @staticmethod
    def tensor(shape: Sequence[int | None], dtype: DType) -> Type:
        """-1 or None is a size that may vary."""
        return tensor_type(current_context(), shape, dtype)

    @staticmethod
    def parse(text: str) -> Type:
        """From the spelling of dumps, such as "tensor<-1x3xf32>"."""
        return Type(current_context(), type_to_c(current_context(), text))

    @property
    def kind(self) -> str:
        """One of "tensor", "vector", "scalar", "opaque" and, for an absent result, "null"."""
        return _KINDS[int(lib.pir_type_get_kind(self._handle))]

    @property
    def shape(self) -> tuple[int, ...]:
        """Of a tensor, with -1 for a size that may vary; otherwise empty."""
        dims = lib.pir_type_dims(self._handle)
        return tuple(dims[i] for i in range(lib.pir_type_rank(self._handle)))

    @property
    def dtype(self) -> str:
        """Such as "float32"; "Undefined" unless it is a tensor or a scalar."""
        return from_c(lib.pir_dtype_name(lib.pir_type_dtype(self._handle)))

    @property
    def elements(self) -> tuple[Type, ...]:
        """Of a vector; otherwise empty."""
        places = range(lib.pir_type_num_elements(self._handle))
        return tuple(Type(self._context, lib.pir_type_element(self._handle, i)) for i in places)

    def __str__(self) -> str:
        return from_c(lib.pir_type_text(self._handle))

    __repr__ = __str__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Type) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def tensor_type(context: Context, shape: Sequence[int | None], dtype: DType) -> Type:
    dims = dims_of(shape)
    return Type(context, context._make(lib.pir_type_tensor, dtype_to_c(dtype), dims, len(dims)))


def type_to_c(context: Context, given: Type | str) -> Pointer:
    if isinstance(given, Type) and given._context is context:
        return given._handle
    return context._make(lib.pir_type_parse, to_c(str(given) if isinstance(given, Type) else given))


def stored(array: object, dtype: DType | None = None) -> tuple[np.ndarray[Any, Any], str]:
    """An array as a weight is laid out, and its element type. Its elements are not converted."""
    data = np.asarray(array)
    name = dtype_name(data.dtype if dtype is None else dtype)
    dtype_to_c(name)
    if data.dtype.name not in (name, storage_of(name).name):
        raise Error(f"an array of {data.dtype.name} cannot be a weight of {name}; convert it")
    return np.asarray(data, data.dtype.newbyteorder("<"), order="C"), name
