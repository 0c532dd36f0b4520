"""Times a Python API on a chain of additions. Usage: time_python.py API OPS

Prints one "phase CPU-seconds" line a phase. A walk reads each op's name; a full one also its
operands and results.
"""

import sys
import time
from collections.abc import Iterator

# Each of these yields once it has imported its API, and then after each phase.
PHASES = ("build", "walk", "full-walk", "print")


def pirkit(count: int) -> Iterator[object]:
    import pirkit
    from pirkit import pd  # type: ignore[attr-defined]

    yield None
    module = pirkit.Module()
    with module.build():
        x = y = pd.data("x", [4, 4])
        for _ in range(count):
            y = pd.add(y, x)
    yield None
    yield all(op.name for op in module.walk())
    yield all((op.name, op.operands, op.results) for op in module.walk())
    yield str(module)


def paddle(count: int) -> Iterator[object]:
    import paddle

    paddle.enable_static()
    yield None
    program = paddle.static.Program()
    with paddle.static.program_guard(program):
        x = y = paddle.static.data("x", [4, 4])
        for _ in range(count):
            y = paddle.add(y, x)
    yield None
    yield all(op.name() for op in program.global_block().ops)
    yield all((op.name(), op.operands_source(), op.results()) for op in program.global_block().ops)
    yield str(program)


def xdsl(count: int) -> Iterator[object]:
    from xdsl.dialects import arith, builtin, test

    yield None
    first = test.TestOp(result_types=[builtin.TensorType(builtin.f32, [4, 4])])
    module = builtin.ModuleOp([first])
    x = y = first.results[0]
    for _ in range(count):
        module.body.block.add_op(added := arith.AddfOp(y, x))
        y = added.result
    yield None
    yield all(op.name for op in module.walk())
    yield all((op.name, tuple(op.operands), op.results) for op in module.walk())
    yield str(module)


def onnx_ir(count: int) -> Iterator[object]:
    import onnx_ir

    yield None
    x = y = onnx_ir.val("x", onnx_ir.DataType.FLOAT, [4, 4])
    graph = onnx_ir.Graph([x], [], nodes=[])
    for _ in range(count):
        graph.append(added := onnx_ir.node("Add", [y, x]))
        y = added.outputs[0]
    yield None
    yield all(node.op_type for node in graph.all_nodes())
    yield all((node.op_type, node.inputs, node.outputs) for node in graph.all_nodes())
    yield str(graph)


def main() -> None:
    apis = {api.__name__: api for api in (pirkit, paddle, xdsl, onnx_ir)}
    steps = apis[sys.argv[1]](int(sys.argv[2]))
    next(steps)
    for phase in PHASES:
        start = time.process_time()
        next(steps)
        print(phase, time.process_time() - start)


if __name__ == "__main__":
    main()
