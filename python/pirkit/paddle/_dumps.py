"""Makes a program of a log into one that Paddle can load."""

from __future__ import annotations

from contextlib import suppress

from .. import _builders as pd
from .._context import Error, current_builder
from .._ir import Op, Value
from .._module import Module
from .._native import lib
from ._inputs import input_types, weight_name
from ._runtimes import Array, Arrays


def runnable(module: Module) -> Module:
    """A copy with plain ops for its kernels, and input ops for its arguments."""
    module = module.raised()
    for name, value in module.inputs.items():
        if value.op is None and value.type.kind == "tensor" and module.body.ops:
            with module.build(before=module.body.ops[0]):
                data = pd.op("pd_op.data", name=name, result_types=[value.type])
            value.replace_all_uses(data.result)
            place = module.body.args.index(value)
            module._edit(lib.pir_block_erase_arg, module.body._handle, place)
    return module


def is_size(array: Array) -> bool:
    return array.dtype.kind == "i" and array.size <= lib.PIR_MAX_RANK


def make_literal(value: Value, size: Array) -> None:
    """Replaces the op that gives `value` by a constant."""
    assert value.op
    with value.module.build(before=value.op), current_builder() as b:
        place = lib.pir_attr_place(value.module._context._handle, b"cpu")
        literal = b.made(lib.pir_pd_ints, value.type._handle, size.ravel().tolist(), place)
    value.replace_all_uses(literal)
    value.op.erase()


def _fused_op(module: Module) -> Op | None:
    return next((op for op in module.walk() if op.name.startswith(("onednn_", "fused."))), None)


def fitted_to(module: Module, weights: Arrays, feed: Arrays) -> Module:
    """Spells out the rest of its fused ops, whose definitions hold only where sizes are known."""
    if not _fused_op(module):
        return module
    module = module.clone()
    for op in module.body.ops:
        if (name := weight_name(op)) and is_size(weights[name]):
            make_literal(op.result, weights[name])
    with suppress(Error):
        module.set_shapes({name: feed[name].shape for name in input_types(module)})
    if left := _fused_op(module := module.raised()):
        raise Error(f"no definition covers the fused op at line {left.location.line}")
    return module
