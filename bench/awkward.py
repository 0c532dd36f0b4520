"""Shapes of program that make a careless pass quadratic, exponential or too deep."""

from collections.abc import Callable

TENSOR = "tensor<2x2xf32>"
START = f"""(%0) = "pd_op.data" () {{name:"x"}} : () -> {TENSOR}
(%go) = "pd_op.data" () {{name:"go"}} : () -> tensor<b>
(%shape) = "pd_op.full_int_array" () {{dtype:int64,value:[2,2]}} : () -> tensor<2xi64>
"""


def op(result: object, name: str, *operands: object, attributes: str = "") -> str:
    values = ", ".join(f"%{operand}" for operand in operands)
    types = ", ".join("tensor<2xi64>" if operand == "shape" else TENSOR for operand in operands)
    return f'(%{result}) = "pd_op.{name}" ({values}) {{{attributes}}} : ({types}) -> {TENSOR}\n'


def give(value: object) -> str:
    return f'() = "cf.yield" (%{value}) {{}} : ({TENSOR}) ->\n'


def branch(i: int) -> str:
    then = op(f"t{i}", "tanh", i - 1) + give(f"t{i}")
    return f'(%{i}) = "pd_op.if" (%go) {{}} -> {TENSOR} {{\n{then}}} else {{\n{give(i - 1)}}}\n'


def loop(i: int) -> str:
    body = op(f"t{i}", "relu_", f"a{i}")
    body += f'() = "cf.yield" (%go, %t{i}) {{}} : (tensor<b>, {TENSOR}) ->\n'
    return f'(%{i}) = "pd_op.while" (cond=%go, inputs=%{i - 1}) {{\n^%a{i}\n{body}}}\n'


def constant(i: int, value: int) -> str:
    return op(i, "full", attributes=f"dtype:float32,place:Place(cpu),shape:[2,2],value:{value}")


# Each gives the text that defines value i.
SHAPES: dict[str, Callable[[int], str]] = {
    "twin chains": lambda i: op(i, "add", *[max(i - 2, 0)] * 2),
    "copies": lambda i: op(i, "assign", i - 1),
    "one value, many users": lambda i: op(i, "tanh", 0),
    "reads between writes": lambda i: op(i, "tanh" if i % 2 else "relu_", 0),
    "chain of writes": lambda i: op(i, "relu_", i - 1),
    "writes and copies": lambda i: op(i, "assign" if i % 2 else "relu_", i - 1),
    "distinct constants": lambda i: constant(i, i),
    "times one": lambda i: constant(i, 1) if i % 2 else op(i, "multiply", i - 2, i - 1),
    "transposes": lambda i: op(i, "transpose", i - 1, attributes="perm:[1,0]"),
    "reshapes": lambda i: op(i, "reshape", i - 1, "shape"),
    "branches": branch,
    "loops": loop,
}


def program(shape: str, size: int) -> str:
    body = "".join(map(SHAPES[shape], range(1, size + 1))) + op("sum", "add", size - 1, size)
    return START + body + op("out", "fetch", "sum", attributes='col:0,name:"y"')
