"""The C API, through cffi. binding/write_native.py makes it."""

from typing import Any

ffi: Any
lib: Any
