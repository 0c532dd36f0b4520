"""Which values of two programs should be equal, and how to see them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from .. import _builders as pd
from .._diffs import Diff
from .._ir import Op, Use, Value
from .._module import Module
from .._native import lib
from ._inputs import weight_name


def value_of(use: Use) -> Value:
    value: Value = use.op.operands[use.position]
    return value


def paired_uses(before: Module, after: Module) -> Iterator[tuple[Use, Use]]:
    """An op that is in both programs should read the same tensors in both."""
    for a, b in Diff(before, after)._pairs():
        for i, operands in enumerate(zip(a.operands, b.operands)):
            if all(value is not None and value.type.kind == "tensor" for value in operands):
                yield Use(a, i), Use(b, i)


def probe_name(number: int) -> str:
    return f"probe {number}"


def _in_clone(module: Module, uses: Sequence[Use]) -> tuple[Module, list[Use]]:
    copy = module.clone()
    twins = dict(zip(module.walk(), copy.walk()))
    return copy, [Use(twins[use.op], use.position) for use in uses]


def _add_probe(number: int, value: Value, before: Op) -> None:
    """A copy, which later writes leave alone."""
    with value.module.build(before=before):
        copy = pd.op("pd_op.assign", value, result_types=[value.type]).result
        pd.op("builtin.shadow_output", copy, output_name=probe_name(number), result_types=[])


def with_probes(module: Module, uses: Sequence[Use]) -> Module:
    """A copy with a further output for what each use, at the top level, reads."""
    copy, uses = _in_clone(module, uses)
    for number, use in enumerate(uses):
        _add_probe(number, value_of(use), use.op)
    return copy


def _sources(values: Iterable[Value]) -> set[Op]:
    found: set[Op] = set()
    waiting = list(values)
    while waiting:
        if (op := waiting.pop().op) and op not in found:
            found.add(op)
            waiting += [value for value in op.operands if value is not None]
    return found


def constants_alone(module: Module, uses: Sequence[Use]) -> Module:
    """A program of probes for uses that read constants, even inside regions."""
    copy, uses = _in_clone(module, uses)
    needed = _sources(map(value_of, uses))
    start = next(op for op in copy.body.ops if op not in needed)
    for op in copy.walk():
        if op in needed:
            op.move_before(start)
    for number, use in enumerate(uses):
        _add_probe(number, value_of(use), start)
    rest = copy.body.ops
    for op in reversed(rest[rest.index(start) :]):
        op.erase()
    return copy


def from_weights_alone(module: Module) -> set[Value]:
    """A fusion may rightly change these."""
    of_weights: set[Value] = set()
    literals: set[Value] = set()
    for op in module.body.ops:
        operands = {value for value in op.operands if value is not None} - literals
        if weight_name(op) or (op.effect == "pure" and operands and operands <= of_weights):
            of_weights.update(op.results)
        elif op.effect == "pure" and not operands:
            literals.update(op.results)
    return of_weights


def name_in(original: Module, value: Value) -> str:
    """The value is of a raised copy, whose ops have the places of those that they came from."""
    assert value.op
    op = next((op for op in original.walk() if op.location == value.op.location), value.op)
    if not lib.pir_module_format_version(original._handle):
        return f"{op.attrs.get('op_name', op.name)} at line {op.location.line}"
    result = op.results[min(value.op.results.index(value), len(op.results) - 1)]
    layer = f", {op.attrs['struct_name']}" if "struct_name" in op.attrs else ""
    return f"{op.name} ({result.name}{layer})"
