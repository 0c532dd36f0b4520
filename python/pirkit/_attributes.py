"""Attributes, as Python's own numbers, strings and lists."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ._calls import Pointer, decode, kept_string, to_c
from ._context import Context, Error
from ._native import ffi, lib
from ._types import Type, dtype_name, type_to_c


class Attribute(str):
    """One that Python has no type for, as dumps spell it: "float16", "Place(cpu)" or "NCHW"."""

    __slots__ = ()


def _read(getter: Any, handle: Pointer, c_type: str) -> Any:
    place = ffi.new(c_type + " *")
    return place[0] if getter(handle, place) else None


def attr_from_c(context: Context, handle: Pointer) -> Any:
    match kind := lib.pir_attr_get_kind(handle):
        case lib.PIR_ATTR_NULL:
            return None
        case lib.PIR_ATTR_BOOL:
            return _read(lib.pir_attr_as_bool, handle, "bool")
        case lib.PIR_ATTR_F32 | lib.PIR_ATTR_F64:
            return _read(lib.pir_attr_as_double, handle, "double")
        case lib.PIR_ATTR_I32 | lib.PIR_ATTR_I64 | lib.PIR_ATTR_INDEX | lib.PIR_ATTR_NUMBER:
            whole = _read(lib.pir_attr_as_int, handle, "int64_t")
            return _read(lib.pir_attr_as_double, handle, "double") if whole is None else whole
        case lib.PIR_ATTR_C64 | lib.PIR_ATTR_C128:
            parts = ffi.new("double[2]")
            lib.pir_attr_as_complex(handle, parts, parts + 1)
            return complex(*parts)
        case lib.PIR_ATTR_ARRAY | lib.PIR_ATTR_INT_ARRAY:
            places = range(lib.pir_attr_num_items(handle))
            return [attr_from_c(context, lib.pir_attr_item(handle, i)) for i in places]
        case lib.PIR_ATTR_TYPE:
            return Type(context, lib.pir_attr_as_type(handle))
    size = ffi.new("size_t *")
    text = decode(ffi.unpack(lib.pir_attr_text(handle, size), size[0]))
    return text if kind in (lib.PIR_ATTR_STRING, lib.PIR_ATTR_TENSOR_NAME) else Attribute(text)


def _list_to_c(context: Context, items: Any, like: Pointer, depth: int) -> Pointer:
    if depth == lib.PIR_MAX_NESTING:
        raise Error(f"an attribute has lists inside each other more than {depth} deep")
    if lib.pir_attr_get_kind(like) == lib.PIR_ATTR_INT_ARRAY:
        return context._make(lib.pir_attr_int_array, list(items), len(items))
    last = max(lib.pir_attr_num_items(like) - 1, 0)
    likes = (lib.pir_attr_item(like, min(i, last)) for i in range(len(items)))
    made = [attr_to_c(context, item, old, depth + 1) for item, old in zip(items, likes)]
    return context._make(lib.pir_attr_array, made, len(made))


def attr_to_c(context: Context, value: object, like: Pointer = ffi.NULL, depth: int = 0) -> Pointer:
    """It gets the kind of the attribute `like` if it can. An op's row has the last word."""
    kind = lib.pir_attr_get_kind(like)
    match value:
        case Attribute():
            return context._make(lib.pir_attr_parse, to_c(value))
        case str() if kind == lib.PIR_ATTR_TENSOR_NAME:
            return context._make(lib.pir_attr_tensor_name, to_c(value))
        case str():
            return context._make(lib.pir_attr_string, to_c(value))
        case np.generic() | np.ndarray() if value.dtype.kind in "biufc" and value.itemsize <= 16:
            return attr_to_c(context, value.tolist(), like, depth + 1)
        case bool():
            return context._make(lib.pir_attr_bool, value)
        case int() | float() if kind == lib.PIR_ATTR_F32:
            return context._make(lib.pir_attr_f32, value)
        case int() if kind == lib.PIR_ATTR_INDEX:
            return attr_to_c(context, Attribute(f"(Index){value}"))
        case int() if kind != lib.PIR_ATTR_F64:
            is_narrow = kind != lib.PIR_ATTR_I64 and -(2**31) <= value < 2**31
            return context._make(lib.pir_attr_i32 if is_narrow else lib.pir_attr_i64, value)
        case int() | float():
            return context._make(lib.pir_attr_f64, value)
        case complex():
            make = lib.pir_attr_c64 if kind == lib.PIR_ATTR_C64 else lib.pir_attr_c128
            return context._make(make, value.real, value.imag)
        case list() | tuple() | range():
            return _list_to_c(context, value, like, depth)
        case np.dtype() | type():
            return attr_to_c(context, Attribute(dtype_name(value)))
        case Type():
            return context._make(lib.pir_attr_type, type_to_c(context, value))
    raise TypeError(f"an attribute cannot be a {type(value).__name__}")


def named_attrs(context: Context, attrs: Mapping[str, object]) -> list[tuple[Pointer, Pointer]]:
    """For an array of pir_named_attr, which the list must outlive. None becomes NULL."""
    return [
        (kept_string(name), ffi.NULL if value is None else attr_to_c(context, value))
        for name, value in attrs.items()
    ]
