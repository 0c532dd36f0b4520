"""A module's weights, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import numpy.typing as npt

from ._calls import Pointer, to_c
from ._context import Error
from ._native import ffi, lib
from ._types import Type, storage_of, stored, tensor_type

if TYPE_CHECKING:
    from ._module import Module


def view_of(module: Module, weight: Pointer) -> npt.NDArray[Any]:
    """Read-only, since a clone shares the bytes. It keeps the module alive."""
    kind = Type(module._context, weight.type)
    data = ffi.gc(weight.data, lambda _, owner=module._handle: None)
    memory = memoryview(ffi.buffer(data, weight.size)).toreadonly()
    return np.frombuffer(memory, storage_of(kind.dtype)).reshape(kind.shape)


def weight_to_c(module: Module, array: npt.NDArray[Any], dtype: str) -> tuple[Pointer, Pointer]:
    """The type and the data of an array from `stored`, which must outlive them."""
    kind = tensor_type(module._context, array.shape, dtype)
    return kind._handle, ffi.cast("void *", array.ctypes.data)


class Weights(Mapping[str, npt.NDArray[Any]]):
    """Read-only views by name, in the order of the weights file. Assign an array to change one."""

    def __init__(self, module: Module) -> None:
        self._module = module

    def _find(self, name: str) -> Pointer:
        return self._module._context._ask(lib.pir_module_weight, self._module._handle, to_c(name))

    def __getitem__(self, name: str) -> npt.NDArray[Any]:
        with self._module._lock:
            if not (name in self._module._parameters() and (weight := self._find(name))):
                raise KeyError(name)
            return view_of(self._module, weight)

    def __setitem__(self, name: str, array: npt.ArrayLike) -> None:
        module = self._module
        declared = Type(module._context, module._parameters()[name])
        weight, dtype = stored(array, declared.dtype)
        if weight.shape != declared.shape:
            raise Error(
                f"{name} is a {declared}, so its weight cannot have the shape {weight.shape}"
            )
        made = weight_to_c(module, weight, dtype)
        module._set_weight(name, *made)

    def __iter__(self) -> Iterator[str]:
        return iter([name for name in self._module._parameters() if self._find(name)])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<Weights of {len(self)} parameters>"
