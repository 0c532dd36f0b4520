"""Inputs and weights: from files, or invented from a seed and their names."""

from __future__ import annotations

import io
import math
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import numpy.typing as npt

from .._calls import path_to_c
from .._context import Error, current_context
from .._ir import Op
from .._module import Module
from .._native import lib
from .._types import Type, storage_of
from ._child import Failure, Result
from ._runtimes import Array, Arrays, Runs

AWKWARD_FLOATS = [-0.0, 123456.7, 0.1, -2.5, 0.0, 1 / 3, -70000.25, 1e-30, 300.75, 16777217.0]
AWKWARD_INTEGERS = [1, 2**24 + 1, -7, 300, 0, 2**53 + 1, 1 - 2**31, 70001]
# For a dynamic first axis and for any other. Each is tried until the program takes one.
_DYNAMIC_SIZES = ((2, 64), (1, 64), (2, 4), (1, 1))
_INDICES = 4  # Ordinary integers are below this, so that they can be indices.
_WIDE = 4  # The second run's spread, which passes the bounds of activations such as relu6.


def generator_for(name: str, *seeds: int) -> np.random.Generator:
    return np.random.default_rng([*seeds, zlib.crc32(name.encode(errors="surrogateescape"))])


def stored_as(numbers: Array, dtype: str) -> Array:
    if dtype == "bfloat16":
        return np.asarray(numbers.astype(np.float32).view(np.uint32) >> 16, np.uint16)
    if dtype.startswith("float8"):
        raise Error(f"no {dtype} can be invented")
    with np.errstate(over="ignore"):
        return numbers.astype(dtype)


def invent_weight(name: str, shape: Sequence[int], dtype: str, seed: int) -> Array:
    """Vectors are positive, as variances must be. Matrices keep a network's values in range."""
    rng = generator_for(name, seed)
    if dtype == "bool" or "int" in dtype:
        return stored_as(np.asarray(rng.integers(0, _INDICES, shape)), dtype)
    if len(shape) < 2:
        return stored_as(np.asarray(rng.uniform(0.25, 0.75, shape)), dtype)
    fan_in = shape[0] if len(shape) == 2 else math.prod(shape[1:])
    return stored_as(rng.standard_normal(shape, np.float32) / math.sqrt(max(fan_in, 1)), dtype)


def invent_input(
    name: str, shape: Sequence[int], dtype: str, seed: int, run: int, first: Sequence[float] = ()
) -> Array:
    """It starts with the numbers `first`. A bool's first element changes with each run."""
    rng, size = generator_for(name, seed, run), math.prod(shape)
    numbers: Array
    if dtype == "bool":
        numbers, first = rng.random(size) < 0.5, [run % 2 == 0]
    elif "int" in dtype:
        numbers = rng.integers(0, _INDICES, size)
    else:
        numbers = rng.standard_normal(size) * (_WIDE if run == 1 else 1)
    numbers[: len(first)] = first[:size]
    return stored_as(numbers.reshape(shape), dtype)


def fitted(name: str, given: npt.ArrayLike, wanted: Type) -> Array:
    """Paddle would run on whatever it is fed."""
    array, storage = np.asarray(given), storage_of(wanted.dtype)
    if storage.name != wanted.dtype:
        fits = array.dtype == storage
    else:
        fits = array.dtype.kind in "iu" and storage.kind in "iu"
        fits |= np.can_cast(array.dtype, storage, "same_kind")
    if not fits or not _has_shape(wanted, array.shape):
        raise Error(f"the input {name} is a {wanted}, not {array.dtype} of shape {array.shape}")
    converted = array.astype(storage)
    if storage.kind in "iu" and not np.array_equal(converted, array):
        raise Error(f"the input {name} is a {wanted}, which cannot hold these numbers")
    return converted


def _has_shape(wanted: Type, shape: Sequence[int]) -> bool:
    sizes = zip(wanted.shape, shape)
    return len(shape) == len(wanted.shape) and all(size in (-1, fed) for size, fed in sizes)


def _narrowed(kind: Type, other: Type) -> Type:
    if kind == other or len(kind.shape) != len(other.shape):
        return kind
    sizes = [theirs if ours < 0 else ours for ours, theirs in zip(kind.shape, other.shape)]
    return Type.tensor(sizes, kind.dtype)


def input_types(*modules: Module) -> dict[str, Type]:
    """Of what has to be fed. The first module counts, but a later one may fix a size."""
    types: dict[str, Type] = {}
    for module in modules:
        for name, value in module.inputs.items():
            if value.type.kind != "tensor":
                raise Error(f"the input {name} is a {value.type}, and only a tensor can be fed")
            if name not in module.weights:
                types[name] = _narrowed(types.get(name, value.type), value.type)
    return types


def weight_name(op: Op) -> str | None:
    """Of a parameter or a folded constant, which a file of weights need not hold."""
    key = {"builtin.parameter": "parameter_name", "builtin.constant": "value"}.get(op.name)
    return key and str(op.attrs[key])


def weight_types(module: Module) -> dict[str, Type]:
    named = {name: op.result for op in module.walk() if (name := weight_name(op))}
    return {name: value.type for name, value in (named | module.parameters).items()}


def all_weights(module: Module, seed: int, spare: Arrays | None = None) -> dict[str, Array]:
    """Its own, then those of `spare`, then invented ones."""
    known = {**(spare or {}), **module.weights}
    return {
        name: known[name] if name in known else invent_weight(name, kind.shape, kind.dtype, seed)
        for name, kind in weight_types(module).items()
    }


def read_arrays(path: Path) -> dict[str, Array]:
    try:
        with zipfile.ZipFile(path), np.load(path) as arrays:
            return dict(arrays)
    except (zipfile.BadZipFile, ValueError, EOFError) as error:
        raise Error(f"{path}: error: it is no .npz file of arrays by name: {error}") from None


def write_file(path: Path, contents: bytes) -> None:
    """Whole or not at all."""
    current_context()._make(lib.glue_write_file, path_to_c(path), contents, len(contents))


def write_arrays(path: Path, arrays: Arrays) -> None:
    """np.savez takes names as keywords, and so not every name."""
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array)
    write_file(path, contents.getvalue())


def write_feeds(folder: Path, feeds: Runs) -> list[str]:
    """Returns the names of the files."""
    names = [f"inputs_{number}.npz" for number, _ in enumerate(feeds, start=1)]
    for name, feed in zip(names, feeds):
        write_arrays(folder / name, feed)
    return names


@dataclass(frozen=True)
class Inputs:
    """What the user has said of them. `given` has a feed for each run, and may lack some inputs."""

    seed: int = 0
    shapes: Mapping[str, Sequence[int]] = field(default_factory=dict)
    given: Runs = ()

    def check(self, types: Mapping[str, Type]) -> None:
        for name in (*self.shapes, *(name for feed in self.given for name in feed)):
            if name not in types:
                known = ", ".join(types) or "none"
                raise Error(f"no input is named {name}; the program has {known}")
            if name in self.shapes and not _has_shape(types[name], self.shapes[name]):
                raise Error(f"the input {name} is a {types[name]}, not {list(self.shapes[name])}")

    def invent(
        self,
        name: str,
        kind: Type,
        run: int,
        sizes: tuple[int, int] = _DYNAMIC_SIZES[0],
        first: Sequence[float] = (),
    ) -> Array:
        usual = [sizes[axis > 0] if size < 0 else size for axis, size in enumerate(kind.shape)]
        return invent_input(name, self.shapes.get(name, usual), kind.dtype, self.seed, run, first)

    def _ordinary(self, types: Mapping[str, Type], sizes: tuple[int, int]) -> list[Arrays]:
        given = list(self.given or [{}])
        return [
            {
                name: fitted(name, feed[name], kind)
                if name in feed
                else self.invent(name, kind, run, sizes)
                for name, kind in types.items()
            }
            for run, feed in enumerate(given * 2 if len(given) == 1 else given)
        ]

    def _awkward(self, types: Mapping[str, Type], sizes: tuple[int, int]) -> Iterator[Arrays]:
        """First with awkward integers too, which are no indices."""
        has_integers = any("int" in kind.dtype for kind in types.values())
        for integers in ([AWKWARD_INTEGERS] * has_integers + [[]]) * (not self.given):
            yield {
                name: self.invent(
                    name, kind, 2, sizes, integers if "int" in kind.dtype else AWKWARD_FLOATS
                )
                for name, kind in types.items()
            }

    def first_taken(
        self, types: Mapping[str, Type], run: Callable[[Runs], Result], *, awkward: bool = True
    ) -> tuple[Runs, Result]:
        """The first ordinary feeds on which `run` does not fail, with an awkward one if it takes
        that too; and its result."""
        failures: dict[str, Failure] = {}  # by the shapes that were fed
        for sizes in _DYNAMIC_SIZES:
            feeds = self._ordinary(types, sizes)
            shapes = ", ".join(f"{name} {list(array.shape)}" for name, array in feeds[0].items())
            if shapes in failures or any(failure.kind == "hang" for failure in failures.values()):
                continue
            try:
                result = run(feeds)
            except Failure as failure:
                failures[shapes] = failure
                continue
            for feed in self._awkward(types, sizes) if awkward else ():
                with suppress(Failure):
                    return [*feeds, feed], run([*feeds, feed])
            return feeds, result
        shapes, first = next(iter(failures.items()))
        raise Failure(f"{first} (it was fed {shapes or 'nothing'})", first.kind)
